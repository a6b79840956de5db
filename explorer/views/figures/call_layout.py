"""Which way a call graph reads, and where a big one's boxes go: Graphviz would take minutes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import networkx as nx

from explorer.analysis.calls import callers_first
from explorer.ir import Symbol

_COLUMN_GAP = 70
_PAGE_WIDTH = 640
"""In points. A text column of 16 cm shrinks the names of such a picture to 8 points."""


def call_levels(graph: nx.DiGraph[Symbol]) -> list[list[Symbol]]:
    """The functions, by the longest chain of calls that leads to them and goes round no cycle."""
    depths: dict[Symbol, int] = {}
    levels: dict[int, list[Symbol]] = {}
    for symbol in (symbol for cycle in callers_first(graph) for symbol in cycle):
        above = (depths[caller] for caller in graph.pred[symbol] if caller in depths)
        depths[symbol] = max(above, default=-1) + 1
        levels.setdefault(depths[symbol], []).append(symbol)
    return list(levels.values())


def reads_sideways(levels: Sequence[Sequence[Symbol]], widths: Mapping[Symbol, float]) -> bool:
    """Calls lead down, unless that makes it wider than a page and to the right does better."""
    boxes = [[widths[symbol] for symbol in level] for level in levels]
    downwards = max(map(sum, boxes), default=0)
    sideways = sum(map(max, boxes))
    # Graphviz leaves gaps in a row, to keep callees below their callers.
    return downwards > _PAGE_WIDTH and sideways < 1.5 * downwards


def positions(
    graph: nx.DiGraph[Symbol],
    levels: Sequence[Sequence[Symbol]],
    widths: Mapping[Symbol, float],
    row_height: float,
) -> dict[Symbol, tuple[float, float]]:
    """The middle of each box, in points: a column for each level, and callees beside a caller."""
    rows = _rows(graph, levels)
    height = row_height * max(rows.values())
    places = {}
    left = 0.0
    for level in levels:
        width = max(widths[symbol] for symbol in level)
        for symbol in level:
            places[symbol] = left + width / 2, height - row_height * rows[symbol]
        left += width + _COLUMN_GAP
    return places


def _rows(graph: nx.DiGraph[Symbol], levels: Sequence[Sequence[Symbol]]) -> dict[Symbol, float]:
    """As in a tree: each function hangs on one caller, and stands mid-way along its own callees."""
    children: dict[Symbol, list[Symbol]] = {symbol: [] for symbol in graph}
    for callers, callees in zip(map(set, levels), levels[1:]):
        for callee in sorted(callees, key=lambda symbol: symbol.id):
            parent = next(caller for caller in graph.pred[callee] if caller in callers)
            children[parent].append(callee)

    heights: dict[Symbol, int] = {}
    for level in reversed(levels):
        for symbol in level:
            heights[symbol] = sum(heights[child] for child in children[symbol]) or 1

    tops: dict[Symbol, int] = {}

    def stack(siblings: Sequence[Symbol], top: int) -> None:
        for symbol in siblings:
            tops[symbol] = top
            top += heights[symbol]

    stack(sorted(levels[0], key=lambda symbol: symbol.id), 0)
    for level in levels:
        for symbol in level:
            stack(children[symbol], tops[symbol])
    return {symbol: top + heights[symbol] / 2 for symbol, top in tops.items()}
