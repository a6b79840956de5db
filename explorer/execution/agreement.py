"""Whether two values agree. Floats may differ by rounding, and NaN equals NaN."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.dialects.elements import kind_of
from explorer.execution.values import type_text
from explorer.ir import Symbol
from explorer.ir.words import count

TOLERANCES = {"float64": 1e-7, "complex128": 1e-7, "float32": 1e-4, "complex64": 1e-4}
TOLERANCES |= {"float16": 1e-2, "bfloat16": 5e-2}
"""Relative. Floats of eight bits or fewer must be equal."""
_LARGEST_SCALE = 100.0
"""So that a mask of huge numbers cannot excuse errors in the other elements."""


def difference(actual: Any, expected: Any, floor: float = 0) -> str | None:
    """How `actual` differs, in words that can follow its name; `None` if it does not.

    Floats are judged at a scale of at least `floor`, however small they are.
    """
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        return _first(range(len(actual)), actual, expected, floor)
    if isinstance(actual, dict) and isinstance(expected, dict):
        if actual.keys() != expected.keys():
            return "has other keys"
        return _first(list(actual), _in_f32(actual), _in_f32(expected), floor)
    if isinstance(actual, Symbol) and isinstance(expected, Symbol):
        same = actual.symbol == expected.symbol
        return None if same else f"is @{actual.label} instead of @{expected.label}"
    if type(actual) in (int, str) and type(expected) is type(actual):
        return None if actual == expected else f"is {actual!r} instead of {expected!r}"
    if (kind := _kind(actual)) != (wanted := _kind(expected)):
        return f"is {kind} instead of {wanted}"
    return _elements(np.asarray(actual), np.asarray(expected), floor)


def _kind(value: Any) -> str:
    return "absent" if value is None else type_text(value)


def _in_f32(mapping: dict[Any, Any]) -> dict[Any, Any]:
    """The floats of a map are Python's, whatever precision they were computed in."""
    return {k: np.float32(v) if isinstance(v, float) else v for k, v in mapping.items()}


def _first(keys: Sequence[Any], actual: Any, expected: Any, floor: float) -> str | None:
    for key in keys:
        if found := difference(actual[key], expected[key], floor):
            return f"has an item {key!r} that {found}"
    return None


def _elements(actual: NDArray[Any], expected: NDArray[Any], floor: float) -> str | None:
    if kind_of(actual.dtype) in ("float", "complex"):
        wrong = ~_close(actual, expected, floor)
    else:
        wrong = np.asarray(actual != expected)
    if not wrong.any():
        return None
    index = np.unravel_index(wrong.argmax(), wrong.shape)
    values = f"{actual[index]!s} instead of {expected[index]!s}"
    if actual.size == 1:
        return f"is {values}"
    share = f"{int(wrong.sum()):,} of {count(actual.size, 'element')}"
    return f"differs in {share}, first at {[int(i) for i in index]}: {values}"


def _close(actual: NDArray[Any], expected: NDArray[Any], floor: float) -> NDArray[np.bool_]:
    tolerance = TOLERANCES.get(actual.dtype.name, 0.0)
    wide = np.complex128 if kind_of(actual.dtype) == "complex" else np.float64
    with np.errstate(all="ignore"):
        actual, expected = actual.astype(wide), expected.astype(wide)
        sizes = np.abs(expected[np.isfinite(expected) & (expected != 0)])
        # An element near zero carries the rounding errors of terms of the usual size.
        scale = min(float(np.median(sizes)), _LARGEST_SCALE) if sizes.size else 0.0
        return np.asarray(
            np.isclose(actual, expected, tolerance, tolerance * max(scale, floor), True)
        )
