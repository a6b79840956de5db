"""A model's weights: which op holds the one that a value is, and how big they are."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from typing import Any

from explorer.ir import Block, Op, Symbol, Value

_BITS = {"bool": 8, "complex64": 64, "complex128": 128}


def is_initializer(op: Op) -> bool:
    """A default is an initializer that is also listed as an input."""
    return op.name in ("onnx.initializer", "onnx.default")


def source(value: Value) -> Op | Value | None:
    """The initializer, or else the function's parameter, that a value is or is a copy of."""
    seen = set()
    while isinstance(op := value.owner, Op) and op.name == "onnx.Identity" and op.operands:
        if op in seen:  # a faulty model
            return None
        seen.add(op)
        value = op.operands[0]
    if isinstance(value.owner, Op):
        return value.owner if is_initializer(value.owner) else None
    if not isinstance(block := value.owner, Block):
        return None
    is_parameter = block.prev is None and isinstance(block.region.op, Symbol)
    default = next((user for user in value.users if is_initializer(user)), None)
    return default or (value if is_parameter else None)


def parameters(initializers: Iterable[Op]) -> int:
    tensors = (op.attrs["value"] for op in initializers)
    return sum(max(tensor.size, 0) for tensor in tensors if not tensor.missing)


def stored_bytes(initializers: Iterable[Op]) -> int:
    """As the data is laid out raw: two 4-bit numbers share a byte."""
    total = 0
    for tensor in (op.attrs["value"] for op in initializers):
        if tensor.missing:
            continue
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
