"""Replacing one call by a clone of its callee's body. `legality` has already said yes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from explorer.hooks.inlining import CallSite, Inlining
from explorer.ir import Block, InlinedCall, Op, Rewriter, Value
from explorer.ir.clone import Cloner
from explorer.ir.words import count, listing
from explorer.passes.inline import legality
from explorer.passes.inline_region import inline_region


def splice(rewriter: Rewriter, site: CallSite) -> list[Op]:
    """Inline the call, and return the cloned ops in order."""
    call, callee, body = site.op, site.callee, site.callee.body
    hooks = Inlining.of(callee)
    assert body is not None and hooks is not None
    names = rewriter.module.names
    is_straight_line = legality.is_straight_line(body)

    # 1. Bind: wherever the body uses a parameter, its clone is to use the argument.
    binding = hooks.bind(site, names)
    parameters = body.entry.args
    arguments = _convert(rewriter, site, binding.arguments, parameters)
    rewriter.note(_describe_binding(parameters, arguments), call)

    # 2. Clone all of the body before any of it is placed: a function may be inlined into itself.
    through = InlinedCall(callee.symbol, call.label, call.location, call.inlined_at, call.id)
    cloner = Cloner(body, names, through, binding.adapt)
    cloner.values.update(zip(parameters, arguments))
    entry, *others = body.blocks
    entry_ops = cloner.ops(entry)
    other_blocks = {cloner.block(block): cloner.ops(block) for block in others}

    # 3. Make the caller ready for the clone.
    binding.prepare(rewriter)
    parent = call.block.region.op
    if not is_straight_line and not parent.kind.many_blocks:
        _wrap(rewriter, call)

    # 4. Put the clone in the call's place.
    values = inline_region(rewriter, call, entry_ops, other_blocks, _Returns(rewriter, site))
    if is_straight_line:
        _inherit_types(rewriter, call, values)
    binding.finish(rewriter, entry_ops)

    clones = chain(entry_ops, *other_blocks.values())
    return [op for op in clones if op.chain is not None]  # the returns were never placed


class _Returns:
    """What becomes of the returns in the clone."""

    word = "return"

    def __init__(self, rewriter: Rewriter, site: CallSite) -> None:
        self.rewriter = rewriter
        self.site = site

    def is_exit(self, terminator: Op) -> bool:
        return legality.returned_values(terminator) is not None

    def results(self, terminator: Op) -> Sequence[Value]:
        call = self.site.op
        values = legality.returned_values(terminator)
        assert values is not None
        caption = "Drop the return"
        if values:
            caption += f": {listing(values)} will stand for the call"
        self.rewriter.note(caption, call)
        return _convert(self.rewriter, self.site, values, call.results)

    def branch(self, terminator: Op, block: Block, continuation: Block) -> Op:
        values = legality.returned_values(terminator)
        assert values is not None
        values = _convert(self.rewriter, self.site, values, continuation.args, at_end_of=block)
        for value, argument in zip(values, continuation.args):
            if value.type is None and argument.type is not None:  # a branch states its types
                self.rewriter.set_type(value, argument.type)
        branch = legality.branch_for(terminator, continuation, values)
        assert branch is not None
        return branch


def _describe_binding(parameters: Sequence[Value], arguments: Sequence[Value]) -> str:
    pairs = list(zip(parameters, arguments))
    if not pairs:
        return "There are no arguments to bind"
    bindings = [f"{left!r} := {right!r}" for left, right in pairs if left.name != right.name]
    if alike := len(pairs) - len(bindings):
        namesakes = "the argument of its name" if alike == 1 else "the arguments of their names"
        bindings = [listing(bindings), f"{count(alike, 'parameter')} to {namesakes}"]
        return f"Bind {', and '.join(filter(None, bindings))}"
    return f"Bind {listing(bindings)}"


def _convert(
    rewriter: Rewriter,
    site: CallSite,
    values: Sequence[Value],
    targets: Sequence[Value],
    at_end_of: Block | None = None,
) -> list[Value]:
    """`values` in the types of `targets`. Casts go ahead of the call, unless a block is given."""
    call = site.op
    converted = []
    for value, target in zip(values, targets):
        cast = legality.conversion(site, value, target.type)
        if not isinstance(cast, Op):
            converted.append(value)
            continue
        cast.results[0].name = rewriter.module.names.fresh(value.name)
        verb = f"Convert {value!r} with"
        if at_end_of is None:
            rewriter.insert(cast, call, verb)
        else:
            rewriter.append(cast, at_end_of, verb)
        converted.append(cast.results[0])
    return converted


def _wrap(rewriter: Rewriter, call: Op) -> None:
    """Move the call into an op of its own whose region, unlike its present one, may branch."""
    wrapper = legality.wrapper_for(call)
    assert wrapper is not None
    # Note the users now: the wrapper's yield is about to become one, and must stay one.
    outside_users = {result: list(result.users) for result in call.results}

    # The code around the call knows its results by name, so those names go to the wrapper.
    for result, wrapper_result in zip(call.results, wrapper.results):
        wrapper_result.name = result.name
        rewriter.rename(result, rewriter.module.names.fresh(result.name))

    rewriter.insert(wrapper, call, "Make room for several blocks with")
    inside = wrapper.regions[0].entry
    rewriter.move(call, inside, inside.terminator)
    for result, wrapper_result in zip(call.results, wrapper.results):
        rewriter.redirect(result, wrapper_result, outside_users[result])


def _inherit_types(rewriter: Rewriter, call: Op, values: Sequence[Value]) -> None:
    """A returned value that has taken over a result's name gets the type that the caller knew."""
    for result, value in zip(call.results, values):
        has_taken_over = bool(result.name) and value.name == result.name
        if has_taken_over and result.type is not None and result.type != value.type:
            rewriter.set_type(value, result.type)
