"""Values in NumPy's files, and in the tensor files of ONNX's test data."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.formats.files import read_file, write_file
from explorer.ir import ExplorerError
from explorer.ir.words import count, listing

ARRAY_SUFFIXES = (".npy", ".npz", ".pb")

_NUMPY_MARKS = (b"\x93NUMPY", b"PK")
_DAMAGE = (ValueError, EOFError, OSError, MemoryError, zipfile.BadZipFile, zlib.error)


def read_arrays(path: Path) -> dict[str, NDArray[Any]]:
    """The arrays of a .npy, .npz or .pb file, by name. One that has no name is under ""."""
    data = read_file(path)
    if path.suffix.lower() == ".pb":
        from explorer.formats.onnx import read_tensor

        return read_tensor(data, path)
    if not data.startswith(_NUMPY_MARKS):
        raise ExplorerError(f"{path.name} is not a NumPy file: write it with numpy.save or savez")
    try:
        loaded = np.load(io.BytesIO(data))
        arrays = {"": loaded} if isinstance(loaded, np.ndarray) else dict(loaded)
    except _DAMAGE as error:
        holds_objects = "allow_pickle" in str(error)
        cause = "it holds Python objects; save text with dtype=str" if holds_objects else error
        raise ExplorerError(f"cannot read {path.name}: {cause}") from error
    if not all(isinstance(array, np.ndarray) for array in arrays.values()):
        raise ExplorerError(f"{path.name} is an archive of something other than NumPy arrays")
    return arrays


def read_array(path: Path, name: str) -> NDArray[Any]:
    """The file's only array, or else the one called `name`."""
    arrays = read_arrays(path)
    if len(arrays) == 1:
        return next(iter(arrays.values()))
    if name not in arrays:
        names = listing((f"`{each}`" for each in arrays), most=8)
        held = f"{count(len(arrays), 'array')} ({names})" if arrays else "no arrays"
        raise ExplorerError(f"{path.name} holds {held}, and none is called `{name}`")
    return arrays[name]


def write_arrays(path: Path, values: Mapping[str, Any]) -> None:
    """As a .npz file that opens without pickle. An item of a sequence or map is `name.key`."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:  # savez would take "file" for its own argument
        for name, array in _flattened(values.items()):
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
    write_file(path, content.getvalue())


def _flattened(items: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, NDArray[Any]]]:
    for name, value in items:
        if isinstance(value, list | dict):
            inner = value.items() if isinstance(value, dict) else enumerate(value)
            yield from _flattened((f"{name}.{key}", item) for key, item in inner)
        elif value is not None:
            yield name, _in_numpy_type(np.asarray(value))


def _in_numpy_type(array: NDArray[Any]) -> NDArray[Any]:
    """The file format lacks the small types, such as bf16 and i4, but wider ones hold them all."""
    if array.dtype == object:
        return array.astype(str)
    if array.dtype.type.__module__ == "numpy":
        return array
    return array.astype(np.int8 if "int" in array.dtype.name else np.float32)
