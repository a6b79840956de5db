"""What `Slice` does to an array, for the interpreter and for inference alike."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from numpy.typing import NDArray


def sliced(
    array: NDArray[Any],
    axes: Iterable[int],
    starts: Iterable[int],
    ends: Iterable[int],
    steps: Iterable[int],
) -> NDArray[Any]:
    index: list[Any] = [slice(None)] * array.ndim
    for axis, start, end, step in zip(axes, starts, ends, steps, strict=True):
        # Stepping back from before the start, Python takes nothing; ONNX takes the first element.
        clamped_start = max(start, -array.shape[axis])
        index[axis] = slice(clamped_start, end, step)
    part: NDArray[Any] = array[*index, ...]
    return part
