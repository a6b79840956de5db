"""Saving a model without holding a second copy of its weights."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from google.protobuf.message import EncodeError
from onnx import GraphProto, ModelProto, TensorProto

from explorer.dialects.onnx.exporter import export_model, warn_of_missing_shapes
from explorer.dialects.onnx.ops import ModelInfo
from explorer.dialects.onnx.protos import find_all
from explorer.dialects.onnx.tensors import byte_size
from explorer.formats.files import replacing
from explorer.formats.onnx.external_data import data_file
from explorer.ir import ExplorerError, Module

PROTOBUF_LIMIT = 2**31 - 2**24
"""Protobuf cannot read 2 GiB. The margin is for sizes that are only estimated."""

_WORTH_MOVING = 1024


def save(module: Module, path: Path) -> None:
    info: ModelInfo = module.root.info
    weights: list[TensorProto] = []
    model = export_model(module, weights)
    warn_of_missing_shapes(model)
    # Beside its source, a model can go on using the data files that are there.
    relocate = info.has_external_data and info.folder is not None
    relocate = relocate and info.folder.resolve() != path.resolve().parent  # type: ignore[union-attr]
    too_big = _is_too_big(model, weights)

    def moves(tensor: TensorProto) -> bool:
        if tensor.data_location == TensorProto.EXTERNAL:
            return relocate
        return too_big and tensor.data_type != tensor.STRING and byte_size(tensor) > _WORTH_MOVING

    inner = list(filter(moves, find_all(model, TensorProto))) if relocate or too_big else []
    moving = [index for index, tensor in enumerate(weights) if moves(tensor)]
    tensors = [*inner, *(weights[index] for index in moving)]
    with data_file(tensors, info.folder, path.resolve()) as references, replacing(path) as file:
        for tensor, reference in zip(inner, references):
            tensor.CopyFrom(reference)
        for index, reference in zip(moving, references[len(inner) :]):
            weights[index] = reference
        try:
            _write(model, weights, file)
        except EncodeError as error:
            raise ExplorerError(f"protobuf cannot hold this model: {error}") from error


def _is_too_big(model: ModelProto, weights: Sequence[TensorProto]) -> bool:
    inside = (tensor for tensor in weights if tensor.data_location != TensorProto.EXTERNAL)
    try:
        return model.ByteSize() + sum(map(byte_size, inside)) > PROTOBUF_LIMIT
    except (EncodeError, ValueError):
        return True


def _write(model: ModelProto, weights: Sequence[TensorProto], file: BinaryIO) -> None:
    """Write `model` with `weights` as further initializers of its graph, one at a time."""
    graph = model.graph.SerializeToString()
    model.ClearField("graph")
    sizes = [weight.ByteSize() for weight in weights]
    headers = [_field_header(GraphProto.INITIALIZER_FIELD_NUMBER, size) for size in sizes]
    graph_size = len(graph) + sum(sizes) + sum(map(len, headers))
    file.write(model.SerializeToString())
    file.write(_field_header(ModelProto.GRAPH_FIELD_NUMBER, graph_size))
    file.write(graph)
    for header, weight in zip(headers, weights):
        file.write(header)
        file.write(weight.SerializeToString())


def _field_header(number: int, length: int) -> bytes:
    """How protobuf announces a nested message: a tag, then the length, seven bits to a byte."""
    header = [number << 3 | 2]
    while length >= 0x80:
        header.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes([*header, length])
