"""The place of a node in the modules and the code that it was exported from, as exporters say."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from explorer.ir import Op
from explorer.ir.origin import SourceLine, own_line

_TORCH = "pkg.torch.onnx."
_NAMESPACE = "namespace"
_NO_MODULE = "_empty_nn_module_stack_from_metadata_hook"
"""What PyTorch says of a node that it added itself."""
_STRING = r"""'[^']*+'|"[^"]*+\""""
_LIST = re.compile(rf"\s*\[\s*(?:(?:{_STRING})\s*(?:,\s*|(?=\])))*+\]\s*")
_FRAME = re.compile(r'^ *File "(.+)", line (\d{1,18}), in ', re.MULTILINE)


class Level(NamedTuple):
    """One step down a module tree: the attribute `layer.0`, of the class `BertLayer`."""

    name: str
    class_name: str = ""


def stated_scope(op: Op, label: str) -> tuple[Level, ...] | None:
    """The scope that the node's metadata or else `label` gives, outermost first; or `None`."""
    entries = op.info.proto.metadata_props if hasattr(op.info, "proto") else ()
    levels = from_metadata({entry.key: entry.value for entry in entries}) if entries else None
    return from_name(label) if levels is None else levels


def stated_source(metadata: Iterable[Any]) -> SourceLine | None:
    """From PyTorch's stack trace, among a node's metadata."""
    trace = next((entry.value for entry in metadata if entry.key == f"{_TORCH}stack_trace"), "")
    frames = _FRAME.findall(trace) if isinstance(trace, str) else []
    return own_line([SourceLine(file, int(line)) for file, line in reversed(frames)])


def is_scope_key(key: str) -> bool:
    """Is this metadata about one place in the exported program?"""
    return key == _NAMESPACE or key.startswith(_TORCH)


def from_metadata(metadata: Mapping[str, str]) -> tuple[Level, ...] | None:
    """PyTorch lists the modules around a node, outermost first, and then the operator itself."""
    names = _strings(metadata.get(f"{_TORCH}name_scopes"))
    classes = _strings(metadata.get(f"{_TORCH}class_hierarchy"))
    namespace = metadata.get(_NAMESPACE)
    if not names and isinstance(namespace, str) and ": " in namespace:
        pairs = [entry.partition(": ") for entry in namespace.split("/")]
        names, classes = [pair[0] for pair in pairs], [pair[2] for pair in pairs]
    if not names and classes:
        names = ["", *(name.rpartition(".")[2] for name in classes[1:])]
    if not names or names[0] == _NO_MODULE:
        return None
    return _levels(tuple(names[:-1]), tuple(classes[:-1]) if len(classes) == len(names) else ())


@functools.lru_cache(maxsize=4096)
def from_name(name: str) -> tuple[Level, ...] | None:
    """`/encoder/layer.0/MatMul` is in `layer.0`, in `encoder`."""
    if not isinstance(name, str):  # protobuf gives bytes where a name is not UTF-8
        return None
    # TensorFlow's converters join the names of fused nodes with ";".
    folder, slash, _ = name.partition(";")[0].rpartition("/")
    return tuple(Level(name) for name in folder.split("/") if name) if slash else None


@functools.lru_cache(maxsize=1024)
def _levels(names: Iterable[str], classes: Iterable[str]) -> tuple[Level, ...]:
    levels, outer = [], ""
    for name, class_name in zip_longest(names, classes, fillvalue=""):
        if name:  # the model itself has no name
            levels.append(Level(name.removeprefix(f"{outer}."), class_name.rpartition(".")[2]))
        outer = name
    return tuple(levels)


def _strings(text: str | None) -> list[str]:
    """The items of a printed list of strings. The text is matched, never evaluated."""
    if not isinstance(text, str) or not _LIST.fullmatch(text):
        return []
    return [item[1:-1] for item in re.findall(_STRING, text)]
