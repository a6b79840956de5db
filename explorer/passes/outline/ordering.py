"""Orders for a block's ops in which those of one scope stand together, as a call needs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import groupby

import networkx as nx

from explorer.ir import Block, Op, Rewriter
from explorer.ir.ordering import producers, sorted_groups

Producers = Mapping[Op, Sequence[Op]]


def gather(ops: list[Op], group: Mapping[Op, Hashable], needs: Producers) -> list[list[Op]]:
    """Runs of ops, each from one group, in an order that makes every value before its use.

    A group gets several runs only if it lies on a cycle of groups.
    """
    runs = _runs(ops, group)
    numbers = {key: n for n, key in enumerate(dict.fromkeys(group[run[0]] for run in runs))}
    if len(numbers) == len(runs):
        return runs
    number = {op: numbers[group[op]] for op in ops}
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(numbers.values())
    graph.add_edges_from((number[m], number[op]) for op in ops for m in needs[op] if m in number)
    cycles = sorted_groups(graph, int)
    cycle_of = {member: index for index, members in enumerate(cycles) for member in members}
    ops_by_cycle: list[list[Op]] = [[] for _ in cycles]
    for op in ops:
        ops_by_cycle[cycle_of[number[op]]].append(op)

    runs = []
    for cycle in ops_by_cycle:
        # The file's own order tells the calls of a module apart best, unless it has been shuffled.
        plain = _runs(cycle, group)
        greedy = _greedy(cycle, group, needs) if len(plain) > 1 else plain
        runs += greedy if len(greedy) < len(plain) else plain
    return runs


def _runs(ops: list[Op], group: Mapping[Op, Hashable]) -> list[list[Op]]:
    return [list(run) for _, run in groupby(ops, group.__getitem__)]


def _greedy(ops: list[Op], group: Mapping[Op, Hashable], needs: Producers) -> list[list[Op]]:
    """Take the first op that is left, with all of its group that can run by then."""
    place = {op: index for index, op in enumerate(ops)}
    users: dict[Op, list[Op]] = {op: [] for op in ops}
    for op in ops:
        for maker in needs[op]:
            if maker in users:
                users[maker].append(op)
    waiting = Counter(user for each in users.values() for user in each)
    ready: dict[Hashable, list[Op]] = {group[op]: [] for op in ops}
    for op in ops:
        if not waiting[op]:
            ready[group[op]].append(op)

    runs: list[list[Op]] = []
    for first in ops:
        if first in users:
            run = ready[group[first]]
            for op in run:  # grows as more of the group becomes ready
                for user in users.pop(op):
                    waiting[user] -= 1
                    if not waiting[user]:
                        ready[group[user]].append(user)
            ready[group[first]] = []
            runs.append(sorted(run, key=place.__getitem__))
    return runs


def reorder(rewriter: Rewriter, block: Block, order: Sequence[Op]) -> None:
    """Put these ops of the block in this order. The others are constants, and move only if due."""
    unplaced = set(block.ops)
    needs, wanted = producers(list(block.ops)), set(order)
    cursor = block.ops.first
    for op in order:
        while cursor is not None and cursor not in wanted:
            unplaced.remove(cursor)
            cursor = cursor.next
        if cursor is op:
            cursor = op.next
            unplaced.remove(op)
            continue
        for moving in (*needs[op], op):
            if moving in unplaced:
                unplaced.remove(moving)
                rewriter.move(moving, block, cursor)
