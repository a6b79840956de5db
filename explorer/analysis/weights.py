"""A model's weights: which op holds the one that a value is, and how big they are.

The graph counts all weights, large constants too. A summary counts only the parameters.
"""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

from explorer.analysis.semantics import is_constant, is_copy, is_weight
from explorer.hooks.network import network_of
from explorer.ir import Block, Op, Symbol, TensorType, Value
from explorer.ir.types import Dim
from explorer.syntax.attributes import Literal, bit_width, is_float
from explorer.syntax.types import shape_and_element

_BITS = {"bool": 8, "complex64": 64, "complex128": 128}
_FEWEST_INTEGERS = 65
"""Fewer are a shape, or indices."""


def is_default(op: Op) -> bool:
    """A default is an initializer that is also listed as an input."""
    return network_of(op).is_default(op)


def is_initializer(op: Op) -> bool:
    return network_of(op).is_initializer(op)


def is_parameter(op: Op) -> bool:
    """MLIR has no initializers. There it is a constant of several floats, or a long one."""
    literal = op.attrs.get("value")
    if not (isinstance(literal, Literal) and isinstance(literal.type, TensorType)):
        return is_initializer(op)
    is_varied = literal.text.startswith(("dense<[", 'dense<"', "dense_resource", "sparse"))
    fewest = 2 if is_float(literal.type.element) else _FEWEST_INTEGERS
    return is_varied and is_constant(op) and element_count(op) >= fewest


def holds_weights(op: Op) -> bool:
    """Is it an initializer, or a constant too large to count as part of the code?"""
    return is_weight(op) or is_default(op)


def held_value(constant: Op) -> Value:
    return constant.operands[0] if is_default(constant) else constant.results[0]


def constant_type(constant: Op) -> TensorType | None:
    held = constant.attrs.get("value")
    held = getattr(held, "value", held)  # an ONNX attribute wraps its tensor
    if isinstance(type := getattr(held, "type", None), TensorType):
        return type
    return next((each.type for each in constant.results if isinstance(each.type, TensorType)), None)


def element_count(constant: Op) -> int:
    """0 if its shape is not known. Nothing is decoded."""
    type = constant_type(constant)
    return 0 if type is None or type.shape is None else _elements_in(type.shape)


@functools.lru_cache(1024)
def _elements_in(shape: tuple[Dim, ...]) -> int:
    return math.prod(max(size, 0) if isinstance(size, int) else 0 for size in shape)


def source(value: Value) -> Op | Value | None:
    """The initializer, or else the function's parameter, that a value is or is a copy of."""
    seen = set()
    while isinstance(op := value.owner, Op) and is_copy(op):
        if op in seen:  # a faulty model
            return None
        seen.add(op)
        value = op.operands[0]
    if isinstance(value.owner, Op):
        return value.owner if is_parameter(value.owner) else None
    if not isinstance(block := value.owner, Block):
        return None
    is_argument = block.prev is None and isinstance(block.region.op, Symbol)
    default = next((user for user in value.users if is_initializer(user)), None)
    return default or (value if is_argument else None)


def parameters(weights: Iterable[Op]) -> int:
    return sum(_unpacked_count(weight) or element_count(weight) for weight in weights)


def _unpacked_count(weight: Op) -> int | None:
    """Bytes may hold several numbers each. The op that reads them tells, even in a callee."""
    type = constant_type(weight)
    if type is None or type.element != "u8":
        return None
    values = [*weight.results, *weight.operands]
    seen = set(values)
    for value in values:  # grows as copies are found
        for user in value.users:
            index = user.operands.index(value)
            if unpacked := network_of(user).unpacked_count(user, index, element_count(weight)):
                return unpacked
            copies = set(_copies(user, index)) - seen
            seen |= copies
            values += copies
    return None


def _copies(user: Op, index: int) -> Sequence[Value]:
    """The values that an op hands its operand on to."""
    if is_copy(user):
        return user.results
    callee = user.owner.owner.members.get(user.refs[0][0]) if user.kind.call else None
    return callee.body.entry.args[index : index + 1] if callee and callee.body else ()


def stored_bytes(weights: Iterable[Op]) -> int:
    """As the data is laid out raw: two 4-bit numbers share a byte."""
    total = 0
    for op in weights:
        tensor = op.attrs["value"]
        if isinstance(tensor, Literal):
            total += (element_count(op) * bit_width(shape_and_element(tensor.type)[1]) + 7) // 8
        elif not tensor.missing:
            total += _bytes(tensor.values)
            if tensor.values is not tensor.proto:  # it is sparse
                total += _bytes(tensor.proto.indices)
    return total


def _bytes(proto: Any) -> int:
    from explorer.dialects.onnx.types import element_name

    element = element_name(proto.data_type)
    if element == "string":
        return sum(map(len, proto.string_data))
    width = re.match(r"[a-z]+(\d+)", element)
    bits = _BITS.get(element) or (int(width[1]) if width else 0)
    return (max(math.prod(proto.dims), 0) * bits + 7) // 8
