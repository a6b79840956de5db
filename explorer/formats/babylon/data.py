"""Data for the parameters that Java fields feed. The text names them, and the user supplies it."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper

from explorer.dialects.onnx.tensors import Tensor, tensor_from_array
from explorer.dialects.onnx.types import element_code
from explorer.formats.files import read_file
from explorer.ir import ExplorerError, TensorType
from explorer.ir.errors import did_you_mean
from explorer.ir.words import count, listing


def read_initializers(path: Path) -> dict[str, Any]:
    """Read a JSON object that maps each field's name to a number or to nested lists."""
    try:
        data = json.loads(read_file(path))
    except (ValueError, RecursionError) as error:
        raise ExplorerError(f"{path.name} is not JSON: {error}") from error
    if not isinstance(data, dict):
        raise ExplorerError(f"{path.name} must hold an object that maps names to data")
    return data


def short_names(fields: Sequence[str]) -> dict[str, str]:
    """Each field's last part, or its full name where two fields end alike."""
    last = {field: _last_part(field) for field in fields}
    uses = Counter(last.values())
    return {field: part if part and uses[part] == 1 else field for field, part in last.items()}


def by_field(given: Mapping[str, Any], fields: Sequence[str]) -> dict[str, Any]:
    """The user's data under the full names of `fields`."""
    meanings: dict[str, list[str]] = {}
    for field in fields:
        meanings.setdefault(_last_part(field), []).append(field)
    meanings |= {spelling: [field] for field in fields for spelling in (field, f"%{field}")}
    data = {}
    for name, value in given.items():
        if name not in meanings:
            known = listing((f"`{each}`" for each in short_names(fields).values()), most=20)
            hint = did_you_mean(str(name), meanings) or f"; it has {known or 'none'}"
            raise ExplorerError(f"the model has no initializer `{name}`{hint}")
        field, *others = meanings[name]
        if others:
            choices = listing(f"`{each}`" for each in meanings[name])
            raise ExplorerError(f"`{name}` is the last part of {choices}: give the full name")
        if field in data:
            raise ExplorerError(f"the initializer `{field}` is given twice")
        data[field] = value
    return data


def members(field: str, data: Any, number: int) -> list[Any]:
    """A Java array is given as a list, and a record as a list or a dictionary in its order."""
    items = list(data.values()) if isinstance(data, Mapping) else data
    is_sized = isinstance(items, list | tuple) or np.ndim(items) > 0
    if not is_sized or len(items) != number:
        raise ExplorerError(f"`{field}` feeds a tuple: give a list of {count(number, 'tensor')}")
    return list(items)


def missing_tensor(field: str, type: TensorType) -> Tensor:
    return Tensor(TensorProto(name=field, data_type=element_code(type.element)), missing=True)


def given_tensor(name: str, type: TensorType, data: Any) -> Tensor:
    try:
        return tensor_from_array(as_array(data, type), name)
    except ValueError as error:
        raise ExplorerError(f"the data for `{name}` does not fit: {error}") from error


def as_array(data: Any, type: TensorType) -> NDArray[Any]:
    """An array must have the right dtype; plain numbers take it on, if they lose nothing by it."""
    dtype = helper.tensor_dtype_to_np_dtype(element_code(type.element))
    try:
        array = np.asarray(data)
        if dtype.kind == "O":
            if not all(isinstance(item, str | bytes) for item in array.flat):
                raise ValueError("it must hold strings")
            array = array.astype(object)
        elif not hasattr(data, "dtype"):
            array = _converted(array, dtype)
        elif array.dtype != dtype:
            raise ValueError(f"it must be {dtype}, but is {array.dtype}")
    except (TypeError, OverflowError) as error:
        raise ValueError(f"it is not an array of {dtype}") from error
    if type.shape is not None and not _fits(array.shape, type.shape):
        raise ValueError(f"it must be {type}, but has the shape {list(array.shape)}")
    return array


def _converted(array: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    if array.dtype.kind in ("biufc" if dtype.kind == "c" else "biuf"):
        with np.errstate(all="ignore"):
            converted = array.astype(dtype)
        may_round = "float" in dtype.name or dtype.kind == "c"
        if (
            np.isfinite(converted) == np.isfinite(array) if may_round else converted == array
        ).all():
            return converted
    raise ValueError(f"it holds values that are not {dtype}")


def _fits(shape: Sequence[int], wanted: Sequence[int | str | None]) -> bool:
    sizes = zip(shape, wanted)
    return len(shape) == len(wanted) and all(a == b for a, b in sizes if isinstance(b, int))


def _last_part(field: str) -> str:
    return re.split(r"[.:]", field)[-1]
