"""`vector.print` prints numbers as mlir-runner does. Each one prints a line of its own."""

from __future__ import annotations

from typing import Any

import numpy as np

from explorer.dialects.elements import integer_width, known_element
from explorer.dialects.opaque.evaluation import Rules
from explorer.dialects.opaque.text import OpText, read_once
from explorer.hooks.evaluation import RunContext
from explorer.ir import Op

_PUNCTUATION = {"open": "(", "close": ")", "comma": ","}


@read_once
def _words(text: OpText) -> str:
    """What an op without an operand prints."""
    if "stringLiteral" in text.op.attrs:
        return text.named("stringLiteral").string()
    if text.accept("str"):
        return text.string()
    tokens = text.named("punctuation").tokens if "punctuation" in text.op.attrs else text.tokens
    return "".join(_PUNCTUATION.get(token, "") for token in tokens)


def _text(value: Any, element: str) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return f"( {', '.join(_text(item, element) for item in value)} )"
    if not integer_width(element):
        return f"{float(value):g}"
    return str(int(value) % 2**64 if element == "index" else int(value))


def _print(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    if operands:
        context.print(_text(operands[0], known_element(op.operands[0].type)))
    else:
        for line in _words(op, context).splitlines():
            context.print(line)
    return []


hooks = [Rules({"print": _print})]
