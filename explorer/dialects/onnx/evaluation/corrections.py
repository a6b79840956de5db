"""Where onnx.reference departs from the specification, and what we do instead."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.dialects.elements import HALF_FLOATS
from explorer.dialects.onnx.attributes import attribute
from explorer.dialects.onnx.binding import Argument
from explorer.dialects.onnx.evaluation import windows
from explorer.dialects.onnx.evaluation.nodes import Node
from explorer.dialects.onnx.evaluation.recurrent import recurrent
from explorer.dialects.onnx.evaluation.sampling import grid_sample
from explorer.dialects.onnx.ops import operator
from explorer.dialects.onnx.slicing import sliced
from explorer.ir.hooks.evaluation import EvaluationError

Compute = Callable[..., Sequence[Any]]
"""From an op's operands to its results."""

_BROADCASTING = {"Add", "Sub", "Mul", "Div", "Pow", "And", "Or", "Xor", "Equal", "Less", "Greater"}
_SUMMING = {"CumSum", "GlobalAveragePool", "InstanceNormalization", "LpNormalization"}
_SUMMING |= {f"Reduce{name}" for name in ("L1", "L2", "LogSum", "Mean", "Sum", "SumSquare")}


def replacement(node: Node) -> Compute | None:
    """A kernel of our own."""
    name, version = node.kind.name.removeprefix("onnx."), node.version
    is_wrong = version < _WRONG_BEFORE.get(name, math.inf)
    if name == "BatchNormalization" and len(node.outputs) > 1:
        return None  # it is training
    return functools.partial(_OURS[name], node) if name in _OURS and is_wrong else None


def corrected(node: Node, reference: Callable[[Node], Compute]) -> Compute:
    """The reference kernel, adapted where it mistakes an old opset or departs from the runtimes."""
    name, version = node.kind.name.removeprefix("onnx."), node.version
    if name in _SUMMING:
        reference = functools.partial(_widened, reference)
    if name in ("Softmax", "LogSoftmax", "Hardmax") and version < 13:
        along_rows = reference(replace(node, version=13, attributes={"axis": _argument(1)}))
        return _on_matrix(along_rows, node.attribute("axis", 1))
    if name in _BROADCASTING and version < 7:
        axis = node.attribute("axis", None) if node.attribute("broadcast", 0) else None
        return _aligned(reference(replace(node, version=7, attributes={})), axis)
    if name == "Scatter":
        return reference(replace(node, kind=operator("ScatterElements"), version=11))
    if name == "Upsample" or (name == "Resize" and version < 11):
        return _old_resize(node, reference)
    if name == "Resize":
        return _with_operand(reference(node), 2, _as_decimals)
    if name == "RoiAlign" and version < 16:
        old = {"coordinate_transformation_mode": _argument("output_half_pixel")}
        return reference(replace(node, version=16, attributes={**node.attributes, **old}))
    if name in ("CumSum", "OneHot"):  # runtimes take a vector of one element for the scalar
        return _with_operand(reference(node), 1, np.squeeze)
    return reference(node)


def _argument(value: Any) -> Argument:
    return Argument(attribute(value))


def _widened(reference: Callable[[Node], Compute], node: Node) -> Compute:
    """A sum of 16-bit floats stops growing at a few thousand, unless it is taken in 32 bits."""
    compute = reference(node)

    def widened(x: Any, *others: Any) -> Sequence[Any]:
        if x.dtype.name not in HALF_FLOATS:
            return compute(x, *others)
        wide = (
            v.astype(np.float32) if v is not None and v.dtype == x.dtype else v
            for v in (x, *others)
        )
        return [np.asarray(result).astype(x.dtype) for result in compute(*wide)]

    return widened


def _with_operand(compute: Compute, index: int, change: Callable[[Any], Any]) -> Compute:
    return lambda *operands: compute(
        *(change(v) if at == index and v is not None else v for at, v in enumerate(operands))
    )


def _as_decimals(scales: Any) -> Any:
    """The f32 nearest to 0.7 is a little less, yet runtimes make 7 of 10 elements with it."""
    return scales.astype(str).astype(np.float64)


def _sequence_insert(
    node: Node, sequence: list[Any], tensor: Any, position: Any = None
) -> list[Any]:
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


def _old_resize(node: Node, reference: Callable[[Node], Compute]) -> Compute:
    """Before opset 11 it counts from the corner, and rounds towards that when enlarging."""

    @functools.cache
    def along(rounding: str) -> Compute:
        settings = {"coordinate_transformation_mode": "asymmetric", "nearest_mode": rounding}
        settings["mode"] = "nearest" if node.attribute("mode") in (None, b"nearest") else "linear"
        attributes = {key: _argument(value) for key, value in settings.items()}
        return reference(replace(node, kind=operator("Resize"), version=13, attributes=attributes))

    def compute(x: Any, scales: Any = None) -> list[Any]:
        scales = np.float32(node.attribute("scales")) if scales is None else scales
        for rounding, some in ("ceil", np.minimum(scales, 1)), ("floor", np.maximum(scales, 1)):
            x = along(rounding)(x, None, _as_decimals(some))[0] if (some != 1).any() else x
        return [x]

    return compute


def _batch_normalization(node: Node, x: Any, *vectors: Any) -> list[Any]:
    scale, bias, mean, variance = (
        v.reshape(v.shape + (1,) * (x.ndim - 1 - v.ndim)) for v in vectors
    )
    deviation = np.sqrt(variance + node.attribute("epsilon", 1e-5))
    return [(scale * (x - mean) / deviation + bias).astype(x.dtype)]


def _slice(node: Node, x: Any, *bounds: Any) -> list[Any]:
    given: list[Any] = [None if each is None else each.tolist() for each in (*bounds, None, None)]
    if not bounds:  # they were attributes before opset 10
        given = [node.attribute(name) for name in ("starts", "ends", "axes", "steps")]
    starts, ends, axes, steps = given[:4]
    axes, steps = axes or range(len(starts)), steps or [1] * len(starts)
    return [sliced(x, axes, starts, ends, steps)]


_OURS: dict[str, Compute] = {
    # Each comment says what the reference gets wrong.
    "AveragePool": windows.average_pool,  # the last window of ceil_mode
    "BatchNormalization": _batch_normalization,  # it uses the batch's own statistics
    "ConvTranspose": windows.conv_transpose,  # groups
    "GridSample": grid_sample,  # nothing, but it takes a millisecond for each element
    "LpPool": windows.lp_pool,  # as AveragePool
    "MaxPool": windows.max_pool,  # padding at a stride of 1, and indices
    "SequenceInsert": _sequence_insert,  # the position after the last
    "Slice": _slice,  # a step backwards from before the start
    "Softsign": lambda node, x: [np.asarray(x / (1 + np.abs(x)), x.dtype)],  # scalars
    # Axes that are not in order:
    "Squeeze": lambda node, x: [np.squeeze(x, tuple(node.attribute("axes", ())) or None)],
    "Unsqueeze": lambda node, x: [np.expand_dims(x, node.attribute("axes"))],
    **dict.fromkeys(["GRU", "LSTM", "RNN"], recurrent),  # activations, clip and lengths
    **dict.fromkeys(["Identity", "Optional"], lambda node, item=None: [item]),  # empty optionals
}
_WRONG_BEFORE = {"BatchNormalization": 14, "Squeeze": 13, "Unsqueeze": 13}
