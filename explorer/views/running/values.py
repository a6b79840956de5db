"""A value of a run as plain data. It is small and JSON-safe whatever the value."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from explorer.dialects.elements import kind_of
from explorer.dialects.memory.buffers import Pointer
from explorer.dialects.poison import Poison
from explorer.execution.interpreter.values import (
    element_text,
    non_finite,
    type_text,
    without_repeats,
)
from explorer.ir import Symbol, Type
from explorer.ir.words import count

_INLINE_ELEMENTS = 6
_WHOLE_TENSOR, _WHOLE_SLICE = 32, 128
"""Up to this many elements, all are written out."""
_PAGE = 6, 5
_GRID_ROWS, _GRID_COLUMNS = 32, 48
_BINS = 24
_ITEMS = 4
_TEXT_LENGTH = 40
_HUGE = 1e300
"""Sums and differences of numbers beyond this could overflow."""
_AT_ONCE = 2**20
"""A larger tensor is gone through in parts, as the work takes many times a part's memory."""

_Extremes = tuple[Any, Any]
"""The least and the greatest finite element."""


class Histogram(TypedDict):
    """The finite elements, in bins of equal width from `low` to `high`."""

    low: float
    high: float
    counts: list[int]


class HeatMap(TypedDict):
    """One slice of a tensor, over its last two axes. Each cell covers a block of it."""

    cells: list[list[float | Literal["nan", "inf"]]]
    """The block's mean."""
    rows: list[int]
    columns: list[int]
    """The index at which each block begins, and then the size of the axis."""


class Grid(TypedDict):
    """Elements of one slice, in their true rows. A vector is one row."""

    slice: list[int]
    """The indices on all axes but the last two."""
    row: int
    column: int
    """Those of the first cell."""
    cells: list[list[str]]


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
    first_nan: list[int] | None
    """The index of the first NaN, or else of the first infinity."""
    element: list[int] | None
    """If the tensor is shown in part: the index of the element that the part was chosen for."""
    read: list[list[int]]
    written: list[list[int]]
    """Of memory: the indices of the cells, or of the `entries`, to mark."""
    access: str
    """The same in words."""
    note: str
    """Why some cells hold nothing."""
    grids: list[Grid]
    entries: list[tuple[str, str]]
    """The first of a map."""
    truncated: bool
    """`entries` or `items` show only the beginning."""
    heat_map: HeatMap | None
    histogram: Histogram | None
    items: list[ValueView]
    """The first items of a sequence."""


def summarize(value: Any, declared: Type | None = None) -> str:
    """One line. `declared` tells the width of an MLIR integer."""
    if isinstance(value, np.ndarray) and value.size <= _INLINE_ELEMENTS:
        return _summary(value, declared, None, (0, 0))  # its elements say it all
    return _summary(value, declared, _extremes(value), non_finite(value))


def _summary(
    value: Any, declared: Type | None, extremes: _Extremes | None, odd: tuple[int, int]
) -> str:
    text = type_text(value, declared)
    if isinstance(value, Poison):
        share = f" in {value.mask.sum():,} of {value.mask.size:,}" if value.mask.ndim else ""
        return f"{text} poison{share}, as {value.reason}"
    if isinstance(value, Pointer):
        return f"{text} {value!r}"
    if isinstance(value, tuple):
        return format_item(value)
    if _is_array(value):
        array = np.asanyarray(value)
        if array.size <= _INLINE_ELEMENTS:
            numbers = ", ".join(map(format_item, array.flat))
            return f"{text} {numbers}" if array.ndim == 0 else f"{text} [{numbers}]"
        if extremes:
            text += f" from {format_item(extremes[0])} to {format_item(extremes[1])}"
    nans, infinities = odd
    text += f", {count(nans, 'NaN')}" if nans else ""
    return text + (f", {infinities:,} infinite" if infinities else "")


def describe_value(
    value: Any, declared: Type | None = None, element: Sequence[int] = ()
) -> ValueView:
    """A large tensor is shown around the index `element`."""
    with np.errstate(all="ignore"):
        return _describe(value, declared, _ITEMS, element)


def _describe(value: Any, declared: Type | None, items: int, element: Sequence[int]) -> ValueView:
    extremes, (nans, infinities) = _extremes(value), non_finite(value)
    view = ValueView(
        kind="none" if value is None else "function" if isinstance(value, Symbol) else "other",
        summary=_summary(value, declared, extremes, (nans, infinities)),
        dtype="",
        shape=None,
        min=None,
        max=None,
        mean=None,
        nans=nans,
        infinities=infinities,
        first_nan=None,
        element=None,
        read=[],
        written=[],
        access="",
        note="",
        grids=[],
        entries=[],
        truncated=False,
        heat_map=None,
        histogram=None,
        items=[],
    )
    if isinstance(value, Poison) and value.shape:
        view["note"] = f"· is poison, as {value.reason}"
        value = np.ma.MaskedArray(value.value, value.mask)
        extremes = _extremes(value)
    if isinstance(value, tuple):
        view["summary"], view["truncated"] = type_text(value), len(value) > _GRID_ROWS
        view["entries"] = [
            (str(at), format_item(each)) for at, each in enumerate(value[:_GRID_ROWS])
        ]
    elif _is_array(value) and not isinstance(value, Pointer):
        array = np.asanyarray(value)
        view["kind"] = "tensor" if isinstance(value, np.ndarray) else "scalar"
        view["dtype"], view["shape"] = element_text(array, declared), list(array.shape)
        _add_statistics(view, array, extremes)
        _add_elements(view, array, element)
    elif isinstance(value, list):
        view["kind"], view["truncated"] = "sequence", len(value) > items
        view["items"] = [_describe(item, None, 0, ()) for item in value[:items]]
    elif isinstance(value, dict):
        view["kind"], view["truncated"] = "map", len(value) > _GRID_ROWS
        view["entries"] = [
            (format_item(key), format_item(value[key])) for key in list(value)[:_GRID_ROWS]
        ]
    return view


def _add_statistics(view: ValueView, array: NDArray[Any], extremes: _Extremes | None) -> None:
    stored, repeats = without_repeats(array)
    if view["nans"] or view["infinities"]:
        is_odd = np.isnan(stored) if view["nans"] else np.isinf(stored)
        view["first_nan"] = [int(i) for i in np.unravel_index(is_odd.argmax(), stored.shape)]
    if extremes is None:
        return
    view["min"], view["max"] = map(format_item, extremes)
    size = sum(part.size for part in _finite_parts(stored))
    view["mean"] = f"{sum((part / size).sum() for part in _float_parts(stored)):.6g}"
    if array.size > _WHOLE_SLICE:
        low, high = np.array(extremes, np.float64).clip(-_HUGE, _HUGE).tolist()
        counts = np.zeros(_BINS, int)
        for part in _float_parts(stored):
            bins = ((part - low) / (high - low or 1) * _BINS).astype(int).clip(0, _BINS - 1)
            counts += np.bincount(bins, minlength=_BINS) * repeats
        view["histogram"] = Histogram(low=low, high=high, counts=counts.tolist())


def _float_parts(array: NDArray[Any]) -> Iterator[NDArray[np.float64]]:
    for part in _finite_parts(array):
        numbers = part.astype(np.float64)
        yield numbers.clip(-_HUGE, _HUGE) if part.dtype.itemsize >= 8 else numbers


def _add_elements(view: ValueView, array: NDArray[Any], element: Sequence[int]) -> None:
    if not array.size:
        return
    if array.size <= _WHOLE_TENSOR:
        view["grids"] = [_grid(array, index) for index in np.ndindex(array.shape[:-2])]
        return
    wanted = element if len(element) == array.ndim else [0] * array.ndim
    index = [max(0, min(i, size - 1)) for i, size in zip(wanted, array.shape)]
    leading, (row, column) = tuple(index[:-2]), [0, *index][-2:]
    view["element"], view["grids"] = index, [_grid(array, leading, row, column)]
    if _is_real(array) and not np.ma.is_masked(array[leading]):
        view["heat_map"] = _heat_map(np.atleast_2d(array[leading]))


def _grid(array: NDArray[Any], leading: tuple[int, ...], row: int = 0, column: int = 0) -> Grid:
    """The slice at `leading`; of a large one, the page that has this row and column."""
    matrix = np.atleast_2d(array)[leading]
    height, width = matrix.shape if matrix.size <= _WHOLE_SLICE else _PAGE
    top, left = row - row % height, column - column % width
    page = matrix[top : top + height, left : left + width]
    cells = [[format_item(item) for item in line] for line in page]
    return Grid(slice=list(leading), row=top, column=left, cells=cells)


def _heat_map(matrix: NDArray[Any]) -> HeatMap:
    """Blocks are summed, not sampled, so that a single NaN among millions still shows."""
    rows, columns = matrix.shape
    down, across = _bounds(rows, _GRID_ROWS), _bounds(columns, _GRID_COLUMNS)

    def one_cell(block: NDArray[Any]) -> Any:
        block, _ = without_repeats(block)
        return _cells(block, np.array([0, len(block)]), np.array([0, block.shape[1]]))[0][0]

    if matrix.size <= _AT_ONCE:
        cells = _cells(matrix, down, across)
    else:
        bands = (matrix[top:bottom] for top, bottom in pairwise(down))
        cells = [[one_cell(band[:, a:b]) for a, b in pairwise(across)] for band in bands]
    return HeatMap(cells=cells, rows=down.tolist(), columns=across.tolist())


def _bounds(size: int, most_blocks: int) -> NDArray[Any]:
    blocks = min(size, most_blocks)
    return np.array([block * size // blocks for block in range(blocks + 1)])


def _cells(matrix: NDArray[Any], down: NDArray[Any], across: NDArray[Any]) -> Any:
    """The means of the blocks between these bounds, row by row."""

    def block_sums(part: NDArray[Any]) -> NDArray[Any]:
        return np.add.reduceat(np.add.reduceat(part, down[:-1], 0), across[:-1], 1)

    numbers = matrix.astype(np.float64)
    heights, widths = np.diff(down), np.diff(across)
    block_sizes = np.outer(np.repeat(heights, heights), np.repeat(widths, widths))
    is_finite = np.isfinite(numbers)
    means = block_sums(np.where(is_finite, numbers, 0).clip(-_HUGE, _HUGE) / block_sizes)
    cells = _rounded(means).astype(object)
    if not is_finite.all():
        cells[block_sums(~is_finite) > 0] = "inf"
        cells[block_sums(np.isnan(numbers)) > 0] = "nan"
    return cells.tolist()


def _rounded(numbers: NDArray[np.float64]) -> NDArray[np.float64]:
    """To keep frames small, and rounding errors from being painted as a pattern."""
    texts = "%.5g " * numbers.size % tuple(numbers.ravel().tolist())
    rounded = np.array(list(map(float, texts.split()))).reshape(numbers.shape)
    is_whole = (numbers == numbers.round()) & (abs(numbers) < 2**53)
    return np.where(is_whole, numbers, rounded)


def _is_array(value: Any) -> bool:
    return isinstance(value, np.ndarray | np.generic | int | float)


def _is_real(array: NDArray[Any]) -> bool:
    return kind_of(array.dtype) in ("bool", "int", "float")


def _extremes(value: Any) -> _Extremes | None:
    if not _is_array(value) or isinstance(value, Pointer):
        return None
    stored, _ = without_repeats(np.asanyarray(value))
    ends = [end for part in _finite_parts(stored) for end in (part.min(), part.max())]
    return (min(ends), max(ends)) if ends else None


def _finite_parts(array: NDArray[Any]) -> Iterator[NDArray[Any]]:
    """The finite elements, some at a time. No part is empty."""
    if not _is_real(array):
        return
    elements = array.reshape(-1) if array.flags.c_contiguous else array.flat
    for start in range(0, array.size, _AT_ONCE):
        part = elements[start : start + _AT_ONCE]
        part = np.ma.compressed(part) if isinstance(part, np.ma.MaskedArray) else part
        part = part[np.isfinite(part)] if kind_of(array.dtype) == "float" else part
        if part.size:
            yield part


def format_item(item: Any) -> str:
    if item is np.ma.masked:  # a cell of a memref that holds nothing
        return "·"
    if isinstance(item, tuple):
        members = [
            *map(format_item, item[:_INLINE_ELEMENTS]),
            *"…" * (len(item) > _INLINE_ELEMENTS),
        ]
        return f"{{{', '.join(members)}}}"
    if isinstance(item, Pointer):
        return repr(item)
    if isinstance(item, bool | np.bool_):
        return str(item).lower()
    if isinstance(item, int) and item.bit_length() > 128:
        return f"a number of {item.bit_length():,} bits"
    if isinstance(item, bytes):
        item = item.decode(errors="replace")
    text = str(item)
    text = text if len(text) <= _TEXT_LENGTH else text[: _TEXT_LENGTH - 1] + "…"
    return f'"{text}"' if isinstance(item, str) else text
