"""Saving a model without holding a second copy of its weights."""

from __future__ import annotations

import shutil
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import BinaryIO

from google.protobuf.message import EncodeError
from onnx import GraphProto, ModelProto, TensorProto

from explorer.dialects.onnx.conversion.exporter import export_model, warn_of_missing_shapes
from explorer.dialects.onnx.data_folder import DataFileError, DataFolder
from explorer.dialects.onnx.ops import ModelInfo
from explorer.dialects.onnx.protos import find_all
from explorer.dialects.onnx.tensors import byte_size, external_extent
from explorer.formats.files import draft_of, durable, put_in_place
from explorer.formats.onnx.external_data import write_data
from explorer.ir import ExplorerError, Module
from explorer.ir.advice import keyword

PROTOBUF_LIMIT = 2**31 - 2**24
"""Protobuf cannot read 2 GiB. The margin is for sizes that are only estimated."""

_WORTH_MOVING = 1024


def save(module: Module, path: Path) -> None:
    info: ModelInfo = module.root.info
    weights: list[TensorProto] = []
    model = export_model(module, weights)
    warn_of_missing_shapes(model)
    if info.has_external_data and info.data is None:
        _warn_of_lost_data([*find_all(model, TensorProto), *weights], DataFolder(path.parent))
    elif info.data is not None:
        _require_unchanged(info.data, path)
    relocate = info.has_external_data and info.data is not None and _is_elsewhere(info.data, path)
    too_big = _is_too_big(model, weights)

    def moves(tensor: TensorProto) -> bool:
        if tensor.data_location == TensorProto.EXTERNAL:
            return relocate
        return too_big and tensor.data_type != tensor.STRING and byte_size(tensor) > _WORTH_MOVING

    inner = list(filter(moves, find_all(model, TensorProto))) if relocate or too_big else []
    moving = [index for index, tensor in enumerate(weights) if moves(tensor)]
    with draft_of(path) as model_draft, draft_of(path) as data_draft:
        data_path = None
        if tensors := [*inner, *(weights[index] for index in moving)]:
            data_path, references = write_data(tensors, info.data, data_draft, path)
            for tensor, reference in zip(inner, references):
                tensor.CopyFrom(reference)
            for index, reference in zip(moving, references[len(inner) :]):
                weights[index] = reference
        if too_big and _is_too_big(model, weights):
            raise ExplorerError(
                f"cannot write {path}: even with its weights in a file of their own, the model "
                f"is over the 2 GB that protobuf holds. Inline less, with {keyword('keep')}"
            )
        with durable(model_draft) as file:
            _write(model, weights, file)
        _publish(model_draft, path, data_draft, data_path)


def _require_unchanged(data: DataFolder, path: Path) -> None:
    for location in data.files:
        try:
            data.find(location)
        except DataFileError as error:
            raise ExplorerError(
                f"cannot write {path}: the data file `{location}` {error}"
            ) from None


def _is_elsewhere(data: DataFolder, path: Path) -> bool:
    """Beside its source, a model can go on using the data files, unless links lead them away."""
    homes = path.parent.resolve(), path.resolve().parent
    is_near = all(any(map(file.is_relative_to, homes)) for file in data.files.values())
    return data.path.resolve() != homes[0] or not is_near


def _publish(model_draft: Path, path: Path, data_draft: Path, data_path: Path | None) -> None:
    """The data comes first, so that the model at `path` has its data at every moment."""
    new_data = None if data_path is None or data_path.exists() else data_path
    try:
        if new_data:
            shutil.move(data_draft, new_data)
        put_in_place(model_draft, path)
    finally:
        if new_data and model_draft.exists():
            new_data.unlink(missing_ok=True)


def _warn_of_lost_data(tensors: Iterable[TensorProto], folder: DataFolder) -> None:
    """We were not told where the model came from, so we cannot take its data along."""
    try:
        for tensor in tensors:
            if tensor.data_location == TensorProto.EXTERNAL:
                external_extent(tensor, folder)
    except ExplorerError as error:
        warnings.warn(f"{error}. Load a model by its path to have its data copied", stacklevel=5)


def _is_too_big(model: ModelProto, weights: Sequence[TensorProto]) -> bool:
    # `ByteSize` makes a copy, which raw data can do without. Other numbers vary in length.
    sizes = (byte_size(w) if w.HasField("raw_data") else w.ByteSize() for w in weights)
    try:
        return model.ByteSize() + sum(sizes) > PROTOBUF_LIMIT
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
