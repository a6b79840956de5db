"""Region flattening: an op that only runs its region once is replaced by that region's code.

It is inlining without a call. The code has no other user, so it is moved rather than cloned.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from explorer.hooks.flattening import Flattening
from explorer.hooks.inlining import Inlining
from explorer.ir import Block, Op, Rewriter, Symbol, Timeline, Value
from explorer.ir.words import count, listing, quoted
from explorer.passes.inline_region import inline_region
from explorer.passes.name_clashes import NameCounts, count_names, named_in, rename_clashes


def flatten_regions(timeline: Timeline, force: bool = False) -> None:
    """`force` also flattens the regions that ask to be kept."""
    module = timeline.module
    name_counts: dict[Symbol, NameCounts] = {}
    # Outside-in, so that each op is judged by the parent that it ends up with.
    for op in list(module.walk()):
        if not op.regions:
            continue
        hooks = Flattening.of(op)
        if hooks is None or not hooks.runs_once(op):
            continue
        reason = module.fault_in(op) or _refusal(op, hooks, force)
        if reason:
            timeline.refuse("flatten", f"Leave {_subject(op)}", reason, op)
            continue

        function = op.owner
        if function not in name_counts:
            name_counts[function] = count_names(function)
        line = _straight_line(op, hooks)
        with timeline.step("flatten", _caption(op, hooks, line), op) as rewriter:
            rename_clashes(rewriter, named_in(op.regions[0]), name_counts[function])
            if line:
                inline_region(rewriter, op, _merge_blocks(rewriter, line), {}, _Yields(hooks))
            else:
                entry, *others = op.regions[0].blocks
                other_blocks = {block: list(block.ops) for block in others}
                inline_region(rewriter, op, list(entry.ops), other_blocks, _Yields(hooks))


class _Yields:
    """What becomes of the yields in the region."""

    word = "yield"

    def __init__(self, hooks: Flattening) -> None:
        self.hooks = hooks

    def is_exit(self, terminator: Op) -> bool:
        return self.hooks.yielded_values(terminator) is not None

    def results(self, terminator: Op) -> Sequence[Value]:
        values = self.hooks.yielded_values(terminator)
        assert values is not None
        return list(values)

    def branch(self, terminator: Op, block: Block, continuation: Block) -> Op:
        return self.hooks.branch_to(continuation, self.results(terminator))


def _refusal(op: Op, hooks: Flattening, force: bool) -> str | None:
    why_kept = hooks.why_kept(op)
    if why_kept and not force:
        return why_kept

    for block in op.regions[0].blocks:
        terminator = block.terminator
        is_yield = hooks.yielded_values(terminator) is not None
        if not (is_yield or terminator.successors or _is_dead_end(terminator)):
            return f"it ends in `{terminator.name}`, which is not known to yield"

    parent = op.block.region.op
    parent_is_known = Flattening.of(parent) is not None
    has_room_for_blocks = parent_is_known and parent.kind.many_blocks
    if has_room_for_blocks or _straight_line(op, hooks):
        return None
    if parent_is_known:
        return f"it needs several blocks, and `{parent.name}` allows only one"
    return f"it needs several blocks, and `{parent.name}` may not allow them"


def _is_dead_end(terminator: Op) -> bool:
    hooks = Inlining.of(terminator)
    return hooks is not None and hooks.is_dead_end(terminator)


def _straight_line(op: Op, hooks: Flattening) -> list[Block] | None:
    """The region's blocks in the order in which they run, if that order is always the same."""
    region = op.regions[0]
    line = {region.entry: None}  # an ordered set
    terminator = region.entry.terminator
    while hooks.yielded_values(terminator) is None:
        if not _is_jump(terminator):
            return None
        successor = terminator.successors[0]
        if successor in line:  # a loop
            return None
        line[successor] = None
        terminator = successor.terminator
    if any(block not in line for block in region.blocks):
        return None
    return list(line)


def _is_jump(terminator: Op) -> bool:
    hooks = Flattening.of(terminator)
    return hooks is not None and hooks.is_jump(terminator)


def _merge_blocks(rewriter: Rewriter, line: list[Block]) -> list[Op]:
    """The ops of blocks that run in a row, without the jumps. Arguments become what is passed."""
    ops: list[Op] = []
    for block, successor in pairwise(line):
        *work, jump = block.ops
        ops.extend(work)
        for argument, value in zip(successor.args, list(jump.operands)):
            rewriter.redirect(argument, value)
    ops.extend(line[-1].ops)
    return ops


# Captions


def _caption(op: Op, hooks: Flattening, line: list[Block] | None) -> str:
    caption = f"Flatten {_subject(op)}"
    if why_kept := hooks.why_kept(op):
        caption += f", by force although {why_kept}"
    return f"{caption}: {_effect(line)}"


def _subject(op: Op) -> str:
    subject = f"the `{op.name}`"
    if op.results:
        subject += f" that gives {listing(map(quoted, op.results))}"
    elif op.location.line:
        subject += f" on line {op.location.line}"
    if label := op.owner.label:
        return f"{subject} in `{label}`"
    return f"{subject} in the module"


def _effect(line: list[Block] | None) -> str:
    if line is None:
        return "its control flow joins the code around it, and each yield becomes a branch"
    work = [op for block in line for op in block.ops if op is not block.terminator]
    if not work:
        return "it only yields, so nothing takes its place"
    ops = count(len(work), "op")
    if len(line) > 1:
        ops += f" from {count(len(line), 'block')} that run in a row"
    verb = "takes" if len(work) == 1 else "take"
    return f"{ops} {verb} its place"
