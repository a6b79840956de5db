"""Graphviz, run in a child process: it can be timed out there, and cannot stall the kernel.

The child stays, as starting it takes longer than most layouts. It ends when its input is closed.
"""

from __future__ import annotations

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
import zlib
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self

from explorer.ir import ExplorerError, LimitError

_SENT_TOGETHER = 16
"""Each exchange with the child waits several times for the interpreter lock."""
_CHILD = """
import pickle, signal, sys, zlib
signal.signal(signal.SIGINT, signal.SIG_IGN)  # Jupyter interrupts the whole process group
while True:
    sources, format, sys.path[:] = pickle.loads(zlib.decompress(pickle.load(sys.stdin.buffer)))
    try:
        import pygraphviz
        answer = []
        for source in sources:
            graph = pygraphviz.AGraph(string=source)
            answer.append(graph.draw(format=format, prog="dot"))
            graph.close()
    except Exception as error:
        answer = str(error)
    pickle.dump(zlib.compress(pickle.dumps(answer), 1), sys.stdout.buffer)
    sys.stdout.flush()
"""


class _Graphviz:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """A forked process must not share its parent's child."""
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def draw(self, sources: Sequence[str], format: str, seconds: float) -> list[bytes]:
        with self._lock, ThreadPoolExecutor(1) as waiting:
            started = time.monotonic()
            answer = waiting.submit(_ask, self._running_child(), sources, format)
            try:
                drawn = answer.result(min(seconds, threading.TIMEOUT_MAX))
                if time.monotonic() - started > seconds:  # this thread was late to start waiting
                    raise TimeoutError
            except TimeoutError:
                self.stop()
                too_slow = "the graph takes too long to lay out"
                raise LimitError(too_slow, "layout_seconds", seconds) from None
            except (EOFError, OSError):
                self.stop()
                drawn = f"its process, which is run by {sys.executable}, ended"
            except BaseException:
                self.stop()
                raise
        if isinstance(drawn, str):
            raise ExplorerError(f"Graphviz could not draw the graph: {drawn}")
        return drawn

    def stop(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            child.kill()
            child.wait()

    def _running_child(self) -> subprocess.Popen[bytes]:
        if self._child is None or self._child.poll() is not None:
            self._child = _started_child()
        return self._child


def _started_child() -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            [sys.executable or "", "-P", "-c", _CHILD],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
    except OSError as error:
        raise ExplorerError(
            "Graphs cannot be drawn here: Graphviz runs in a second Python process, which could "
            f"not be started ({error}). The views of code, and to_dot(), work without it"
        ) from error


def _ask(child: subprocess.Popen[bytes], sources: Sequence[str], format: str) -> list[bytes] | str:
    """The pictures, or else why there are none."""
    assert child.stdin is not None and child.stdout is not None
    # "" is the working folder, where a user's file could stand in for a module of Graphviz.
    path = [folder for folder in sys.path if folder and isinstance(folder, str)]
    # Compressed, as each pipeful has to wait for the interpreter lock while the caller works.
    pickle.dump(zlib.compress(pickle.dumps((sources, format, path)), 1), child.stdin)
    child.stdin.flush()
    answer: list[bytes] | str = pickle.loads(zlib.decompress(pickle.load(child.stdout)))
    return answer


_graphviz = _Graphviz()
atexit.register(_graphviz.stop)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_graphviz.forget)


def draw(sources: Sequence[str], format: str, seconds: float) -> list[bytes]:
    """Lay out the DOT sources within `seconds`, and render each as "svg", "png" or "pdf"."""
    return _graphviz.draw(sources, format, seconds)


def draw_svgs(sources: Sequence[str], seconds: float) -> list[str]:
    return [inline_svg(svg) for svg in draw(sources, "svg", seconds)]


class Batch:
    """Layouts that Graphviz makes while the caller goes on with other work."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._waiting = ThreadPoolExecutor(1)
        self._unsent: dict[str, None] = {}
        self._answers: dict[str, Future[dict[str, str]]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._waiting.shutdown(wait=False, cancel_futures=True)
        if not all(answer.done() for answer in self._answers.values()):
            _graphviz.stop()
        self._waiting.shutdown()

    def add(self, source: str) -> None:
        if source not in self._answers:
            self._unsent[source] = None
        if len(self._unsent) == _SENT_TOGETHER:
            self.flush()

    def flush(self) -> None:
        sources, self._unsent = list(self._unsent), {}
        self._answers |= dict.fromkeys(sources, self._waiting.submit(self._drawn, sources))

    def svg(self, source: str) -> str:
        """If those that were sent with it fail or take too long, the graph gets its own chance."""
        return self._answers[source].result().get(source) or draw_svgs([source], self._seconds)[0]

    def _drawn(self, sources: list[str]) -> dict[str, str]:
        try:
            return dict(zip(sources, draw_svgs(sources, self._seconds)))
        except ExplorerError:
            return {}


def inline_svg(svg: bytes) -> str:
    """It starts at `<svg`, so that it can stand inside a page as well as in a file."""
    return svg[svg.index(b"<svg") :].decode()
