"""Quantised operators: whether their scales fit, and two kernels of our own."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto
from onnx.helper import tensor_dtype_to_np_dtype

from explorer.dialects.elements import kind_of
from explorer.dialects.onnx.evaluation.nodes import Node
from explorer.hooks.evaluation import EvaluationError
from explorer.ir import Op
from explorer.ir.words import count, quoted

Array = NDArray[Any]

_PER_AXIS: dict[str, list[tuple[int, int | None, tuple[int, ...]]]] = {
    "onnx.QuantizeLinear": [(0, None, (1, 2))],
    "onnx.DequantizeLinear": [(0, None, (1, 2))],
    "onnx.QLinearConv": [(3, 0, (4, 5))],
    "onnx.ConvInteger": [(1, 0, (3,))],
    "onnx.QLinearMatMul": [(0, -2, (1, 2)), (3, -1, (4, 5))],
    "onnx.MatMulInteger": [(0, -2, (2,)), (1, -1, (3,))],
}
"""By position: a tensor, its axis (`None` for the attribute), and its scale and zero point."""


def require_fitting_scales(node: Node, op: Op, operands: Sequence[Any]) -> None:
    """numpy would broadcast some that do not fit, and give a result of the wrong shape."""
    for position, fixed_axis, vectors in _PER_AXIS.get(node.kind.name, ()):
        data = operands[position]
        axis = node.attribute("axis", 1) if fixed_axis is None else fixed_axis
        for value, vector in ((op.operands[i], operands[i]) for i in vectors if i < len(operands)):
            if np.ndim(vector) != 1 or vector.size == 1 or node.attribute("block_size"):
                continue
            has_axis = -data.ndim <= axis < data.ndim
            if not has_axis or data.shape[axis] != vector.size:
                found = f"has {data.shape[axis]}" if has_axis else "does not exist"
                raise EvaluationError(
                    f"{quoted(value)} has {count(vector.size, 'element')}, but axis {axis} of "
                    f"{quoted(op.operands[position])} {found}"
                )


def saturating(node: Node, reference: Callable[..., Sequence[Any]]) -> Callable[..., Sequence[Any]]:
    """QuantizeLinear. The reference goes through i32, where a large quotient wraps around."""

    def quantize(x: Array, scale: Array, zero: Array | None = None) -> Sequence[Any]:
        if node.version < 23:  # from then on, the scale's type sets the precision
            x, scale = x.astype(np.float32), scale.astype(np.float32)
        if zero is not None:
            dtype = zero.dtype
        else:
            dtype = tensor_dtype_to_np_dtype(node.attribute("output_dtype") or TensorProto.UINT8)
        if kind_of(dtype) != "int":
            return reference(x, scale, zero)
        code = node.attribute("precision")
        precision = tensor_dtype_to_np_dtype(code) if code else scale.dtype
        if precision.itemsize == 1:  # a scale of powers of two
            precision = np.dtype(np.float32)
        quotient = x.astype(precision) / _spread(node, scale, x).astype(precision)
        levels = np.rint(quotient.astype(np.float32))
        if zero is not None:
            levels += _spread(node, zero, x).astype(np.float32)
        limits = ml_dtypes.iinfo(dtype)  # type: ignore[no-untyped-call]
        return [np.clip(levels, int(limits.min), int(limits.max)).astype(dtype)]

    return quantize


def _spread(node: Node, scale: Array, x: Array) -> Array:
    """A scale or zero point, in a shape that broadcasts to that of `x`."""
    if scale.size == 1:
        return scale.reshape(())
    axis = node.attribute("axis", 1) % x.ndim
    if not (block := node.attribute("block_size")):
        return scale.reshape(x.shape[axis], *[1] * (x.ndim - 1 - axis))
    fitting = [*x.shape[:axis], math.ceil(x.shape[axis] / block), *x.shape[axis + 1 :]]
    if list(scale.shape) != fitting:
        raise EvaluationError(f"blocks of {block} need a scale and a zero point of {fitting}")
    return np.asarray(scale.take(np.arange(x.shape[axis]) // block, axis))


def matmul_integer(
    node: Node, a: Array, b: Array, a_zero: Array | None = None, b_zero: Array | None = None
) -> list[Array]:
    """numpy is quick only with floats, and those of 64 bits hold these sums exactly."""
    rows, columns = a.astype(np.float64), b.astype(np.float64)
    if a_zero is not None:
        rows -= a_zero[:, None] if a_zero.ndim == 1 and a_zero.size > 1 else a_zero
    if b_zero is not None:
        columns -= b_zero
    return [np.asarray(rows @ columns).astype(np.int64).astype(np.int32)]
