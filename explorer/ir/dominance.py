"""Dominance: one place dominates another if every way to the other leads through it first."""

from __future__ import annotations

from collections.abc import Iterator

from explorer.ir.core import Block, Op, Region


def dominator_walk(region: Region) -> Iterator[tuple[Block, bool]]:
    """Each reachable block twice: entering (True) and leaving its part of the dominator tree."""
    below: dict[Block, list[Block]] = {}
    for block, dominator in _immediate_dominators(region).items():
        below.setdefault(dominator, []).append(block)
    pending = [(region.entry, True)] if region.blocks else []
    while pending:
        block, entering = pending.pop()
        yield block, entering
        if entering:
            pending += [(block, False), *((child, True) for child in below.get(block, ()))]


def dominates(first: Op, second: Op) -> bool:
    """Has `first` always run to its end before `second` starts, in one call of their function?"""
    if first.owner is not second.owner:
        return False
    region = first.block.region
    around = (op for op in (second, *second.ancestors()) if op.parent is region.op)
    holder = next(around, None)
    if holder is None or holder.block.region is not region:
        return False

    if holder.block is first.block:
        earlier = holder.prev
        while earlier is not None and earlier is not first:
            earlier = earlier.prev
        return earlier is first
    dominators = _immediate_dominators(region)
    block = dominators.get(holder.block)
    while block is not None and block is not first.block:
        block = dominators.get(block)
    return block is first.block


def successors(block: Block) -> list[Block]:
    """The blocks of its region to which the block may branch."""
    targets = block.ops.last.successors if block.ops.last else ()
    return [target for target in targets if target.chain is block.chain]


def _immediate_dominators(region: Region) -> dict[Block, Block]:
    """For each reachable block but the entry, the nearest other block that dominates it."""
    if not region.has_many_blocks:
        return {}
    import networkx as nx  # slow to import, and most regions have one block

    flow: nx.DiGraph[Block] = nx.DiGraph()
    flow.add_nodes_from(region.blocks)
    flow.add_edges_from((block, target) for block in region.blocks for target in successors(block))
    found = nx.immediate_dominators(flow, region.entry)
    return {block: dominator for block, dominator in found.items() if block is not dominator}
