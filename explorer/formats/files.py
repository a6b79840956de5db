"""Reading files, and writing them so that a failure never leaves half of one."""

from __future__ import annotations

import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from explorer.ir import ExplorerError

_WRITE_BITS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except (OSError, ValueError) as error:
        raise ExplorerError(f"cannot read {path}: {_reason(error)}") from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is whole."""
    with draft_of(path) as draft:
        with durable(draft) as file:
            yield file
        put_in_place(draft, path)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A free name beside `path`. Whatever has that name at the end is removed."""
    try:
        _require_replaceable(path)
        draft = _followed(path).with_name(f".{secrets.token_hex(4)}.partial")
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ExplorerError(f"cannot write {path}: {_reason(error)}") from error


@contextmanager
def durable(path: Path) -> Iterator[BinaryIO]:
    """A new file, which is on the disk by the end of the block."""
    with path.open("xb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def put_in_place(draft: Path, path: Path) -> None:
    if path.is_file():
        shutil.copymode(path, draft)
    draft.replace(_followed(path))


def write_file(path: Path, content: str | bytes) -> None:
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def _require_replaceable(path: Path) -> None:
    """Renaming asks only the folder's leave, so it would replace what cannot be written to."""
    if not path.exists():
        return
    if not path.is_file():
        kind = "a directory" if path.is_dir() else "a pipe or a device, not a file"
        raise ExplorerError(f"cannot write {path}: it is {kind}")
    if not (path.stat().st_mode & _WRITE_BITS and os.access(path, os.W_OK)):
        raise ExplorerError(f"cannot write {path}: it is read-only; choose another name")


def _followed(path: Path) -> Path:
    """We write through a link, rather than replace it."""
    return Path(os.path.realpath(path))


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
