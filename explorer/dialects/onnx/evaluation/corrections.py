"""Where onnx.reference departs from the specification, and what we do instead."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from explorer.dialects.onnx.attributes import attribute
from explorer.dialects.onnx.binding import Argument
from explorer.dialects.onnx.evaluation.nodes import Node
from explorer.dialects.onnx.ops import operator
from explorer.ir.hooks.evaluation import EvaluationError

Compute = Callable[..., Sequence[Any]]
"""From an op's operands to its results."""

_BROADCASTING = {"Add", "Sub", "Mul", "Div", "Pow", "And", "Or", "Xor", "Equal", "Less", "Greater"}


def replacement(node: Node) -> Compute | None:
    """A kernel of our own."""
    match node.kind.name:
        case "onnx.Optional" | "onnx.Identity":  # it has no way to hold an empty optional
            return lambda item=None: [item]
        case "onnx.SequenceInsert":  # it takes the position after the last for the first
            return _sequence_insert
    return None


def corrected(node: Node, reference: Callable[[Node], Compute]) -> Compute:
    """The reference kernel, adapted where it gives an old opset the meaning of a newer one."""
    name, version = node.kind.name.removeprefix("onnx."), node.version
    if name in ("Softmax", "LogSoftmax", "Hardmax") and version < 13:
        along_rows = reference(node._replace(version=13, attributes={"axis": _argument(1)}))
        return _on_matrix(along_rows, _setting(node, "axis", 1))
    if name in _BROADCASTING and version < 7:
        axis = _setting(node, "axis", None) if _setting(node, "broadcast", 0) else None
        return _aligned(reference(node._replace(version=7, attributes={})), axis)
    if name == "Scatter":
        return reference(node._replace(kind=operator("ScatterElements"), version=11))
    if name == "Upsample" and 7 <= version < 9:
        scales = np.array(_setting(node, "scales", []), np.float32)
        attributes = {key: each for key, each in node.attributes.items() if key != "scales"}
        upsample = reference(node._replace(version=9, attributes=attributes))
        return lambda x: upsample(x, scales)
    return reference(node)


def _argument(value: Any) -> Argument:
    return Argument(attribute(value))


def _setting(node: Node, name: str, default: Any) -> Any:
    return node.attributes[name].attribute.value if name in node.attributes else default


def _sequence_insert(sequence: list[Any], tensor: Any, position: Any = None) -> list[Any]:
    index = len(sequence) if position is None else position.item()
    if abs(index) > len(sequence):
        raise EvaluationError(f"a sequence of {len(sequence)} has no position {index}")
    return [[*sequence[:index], tensor, *sequence[index:]]]


def _on_matrix(along_rows: Compute, axis: int) -> Compute:
    """Before opset 13, all axes from `axis` on count as one."""

    def compute(x: Any) -> list[Any]:
        if not -x.ndim <= axis <= x.ndim:
            raise EvaluationError(f"a tensor of rank {x.ndim} has no axis {axis}")
        matrix = x.reshape(math.prod(x.shape[:axis]), math.prod(x.shape[axis:]))
        return [along_rows(matrix)[0].reshape(x.shape)]

    return compute


def _aligned(binary: Compute, axis: int | None) -> Compute:
    """Before opset 7, the second operand's axes start at `axis` of the first."""
    if axis is None:
        return binary
    return lambda a, b: binary(a, b.reshape(b.shape + (1,) * (a.ndim - axis % a.ndim - b.ndim)))
