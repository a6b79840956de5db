"""Keeping Ctrl-C and the garbage collector out of the middle of an edit."""

from __future__ import annotations

import gc
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType


class InterruptGuard:
    """While `closed`, a first Ctrl-C waits for `open()`. A second one gets through at once."""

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
        if not in_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
            yield
            return
        signal.signal(signal.SIGINT, self._on_interrupt)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def _on_interrupt(self, number: int, frame: FrameType | None) -> None:
        self._waiting = self.closed and not self._waiting
        if not self._waiting:
            raise KeyboardInterrupt


@contextmanager
def collector_paused() -> Iterator[None]:
    """Building IR makes many objects and no garbage; collecting meanwhile doubles the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
