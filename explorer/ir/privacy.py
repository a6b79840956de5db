"""What we write to be passed on names no folder of the author's. A file's name and line will do.

A node's name, such as `/encoder/layer.0/Add`, looks like a path too. So a path is told by how it
begins or by how it ends.
"""

from __future__ import annotations

import functools
import re

_TOP_FOLDERS = (
    "home Users root tmp var mnt media opt usr srv data scratch work workspace content kaggle "
    "private Volumes nfs"
)
_SUFFIXES = (
    "py pyx ipynb c cc cpp cu h hpp f90 rs java jl mlir toy babylon ll onnx onnxtxt pb data "
    "onnx_data bin npy npz pt pth ckpt h5 safetensors json yaml txt log csv"
)

_URL = r"\b(?!file)[a-z]+://[^\s\"'`]+"
_WORD = r"[^\s/\\\"'`<>&|:,;=()\[\]{}]++"
_FOLDER = rf"{_WORD}(?: {_WORD}| \({_WORD}\)){{0,4}}+[/\\]++"
_FILE = rf"(?:{_WORD} ){{0,3}}?[\w.+~@%#-]+\.(?:{'|'.join(_SUFFIXES.split())})(?![\w/\\]|\.\w)"
_ROOT = r"(?:file://|[A-Za-z]:|~)?[/\\]++"
_DISK = rf"(?:(?:file://|[A-Z]:(?!\\[nt]\b)|~)[/\\]++|/(?=(?:{'|'.join(_TOP_FOLDERS.split())})/))"

_TO_A_FILE = rf"(?:{_ROOT}(?:{_FOLDER})*+|(?:{_WORD}[/\\]++)++)(?P<file>{_FILE})"
_ELSEWHERE = rf"(?:{_FOLDER})++(?:{_WORD})?"
_START = r"(?<![^\s\"'`<>|:,;=()\[\]{}])"
_IN_ANY_TEXT = re.compile(rf"(?P<url>{_URL})|{_START}(?:{_TO_A_FILE}|{_DISK}{_ELSEWHERE})")
_IN_PROSE = re.compile(rf"(?P<url>{_URL})|{_START}(?:{_TO_A_FILE}|{_ROOT}{_ELSEWHERE})")

_FRAME = re.compile(r'^([ \t]*File "[^"\n]*", line \d+.*)(?:\n(?![ \t]*File ")[ \t]+.*)+', re.M)
"""One of Python's stack frames, and below it the code that it quotes."""

_LONGEST_NAME = 255
_SUFFIX = re.compile(rf"\.(?=[a-z])(?:{'|'.join(_SUFFIXES.split())})\b", re.ASCII)
_OTHER_SIGNS = (
    re.compile(rf"/(?:{'|'.join(_TOP_FOLDERS.split())})/"),
    re.compile(r":[/\\](?!/www)"),
    re.compile(r"~[/\\]"),
    re.compile(r'File \\?"'),
)
"""Each begins with a fixed character, which makes it far quicker to look for than a path."""


def may_name_a_folder(text: str) -> bool:
    """If not, `without_folders` changes nothing in the text, nor in any string of it as JSON."""
    if any(sign.search(text) for sign in _OTHER_SIGNS):
        return True
    return not all(_ends_a_bare_name(text, suffix.start()) for suffix in _SUFFIX.finditer(text))


def _ends_a_bare_name(text: str, end: int) -> bool:
    """Is this place in a short quoted text, such as "net.onnx", with no folder before it?"""
    quote = text.rfind('"', max(0, end - _LONGEST_NAME), end)
    return quote >= 0 and not _has_separator(text[quote:end])


def _has_separator(text: str) -> bool:
    return "/" in text or "\\" in text


@functools.lru_cache(256)
def without_folders(text: str, is_prose: bool = False) -> str:
    """The text with each path cut down to its file's name, and each stack frame to its place.

    In prose, such as a doc string, whatever looks like an absolute path is taken for one.
    """
    if not ('File "' in text or (_has_separator(text) and (is_prose or may_name_a_folder(text)))):
        return text
    paths = _IN_PROSE if is_prose else _IN_ANY_TEXT
    return paths.sub(lambda path: path["url"] or path["file"] or "…", _FRAME.sub(r"\1", text))
