"""Replacing one call by a copy of its callee's body. `legality` has already said yes."""

from __future__ import annotations

from collections.abc import Sequence

from explorer.ir import ABSENT, Block, InlinedCall, Op, Rewriter, Value
from explorer.ir.clone import Cloner
from explorer.ir.hooks.inlining import CallSite, Inlining
from explorer.ir.words import listing
from explorer.passes.inline.legality import conversion, needs_blocks, returned_values


def splice(rewriter: Rewriter, site: CallSite) -> list[Op]:
    """Inline the call, and return the cloned ops in order."""
    call, body, hooks = site.op, site.callee.body, Inlining.of(site.callee)
    assert body is not None and hooks is not None
    binding = hooks.bind(site, rewriter.module.names)
    through = InlinedCall(site.callee.symbol, call.label, call.location, call.inlined_at, call.id)
    cloner = Cloner(body, rewriter.module.names, through, binding.adapt)

    # Bind all parameters at once: wherever the body uses one, its clone uses the argument.
    arguments = _converted(rewriter, site, binding.arguments, body.entry.args, call)
    cloner.values.update(zip(body.entry.args, arguments))
    bound = listing(f"{arg!r} := {value!r}" for arg, value in zip(body.entry.args, arguments))
    rewriter.note(f"Bind {bound}" if bound else "There are no arguments to bind", call)

    # Clone before changing anything else, since a function may be inlined into itself.
    clones = {block: [cloner.op(op) for op in block.ops] for block in body.blocks}
    binding.prepare(rewriter)
    if needs_blocks(body):
        _splice_blocks(rewriter, site, clones, cloner)
    else:
        _splice_straight_line(rewriter, site, clones[body.entry])
    return [op for ops in clones.values() for op in ops if op.chain is not None]


def _splice_straight_line(rewriter: Rewriter, site: CallSite, ops: list[Op]) -> None:
    """One block: its ops go where the call is, and what it returns replaces the results."""
    call = site.op
    *work, terminator = ops
    for op in work:
        rewriter.insert(op, call, "Clone")
    values = returned_values(terminator) or ()
    outcome = f": {listing(values)} will stand for the call" if values else ""
    rewriter.note(f"Drop the return{outcome}", call)
    values = _converted(rewriter, site, values, call.results, call)
    rewriter.replace(call, values)
    _inherit(rewriter, call.results, values, set(call.operands))


def _splice_blocks(
    rewriter: Rewriter, site: CallSite, clones: dict[Block, list[Op]], cloner: Cloner
) -> None:
    """Several blocks: each return becomes a branch to the code that followed the call."""
    call = site.op
    if not call.block.region.op.kind.many_blocks:
        _wrap(rewriter, call)
    names = rewriter.module.names
    results = [Value(names.fresh(result.name), result.type) for result in call.results]
    continuation = Block(results, name=names.fresh("continue"))
    rewriter.split_after(call, continuation)

    for original, ops in clones.items():
        # Nothing can branch to an entry block, so its ops simply follow the call.
        block = call.block if original.prev is None else cloner.block(original)
        if block is not call.block:
            rewriter.insert(block, continuation, "Clone")
        for op in ops:
            values, op_hooks = returned_values(op) if op is ops[-1] else None, Inlining.of(op)
            if values is None or op_hooks is None:
                rewriter.append(op, block, "Clone")
                continue
            values = _converted(rewriter, site, values, results, block)
            for value, result in zip(values, results):
                if value.type is None and result.type is not None:  # a branch states its types
                    rewriter.set_type(value, result.type)
            branch = op_hooks.branch_to(continuation, values)
            assert branch is not None
            branch.location, branch.inlined_at = op.location, op.inlined_at
            rewriter.append(branch, block, "Turn the return into")

    rewriter.replace(call, results)
    _inherit(rewriter, call.results, results, set())


def _wrap(rewriter: Rewriter, call: Op) -> None:
    """Move the call into an op of its own whose region, unlike its present one, may branch."""
    hooks = Inlining.of(call.block.region.op)
    wrapper = hooks.wrapper(call) if hooks else None
    assert wrapper is not None
    inside = wrapper.regions[0]
    for op in wrapper.walk():
        op.location, op.inlined_at = call.location, call.inlined_at
    users = [list(result.users) for result in call.results]
    # The code around the call knows its results by name, so those names go to the wrapper.
    for result, outer in zip(call.results, wrapper.results):
        outer.name = result.name
        rewriter.rename(result, rewriter.module.names.fresh(result.name))
    rewriter.insert(wrapper, call, "Make room for several blocks with")
    rewriter.move(call, inside.entry, inside.entry.terminator)
    for result, outer, its_users in zip(call.results, wrapper.results, users):
        rewriter.redirect(result, outer, its_users)


def _converted(
    rewriter: Rewriter,
    site: CallSite,
    values: Sequence[Value],
    like: Sequence[Value],
    place: Op | Block,
) -> list[Value]:
    """`values` in the types of `like`. Conversions go ahead of the op `place`, or end the block."""
    converted = []
    for value, wanted in zip(values, like):
        if value is not ABSENT and wanted.type is not None and value.type != wanted.type:
            cast = conversion(site, value, wanted.type)
            if isinstance(cast, Op):
                cast.results[0].name = rewriter.module.names.fresh(value.name)
                cast.location, cast.inlined_at = site.op.location, site.op.inlined_at
                if isinstance(place, Op):
                    rewriter.insert(cast, place, f"Convert {value!r} with")
                else:
                    rewriter.append(cast, place, f"Convert {value!r} with")
                value = cast.results[0]
        converted.append(value)
    return converted


def _inherit(
    rewriter: Rewriter, results: Sequence[Value], values: Sequence[Value], taken: set[Value]
) -> None:
    """New values take over the names and types that the caller knew its results by."""
    for result, value in zip(results, values):
        if result.name and value not in taken:
            taken.add(value)
            rewriter.rename(value, result.name)
            if result.type is not None and result.type != value.type:
                rewriter.set_type(value, result.type)
