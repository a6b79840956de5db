"""The inliner hooks of builtin."""

from __future__ import annotations

from explorer.hooks.inlining import CallSite, Inlining
from explorer.ir import Op, Region, Symbol


class BuiltinInlining(Inlining):
    def refuse_op(self, op: Op, destination: Region, site: CallSite) -> str | None:
        if isinstance(op, Symbol):
            return f"`{site.callee.label}` holds a module, whose symbols would be defined twice"
        return None


hooks = [BuiltinInlining()]
