"""A size that a type states is a constant. The contents of `tensor.empty` are not."""

from __future__ import annotations

from collections.abc import Sequence

from explorer.dialects.opaque.known import short_name
from explorer.ir import Op
from explorer.ir.hooks.simplification import Pattern, PatternRewriter, Simplification
from explorer.ir.words import quoted
from explorer.syntax.types import shape_and_element


def stated_size(op: Op, rewriter: PatternRewriter) -> str | None:
    source, axis = op.operands[0], rewriter.constant(op.operands[1])
    shape = shape_and_element(source.type)[0] or ()
    size = shape[axis] if isinstance(axis, int) and 0 <= axis < len(shape) else None
    if isinstance(size, int) and rewriter.replace_by_constant(op, size):
        return f"the type of {quoted(source)} says that it is {size}"
    return None


class TensorSimplification(Simplification):
    def patterns(self, op: Op) -> Sequence[Pattern]:
        is_dim = short_name(op) == "dim" and (len(op.operands), len(op.results)) == (2, 1)
        return [stated_size] if is_dim else []

    def refuse_fold(self, op: Op) -> str | None:
        return "its elements are not defined" if short_name(op) == "empty" else None


hooks = [TensorSimplification()]
