"""The attributes of nodes, and the defaults of functions."""

from __future__ import annotations

from typing import Any

from onnx import AttributeProto, SparseTensorProto, TensorProto, TypeProto, helper

from explorer.dialects.onnx.data_folder import DataFolder
from explorer.dialects.onnx.tensors import Tensor, literal
from explorer.dialects.onnx.types import type_from_proto

GRAPH_TYPES = (AttributeProto.GRAPH, AttributeProto.GRAPHS)
TENSOR_TYPES = (
    AttributeProto.TENSOR,
    AttributeProto.TENSORS,
    AttributeProto.SPARSE_TENSOR,
    AttributeProto.SPARSE_TENSORS,
)
_SHOWN_ITEMS = 12


class Attribute:
    """An attribute's value. Its name is its key in `attrs`, whatever `proto.name` says.

    With a `reference`, it stands for that attribute parameter of the enclosing function.
    If `is_graph`, its graphs are the op's regions of that name, and `proto` lacks them.
    """

    __slots__ = ("_tensor", "_text", "folder", "is_graph", "proto", "reference")

    def __init__(self, proto: AttributeProto, folder: DataFolder | None = None) -> None:
        self.proto = proto
        self.folder = folder
        self._tensor: Tensor | None = None
        self._text = ""
        self.reference: str = proto.ref_attr_name
        self.is_graph = proto.type in GRAPH_TYPES and not self.reference

    @property
    def value(self) -> Any:
        """A number, bytes, `Tensor` or type, or a list of them; `None` if it holds no value."""
        if self._tensor is not None:  # views ask about each constant at every step
            return self._tensor
        if self.reference or self.is_graph or self.proto.type == AttributeProto.UNDEFINED:
            return None
        value = helper.get_attribute_value(self.proto)
        if isinstance(value, TensorProto):
            self._tensor = self._wrap(value)
            return self._tensor
        return list(map(self._wrap, value)) if isinstance(value, list) else self._wrap(value)

    def plain(self) -> Any:
        """`value`, with text for bytes and arrays for tensors."""
        return _plain(self.value)

    def _wrap(self, item: Any) -> Any:
        if isinstance(item, TensorProto | SparseTensorProto):
            return Tensor(item, self.folder)
        return type_from_proto(item) if isinstance(item, TypeProto) else item

    def __repr__(self) -> str:
        self._text = self._text or self._format()  # views ask again at every step
        return self._text

    def _format(self) -> str:
        if self.reference:
            return f"@{self.reference}"
        if self.is_graph:
            return "<graph>"
        value = self.value
        if not isinstance(value, list):
            return literal(value)
        more = [f"… {len(value):,} in all"] if len(value) > _SHOWN_ITEMS else []
        return f"[{', '.join([*map(literal, value[:_SHOWN_ITEMS]), *more])}]"


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return value.array() if isinstance(value, Tensor) else value


def attribute(value: Any) -> Attribute:
    """An attribute that holds a number, a string, a `TensorProto`, or a list of them."""
    return Attribute(helper.make_attribute("", value))


def graph_attribute() -> Attribute:
    return Attribute(AttributeProto(type=AttributeProto.GRAPH))
