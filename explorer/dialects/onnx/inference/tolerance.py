"""Operands that an operator's specification forbids, yet runtimes take and exporters write."""

from __future__ import annotations

from dataclasses import replace

from explorer.dialects.onnx.inference.nodes import Node
from explorer.ir import TensorType
from explorer.ir.hooks.inference import Fact
from explorer.ir.types import Dim


def as_specified(node: Node) -> Node:
    """The node with its operands as runtimes read them."""
    if node.name == "Range":  # so common that a warning would be noise
        for index in range(3):
            if node.shape(index) in ((1,), (None,)):
                node = _reshaped(node, index, ())
    if node.name == "STFT" and len(signal := node.shape(0) or ()) == 2:
        node.warn("the specification wants a signal of rank 3, but onnxruntime reads it as real")
        return _reshaped(node, 0, (*signal, 1))
    return node


def _reshaped(node: Node, index: int, shape: tuple[Dim, ...]) -> Node:
    operands = list(node.operands)
    type, constant, _ = operands[index]
    assert isinstance(type, TensorType)
    operands[index] = Fact(TensorType(type.element, shape), constant)
    return replace(node, operands=operands)
