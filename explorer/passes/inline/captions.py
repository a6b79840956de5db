"""The sentences of the inliner's steps."""

from __future__ import annotations

from explorer.hooks.inlining import CallSite
from explorer.ir import Op, Symbol
from explorer.ir.words import count


def inlined(site: CallSite, reason: str) -> str:
    callee = site.callee
    caption = f"Inline `{callee.label}` into `{site.caller.label}`: "
    if callee.size:
        caption += f"the call becomes {count(callee.size, 'op')}"
    else:
        caption += "it only returns"

    body = callee.regions[0]
    if body.has_many_blocks:
        blocks = list(body.blocks)
        caption += f" in {count(len(blocks), 'block')}"
        parent = site.op.block.region.op
        if not parent.kind.many_blocks:
            caption += f", in a region of their own as `{parent.name}` allows only one"

    if reason:
        caption += f"; {reason}"
    if not site.used_elsewhere:
        caption += f"; `{callee.label}` is no longer needed"
    return caption


def refused(call: Op, callee: Symbol | None) -> str:
    name = callee.label if callee else _name_called(call)
    return f"Leave the call to `{name}` in `{call.owner.label}`"


def no_such_function(call: Op) -> str:
    return f"there is no function `{_name_called(call)}`"


def _name_called(call: Op) -> str:
    path = call.refs[0]
    return path[-1]
