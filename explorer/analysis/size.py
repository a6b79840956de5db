"""What inlining would cost, worked out from the call graph before anything is cloned."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import networkx as nx

from explorer.analysis.calls import Reference, is_root, live_symbols, references
from explorer.ir import Module, Symbol


class Growth(NamedTuple):
    ops: int
    calls_inlined: int


def size_after_inlining(module: Module, inlined: Callable[[Reference], bool]) -> Growth:
    """The size of the live functions once the calls that `inlined` picks are gone.

    It must pick no call to a function on a call cycle.
    """
    live = live_symbols(module)
    expands: nx.DiGraph[Symbol] = nx.DiGraph()
    expands.add_nodes_from(live)
    staying = {symbol for symbol in live if is_root(symbol)}
    for symbol in live:
        for reference in references(module, symbol):
            if reference.is_call and inlined(reference):
                expands.add_edge(symbol, reference.target, calls=len(reference.ops))
            else:
                staying.add(reference.target)

    grown: dict[Symbol, Growth] = {}
    for symbol in reversed(list(nx.topological_sort(expands))):
        ops, calls = symbol.size, 0
        for callee, edge in expands[symbol].items():
            number = edge["calls"]
            ops += number * (grown[callee].ops - 1)
            calls += number * (grown[callee].calls_inlined + 1)
        grown[symbol] = Growth(ops, calls)
    return Growth(*map(sum, zip(*(grown[symbol] for symbol in staying))))
