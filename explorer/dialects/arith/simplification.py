"""The laws of integer arithmetic. Floats obey few of them: -0.0 + 0 is 0.0, and NaN * 0 is NaN."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.dialects import arith
from explorer.dialects.elements import integer_width, wrap
from explorer.hooks.simplification import Pattern, PatternRewriter, Simplification
from explorer.ir import Op
from explorer.ir.words import quoted
from explorer.syntax.types import shape_and_element

_COMMUTATIVE = {
    *("addi", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui"),
    *("addf", "mulf"),
}
_SIGNED_DIVISIONS = ("divsi", "ceildivsi", "floordivsi")
_NEUTRAL = {
    **dict.fromkeys(["addi", "subi", "ori", "xori", "shli", "shrsi", "shrui"], 0),
    **dict.fromkeys(["muli", "divui", "ceildivui", *_SIGNED_DIVISIONS], 1),
    "andi": -1,
}
"""With this on its right, the op gives its left operand."""
_ABSORBING = {"muli": (0, 0), "andi": (0, 0), "ori": (-1, -1), "remsi": (1, 0), "remui": (1, 0)}
"""With the first number on its right, the op gives the second."""
_IDEMPOTENT = ("andi", "ori", "maxsi", "maxui", "minsi", "minui")


def constant_operand(op: Op, rewriter: PatternRewriter) -> str | None:
    name, element = op.op_type, shape_and_element(op.results[0].type)[1]
    left, right = op.operands
    orders = [(left, right), (right, left)] if name in _COMMUTATIVE else [(left, right)]
    for value, other in orders:
        known = rewriter.constant(other)
        if known is None or not integer_width(element):
            continue
        if name in _NEUTRAL and np.all(known == wrap(_NEUTRAL[name], element)):
            rewriter.replace(op, [value])
            return f"with {_NEUTRAL[name]} it changes nothing, so {quoted(value)} takes its place"
        number, result = _ABSORBING.get(name, (None, 0))
        if number is not None and np.all(known == wrap(number, element)):
            return _becomes(op, result, rewriter, f"with {number} it always gives {result}")
    return None


def equal_operands(op: Op, rewriter: PatternRewriter) -> str | None:
    left, right = op.operands
    if left is not right:
        return None
    why = f"both operands are {quoted(left)}"
    if op.op_type in _IDEMPOTENT:
        rewriter.replace(op, [left])
        return f"{why}, which takes its place"
    if op.kind is arith.CMPI:
        holds = op.attrs["predicate"][-2:] in ("eq", "le", "ge")
        return _becomes(op, holds, rewriter, f"{why}, so it is {str(holds).lower()}")
    if op.op_type in ("subi", "xori"):
        return _becomes(op, 0, rewriter, f"{why}, so it is 0")
    return None


def decided_select(op: Op, rewriter: PatternRewriter) -> str | None:
    condition, yes, no = op.operands
    known = rewriter.constant(condition)
    if yes is no or (known is not None and np.all(known)):
        chosen = yes
    elif known is not None and not np.any(known):
        chosen = no
    else:
        return None
    rewriter.replace(op, [chosen])
    return f"it always selects {quoted(chosen)}"


def _becomes(op: Op, number: int, rewriter: PatternRewriter, why: str) -> str | None:
    return why if rewriter.replace_by_constant(op, number) else None


class ArithSimplification(Simplification):
    def patterns(self, op: Op) -> Sequence[Pattern]:
        if op.kind is arith.SELECT:
            return [decided_select]
        if op.kind is arith.CMPI:
            return [equal_operands]
        return [constant_operand, equal_operands] if op.kind in _INTEGER_BINARY else ()

    def is_commutative(self, op: Op) -> bool:
        return op.op_type in _COMMUTATIVE

    def is_external(self, constant: Op) -> bool:
        return bool(constant.attrs["value"].text.startswith("dense_resource"))

    def why_undefined(self, op: Op, operands: Sequence[Any]) -> str | None:
        width = integer_width(shape_and_element(op.results[0].type)[1])
        if op.op_type not in _SIGNED_DIVISIONS or not width:
            return None
        lowest = -(2 ** (width - 1))
        if np.any((operands[0] == lowest) & (operands[1] == -1)):
            return f"{lowest} / -1 does not fit {width} bits"
        return None


_INTEGER_BINARY = frozenset(arith.INTEGER_BINARY)

hooks = [ArithSimplification()]
