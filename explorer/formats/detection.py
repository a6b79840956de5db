"""Telling what a file is: by its content first, and by its suffix where that says nothing."""

from __future__ import annotations

import codecs
import re

from explorer.ir import ExplorerError

INPUT_ADVICE = "open the model, and give this as an input (--input NAME=FILE on the command line)"

_NOT_PROGRAMS = [
    (rb"version https://git-lfs", "a Git LFS pointer, not the file itself: run `git lfs pull`"),
    (
        rb"(?i)\s*<(!doctype|!--|\?xml|(html|head|body)\b(?!\s*:))",
        "a web page, perhaps an error page: download the raw file instead",
    ),
    (rb"ML\xefR", "MLIR bytecode: turn it into text with `mlir-opt FILE -o text.mlir`"),
    (rb"(?s).{4}ORTM", "an ORT-format model: open the .onnx file that it was converted from"),
    (
        rb"(?s)PK\x03\x04.{0,200}?(\.pkl|\.format_version|/byteorder)|\x80[\x02-\x05]",
        "a PyTorch checkpoint or other pickle: export the model with torch.onnx.export",
    ),
    (rb"(?s)\x93NUMPY|PK\x03\x04.{26,200}?\.npy", f"NumPy data, not a program: {INPUT_ADVICE}"),
    (rb"PK\x03\x04|\x1f\x8b", "a compressed archive: unpack it first"),
    (
        rb"(?s).{4}\0{4}\{\"",
        "a safetensors file, which holds weights but no program: export to ONNX",
    ),
    (rb"(?s).{4}TFL3", "a TensorFlow Lite model: convert it to ONNX, for example with tf2onnx"),
    (
        rb'(?:(?://|# ).*+|"[^"\n]*+"|[\t-\r -~])*+\x1b\[[\d;]*m',  # not in a comment or a string
        "a terminal's output: save it again without colour codes",
    ),
    (rb"\0?([\t-\r -~]\0){8}", "UTF-16 without a byte-order mark: save it as UTF-8"),
]
_BYTE_ORDER_MARKS = [
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
]
_ONNX_START = re.compile(rb"\x08[^\x00]")
"""Its IR version. What follows may happen to look like the mark of another format."""
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def reject_non_programs(data: bytes, name: str) -> None:
    start = data[:4096]
    if not _ONNX_START.match(start):
        for pattern, what in _NOT_PROGRAMS:
            if re.match(pattern, start):
                raise ExplorerError(f"{name} is {what}")


def looks_cut_short(text: str, line: int) -> bool:
    """Could the error on this line be due to the end of the text being lost?"""
    return text.count("{") > text.count("}") or line > text.rstrip().count("\n")


def as_text(data: bytes, name: str) -> str | None:
    """The decoded text, or `None` if the data is binary."""
    encoding = next((e for marks, e in _BYTE_ORDER_MARKS if data.startswith(marks)), "utf-8-sig")
    if encoding == "utf-8-sig" and is_binary(data[:64]):
        return None
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):
            raise ExplorerError(f"{name} is cut short: copy or download it again") from error
        line = data.count(b"\n", 0, error.start) + 1
        raise ExplorerError(f"{name}:{line}: this is not Unicode text: save it as UTF-8") from error


def is_binary(start: bytes) -> bool:
    """One stray control character does not make text binary."""
    return bool(_ONNX_START.match(start)) or len(_CONTROL_BYTE.findall(start)) > 1


def normal_text(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def code_start(text: str) -> str:
    """The beginning of the text, after any blank lines and comments."""
    comments = re.match(r"(?:\s++|//.*+|#(?![\w.$-]+\s*=).*+)*+", text)
    assert comments is not None
    return text[comments.end() : comments.end() + 2000]
