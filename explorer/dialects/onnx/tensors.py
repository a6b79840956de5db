"""Tensors that describe themselves, and are decoded only when something needs their values."""

from __future__ import annotations

import functools
import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from onnx import SparseTensorProto, TensorProto, helper, numpy_helper

from explorer.dialects.onnx.data_folder import DataFileError, DataFolder
from explorer.dialects.onnx.protos import exact_floats, without
from explorer.dialects.onnx.types import element_name
from explorer.ir import ExplorerError, TensorType
from explorer.ir.advice import advice
from explorer.ir.words import count

_SHOWN_IN_FULL = 8
_PACKED_BITS = {"i2": 2, "u2": 2, "i4": 4, "u4": 4, "f4e2m1": 4, "f6e2m3": 6, "f6e3m2": 6}


class Extent(NamedTuple):
    """Where a tensor's external data is."""

    path: Path
    offset: int
    length: int


@dataclass(frozen=True, eq=False, repr=False)
class Tensor:
    proto: TensorProto | SparseTensorProto
    folder: DataFolder | None = None
    missing: bool = False
    """The source names this tensor and its element type, but has neither data nor shape."""

    @property
    def values(self) -> TensorProto:
        """The message that has the name and the element type."""
        return self.proto.values if isinstance(self.proto, SparseTensorProto) else self.proto

    @cached_property
    def type(self) -> TensorType:
        shape = None if self.missing else tuple(self.proto.dims)
        return TensorType(element_name(self.values.data_type), shape)

    @cached_property
    def size(self) -> int:
        return math.prod(self.proto.dims)

    @property
    def is_external(self) -> bool:
        return self.values.data_location == TensorProto.EXTERNAL

    def array(self) -> NDArray[Any]:
        """The values, dense. They are decoded anew on every call."""
        if self.missing:
            name = self.values.name
            remedy = advice(f"initializers={{{name!r}: ...}}", f"--initializer {name}=VALUE")
            raise ExplorerError(f"`{name}` has no data: load with {remedy}")
        try:
            if isinstance(self.proto, TensorProto):
                return self._decode(self.proto)
            values, indices = self._decode(self.proto.values), self._decode(self.proto.indices)
            dense = np.full(self.proto.dims, "" if values.dtype == object else 0, values.dtype)
            target = dense.reshape(-1) if indices.ndim == 1 else dense
            target[indices if indices.ndim == 1 else tuple(indices.T)] = values
        except (ValueError, TypeError, KeyError, IndexError, MemoryError, OverflowError) as error:
            raise ExplorerError(
                f"the data of tensor `{self.values.name}` does not fit {self.type}: {error}"
            ) from error
        return dense

    plain = array

    def _decode(self, proto: TensorProto) -> NDArray[Any]:
        if proto.data_location == TensorProto.EXTERNAL:
            path, offset, length = external_extent(proto, self.folder)
            proto = without(proto, "external_data", "data_location")
            with path.open("rb") as file:
                file.seek(offset)
                proto.raw_data = file.read(length)
        if proto.data_type == proto.FLOAT and proto.float_data and not proto.HasField("raw_data"):
            return exact_floats(proto, "float_data").reshape(proto.dims)
        return numpy_helper.to_array(proto)

    @functools.cached_property
    def summary(self) -> str:
        """The values if they are few, else where they are."""
        if self.missing:
            return f"<no data for {self.values.name}>"
        if self.is_external:
            return f"<in {external_fields(self.values).get('location', '?')}>"
        if isinstance(self.proto, SparseTensorProto):
            return f"<sparse, {count(math.prod(self.values.dims), 'value')}>"
        if not 0 <= self.size <= _SHOWN_IN_FULL:
            return f"<{count(self.size, 'value')}>"
        try:
            return "{" + ", ".join(map(literal, self.array().reshape(-1))) + "}"
        except ExplorerError:
            return "<unreadable>"

    def __repr__(self) -> str:
        return f"{self.type} {self.summary}"


def tensor_from_array(array: NDArray[Any], name: str = "") -> Tensor:
    return Tensor(numpy_helper.from_array(array, name))


def literal(value: Any) -> str:
    """A number or a string as a person would write it."""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, str):
        return '"' + repr(value if len(value) <= 60 else value[:59] + "…")[1:-1] + '"'
    with np.errstate(over="ignore"):
        return str(np.float32(value) if type(value) is float else value)


def byte_size(proto: TensorProto) -> int:
    """About how much room the data takes, without reading it."""
    if proto.data_type not in helper.get_all_tensor_dtypes() or proto.data_type == proto.STRING:
        return proto.ByteSize()
    return math.prod(proto.dims) * helper.tensor_dtype_to_np_dtype(proto.data_type).itemsize


def element_bits(proto: TensorProto) -> int:
    """How many bits an element takes in raw data. The element type must be a known one."""
    packed = _PACKED_BITS.get(element_name(proto.data_type))
    return packed or 8 * helper.tensor_dtype_to_np_dtype(proto.data_type).itemsize


def raw_size(proto: TensorProto) -> int:
    return -(-math.prod(proto.dims) * element_bits(proto) // 8)


def external_extent(proto: TensorProto, folder: DataFolder | None) -> Extent:
    """Find a tensor's external data, and check that it is there and unchanged."""
    fields = external_fields(proto)
    location = fields.get("location", "")
    subject = f"the data of tensor `{proto.name}` is in the file `{location}`"
    if folder is None:
        raise ExplorerError(f"{subject}: load the model by its path, so that we can find it")
    try:
        path, size = folder.find(location)
        offset, length = int(fields.get("offset") or 0), int(fields.get("length") or 0)
        length = length or raw_size(proto)  # it is optional, and other tensors may follow
    except DataFileError as error:
        raise ExplorerError(f"{subject}, which {error}") from None
    except (ValueError, KeyError) as error:
        raise ExplorerError(f"{subject}, which cannot be read: {error}") from error
    if min(offset, length) < 0 or offset + length > size:
        raise ExplorerError(f"{subject}, which is too short: it has {size:,} bytes")
    return Extent(path, offset, length)


def external_fields(proto: TensorProto) -> dict[str, str]:
    return {entry.key: entry.value for entry in proto.external_data}
