"""One side of a code view as plain data. It knows no timeline, and outlives changes to the IR."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from explorer.ir import Module
from explorer.views.listing import GAP, KnownLines, TextLine, first_line, window

WINDOW = 400
MOST_DISTANT = 8


class Extent(NamedTuple):
    """The part of a module to take. Ops are named by id."""

    symbols: Sequence[int]
    start: int = 0
    """The op at which the window on a long function begins."""
    length: int = WINDOW
    touched: Collection[int] = ()
    """Ops to take even where they lie outside the windows."""


class Snapshot(NamedTuple):
    windows: Mapping[int, list[TextLine]]
    """By symbol. A symbol that the module lacks has no lines."""
    distant: Mapping[int, TextLine]
    """The first lines of touched ops outside the windows."""


def take(module: Module, extent: Extent, known: KnownLines | None = None) -> Snapshot:
    start = module.ops.get(extent.start)
    windows = {}
    for symbol_id in extent.symbols:
        symbol = module.ops.get(symbol_id)
        windows[symbol_id] = (
            window(module, symbol.home, start, extent.length, known) if symbol else []
        )
    shown = {line.id for lines in windows.values() for line in lines if line.part != GAP}
    unshown = (module.ops.get(op_id) for op_id in extent.touched if op_id not in shown)
    distant = (op for op in unshown if op and op.parent and op.owner.id in windows)
    first_lines = {op.id: first_line(op, module, 1) for op in islice(distant, MOST_DISTANT)}
    return Snapshot(windows, first_lines)
