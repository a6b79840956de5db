"""How the element types of all dialects are held in a run.

A tensor is a numpy array. Outside tensors, an integer is a Python `int` (signed, unless its type
says otherwise), an `i1` is a `bool`, and a float is a numpy scalar of its own precision.
"""

from __future__ import annotations

import functools
import re
from typing import Any

import ml_dtypes
import numpy as np

from explorer.ir.hooks.evaluation import NoRuleError

HALF_FLOATS = ("float16", "bfloat16")
"""The names of the dtypes of 16-bit floats."""

_INTEGER = re.compile(r"(si|ui|i|u)(\d+)")
_NAMED = {"i1": "bool", "string": "object", "f16": "float16", "bf16": "bfloat16"}
_NAMED |= {"f32": "float32", "f64": "float64"}
_NAMED |= {name: name for name in ("bool", "complex64", "complex128")}


@functools.cache
def integer_width(element: str) -> int | None:
    match = _INTEGER.fullmatch("i64" if element == "index" else element)
    return int(match[2]) if match else None


@functools.cache
def dtype_of(element: str) -> np.dtype[Any]:
    """An integer of a width that numpy lacks is held in the next wider one."""
    if element in _NAMED:
        return np.dtype(_NAMED[element])
    if (width := integer_width(element)) is not None:
        sign = "u" if element.startswith("u") else ""
        fitting = (bits for bits in (8, 16, 32, 64) if bits >= width)
        name = next((f"{sign}int{bits}" for bits in fitting), "object")
        return np.dtype(f"{sign}int{width}" if width in (2, 4) else name)
    if small := re.fullmatch(r"f(\d)(e\w+)", element.lower()):
        stem = f"float{small[1]}_{small[2]}"
        for name in (stem, f"{stem}fn", f"{stem}fnu"):  # ONNX leaves these endings off
            if hasattr(ml_dtypes, name):
                return np.dtype(name)
    raise NoRuleError(f"values of type `{element or '?'}` cannot be computed with")


@functools.cache
def kind_of(dtype: np.dtype[Any]) -> str:
    """ "bool", "int", "float", "complex" or "other". numpy cannot tell for the small types."""
    return next(
        (kind for kind in ("bool", "int", "float", "complex") if kind in dtype.name), "other"
    )


@functools.cache
def element_of(dtype: np.dtype[Any]) -> str:
    if kind_of(dtype) == "other":
        return "string"
    return (
        dtype.name.replace("float", "f").replace("uint", "u").replace("int", "i").replace("_", "")
    )


def wrap(number: int, element: str) -> int:
    """The value of that integer type which has the low bits of `number`."""
    width = integer_width(element)
    if width is None:
        raise NoRuleError(f"`{element or '?'}` is not an integer type that we know")
    low = number & ((1 << width) - 1)
    if width <= 1:
        return bool(low)
    return low - (1 << width) if low >> (width - 1) and element[0] != "u" else low
