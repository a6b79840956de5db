"""Rules of inlining for ops whose meaning depends on where they stand.

They go by the names of ops, so they hold whether a dialect reads those or they are opaque. The
dialect of the callee applies them.
"""

from __future__ import annotations

from explorer.dialects.placement import affine, stack
from explorer.dialects.placement.stack import StackBinding
from explorer.hooks.inlining import CallSite

__all__ = ["StackBinding", "refusal"]


def refusal(site: CallSite) -> str | None:
    """Would an op of the callee be out of place where the call stands?"""
    for op in site.callee.regions[0].walk():
        name, reason = op.kind.name, None
        if name in stack.ALLOCAS:
            reason = stack.refusal(op, site)
        elif name in affine.INDEXED:
            reason = affine.refusal(op, site)
        if reason:
            return reason
    return None
