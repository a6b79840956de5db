"""The data file beside a saved model."""

from __future__ import annotations

import filecmp
import itertools
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from onnx import TensorProto, numpy_helper

from explorer.dialects.onnx.protos import without
from explorer.dialects.onnx.tensors import external_extent
from explorer.formats.files import replacing

_DATA_FIELDS = ("raw_data", "float_data", "int32_data", "int64_data", "double_data", "uint64_data")
_ALIGNMENT = 4096
_CHUNK = 16 * 2**20


@contextmanager
def data_file(
    tensors: Sequence[TensorProto], folder: Path | None, model: Path
) -> Iterator[list[TensorProto]]:
    """Write the tensors' data beside `model`, and give tensors that refer to it.

    An existing data file is never overwritten: until the model itself is replaced, the old one
    needs it. If the block fails, a file made here is removed again.
    """
    if not tensors:
        yield []
        return
    draft = model.with_name(f".{secrets.token_hex(4)}.data")
    made = draft
    try:
        with replacing(draft) as file:
            extents = [_append(tensor, folder, file) for tensor in tensors]
        path = _free_or_equal(model, draft)
        if path.exists():
            draft.unlink()
        else:
            made = draft.rename(path)
        yield [_reference(t, path.name, *extent) for t, extent in zip(tensors, extents)]
    except BaseException:
        made.unlink(missing_ok=True)
        raise


def _append(tensor: TensorProto, folder: Path | None, file: BinaryIO) -> tuple[int, int]:
    file.write(bytes(-file.tell() % _ALIGNMENT))  # runtimes can then map it into memory
    start = file.tell()
    if tensor.data_location == TensorProto.EXTERNAL:
        path, offset, length = external_extent(tensor, folder)
        with path.open("rb") as source:
            source.seek(offset)
            for done in range(0, length, _CHUNK):
                file.write(source.read(min(_CHUNK, length - done)))
    elif tensor.HasField("raw_data"):
        file.write(tensor.raw_data)
    else:
        file.write(numpy_helper.from_array(numpy_helper.to_array(tensor)).raw_data)
    return start, file.tell() - start


def _free_or_equal(model: Path, draft: Path) -> Path:
    names = (f"{model.name}.{n}.data" if n else f"{model.name}.data" for n in itertools.count())
    paths = map(model.with_name, names)
    return next(p for p in paths if not p.exists() or filecmp.cmp(p, draft, shallow=False))


def _reference(tensor: TensorProto, location: str, offset: int, length: int) -> TensorProto:
    reference = without(tensor, "external_data", *_DATA_FIELDS)
    reference.data_location = TensorProto.EXTERNAL
    for key, value in (("location", location), ("offset", offset), ("length", length)):
        reference.external_data.add(key=key, value=str(value))
    return reference
