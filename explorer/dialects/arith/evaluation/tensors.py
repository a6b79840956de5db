"""Integer ops and casts on whole tensors, wherever numpy gives just what the scalar rules do."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.dialects import arith
from explorer.dialects.arith.evaluation.integers import stem_of
from explorer.dialects.elements import dtype_of, integer_width
from explorer.ir import Op

Array = NDArray[Any]

_INTEGERS = ("i8", "i16", "i32", "i64", "index")
_FLOATS = ("f16", "f32", "f64")
_BITWISE = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
_OPERATIONS: dict[str, Any] = {
    **_BITWISE,
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "max": np.maximum,
    "min": np.minimum,
    "shl": np.left_shift,
    "shr": np.right_shift,
    "rem": np.fmod,
    "div": lambda a, b: (a - np.fmod(a, b)) // b,
    "floordiv": np.floor_divide,
    "ceildiv": lambda a, b: a // b + (a % b != 0),
}


def compute(op: Op, source: str, target: str, *operands: Array) -> Array | None:
    """`None` leaves the op to the scalar rules, which also say what is wrong with its operands."""
    if op.kind in arith.CASTS:
        return _cast(op, source, target, operands[0])
    a, b = operands
    stem = stem_of(op.op_type)
    if a.shape != b.shape or len(op.results) > 1:
        return None
    if source == "i1" and stem in _BITWISE:
        return np.asarray(_BITWISE[stem](a, b))
    if source not in _INTEGERS:
        return None
    if op.kind is arith.CMPI:
        predicate = op.attrs["predicate"]
        a, b = (_unsigned(a), _unsigned(b)) if predicate[0] == "u" else (a, b)
        return np.asarray(getattr(operator, predicate[-2:])(a, b))
    if stem in ("shl", "shr") and (_unsigned(b) >= 8 * b.itemsize).any():
        return None
    if (stem == "rem" or stem.endswith("div")) and not b.all():
        return None
    a, b = (_unsigned(a), _unsigned(b)) if op.op_type.endswith("ui") else (a, b)
    return np.asarray(_OPERATIONS[stem](a, b)).astype(dtype_of(target), copy=False)


def _cast(op: Op, source: str, target: str, array: Array) -> Array | None:
    name, dtype = op.op_type, dtype_of(target)
    if "rounding" in op.attrs:
        return None
    if name == "extf" or (name, source, target) == ("truncf", "f32", "bf16"):
        return array.astype(dtype)
    if target not in (*_INTEGERS, *_FLOATS):
        return None
    is_unsigned = name in ("extui", "index_castui", "uitofp")
    if not (source in (*_INTEGERS, *_FLOATS) or (source == "i1" and is_unsigned)):
        return None
    if name == "bitcast":
        return array.view(dtype)
    if name in ("fptosi", "fptoui"):
        whole = np.dtype(f"u{dtype.itemsize}") if name == "fptoui" else dtype
        lowest, beyond = np.iinfo(whole).min, np.iinfo(whole).max + 1
        fits = array.size and lowest <= float(array.min()) and float(array.max()) < beyond
        return array.astype(whole).view(dtype) if fits else None
    if integer_width(source) and target == "f16":  # numpy would round twice
        return None
    return (_unsigned(array) if is_unsigned else array).astype(dtype)


def _unsigned(array: Array) -> Array:
    return array.view(f"u{array.itemsize}")
