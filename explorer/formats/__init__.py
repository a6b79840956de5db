"""Whole files to IR and back. A format's module is imported when it is first needed."""

from __future__ import annotations

import dataclasses
import importlib
import re
from pathlib import Path
from typing import Any, NamedTuple

from explorer.formats import detection
from explorer.formats.files import read_file, write_file
from explorer.formats.source import Source
from explorer.ir import ExplorerError, Module, ParseError
from explorer.ir.advice import advice, keyword


class TextFormat(NamedTuple):
    module: str
    suffixes: tuple[str, ...]
    start: str
    """A regular expression for how its code begins."""
    reader: str = "read"
    """The module's function from a `Source` to a `Module`."""


TEXT_FORMATS = {
    "babylon": TextFormat(
        "explorer.formats.babylon",
        (".babylon",),
        # Old MLIR has `func @"f"(` too, but no `%0 :`, and no type right after the bracket.
        r"""module\s*(@[\w.=:]*"[^"]*"\s*)*\(|func\s*(@[\w.=:]*"[^"]*"\s*)+"""
        r"\((%\w+ :|[^{]*\)\w)",
    ),
    "onnxtxt": TextFormat(
        "explorer.formats.onnx", (".onnxtxt", ".onnxtext"), r"<\s*\w+\s*:|[\w\"]+\s*\([^{%]*\)\s*=>"
    ),
    "textproto": TextFormat(
        "explorer.formats.onnx.protobuf_text",
        (".txtpb", ".textproto", ".prototxt", ".pbtxt"),
        r"(ir_version|producer_\w+|model_version)\s*:|(graph|opset_import)\s*:?\s*[{<\[]",
        "read_textproto",
    ),
    "json": TextFormat(
        "explorer.formats.onnx.protobuf_text", (".onnxjson",), r'\{\s*"\w+"\s*:', "read_json"
    ),
    "toy": TextFormat("explorer.formats.toy", (".toy",), r"def\s+\w+\s*\("),
    "mlir": TextFormat(
        "explorer.formats.mlir", (".mlir",), r"module\b|func\b|\"?\w+\.\w+|[%#!][\w.$-]+"
    ),
}


def read(what: Any, source: Source, format: str | None = None) -> Module:
    """Read a path, bytes, an ONNX model object, or what JAX has lowered."""
    if isinstance(what, Path):
        what, source = read_file(what), dataclasses.replace(source, path=what)
    if type(what).__module__.startswith(("jax.", "jaxlib.")):
        return read_text(_lowered_text(what), source, format)
    if not isinstance(what, bytes | bytearray | memoryview):
        from explorer.formats.onnx import read_object

        _check_options("onnx", source, format)
        return read_object(what, source)
    data, name = bytes(what), source.name or "the data"
    detection.reject_non_programs(data, name)
    if format == "onnx" and not detection.is_binary(data[:64]):
        format = _onnx_text_format(data) or format
    text = None if format == "onnx" else detection.as_text(data, name)
    if text is None:
        from explorer.formats.onnx import read_binary

        _check_options("onnx", source, format)
        return read_binary(data, source)
    return read_text(text, source, format)


def read_text(text: str, source: Source, format: str | None = None) -> Module:
    source = dataclasses.replace(source, text=detection.normal_text(text))
    name = source.name or "the text"
    if not source.text.strip():
        advice = ": save, copy or download it again" if source.path else ""
        raise ExplorerError(f"{name} is empty{advice}")
    detection.reject_non_programs(source.text[:4096].encode(errors="replace"), name)
    format = format or _detect(source)
    if format not in TEXT_FORMATS:
        raise ExplorerError(f"no text format {format!r}: use one of {', '.join(TEXT_FORMATS)}")
    _check_options(format, source)
    chosen = TEXT_FORMATS[format]
    reader = getattr(importlib.import_module(chosen.module), chosen.reader)
    try:
        module: Module = reader(source)
    except ParseError as error:
        if source.path and detection.looks_cut_short(source.text, error.location.line):
            error.args = (f"{error}\nIf the file was cut short, copy or download it again.",)
        raise
    return module


def save(module: Module, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix == ".onnx":
        from explorer.formats import onnx

        onnx.save(module, path)
    elif suffix == ".mlir":
        from explorer.formats import mlir

        write_file(path, mlir.write(module))
    else:
        raise ExplorerError(f"cannot tell how to save {path.name}: use .onnx, .mlir or .html")


def _lowered_text(stage: Any) -> str:
    if not (hasattr(stage, "compiler_ir") and hasattr(stage, "as_text")):
        given = type(stage).__name__
        raise ExplorerError(f"cannot load JAX's {given}: give what `jax.jit(f).lower(x)` returns")
    return str(stage.as_text())


def _check_options(format: str, source: Source, asked: str | None = None) -> None:
    """An option that the reader would ignore is a mistake."""
    if asked not in (None, format):
        raise ExplorerError(
            f"{source.name or 'the data'} is not text, so its format cannot be {asked!r}"
        )
    if source.chunk is not None and format != "mlir":
        raise ExplorerError(
            f"{keyword('chunk')} picks a part of an MLIR file, and this is {format}"
        )
    if source.initializers and format != "babylon":
        option = advice("initializers=", "--initializer")
        raise ExplorerError(f"{option} is for Babylon, and this is {format}")


def _onnx_text_format(data: bytes) -> str | None:
    """One who says "onnx" may mean any of its forms."""
    start = detection.code_start(data[:4096].decode(errors="replace"))
    forms = ("onnxtxt", "textproto", "json")
    return next((name for name in forms if re.match(TEXT_FORMATS[name].start, start)), None)


def _detect(source: Source) -> str:
    start = detection.code_start(source.text)
    suffix = source.path.suffix.lower() if source.path else ""
    by_content = (name for name, f in TEXT_FORMATS.items() if re.match(f.start, start))
    by_suffix = (name for name, f in TEXT_FORMATS.items() if suffix in f.suffixes)
    if found := next(by_content, None) or next(by_suffix, None):
        return found
    raise ExplorerError(
        f"{source.name or 'the text'} does not look like ONNX, MLIR, Toy or Babylon: it starts "
        f"with {start[:30]!r}. If it is one of them, say which with {keyword('format')}"
    )
