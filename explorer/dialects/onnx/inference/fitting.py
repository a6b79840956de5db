"""Conflicts that runtimes reject and ONNX's own rules let pass: weights that do not fit."""

from __future__ import annotations

from collections.abc import Callable

from explorer.dialects.onnx.inference.nodes import Node
from explorer.dialects.onnx.inference.symbolic import element_count
from explorer.ir.hooks.inference import InferenceError
from explorer.ir.types import Dim


def check_fit(node: Node, result: tuple[Dim, ...]) -> None:
    """The node has passed its schema, and its first result has this shape."""
    if rule := _RULES.get(node.standard):
        rule(node, result)


def _convolution(node: Node, result: tuple[Dim, ...]) -> None:
    channels = _size(node, 1, 1 if node.standard == "Conv" else 0)
    if node.standard == "Conv" and isinstance(channels, int):
        channels *= node.attribute("group", 1)
    _require_equal(
        "the input has {} channels, but the weights are for {}", _size(node, 0, 1), channels
    )
    if len(result) > 1:
        _require_equal("there are {} output channels, but {} biases", result[1], _size(node, 2, 0))


def _recurrent(node: Node, result: tuple[Dim, ...]) -> None:
    message = "the input has {} features, but the weights are for {}"
    _require_equal(message, _size(node, 0, 2), _size(node, 1, 2))


def _per_channel(node: Node, result: tuple[Dim, ...]) -> None:
    for index in (1, 2):
        message = "the input has {} channels, but the scale or the bias has {}"
        _require_equal(message, _size(node, 0, 1), _size(node, index, 0))


def _layer_normalization(node: Node, result: tuple[Dim, ...]) -> None:
    # Runtimes also take a scale of any shape that has one element for each normalised one.
    normalised = element_count(result[node.attribute("axis", -1) :])
    for index in (1, 2):
        if normalised is not None and element_count(node.shape(index) or ()) != normalised:
            _stretched(index)(node, result)


def _stretched(*indices: int) -> Callable[[Node, tuple[Dim, ...]], None]:
    """These operands are broadcast to the result's shape, and not the other way."""

    def check(node: Node, result: tuple[Dim, ...]) -> None:
        for index in indices if node.version >= 7 else ():
            for wanted, size in zip(reversed(result), reversed(node.shape(index) or ())):
                if size != 1:
                    _require_equal("a size of {1} cannot be broadcast to {0}", wanted, size)

    return check


def _size(node: Node, operand: int, axis: int) -> Dim:
    shape = node.shape(operand) or ()
    return shape[axis] if axis < len(shape) else None


def _require_equal(message: str, one: Dim, other: Dim) -> None:
    if isinstance(one, int) and isinstance(other, int) and one != other:
        raise InferenceError(message.format(one, other))


_RULES: dict[str, Callable[[Node, tuple[Dim, ...]], None]] = {
    **dict.fromkeys(["Conv", "ConvTranspose"], _convolution),
    **dict.fromkeys(["GRU", "LSTM", "RNN"], _recurrent),
    "Gemm": _stretched(2),
    "InstanceNormalization": _per_channel,
    "LayerNormalization": _layer_normalization,
    "PRelu": _stretched(1),
}
