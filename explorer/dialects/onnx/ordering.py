"""Putting a graph's nodes in an order where each value is made before it is used."""

from __future__ import annotations

from collections.abc import Sequence

import networkx as nx

from explorer.ir import Diagnostic, Op
from explorer.ir.diagnostics import fault
from explorer.ir.ordering import producers, sorted_groups
from explorer.ir.words import listing, quoted


def sort_nodes(ops: Sequence[Op], graph: str, problems: list[Diagnostic]) -> list[Op]:
    """Sort, staying as near the given order as possible. Adds what it finds to `problems`."""
    place = {op: index for index, op in enumerate(ops)}
    needs: nx.DiGraph[Op] = nx.DiGraph()
    needs.add_nodes_from(ops)
    needs.add_edges_from((maker, op) for op, makers in producers(ops).items() for maker in makers)

    ordered = []
    for cycle in sorted_groups(needs, place.__getitem__):
        ordered += cycle
        if len(cycle) > 1 or needs.has_edge(cycle[0], cycle[0]):
            names = listing((quoted(v) for op in cycle for v in op.results if v.name), most=8)
            what = "need each other" if len(cycle) > 1 else "is needed to compute itself"
            problems.append(fault(cycle[0], f"there is a cycle in `{graph}`: {names} {what}"))

    if moved := next((old for old, new in zip(ops, ordered) if old is not new), None):
        message = f"the nodes of `{graph}` were out of order, and have been sorted"
        problems.append(Diagnostic("warning", message, moved))
    return ordered
