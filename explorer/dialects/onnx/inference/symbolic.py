"""Shapes that are computed from small tensors which hold symbolic or unknown sizes.

A schema's rule reads such an operand only if all of it is known. These rules add to its answer.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from explorer.dialects.onnx.inference.nodes import SMALL, Node
from explorer.ir import TensorType
from explorer.ir.hooks.inference import Element, Fact, InferenceError
from explorer.ir.shapes import CAP
from explorer.ir.types import Dim

Shape = Sequence[Dim] | None

_BROADCASTING = {"Add", "Sub", "Mul", "Div", "Pow", "Sum", "Min", "Max", "Where", "And", "Or"}
_TO_THE_END = 2**31 - 1
"""Exporters write this, or more, for the open end of a slice."""


def settle_caps(node: Node) -> Node:
    """Where `table[:n]` is broadcast against a size of `n`, the result has the size `n`.

    The slice alone might be shorter. That is how position embeddings keep a sequence's length.
    """
    if node.standard not in _BROADCASTING:
        return node
    shapes = [node.shape(index) or () for index in range(len(node.operands))]
    beside = {(axis, size) for shape in shapes for axis, size in enumerate(shape, -len(shape))}

    def settled(axis: int, size: Dim) -> Dim:
        symbol = size.partition(CAP)[0] if isinstance(size, str) else size
        return symbol if (axis, symbol) in beside else size

    operands = [
        Fact(TensorType(fact.type.element, tuple(map(settled, range(-len(shape), 0), shape))))
        if shape and isinstance(fact.type, TensorType)
        else fact
        for fact, shape in zip(node.operands, shapes)
    ]
    return replace(node, operands=operands)


def without_disputed_sizes(node: Node, type: TensorType) -> TensorType:
    """Scaling 10 elements by 0.7 gives 6 by ONNX's rule, and 7 in runtimes, which round to f32."""
    if node.standard not in ("Resize", "Upsample"):
        return type
    source, scales = node.shape(0), node.values(2 if node.version > 10 else 1)
    if not (source and scales and type.shape):
        return type
    shape = list(type.shape)
    for axis, scale in zip(node.attribute("axes", range(len(source))), scales):
        if isinstance(size := source[axis], int) and isinstance(scale, float):
            shape[axis] = shape[axis] if shape[axis] == int(np.float32(size * scale)) else None
    return TensorType(type.element, tuple(shape))


def _reshape(node: Node) -> Shape:
    source, target = node.shape(0), _vector(node, 1)
    if target is None:
        return None
    copies = not node.attribute("allowzero", 0)
    shape = [
        (source[axis] if source and axis < len(source) else None) if size == 0 and copies else size
        for axis, size in enumerate(target)
    ]
    if source is not None and shape.count(-1) == 1:
        # A copied size cancels even if it is unknown.
        copied = {axis for axis, size in enumerate(target) if size == 0 and copies}
        whole = [size for axis, size in enumerate(source) if axis not in copied]
        part = [size for axis, size in enumerate(shape) if axis not in copied and size != -1]
        shape[shape.index(-1)] = _quotient(whole, part)
    elif source is not None and all(isinstance(size, int) for size in (*source, *shape)):
        held, room = _factors(source)[0], _factors(shape)[0]
        if held != room:
            raise InferenceError(f"{held:,} elements do not fill the shape {shape}")
    return list(map(_size, shape))


def _quotient(whole: Sequence[Dim], part: Sequence[Dim]) -> Dim:
    (number, symbols), (divisor, cancelled) = _factors(whole), _factors(part)
    if None in whole or None in part or not divisor or number % divisor or cancelled - symbols:
        return None
    left = list((symbols - cancelled).elements())
    if not left:
        return number // divisor
    return left[0] if len(left) == 1 and number == divisor else None


def element_count(shape: Sequence[Dim]) -> Dim:
    return _quotient(shape, ())


def _factors(shape: Sequence[Dim]) -> tuple[int, Counter[str]]:
    number = math.prod(size for size in shape if isinstance(size, int))
    return number, Counter(size for size in shape if isinstance(size, str))


def _expand(node: Node) -> Shape:
    source, target = node.shape(0), _vector(node, 1)
    if source is None or target is None:
        return None
    return _broadcast_shapes(source, target)


def _comparison(node: Node) -> Shape:
    """Before opset 16, their schemas tell only the element type."""
    one, other = node.shape(0), node.shape(1)
    return None if one is None or other is None else _broadcast_shapes(one, other)


def _broadcast_shapes(*shapes: Sequence[Dim]) -> Shape:
    rank = max(map(len, shapes))
    padded = [[*[1] * (rank - len(shape)), *map(_size, shape)] for shape in shapes]
    return list(map(_broadcast, *padded))


def _broadcast(one: Dim, other: Dim) -> Dim:
    if one == 1 or other == 1 or one == other:
        return other if one == 1 else one
    if isinstance(one, str) and isinstance(other, str):
        return next((a for a, b in ((one, other), (other, one)) if b.startswith(a + CAP)), None)
    if isinstance(one, int) and isinstance(other, int):
        raise InferenceError(f"the sizes {one} and {other} cannot be broadcast")
    return next((size for size in (one, other) if isinstance(size, int)), None)


def _einsum(node: Node) -> Shape:
    """A size of 1 is broadcast under a letter as it is under the dots."""
    equation = node.attribute("equation", "")
    equation = equation.decode(errors="replace") if isinstance(equation, bytes) else equation
    left, arrow, output = equation.replace(" ", "").replace("...", ".").partition("->")
    sizes: dict[str, Sequence[Dim]] = {}
    for index, term in enumerate(left.split(",")):
        if (shape := node.shape(index)) is None:
            return None
        for letter in term:
            width = len(shape) - len(term.partition(".")[2]) if letter == "." else 1
            sizes[letter] = _broadcast_shapes(sizes.get(letter, ()), shape[:width]) or ()
            shape = shape[width:]
    if not arrow:
        output = "." + "".join(sorted(c for c in sizes if c != "." and left.count(c) == 1))
    return [size for letter in output for size in sizes.get(letter, ())]


def _constant_of_shape(node: Node) -> Shape:
    target = _vector(node, 0)
    return None if target is None else list(map(_size, target))


def _range(node: Node) -> Shape:
    start, limit, step = (node.values(index) for index in range(3))
    counts_up = start == (0,) and step == (1,) and limit and isinstance(limit[0], str)
    return [_size(limit[0])] if limit and counts_up else None


def _slice(node: Node) -> Shape:
    source, starts, ends = node.shape(0), _vector(node, 1), _vector(node, 2)
    if source is None or starts is None or ends is None:
        return source and [None] * len(source)
    axes = range(len(starts)) if node.operand(3).absent else node.values(3)
    steps = [1] * len(starts) if node.operand(4).absent else _vector(node, 4)
    if axes is None or steps is None or not len(axes) == len(starts) == len(ends) == len(steps):
        return [None] * len(source)
    shape = list(source)
    for axis, start, end, step in zip(axes, starts, ends, steps):
        if not isinstance(axis, int) or not -len(shape) <= axis < len(shape):
            return [None] * len(source)
        shape[axis] = _sliced(shape[axis], start, end, step)
    return shape


def _sliced(size: Dim, start: Dim, end: Dim, step: Dim) -> Dim:
    if step == 1 and start == 0:
        if end == size or (isinstance(size, str) and isinstance(end, int) and end >= _TO_THE_END):
            return size
        if isinstance(end, str) and isinstance(size, int) and size:
            return f"{end}{CAP}{size}"
    if isinstance(size, int) and isinstance(start, int) and isinstance(end, int):
        return len(range(size)[start:end:step]) if isinstance(step, int) and step > 0 else None
    return None


def _tile(node: Node) -> Shape:
    source, repeats = node.shape(0), _vector(node, 1)
    if source is None or repeats is None or len(source) != len(repeats):
        return None
    return [_size(element_count(pair)) for pair in zip(source, repeats)]


def _resize(node: Node) -> Shape:
    is_plain = not node.attributes.keys() & {"axes", "keep_aspect_ratio_policy"}
    target = _vector(node, 3) if is_plain else None
    return list(map(_size, target)) if target else None


def _flatten(node: Node) -> Shape:
    source, axis = node.shape(0), node.attribute("axis", 1)
    return source and [element_count(source[:axis]), element_count(source[axis:])]


def _vector(node: Node, index: int) -> Sequence[Dim] | None:
    """An operand that lists sizes, with `None` for each that is unknown."""
    shape, values = node.shape(index), node.values(index)
    if values is not None:
        return [None if isinstance(value, float) else value for value in values]
    if shape and len(shape) == 1 and isinstance(shape[0], int) and shape[0] <= SMALL:
        return [None] * shape[0]
    return None


def _size(value: Element) -> Dim:
    is_size = isinstance(value, str) or (isinstance(value, int) and 0 <= value < 2**63)
    return value if is_size and not isinstance(value, float) else None


RULES: dict[str, Callable[[Node], Shape]] = {
    "ConstantOfShape": _constant_of_shape,
    "Einsum": _einsum,
    "Expand": _expand,
    "Flatten": _flatten,
    **dict.fromkeys(["GreaterOrEqual", "LessOrEqual"], _comparison),
    "Range": _range,
    "Reshape": _reshape,
    "Resize": _resize,
    "Slice": _slice,
    "Tile": _tile,
}
