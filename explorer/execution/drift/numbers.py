"""How far apart two tensors are."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.dialects.elements import kind_of

_SAMPLED = 64
_STRIDE = 2_654_435_761
"""A prime, so that a sample does not fall into one column."""
_MASKED = -1e30
_LOW = -1e4


class Error(NamedTuple):
    largest: float
    relative: float
    """The length of the difference over that of the expected tensor."""
    cosine: float


NO_ERROR = Error(0.0, 0.0, 1.0)
INCOMPARABLE = Error(math.inf, math.inf, math.nan)


def as_numbers(data: Any) -> NDArray[Any] | None:
    """`None` for what is no number or tensor of numbers, such as text or a sequence."""
    if not isinstance(data, np.ndarray | np.generic | int | float):
        return None
    array = np.asarray(data)
    return None if kind_of(array.dtype) == "other" else array


def sample_of(array: NDArray[Any]) -> NDArray[Any]:
    """The same few places of every tensor of one size."""
    if array.size > _SAMPLED:
        array = array.flat[np.arange(_SAMPLED) * _STRIDE % array.size]
    return _wide(array)


def error_of(actual: NDArray[Any], expected: NDArray[Any]) -> Error:
    """Tensors of one size are compared in the order of their elements, whatever their shapes."""
    if actual.size != expected.size:
        return INCOMPARABLE
    if actual.dtype == expected.dtype and np.array_equal(actual.ravel(), expected.ravel()):
        return NO_ERROR
    actual, expected = _wide(actual), _wide(expected)
    # An attention mask of huge numbers would hide all other errors, and differs by precision.
    alike = (expected.real <= _MASKED) & (actual.real <= _LOW)
    alike |= np.isinf(expected) & (actual == expected) | np.isnan(expected) & np.isnan(actual)
    if alike.any():
        actual, expected = actual[~alike], expected[~alike]
    apart = np.abs(actual - expected)
    largest = float(apart.max(initial=0))
    if not math.isfinite(largest):
        return INCOMPARABLE
    if not largest:
        return NO_ERROR
    lengths = [float(np.linalg.norm(each)) for each in (apart, expected, actual)]
    product = lengths[1] * lengths[2]
    cosine = float(np.vdot(actual, expected).real) / product if product else 0.0
    relative = lengths[0] / (lengths[1] or lengths[2] or 1)
    return Error(largest, math.inf if math.isnan(relative) else relative, min(cosine, 1.0))


def distances(actual: NDArray[Any], expected: NDArray[Any]) -> NDArray[Any]:
    """Of each element of two tensors of one size, flat. Equal infinities and NaNs have none."""
    actual, expected = _wide(actual), _wide(expected)
    is_same = (actual == expected) | (np.isnan(actual) & np.isnan(expected))
    with np.errstate(all="ignore"):
        return np.where(is_same, 0, np.abs(actual - expected))


def _wide(array: NDArray[Any]) -> NDArray[Any]:
    return array.astype(np.complex128 if kind_of(array.dtype) == "complex" else np.float64).ravel()
