"""A value of a run as plain data. It is small and JSON-safe whatever the value."""

from __future__ import annotations

import math
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from explorer.dialects.elements import kind_of
from explorer.execution.values import element_text, non_finite, type_text
from explorer.ir import Symbol, Type
from explorer.ir.words import count

_INLINE_ELEMENTS = 6
_FULL_ELEMENTS = 128
_GRID_ROWS, _GRID_COLUMNS = 32, 48
_BINS = 24
_ITEMS = 4
_TEXT_LENGTH = 40
_HUGE = 1e300
"""Sums and differences of numbers beyond this could overflow."""


class Histogram(TypedDict):
    """The finite elements, in bins of equal width from `low` to `high`."""

    low: float
    high: float
    counts: list[int]


class HeatMap(TypedDict):
    """The tensor as a matrix whose columns are its last axis. Each cell covers a block of it."""

    cells: list[list[float | Literal["nan", "inf"]]]
    """The block's mean, scaled so that the least cell is 0 and the greatest 1."""
    low: float
    high: float
    """The means that 0 and 1 stand for."""
    rows: int
    columns: int
    """The size of the matrix."""


class ValueView(TypedDict):
    kind: Literal["tensor", "scalar", "sequence", "map", "function", "none", "other"]
    summary: str
    dtype: str
    shape: list[int] | None
    min: str | None
    max: str | None
    mean: str | None
    """These three are of the finite elements, if there are any."""
    nans: int
    infinities: int
    rows: list[list[str]] | None
    """A small tensor in full, one row for each run of its last axis; or a map's first entries."""
    truncated: bool
    """`rows` or `items` show only the beginning."""
    heat_map: HeatMap | None
    histogram: Histogram | None
    items: list[ValueView]
    """The first items of a sequence."""


def summarize(value: Any, declared: Type | None = None) -> str:
    """One line. `declared` tells the width of an MLIR integer."""
    text = type_text(value, declared)
    if _is_array(value):
        array = np.asarray(value)
        if array.size <= _INLINE_ELEMENTS:
            numbers = ", ".join(map(_spell, array.flat))
            return f"{text} {numbers}" if array.ndim == 0 else f"{text} [{numbers}]"
        if (finite := _finite(array)).size:
            text += f" from {_spell(finite.min())} to {_spell(finite.max())}"
    nans, infinities = non_finite(value)
    text += f", {count(nans, 'NaN')}" if nans else ""
    return text + (f", {infinities:,} infinite" if infinities else "")


def describe_value(value: Any, declared: Type | None = None) -> ValueView:
    with np.errstate(all="ignore"):
        return _describe(value, declared, _ITEMS)


def _describe(value: Any, declared: Type | None, items: int) -> ValueView:
    nans, infinities = non_finite(value)
    view = ValueView(
        kind="none" if value is None else "function" if isinstance(value, Symbol) else "other",
        summary=summarize(value, declared),
        dtype="",
        shape=None,
        min=None,
        max=None,
        mean=None,
        nans=nans,
        infinities=infinities,
        rows=None,
        truncated=False,
        heat_map=None,
        histogram=None,
        items=[],
    )
    if _is_array(value):
        array = np.asarray(value)
        view["kind"] = "tensor" if isinstance(value, np.ndarray) else "scalar"
        view["dtype"], view["shape"] = element_text(array, declared), list(array.shape)
        _add_elements(view, array)
    elif isinstance(value, list):
        view["kind"], view["truncated"] = "sequence", len(value) > items
        view["items"] = [_describe(item, None, 0) for item in value[:items]]
    elif isinstance(value, dict):
        view["kind"], view["truncated"] = "map", len(value) > _GRID_ROWS
        view["rows"] = [[_spell(key), _spell(value[key])] for key in list(value)[:_GRID_ROWS]]
    return view


def _add_elements(view: ValueView, array: NDArray[Any]) -> None:
    finite = _finite(array)
    numbers = np.clip(finite.astype(np.float64), -_HUGE, _HUGE)
    if finite.size:
        view["min"], view["max"] = _spell(finite.min()), _spell(finite.max())
        view["mean"] = f"{(numbers / numbers.size).sum():.6g}"
    width = max(array.shape[-1], 1) if array.ndim else 1
    if array.size <= _FULL_ELEMENTS or not _is_real(array):
        texts = [_spell(item) for item in array.flat[:_FULL_ELEMENTS]]
        view["rows"] = [texts[start : start + width] for start in range(0, len(texts), width)]
        view["truncated"] = array.size > _FULL_ELEMENTS
        return
    view["heat_map"] = _heat_map(array.reshape(-1, width))
    if finite.size:
        low, high = float(numbers.min()), float(numbers.max())
        bins = ((numbers - low) / (high - low or 1) * _BINS).astype(int).clip(0, _BINS - 1)
        counts = np.bincount(bins, minlength=_BINS).tolist()
        view["histogram"] = Histogram(low=low, high=high, counts=counts)


def _heat_map(matrix: NDArray[Any]) -> HeatMap:
    """Blocks are summed, not sampled, so that a single NaN among millions still shows."""
    rows, columns = matrix.shape
    down = np.linspace(0, rows, min(rows, _GRID_ROWS) + 1).astype(int)
    across = np.linspace(0, columns, min(columns, _GRID_COLUMNS) + 1).astype(int)

    def block_sums(part: NDArray[Any]) -> NDArray[Any]:
        return np.add.reduceat(np.add.reduceat(part, down[:-1], 0), across[:-1], 1)

    numbers = matrix.astype(np.float64)
    nan, infinite = block_sums(np.isnan(numbers)), block_sums(np.isinf(numbers))
    numbers = np.nan_to_num(numbers, copy=False).clip(-_HUGE, _HUGE) / matrix.size
    means = block_sums(numbers) / np.outer(np.diff(down), np.diff(across)) * matrix.size
    plain = means[(nan == 0) & (infinite == 0)]
    low, high = (float(plain.min()), float(plain.max())) if plain.size else (0.0, 0.0)
    if math.isclose(low, high, rel_tol=1e-12):  # or rounding would be painted as a pattern
        high = low
    scaled = (means - low) / (high - low) if high > low else np.full(means.shape, 0.5)
    cells = scaled.round(3).astype(object)
    cells[infinite > 0] = "inf"
    cells[nan > 0] = "nan"
    return HeatMap(cells=cells.tolist(), low=low, high=high, rows=rows, columns=columns)


def _is_array(value: Any) -> bool:
    return isinstance(value, np.ndarray | np.generic | int | float)


def _is_real(array: NDArray[Any]) -> bool:
    return kind_of(array.dtype) in ("bool", "int", "float")


def _finite(array: NDArray[Any]) -> NDArray[Any]:
    if not _is_real(array):
        return np.empty(0)
    if kind_of(array.dtype) != "float":
        return array.ravel()
    finite: NDArray[Any] = array[np.isfinite(array)]
    return finite


def _spell(item: Any) -> str:
    if isinstance(item, bool | np.bool_):
        return str(item).lower()
    if isinstance(item, int) and item.bit_length() > 128:
        return f"a number of {item.bit_length():,} bits"
    if isinstance(item, bytes):
        item = item.decode(errors="replace")
    text = str(item)
    text = text if len(text) <= _TEXT_LENGTH else text[: _TEXT_LENGTH - 1] + "…"
    return f'"{text}"' if isinstance(item, str) else text
