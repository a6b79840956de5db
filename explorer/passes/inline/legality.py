"""Can a call be inlined? The dialects are asked, and nothing is changed."""

from __future__ import annotations

from collections.abc import Sequence

from explorer.hooks.inlining import CallSite, Inlining
from explorer.ir import ABSENT, Block, Module, Op, Region, Type, Value


def refusal(site: CallSite, module: Module) -> str | None:
    """The first reason against inlining the call, or `None` if there is none."""
    body = site.callee.body
    if body is None:
        return f"`{site.callee.label}` is only declared, so there is no body to copy"
    return (
        module.fault_in(site.op)
        or module.fault_in(site.callee)
        or _refuse_call(site, body)
        or _refuse_region(site, body)
        or _refuse_blocks(site, body)
        or _refuse_ops(site, body, module.limits.region_nesting)
        or _refuse_types(site, body)
    )


def _refuse_call(site: CallSite, body: Region) -> str | None:
    """May this call be replaced by this callee?"""
    for op in (site.op, site.callee):
        hooks = Inlining.of(op)
        if hooks is None:
            return _not_opted_in(op)
        if reason := hooks.refuse_call(site):
            return reason

    path_to_callee = site.op.refs[0]
    is_in_another_module = len(path_to_callee) > 1
    if is_in_another_module and any(op.refs for op in body.walk()):
        label = site.callee.label
        return f"`{label}` is in another module, where the symbols it names mean other things"
    return None


def _refuse_region(site: CallSite, body: Region) -> str | None:
    """May the body go into the region where the call stands?"""
    destination = site.op.block.region
    hooks = Inlining.of(destination.op)
    if hooks is None:
        return _not_opted_in(destination.op)
    return hooks.refuse_region(body, destination, site)


def _refuse_blocks(site: CallSite, body: Region) -> str | None:
    """If the body is more than straight-line code, is there room for it, and a way back out?"""
    if not all(block.ops for block in body.blocks):
        return f"`{site.callee.label}` has an empty block"
    if is_straight_line(body):
        return None

    parent = site.op.block.region.op
    if not parent.kind.many_blocks and wrapper_for(site.op) is None:
        return f"`{site.callee.label}` needs several blocks, which `{parent.name}` may not allow"
    for block in body.blocks:
        values = returned_values(block.terminator)
        if values is not None and branch_for(block.terminator, Block(), values) is None:
            return f"`{block.terminator.name}` cannot be turned into a branch"
    return None


def _refuse_ops(site: CallSite, body: Region, nesting_limit: int) -> str | None:
    """May each op of the body, at any depth, be cloned to where the call stands?"""
    destination = site.op.block.region
    has_regions = False
    for op in body.walk():
        hooks = Inlining.of(op)
        if hooks is None:
            return _not_opted_in(op)
        if reason := hooks.refuse_op(op, destination, site):
            return reason
        if op.regions:
            has_regions = True

    if has_regions and _depth_of(site.op) + _depth_inside(body) > nesting_limit:
        return f"regions would be nested deeper than the limit region_nesting, {nesting_limit}"
    return None


def _refuse_types(site: CallSite, body: Region) -> str | None:
    """Does each argument fit its parameter, and each returned value its result?"""
    pairs = list(zip(site.op.operands, body.entry.args))
    for block in body.blocks:
        values = returned_values(block.terminator)
        if values is not None:
            pairs.extend(zip(values, site.op.results))

    for given, wanted in pairs:
        if conversion(site, given, wanted.type) is None:
            return f"{given!r} is {given.type}, and nothing converts that to {wanted.type}"
    return None


def _not_opted_in(op: Op) -> str:
    return f"the dialect `{op.kind.dialect}` of `{op.name}` has not opted in to inlining"


def _depth_of(op: Op) -> int:
    """How many regions the op is in, not counting those of its function and of the module."""
    ancestors = list(op.ancestors())
    return len(ancestors) - 2


def _depth_inside(region: Region) -> int:
    """How deeply further regions are nested in this one."""
    deepest = 0
    for block in region.blocks:
        for op in block.ops:
            for inner in op.regions:
                deepest = max(deepest, 1 + _depth_inside(inner))
    return deepest


# Questions to the dialects. `splice` asks the same ones, and so can rely on the answers.


def is_straight_line(body: Region) -> bool:
    """The easy case: a single block that ends in a return."""
    return not body.has_many_blocks and returned_values(body.entry.terminator) is not None


def returned_values(terminator: Op) -> Sequence[Value] | None:
    """`None` if the terminator is not a return."""
    hooks = Inlining.of(terminator)
    if hooks is None:
        return None
    return hooks.returned_values(terminator)


def branch_for(terminator: Op, continuation: Block, values: Sequence[Value]) -> Op | None:
    """A new branch that can take the place of a return."""
    hooks = Inlining.of(terminator)
    if hooks is None:
        return None
    return hooks.replace_return(terminator, continuation, values)


def wrapper_for(call: Op) -> Op | None:
    """A new op that can hold the call, and whose region allows several blocks."""
    hooks = Inlining.of(call.block.region.op)
    if hooks is None:
        return None
    return hooks.wrapper(call)


def conversion(site: CallSite, value: Value, wanted: Type | None) -> Op | Value | None:
    """A new op that gives `value` the wanted type; `value` if it will do; `None` if nothing will.

    The callee's dialect is asked first, then the call's.
    """
    if value is ABSENT or wanted is None or value.type == wanted:
        return value
    for op in (site.callee, site.op):
        hooks = Inlining.of(op)
        if hooks is None:
            continue
        if converted := hooks.convert(value, wanted):
            return converted
    return None
