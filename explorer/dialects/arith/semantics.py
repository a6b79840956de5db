"""All arithmetic is pure."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any

from explorer.dialects import arith
from explorer.hooks.semantics import Effect, Semantics
from explorer.ir import ExplorerError, Op, ScalarType, Type, Value
from explorer.syntax.attributes import Literal
from explorer.syntax.types import shape_and_element

_LONGEST_LITERAL = 1024
"""A constant whose text has more characters than this is a weight."""


class ArithSemantics(Semantics):
    def effects(self, op: Op) -> Effect:
        return Effect.NONE

    def is_constant(self, op: Op) -> bool:
        return op.kind is arith.CONSTANT

    def is_weight(self, op: Op) -> bool:
        text = op.attrs["value"].text
        return len(text) > _LONGEST_LITERAL or text.startswith("dense_resource")

    def make_constant(self, value: Any, type: Type | None) -> Op | None:
        if type is None or not _has_fixed_shape(type):
            return None
        try:
            is_empty = getattr(value, "size", 1) == 0
            literal = Literal("dense<>", type) if is_empty else Literal.of(_plain(value), type)
        except ExplorerError:
            return None
        return Op(arith.CONSTANT, (), [Value(type=type)], {"value": literal})

    def attribute_keys(self, op: Op) -> Mapping[str, Hashable]:
        keys = dict(super().attribute_keys(op))
        if self.is_constant(op) and not self.is_weight(op):
            keys["value"] = _literal_key(op.attrs["value"])
        return keys


def _plain(value: Any) -> Any:
    """A number or nested lists. One number stands for a tensor of equal ones."""
    if not hasattr(value, "tolist"):
        return value
    first = value.reshape(-1)[:1]
    is_splat = value.dtype != object and value.tobytes() == first.tobytes() * value.size
    return first.item() if is_splat else value.tolist()


def _has_fixed_shape(type: Type) -> bool:
    shape, _ = shape_and_element(type)
    is_fixed_tensor = shape is not None and all(isinstance(size, int) for size in shape)
    return isinstance(type, ScalarType) or is_fixed_tensor


def _literal_key(literal: Literal) -> Hashable:
    """`1.0` and `1.000000e+00` are one number. Bit patterns stay as written, as NaNs differ."""
    try:
        return literal if "0x" in literal.text else repr(literal.decode())
    except ExplorerError:
        return literal


hooks = [ArithSemantics()]
