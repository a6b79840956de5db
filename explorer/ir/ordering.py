"""Putting things in an order where each comes after those that it depends on."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

import networkx as nx

from explorer.ir.core import Op

Node = TypeVar("Node", bound=Hashable)


def producers(ops: Sequence[Op]) -> dict[Op, list[Op]]:
    """For each op, those of `ops` whose results it uses, also from within its regions."""
    found: dict[Op, list[Op]] = {op: [] for op in ops}
    for op, makers in found.items():
        for inner in op.walk() if op.regions else (op,):
            makers += [m for v in inner.operands if isinstance(m := v.owner, Op) and m in found]
    return found


def sorted_groups(graph: nx.DiGraph[Node], rank: Callable[[Node], int]) -> list[list[Node]]:
    """The nodes in topological order, and otherwise by `rank`. A cycle's nodes form one group."""
    groups = nx.condensation(graph)
    members = {group: sorted(groups.nodes[group]["members"], key=rank) for group in groups}
    order = nx.lexicographical_topological_sort(groups, key=lambda group: rank(members[group][0]))
    return [members[group] for group in order]
