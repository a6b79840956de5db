"""May a call be inlined? Everything is asked before anything is changed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from explorer.ir import ABSENT, Block, Module, Op, Region, Type, Value
from explorer.ir.hooks.inlining import CallSite, Inlining


def refusal(site: CallSite, module: Module) -> str | None:
    """The first reason against inlining the call, or `None` if there is none."""
    return next(filter(None, _objections(site, module)), None)


def returned_values(terminator: Op) -> Sequence[Value] | None:
    hooks = Inlining.of(terminator)
    return hooks.returned_values(terminator) if hooks else None


def conversion(site: CallSite, value: Value, wanted: Type) -> Op | Value | None:
    """What gives `value` the wanted type, in the callee's dialect or else in the call's."""
    dialects = filter(None, map(Inlining.of, (site.callee, site.op)))
    return next(filter(None, (hooks.convert(value, wanted) for hooks in dialects)), None)


def needs_blocks(body: Region) -> bool:
    """False for the easy case: a single block that ends in a return."""
    return body.has_many_blocks or returned_values(body.entry.terminator) is None


def _objections(site: CallSite, module: Module) -> Iterator[str | None]:
    call, callee, body = site.op, site.callee, site.callee.body
    destination = call.block.region
    if body is None:
        yield f"`{callee.label}` is only declared, so there is no body to copy"
        return
    yield module.fault_in(call) or module.fault_in(callee)

    # This call and this callee.
    for op in (call, callee):
        hooks = Inlining.of(op)
        yield hooks.refuse_call(site) if hooks else _not_opted_in(op)

    if len(call.refs[0]) > 1 and any(op.refs for op in body.walk()):
        yield f"`{callee.label}` is in another module, where the symbols it names mean other things"

    # This region into that one.
    hooks = Inlining.of(destination.op)
    yield hooks.refuse_region(body, destination, site) if hooks else _not_opted_in(destination.op)
    if not all(block.ops for block in body.blocks):
        yield f"`{callee.label}` has an empty block"
    if needs_blocks(body):
        yield from _block_objections(site, body)

    # Each op into that region.
    has_regions = False
    for op in body.walk():
        hooks = Inlining.of(op)
        if reason := hooks.refuse_op(op, destination, site) if hooks else _not_opted_in(op):
            yield reason
        has_regions = has_regions or bool(op.regions)
    limit = module.limits.region_nesting
    if has_regions and len(list(call.ancestors())) - 2 + _nesting(body) > limit:
        yield f"regions would be nested deeper than the limit region_nesting, {limit}"

    yield from _type_objections(site, body)


def _not_opted_in(op: Op) -> str:
    return f"the dialect `{op.kind.dialect}` of `{op.name}` has not opted in to inlining"


def _block_objections(site: CallSite, body: Region) -> Iterator[str]:
    parent = site.op.block.region.op
    if not parent.kind.many_blocks:
        hooks = Inlining.of(parent)
        if hooks is None or hooks.wrapper(site.op) is None:
            yield f"`{site.callee.label}` needs several blocks, which `{parent.name}` may not allow"
    for block in body.blocks:
        hooks, values = Inlining.of(block.terminator), returned_values(block.terminator)
        if hooks and values is not None and hooks.branch_to(Block(), values) is None:
            yield f"`{block.terminator.name}` cannot be turned into a branch"


def _type_objections(site: CallSite, body: Region) -> Iterator[str]:
    pairs = list(zip(site.op.operands, body.entry.args))
    for block in body.blocks:
        pairs += zip(returned_values(block.terminator) or (), site.op.results)
    for given, wanted in pairs:
        if given is ABSENT or wanted.type is None or given.type == wanted.type:
            continue
        if conversion(site, given, wanted.type) is None:
            yield f"{given!r} is {given.type}, and nothing converts that to {wanted.type}"


def _nesting(region: Region) -> int:
    inner = [r for block in region.blocks for op in block.ops for r in op.regions]
    return 1 + max(map(_nesting, inner)) if inner else 0
