"""Running the ops of tensor."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.dialects.elements import (
    array_layout,
    as_scalar,
    dtype_of,
    full_shape,
    known_element,
    position,
    require_room,
    require_shape,
    size_of_axis,
)
from explorer.dialects.opaque.evaluation import Rules, leave
from explorer.dialects.opaque.text import OpText, read_once
from explorer.hooks.evaluation import Control, Enter, EvaluationError, RunContext
from explorer.ir import Op
from explorer.syntax.forms import read_array

_OPEN = -(2**63)
"""In the lists of the generic form, it stands for the next operand."""
_LISTS = {
    "extract_slice": ("static_offsets", "static_sizes", "static_strides"),
    "insert_slice": ("static_offsets", "static_sizes", "static_strides"),
    "expand_shape": ("static_output_shape",),
    "pad": ("static_low", "static_high"),
}


@read_once
def _static_lists(text: OpText) -> list[list[int]]:
    """The op's lists that mix numbers and operands, such as `[0, %i] [2, 2] [1, 1]`."""
    names = _LISTS[text.op.op_type]
    if text.is_generic:
        return [read_array(text.named(name)) for name in names]

    def item() -> int:
        if not text.peek().startswith("%"):
            return text.integer()
        text.operand()
        return _OPEN

    text.find("output_shape")
    lists = []
    for _ in names:
        text.skip_to("[")
        lists.append(text.bracketed("[", item))
    return lists


def _lists(op: Op, numbers: Sequence[int], context: RunContext) -> Iterator[list[int]]:
    given = iter(numbers)
    for static in _static_lists(op, context):
        yield [next(given) if number == _OPEN else number for number in static]


def _new(op: Op, shape: Sequence[int], context: RunContext) -> NDArray[Any]:
    dtype = dtype_of(known_element(op.results[0].type))
    require_room(shape, dtype, context.module.limits)
    return np.zeros(shape, dtype)


def _empty(op: Op, sizes: list[Any], context: RunContext) -> list[Any]:
    return [_new(op, full_shape(op.results[0].type, sizes), context)]


def _splat(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    array = _new(op, full_shape(op.results[0].type, operands[1:]), context)
    array[...] = operands[0]
    return [array]


def _from_elements(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    type = op.results[0].type
    return [_reshaped(np.array(operands, dtype_of(known_element(type))), full_shape(type))]


def _generate(op: Op, sizes: list[Any], context: RunContext) -> Control:
    array = _new(op, full_shape(op.results[0].type, sizes), context)
    return _filled(op, array, range(array.size))


def _pad(op: Op, operands: list[Any], context: RunContext) -> Control:
    source, *numbers = operands
    low, high = _lists(op, numbers, context)
    if min(low + high, default=0) < 0:
        raise EvaluationError("its padding cannot be negative")
    array = _new(op, [sum(sizes) for sizes in zip(low, source.shape, high)], context)
    inside = tuple(slice(start, start + size) for start, size in zip(low, source.shape))
    is_padding = np.ones(array.shape, bool)
    array[inside], is_padding[inside] = source, False
    return _filled(op, array, np.flatnonzero(is_padding))


def _filled(op: Op, array: NDArray[Any], places: Iterable[int]) -> Control:
    """The op's region gives the element at each of these places in row-major order."""
    for place in places:
        index = [int(each) for each in np.unravel_index(place, array.shape)]
        [array[tuple(index)]] = yield Enter(op.regions[0], index, f"element {index}")
    return [array]


def _extract(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    array, *indices = operands
    return [as_scalar(array[position(indices, array.shape)])]


def _insert(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    item, array, *indices = operands
    changed = array.copy()
    changed[position(indices, array.shape)] = item
    return [changed]


def _window(op: Op, array: NDArray[Any], numbers: list[int], context: RunContext) -> NDArray[Any]:
    """The part of the array that a slice covers, as a view."""
    slices: list[Any] = []
    for offset, size, stride, bound in zip(*_lists(op, numbers, context), array.shape, strict=True):
        last = offset + (size - 1) * stride
        if size < 0 or (size and not (0 <= offset < bound and 0 <= last < bound)):
            span = f"the slice from {offset} to {last}"
            raise EvaluationError(f"{span} is out of bounds for the shape {list(array.shape)}")
        stop = offset + size * stride
        slices.append(slice(offset, stop if stop >= 0 else None, stride))
    window: NDArray[Any] = array[(*slices, ...)]
    return window


def _extract_slice(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    window = _window(op, operands[0], operands[1:], context)
    # The result's type may leave out axes whose size is 1 in the text.
    declared = list(array_layout(op.results[0].type)[0] or ())
    shape: list[int] = []
    for size, static in zip(window.shape, _static_lists(op, context)[1]):
        declares_one = len(shape) < len(declared) and declared[len(shape)] == 1
        if static != 1 or declares_one:
            shape.append(size)
    return [window.reshape(shape)]


def _insert_slice(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    part, changed = operands[0], operands[1].copy()
    window = _window(op, changed, operands[2:], context)
    window[...] = _reshaped(part, window.shape)
    return [changed]


@read_once
def _groups(text: OpText) -> list[list[int]]:
    text = text.named("reassociation") if text.is_generic else text
    text.skip_to("[")
    return text.bracketed("[", lambda: text.bracketed("[", text.integer))


def _collapse_shape(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    array = operands[0]
    shape = [math.prod(array.shape[axis] for axis in group) for group in _groups(op, context)]
    return [_reshaped(array, shape)]


def _expand_shape(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    return [_reshaped(operands[0], next(_lists(op, operands[1:], context)))]


def _reshaped(array: NDArray[Any], shape: Sequence[int]) -> NDArray[Any]:
    if math.prod(shape) != array.size or min(shape, default=0) < 0:
        raise EvaluationError(f"{array.size:,} elements do not fill the shape {list(shape)}")
    return array.reshape(shape)


@read_once
def _axis(text: OpText) -> int:
    if text.is_generic:
        return text.named("dim").integer()
    text.expect("dim")
    return text.bracketed("(", text.integer)[0]


def _cast(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    require_shape(operands[0].shape, op.results[0].type)
    return operands


hooks = [
    Rules(
        {
            "empty": _empty,
            "splat": _splat,
            "from_elements": _from_elements,
            "generate": _generate,
            "pad": _pad,
            "yield": leave,
            "extract": _extract,
            "insert": _insert,
            "extract_slice": _extract_slice,
            "insert_slice": _insert_slice,
            "collapse_shape": _collapse_shape,
            "expand_shape": _expand_shape,
            "reshape": lambda op, operands, _: [_reshaped(operands[0], operands[1].tolist())],
            "concat": lambda op, operands, context: [np.concatenate(operands, _axis(op, context))],
            "cast": _cast,
            "dim": lambda op, operands, _: [size_of_axis(operands[0].shape, operands[1])],
            "rank": lambda op, operands, _: [operands[0].ndim],
        }
    )
]
