"""Advice names an option as the user can give it: a keyword in Python, a flag in the shell."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_for_shell = ContextVar("is_for_shell", default=False)


@contextmanager
def advising_flags() -> Iterator[None]:
    """Messages that are made in the block are for the command line."""
    before = _is_for_shell.set(True)
    try:
        yield
    finally:
        _is_for_shell.reset(before)


def advice(in_python: str, in_shell: str) -> str:
    return in_shell if _is_for_shell.get() else in_python


def keyword(name: str) -> str:
    """For an option that has the same name in both."""
    return advice(f"{name}=", f"--{name}")
