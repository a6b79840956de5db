"""Lets Jupyter's interrupt stop a widget's long work.

The interrupt is a signal, which only the main thread gets. The work is in another thread, and
the kernel ignores the signal unless a cell is running.
"""

from __future__ import annotations

import signal
from typing import Any

from IPython.core.getipython import get_ipython

from explorer.controller.work import stop_all_work


def listen(is_at_work: bool) -> None:
    """Any thread may call this. Outside a kernel it does nothing."""
    shell = get_ipython()
    loop = getattr(getattr(shell, "kernel", None), "io_loop", None)
    if shell and loop:
        _follow_cells(shell.events, is_at_work)
        loop.add_callback(_follow_signals, is_at_work)


def _follow_cells(events: Any, is_at_work: bool) -> None:
    """A cell that waits for the work takes the interrupt itself."""
    is_following = _after_cell in events.callbacks["post_run_cell"]
    if is_at_work and not is_following:
        events.register("post_run_cell", _after_cell)
    elif is_following and not is_at_work:
        events.unregister("post_run_cell", _after_cell)


def _follow_signals(is_at_work: bool) -> None:
    old, new = (signal.SIG_IGN, _on_signal) if is_at_work else (_on_signal, signal.SIG_IGN)
    if signal.getsignal(signal.SIGINT) is old:
        signal.signal(signal.SIGINT, new)


def _on_signal(number: int, frame: object) -> None:
    stop_all_work()


def _after_cell(result: Any) -> None:
    if isinstance(getattr(result, "error_in_exec", None), KeyboardInterrupt):
        stop_all_work()
