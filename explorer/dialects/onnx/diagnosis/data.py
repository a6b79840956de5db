"""Is each tensor's data there, and as much as its shape needs? None of it is decoded."""

from __future__ import annotations

import math
from collections.abc import Iterator

from onnx import SparseTensorProto, TensorProto, helper

from explorer.dialects.onnx.attributes import TENSOR_TYPES, Attribute
from explorer.dialects.onnx.data_folder import DataFolder
from explorer.dialects.onnx.diagnosis.survey import Survey, error, warning
from explorer.dialects.onnx.ops import missing_data
from explorer.dialects.onnx.tensors import Tensor, element_bits, external_extent, raw_size
from explorer.dialects.onnx.types import element_name
from explorer.ir import Diagnostic, ExplorerError, Op, TensorType
from explorer.ir.words import count, quoted

_MEASURED_BYTES = 64 * 2**20
"""Protobuf cannot tell the length of raw data without copying it, so larger data is trusted."""
_PROTOBUF_BYTES = 2**31


def data_problems(survey: Survey) -> Iterator[Diagnostic]:
    unsupplied: list[Op] = []
    by_cause: dict[object, list[tuple[Op, str]]] = {}
    for function in survey.functions:
        for op in (function, *survey.ops[function]):
            if not op.attrs:
                continue
            for tensor in _tensors(op):
                if tensor.missing:
                    unsupplied.append(op)
                    continue
                for proto in _parts(tensor):
                    name = proto.name or next((value.name for value in op.results), "")
                    if message := _flaw(proto, name, tensor.folder):
                        # One lost file is one problem, however many tensors were in it.
                        cause = message.partition(" is in the file ")[2] or (op, message)
                        by_cause.setdefault(cause, []).append((op, message))
    for (op, message), *others in by_cause.values():
        more = f" ({count(len(others), 'more tensor')} too)" if others else ""
        yield error(op, message + more)
    if unsupplied:
        yield warning(unsupplied[0], missing_data(survey.module))


def _tensors(op: Op) -> Iterator[Tensor]:
    for held in op.attrs.values():
        if isinstance(held, Tensor):
            yield held
        elif isinstance(held, Attribute) and held.proto.type in TENSOR_TYPES:
            if isinstance(value := held.value, list):
                yield from value
            elif value is not None and _has_tensor(held):
                yield value


def _has_tensor(attribute: Attribute) -> bool:
    return attribute.proto.HasField("t") or attribute.proto.HasField("sparse_tensor")


def _parts(tensor: Tensor) -> list[TensorProto]:
    if isinstance(proto := tensor.proto, SparseTensorProto):
        return [proto.values, proto.indices] if proto.HasField("indices") else [proto.values]
    return [proto]


def _flaw(proto: TensorProto, name: str, folder: DataFolder | None) -> str | None:
    element, size = element_name(proto.data_type), math.prod(proto.dims)
    tensor = f"the tensor {quoted(name)}"
    if proto.data_type not in helper.get_all_tensor_dtypes():
        return f"{tensor} has no known element type: it states {proto.data_type}"
    if min(proto.dims, default=0) < 0:
        return f"{tensor} has a negative size: {list(proto.dims)}"
    needed, unit = raw_size(proto), "byte"
    if proto.data_location == TensorProto.EXTERNAL:
        try:
            held = external_extent(proto, folder).length
        except ExplorerError as cause:
            return str(cause)
    elif proto.HasField("raw_data") and element != "string":
        held = needed if _MEASURED_BYTES < needed < _PROTOBUF_BYTES else len(proto.raw_data)
    else:
        held, unit = len(getattr(proto, helper.tensor_dtype_to_field(proto.data_type))), "value"
        if element_bits(proto) not in (2, 4):  # those are packed as in raw data
            needed = size * 2 if element.startswith("complex") else size
    if held == needed:
        return None
    amount = count(needed, unit) if needed < 2**64 else "more than any file holds"
    stated = TensorType(element, tuple(proto.dims))
    return f"{tensor} has {count(held, unit)}, but {stated} needs {amount}"
