"""Stopping long work at a safe point, and keeping the garbage collector out of its way."""

from __future__ import annotations

import gc
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType
from typing import TypeVar

T = TypeVar("T")


class InterruptGuard:
    """While `closed`, a first Ctrl-C waits for `open()`. A second one gets through at once."""

    _one_is_installed = False
    """Far quicker to read than the signal's handler."""

    def __init__(self) -> None:
        self.closed = False
        self._waiting = False

    def open(self) -> None:
        self.closed = False
        if self._waiting:
            self._waiting = False
            raise KeyboardInterrupt

    @contextmanager
    def installed(self) -> Iterator[None]:
        in_main_thread = threading.current_thread() is threading.main_thread()
        is_needed = in_main_thread and not InterruptGuard._one_is_installed
        if not is_needed or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
            yield
            return
        signal.signal(signal.SIGINT, self._on_interrupt)
        try:
            InterruptGuard._one_is_installed = True
            yield
        finally:
            InterruptGuard._one_is_installed = False
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def _on_interrupt(self, number: int, frame: FrameType | None) -> None:
        self._waiting = self.closed and not self._waiting
        if not self._waiting:
            raise KeyboardInterrupt


_paused_by_us = ContextVar("paused_by_us", default=False)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Building IR makes many objects and no garbage; collecting meanwhile doubles the time."""
    if not gc.isenabled():
        yield
        return
    token = _paused_by_us.set(True)
    try:
        gc.disable()
        yield
    finally:
        gc.enable()
        _paused_by_us.reset(token)


def with_collector(option: T) -> T:
    """If a pass's option is a user's function, lift our pause while it runs."""
    return _collector_resumed()(option) if callable(option) else option


@contextmanager
def _collector_resumed() -> Iterator[None]:
    if not _paused_by_us.get():
        yield
        return
    token = _paused_by_us.set(False)
    try:
        gc.enable()
        yield
    finally:
        gc.disable()
        _paused_by_us.reset(token)


_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


def report_progress(done: int, what: str) -> None:
    """Long work calls this wherever it can safely stop: a listener may raise to stop it."""
    if listener := _listener.get():
        listener(f"{done:,} {what}")


@contextmanager
def listening(listener: Callable[[str], None]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
