"""ONNX's types to ours and back."""

from __future__ import annotations

from onnx import TensorProto, TypeProto

from explorer.ir import ContainerType, OpaqueType, TensorType, Type
from explorer.shapes import map_sizes


def _short(name: str) -> str:
    name = {"FLOAT": "f32", "DOUBLE": "f64"}.get(name, name).lower()
    return name.replace("float", "f").replace("uint", "u").replace("int", "i")


_ELEMENT_NAMES = {code: _short(name) for name, code in TensorProto.DataType.items()}
_ELEMENT_CODES = {name: code for code, name in _ELEMENT_NAMES.items()}


def element_name(code: int) -> str:
    """ "f32", "i64", "u8", "bool", "string", "bf16", ...; the number, if this onnx lacks it."""
    return _ELEMENT_NAMES.get(code, str(code))


def element_code(name: str) -> int:
    return _ELEMENT_CODES[name] if name in _ELEMENT_CODES else int(name)


def type_from_proto(proto: TypeProto) -> Type | None:
    which = proto.WhichOneof("value")
    if which is None:
        return None
    inner = getattr(proto, which)
    if which in ("tensor_type", "sparse_tensor_type"):
        shape = None
        if inner.HasField("shape"):
            dims = inner.shape.dim
            shape = tuple(
                d.dim_value if d.HasField("dim_value") else d.dim_param or None for d in dims
            )
        return TensorType(element_name(inner.elem_type), shape, which == "sparse_tensor_type")
    if which == "map_type":
        return ContainerType("map", type_from_proto(inner.value_type), element_name(inner.key_type))
    if which == "opaque_type":
        return OpaqueType(f"{inner.domain}::{inner.name}")
    return ContainerType(which.removesuffix("_type"), type_from_proto(inner.elem_type))


def type_to_proto(type: Type | None) -> TypeProto:
    proto = TypeProto()
    if isinstance(type, TensorType):
        tensor = proto.sparse_tensor_type if type.sparse else proto.tensor_type
        tensor.elem_type = element_code(type.element)
        if type.shape is not None:
            tensor.shape.SetInParent()
        for size in type.shape or ():
            dim = tensor.shape.dim.add()
            if isinstance(size, int):
                dim.dim_value = size
            elif size is not None:
                dim.dim_param = size
    elif isinstance(type, ContainerType) and type.container == "map":
        proto.map_type.key_type = element_code(type.key)
        proto.map_type.value_type.CopyFrom(type_to_proto(type.item))
    elif isinstance(type, ContainerType):
        getattr(proto, f"{type.container}_type").elem_type.CopyFrom(type_to_proto(type.item))
    elif isinstance(type, OpaqueType):
        proto.opaque_type.domain, _, proto.opaque_type.name = type.text.rpartition("::")
    return proto


def without_symbols(type: Type | None) -> Type | None:
    """The type with its symbolic sizes unknown."""
    return map_sizes(type, lambda size: None if isinstance(size, str) else size)
