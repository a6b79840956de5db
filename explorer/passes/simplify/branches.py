"""An op that chooses its way by a constant is replaced by the one way that it takes."""

from __future__ import annotations

from collections.abc import Sequence

from explorer.analysis.constants.propagation import Propagation
from explorer.hooks.branching import Branching, Route, only_route, routes_from
from explorer.ir import Block, Op
from explorer.ir.words import count
from explorer.passes.name_clashes import named_in, rename_clashes
from explorer.passes.simplify import FOLD, captions
from explorer.passes.simplify.cleanup import Cleanup


def decide(cleanup: Cleanup, op: Op, found: Propagation) -> list[Op] | None:
    """Returns the ops that have moved to the place of `op`, or `None` if that stays."""
    hooks = Branching.of(op)
    if hooks is None:
        return None
    if call := hooks.direct_call(op, found.known):
        outcome = "the call can name its function"
        _replace_by(cleanup, op, call, captions.decided(op, found.constants, outcome))
        return []

    route = only_route(op, found.known)
    if route is None:
        return None
    if op.regions:
        return _take_region(cleanup, op, route, found)
    if isinstance(route.target, Block) and (jump := hooks.branch(op, [route])):
        outcome = f"it always goes to {captions.block(route.target)}"
        _replace_by(cleanup, op, jump, captions.decided(op, found.constants, outcome))
        return []
    return None


def _replace_by(cleanup: Cleanup, op: Op, new: Op, caption: str) -> None:
    with cleanup.timeline.step(FOLD, caption, op) as rewriter:
        rewriter.insert(new, before=op)
        rewriter.replace(op, new.results)


def _take_region(cleanup: Cleanup, op: Op, route: Route, found: Propagation) -> list[Op] | None:
    block = route.target if isinstance(route.target, Block) else None
    leaving = route if block is None else _only_exit(block, op)
    if leaving is None:
        return None
    if reason := cleanup.why_pinned(op):
        cleanup.refuse(FOLD, op, reason)
        return None

    work = list(block.ops)[:-1] if block else []
    caption = captions.decided(op, found.constants, _outcome(block, work))
    with cleanup.timeline.step(FOLD, caption, op) as rewriter:
        if block is not None:
            rename_clashes(rewriter, named_in(block.region), cleanup.name_counts(op.owner))
        for inner in work:
            rewriter.move(inner, op.block, op)
        cleanup.replace(rewriter, op, [value for value in leaving.values if value is not None])
    return work


def _only_exit(block: Block, op: Op) -> Route | None:
    """How the block leaves `op`, if it is straight-line code that then always does so."""
    if block.args or block.region.has_many_blocks:
        return None
    exits = routes_from(block.terminator) or ()
    return exits[0] if len(exits) == 1 and exits[0].target is op else None


def _outcome(block: Block | None, work: Sequence[Op]) -> str:
    if block is None:
        return "none of its code runs"
    name = f"`{block.region.name}`" if block.region.name else "one region"
    if not work:
        return f"only {name} runs, which computes nothing"
    return f"only {name} runs, and its place goes to {count(len(work), 'op')} from there"
