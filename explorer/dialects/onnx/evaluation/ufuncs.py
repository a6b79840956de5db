"""The operators that are one call of NumPy. On small tensors, choosing a kernel would cost more."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.dialects.onnx.evaluation.trust import NEWEST_KNOWN_OPSET
from explorer.dialects.onnx.ops import opsets_at
from explorer.ir import Op

_UFUNCS: dict[tuple[str, int], Callable[..., Any]] = {
    ("onnx.Abs", 1): np.absolute,
    ("onnx.Ceil", 1): np.ceil,
    ("onnx.Cos", 1): np.cos,
    ("onnx.Exp", 1): np.exp,
    ("onnx.Floor", 1): np.floor,
    ("onnx.Identity", 1): np.asarray,
    ("onnx.Log", 1): np.log,
    ("onnx.Neg", 1): np.negative,
    ("onnx.Relu", 1): lambda x: np.maximum(x, 0),
    ("onnx.Sin", 1): np.sin,
    ("onnx.Sqrt", 1): np.sqrt,
    ("onnx.Tanh", 1): np.tanh,
    ("onnx.Add", 2): np.add,
    ("onnx.Div", 2): np.divide,
    ("onnx.Mul", 2): np.multiply,
    ("onnx.Sub", 2): np.subtract,
}
"""By the operator's name and its number of operands."""
_FLOATS = frozenset(map(np.dtype, ("float32", "float64")))


def by_ufunc(op: Op, operands: Sequence[Any]) -> NDArray[Any] | None:
    """`None` unless the operands are floats of one type, and the result takes no more room."""
    ufunc = _UFUNCS.get((op.kind.name, len(operands)))
    if ufunc is None or op.attrs or not 0 < opsets_at(op).get("", 0) <= NEWEST_KNOWN_OPSET:
        return None
    first, last = operands[0], operands[-1]
    if not (type(first) is type(last) is np.ndarray and first.dtype in _FLOATS):
        return None
    large, small = (first, last) if first.ndim >= last.ndim else (last, first)
    if first.dtype != last.dtype or large.shape[large.ndim - small.ndim :] != small.shape:
        return None
    if 0 in large.strides:  # a splat takes no room, but its result would
        return None
    result: NDArray[Any] = np.asarray(ufunc(*operands))
    result.setflags(write=False)
    return result
