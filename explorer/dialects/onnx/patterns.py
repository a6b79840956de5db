"""ONNX nodes that do nothing. No pattern here changes a single bit of any result."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from explorer.dialects.elements import kind_of
from explorer.dialects.onnx import ops
from explorer.dialects.onnx.binding import has_references
from explorer.dialects.onnx.types import element_code, element_name
from explorer.hooks.simplification import Pattern, PatternRewriter
from explorer.ir import Op, TensorType, Value
from explorer.ir.types import Dim
from explorer.ir.words import quoted


def identity(op: Op, rewriter: PatternRewriter) -> str | None:
    return _bypass(op, op.operands[0], rewriter, "it only copies")


def trivial_cast(op: Op, rewriter: PatternRewriter) -> str | None:
    source, to = op.operands[0], op.attribute("to")
    element = _element(source, rewriter)
    may_saturate = element.startswith("f8")
    if not isinstance(to, int) or element != element_name(to) or may_saturate:
        return None
    return _bypass(op, source, rewriter, f"its operand is {element} already")


def cast_like_known_type(op: Op, rewriter: PatternRewriter) -> str | None:
    element = _element(op.operands[-1], rewriter)
    if element in ("", "undefined") or len(op.operands) != 2:
        return None
    attributes = {**op.attrs, "to": element_code(element)}
    cast = Op(ops.operator("Cast"), op.operands[:1], [Value(type=op.results[0].type)], attributes)
    rewriter.insert(cast, before=op)
    rewriter.replace(op, cast.results)
    return f"{quoted(op.operands[1])} is always {element}, so a `Cast` will do"


def trivial_reshape(op: Op, rewriter: PatternRewriter) -> str | None:
    before, after = _shape(op.operands[0], rewriter), _shape(op.results[0], rewriter)
    if before is None or after is None or len(before) != len(after):
        return None
    # The number of elements stays, so one size that is not known must stay too.
    open_sizes = [a for a, b in zip(before, after) if a != b or not isinstance(a, int)]
    if len(open_sizes) > 1 or (open_sizes and 0 in before):
        return None
    if any(isinstance(a, int) and isinstance(b, int) and a != b for a, b in zip(before, after)):
        return None
    return _bypass(op, op.operands[0], rewriter, "its operand has that shape already")


def trivial_expand(op: Op, rewriter: PatternRewriter) -> str | None:
    wanted = rewriter.constant(op.operands[-1])
    shape = None if wanted is None else _shape(op.operands[0], rewriter)
    if shape is None or np.ndim(wanted) != 1 or len(wanted) > len(shape):
        return None
    if any(size not in (1, own) for size, own in zip(wanted[::-1].tolist(), shape[::-1])):
        return None
    return _bypass(op, op.operands[0], rewriter, "its operand has that shape already")


def cancelling_transposes(op: Op, rewriter: PatternRewriter) -> str | None:
    outer = op.attribute("perm")
    if isinstance(outer, list) and outer == list(range(len(outer))):
        return _bypass(op, op.operands[0], rewriter, "it leaves every axis in its place")
    first = op.operands[0].owner
    if not isinstance(first, Op) or first.kind is not op.kind or has_references(first):
        return None
    if not first.operands or not _are_inverse(first.attribute("perm"), outer):
        return None
    return _bypass(op, first.operands[0], rewriter, "it undoes the `Transpose` before it")


def neutral_integer(op: Op, rewriter: PatternRewriter) -> str | None:
    """Not for floats, where -0.0 + 0 is 0.0."""
    neutral, sum = (0, "x + 0") if op.op_type == "Add" else (1, "x * 1")
    for value, other in zip(op.operands, reversed(op.operands)):
        number = rewriter.constant(other)
        if number is None or kind_of(number.dtype) != "int" or number.size != 1:
            continue
        keeps_rank = number.ndim <= len(_shape(value, rewriter) or ())
        if number.item() == neutral and keeps_rank and len(op.operands) == 2:
            return _bypass(op, value, rewriter, f"{sum} is x for integers")
    return None


def _bypass(op: Op, value: Value, rewriter: PatternRewriter, why: str) -> str | None:
    """Let the users of the op's result take `value`."""
    [result] = op.results
    ends = [user for user in result.users if user.kind is ops.RETURN]
    if any(not _may_be_returned(value, end) for end in ends):
        return f"{why}, but each output of a graph needs a node of its own"
    said = f"{why}, so {quoted(value)} takes its place"
    rewriter.replace(op, [value])
    return said


def _may_be_returned(value: Value, end: Op) -> bool:
    maker = value.owner
    if not isinstance(maker, Op) or maker.kind is ops.INITIALIZER:
        return False
    return maker.block is end.block and end not in value.users


def _are_inverse(first: Any, second: Any) -> bool:
    """No permutation means that the axes are reversed."""
    if not isinstance(first, list | None) or not isinstance(second, list | None):
        return False
    reversal = list(reversed(range(len(first or second or ()))))
    first, second = first or reversal, second or reversal
    if len(first) != len(second) or {*first} != {*reversal} or {*second} != {*reversal}:
        return False
    return [first[axis] for axis in map(int, second)] == sorted(reversal)


def _element(value: Value, rewriter: PatternRewriter) -> str:
    type = rewriter.type_of(value)
    return type.element if isinstance(type, TensorType) else ""


def _shape(value: Value, rewriter: PatternRewriter) -> tuple[Dim, ...] | None:
    type = rewriter.type_of(value)
    return type.shape if isinstance(type, TensorType) else None


PATTERNS: Mapping[str, Sequence[Pattern]] = {
    "onnx.Add": [neutral_integer],
    "onnx.Cast": [trivial_cast],
    "onnx.CastLike": [cast_like_known_type],
    "onnx.Expand": [trivial_expand],
    "onnx.Identity": [identity],
    "onnx.Mul": [neutral_integer],
    "onnx.Reshape": [trivial_reshape],
    "onnx.Transpose": [cancelling_transposes],
}
