"""An op's own text, which says the same whichever way the op was read."""

from __future__ import annotations

from explorer.ir import Op
from explorer.syntax.lines import Nested
from explorer.syntax.op_printer import OpPrinter


def text_of(op: Op) -> str:
    """Up to its first region, without the names that it defines. Operand 2 is written `%2`."""
    words = []
    for piece in OpPrinter().spell_op(op):
        if isinstance(piece, Nested):
            break
        style, text, value = piece
        if style == "use":
            words.append(f"%{op.operands.index(value)}")  # type: ignore[arg-type]
        elif style != "def":
            words.append(text)
    return "".join(words)
