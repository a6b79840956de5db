"""Tidying a region's blocks once branches have been decided. Each rule may enable the next."""

from __future__ import annotations

from explorer.hooks.branching import Branching, Route, routes_from
from explorer.hooks.flattening import Flattening
from explorer.ir import Block, Op, Region, Value
from explorer.ir.dominance import successors
from explorer.ir.words import listing, quoted
from explorer.passes.simplify import FOLD, captions
from explorer.passes.simplify.cleanup import Cleanup

Predecessors = dict[Block, dict[Block, None]]
"""For each block, the blocks that branch to it, in order."""


def tidy(cleanup: Cleanup, region: Region) -> None:
    is_known = Flattening.of(region.op) is not None  # another op may give its blocks roles
    if not region.has_many_blocks or not is_known:
        return
    _remove_unreachable(cleanup, region)
    predecessors: Predecessors = {block: {} for block in region.blocks}
    for block in region.blocks:
        for successor in successors(block):
            predecessors[successor][block] = None

    for block in list(region.blocks):
        while block.chain is not None and _merge_successor(cleanup, block, predecessors):
            pass
    for block in list(region.blocks)[1:]:
        _drop_arguments(cleanup, block, [each.terminator for each in predecessors[block]])


def _remove_unreachable(cleanup: Cleanup, region: Region) -> None:
    """They go in one step, since they may branch to each other."""
    reached, worklist = {region.entry}, [region.entry]
    while worklist:
        found = set(successors(worklist.pop())) - reached
        reached.update(found)
        worklist.extend(found)

    if dead := [block for block in region.blocks if block not in reached]:
        names, function = listing(map(captions.block, dead)), region.entry.owner
        caption = f"Remove {names} in `{function.label}`: no way leads there"
        with cleanup.timeline.step(FOLD, caption, dead[0].ops.first or region.op) as rewriter:
            for block in dead:
                rewriter.erase(block)


def _merge_successor(cleanup: Cleanup, block: Block, predecessors: Predecessors) -> bool:
    """A block that always jumps to one that nothing else enters makes one block with it."""
    jump = block.ops.last
    routes = routes_from(jump) if jump and len(jump.successors) == 1 else None
    if jump is None or routes is None or len(routes) != 1:
        return False
    [successor] = jump.successors
    if successor is block or len(predecessors[successor]) > 1:
        return False

    names = f"{captions.block(successor)} to the block before it in `{block.owner.label}`"
    with cleanup.timeline.step(FOLD, f"Join {names}: nothing else leads there", jump) as rewriter:
        for argument, value in zip(successor.args, routes[0].values):
            assert value is not None
            rewriter.redirect(argument, value)
        rewriter.erase(jump)
        for op in list(successor.ops):
            rewriter.move(op, block)
        rewriter.erase(successor)

    for later in set(successors(block)):
        del predecessors[later][successor]
        predecessors[later][block] = None
    return True


def _drop_arguments(cleanup: Cleanup, block: Block, branches: list[Op]) -> None:
    """An argument that always gets one value becomes that value. One that is unused just goes."""
    routes = {branch: routes_from(branch) or () for branch in branches}
    if not block.args or not all(routes.values()):
        return
    arriving = [route.values for each in routes.values() for route in each if route.target is block]
    dropped: dict[Value, Value | None] = {}
    for argument, values in zip(block.args, zip(*arriving)):
        others = set(values) - {argument}  # a loop may hand the argument back to itself
        if not argument.users:
            dropped[argument] = None
        elif len(others) == 1 and None not in others and others.isdisjoint(block.args):
            dropped[argument] = others.pop()
    if not dropped:
        return

    kept = [index for index, argument in enumerate(block.args) if argument not in dropped]

    def shortened(route: Route) -> Route:
        if route.target is not block:
            return route
        return Route(block, [route.values[index] for index in kept])

    new_branches = {}
    for branch in branches:
        hooks = Branching.of(branch)
        new = hooks.branch(branch, list(map(shortened, routes[branch]))) if hooks else None
        if new is None:
            return
        new_branches[branch] = new

    with cleanup.timeline.step(FOLD, _why_dropped(block, dropped), block.terminator) as rewriter:
        rewriter.set_arguments(block, [block.args[i] for i in kept], "Drop the block's arguments")
        for branch, new in new_branches.items():
            rewriter.insert(new, before=branch)
            rewriter.replace(branch, ())
        for argument, value in dropped.items():
            if value is not None:
                rewriter.redirect(argument, value)


def _why_dropped(block: Block, dropped: dict[Value, Value | None]) -> str:
    reasons = [
        f"{quoted(argument)} is " + (f"always {quoted(value)}" if value else "unused")
        for argument, value in dropped.items()
    ]
    what = "an argument" if len(dropped) == 1 else "arguments"
    return f"Drop {what} of {captions.block(block)} in `{block.owner.label}`: {listing(reasons)}"
