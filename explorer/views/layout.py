"""Graphviz, run in a child process: it can be timed out there, and cannot stall the kernel."""

from __future__ import annotations

import pickle
import subprocess
import sys
from collections.abc import Sequence

from explorer.ir import ExplorerError, LimitError

_CHILD = """
import pickle, sys, pygraphviz
sources, format = pickle.load(sys.stdin.buffer)
drawn = [pygraphviz.AGraph(string=s).draw(format=format, prog="dot") for s in sources]
pickle.dump(drawn, sys.stdout.buffer)
"""


def draw(sources: Sequence[str], format: str, seconds: float) -> list[bytes]:
    """Lay out each DOT source, and render it as "svg", "png" or "pdf"."""
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-c", _CHILD],
            input=pickle.dumps((list(sources), format)),
            capture_output=True,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        raise LimitError("the graph takes too long to lay out", "layout_seconds", seconds) from None
    if child.returncode:
        last_words = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise ExplorerError(f"Graphviz could not draw the graph: {last_words}")
    drawn: list[bytes] = pickle.loads(child.stdout)
    return drawn


def draw_svgs(sources: Sequence[str], seconds: float) -> list[str]:
    """Each starts at `<svg`, so that it can stand inside a page as well as in a file."""
    return [svg[svg.index(b"<svg") :].decode() for svg in draw(sources, "svg", seconds)]
