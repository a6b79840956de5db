"""Region flattening: an op that only runs its region once is replaced by that region's code.

It is inlining without a call. The code has no other user, so it is moved rather than cloned.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from explorer.ir import Block, Op, Rewriter, Symbol, Timeline, Value
from explorer.ir.hooks.flattening import Flattening
from explorer.ir.hooks.inlining import Inlining
from explorer.ir.words import count, listing, quoted


def flatten_regions(timeline: Timeline, force: bool = False) -> None:
    """`force` also flattens the regions that ask to be kept."""
    module = timeline.module
    names: dict[Symbol, Counter[str]] = {}
    # Outside-in, so that each op is judged by the parent that it ends up with.
    for op in list(module.walk()):
        hooks = Flattening.of(op) if op.regions else None
        if hooks is None or not hooks.runs_once(op):
            continue
        subject = _subject(op)
        kept = hooks.why_kept(op)
        if reason := module.fault_in(op) or (None if force else kept) or _obstacle(op, hooks):
            timeline.refuse("flatten", f"Leave {subject}", reason, op)
            continue

        line = _straight_line(op, hooks)
        forced = f", by force although {kept}" if kept else ""
        caption = f"Flatten {subject}{forced}: {_effect(op, line)}"
        if op.owner not in names:
            names[op.owner] = Counter(thing.name for thing in _named_in(op.owner, deep=True))
        with timeline.step("flatten", caption, op) as rewriter:
            _avoid_clashes(rewriter, op, names[op.owner])
            if line:
                _splice_straight_line(rewriter, op, line, hooks)
            else:
                _splice_blocks(rewriter, op, hooks)


def _subject(op: Op) -> str:
    which = f" on line {op.location.line}" if op.location.line else ""
    if op.results:
        which = f" that gives {listing(map(quoted, op.results))}"
    place = f"`{op.owner.label}`" if op.owner.label else "the module"
    return f"the `{op.name}`{which} in {place}"


def _effect(op: Op, line: list[Block] | None) -> str:
    blocks = list(op.regions[0].blocks)
    if line is None:
        return "its control flow joins the code around it, and each yield becomes a branch"
    ops = sum(inner is not block.terminator for block in blocks for inner in block.ops)
    if not ops:
        return "it only yields, so nothing takes its place"
    source = f" from {count(len(blocks), 'block')} that run in a row" if blocks[1:] else ""
    return f"{count(ops, 'op')}{source} {'takes' if ops == 1 else 'take'} its place"


def _obstacle(op: Op, hooks: Flattening) -> str | None:
    for block in op.regions[0].blocks:
        last = block.terminator
        if not last.successors and hooks.yielded_values(last) is None and not _is_dead_end(last):
            return f"it ends in `{last.name}`, which is not known to yield"
    parent = op.block.region.op
    if _straight_line(op, hooks) or (parent.kind.many_blocks and Flattening.of(parent)):
        return None
    allows = "allows only one" if Flattening.of(parent) else "may not allow them"
    return f"it needs several blocks, and `{parent.name}` {allows}"


def _is_dead_end(terminator: Op) -> bool:
    hooks = Inlining.of(terminator)
    return hooks is not None and hooks.is_dead_end(terminator)


def _straight_line(op: Op, hooks: Flattening) -> list[Block] | None:
    """The region's blocks in the order in which they run, if that order is always the same."""
    line = {op.regions[0].entry: None}
    last = op.regions[0].entry.terminator
    while hooks.yielded_values(last) is None:
        its_hooks = Flattening.of(last)
        if its_hooks is None or not its_hooks.is_jump(last) or last.successors[0] in line:
            return None
        line[last.successors[0]] = None
        last = last.successors[0].terminator
    return list(line) if all(block in line for block in op.regions[0].blocks) else None


def _splice_straight_line(rewriter: Rewriter, op: Op, line: list[Block], hooks: Flattening) -> None:
    """The ops go where the region was, and what it yields replaces its results."""
    for block in line:
        *work, terminator = block.ops
        for inner in work:
            rewriter.move(inner, op.block, op)
        for target in terminator.successors:
            for argument, value in zip(target.args, list(terminator.operands)):
                rewriter.redirect(argument, value)
    rewriter.replace(op, list(hooks.yielded_values(line[-1].terminator) or ()))


def _splice_blocks(rewriter: Rewriter, op: Op, hooks: Flattening) -> None:
    """Each yield becomes a branch to the code that followed the region."""
    names = rewriter.module.names
    results = [Value(names.fresh(result.name), result.type) for result in op.results]
    continuation = Block(results, name=names.fresh("continue"))
    rewriter.split_after(op, continuation)

    # Nothing can branch to an entry block, so its ops simply follow the op that held them.
    entry, *others = op.regions[0].blocks
    for inner in list(entry.ops):
        rewriter.move(inner, op.block)
    for block in others:
        rewriter.move(block, continuation.region, continuation)

    for block in (op.block, *others):
        terminator = block.terminator
        if (values := hooks.yielded_values(terminator)) is not None:
            branch = hooks.branch_to(continuation, values)
            branch.location, branch.inlined_at = terminator.location, terminator.inlined_at
            rewriter.insert(branch, terminator, "Turn the yield into")
            rewriter.erase(terminator)
    rewriter.replace(op, results)
    for old, new in zip(op.results, results):
        rewriter.rename(new, old.name)


def _avoid_clashes(rewriter: Rewriter, op: Op, uses: Counter[str]) -> None:
    """Names that were private to the region are about to be seen by the rest of the function."""
    for thing in _named_in(op, deep=False):
        if thing.name and uses[thing.name] > 1:
            uses[thing.name] -= 1
            fresh = rewriter.module.names.fresh(thing.name)
            rewriter.set(thing, "name", fresh, f"Rename {thing!r} to {repr(thing)[0]}{fresh}")


def _named_in(op: Op, deep: bool) -> Iterator[Value | Block]:
    for holder in op.walk() if deep else [op]:
        for region in holder.regions:
            for block in region.blocks:
                yield block
                yield from block.values
