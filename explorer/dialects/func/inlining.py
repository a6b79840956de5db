"""The inliner hooks of func. They are an extension that needs cf; func itself does not."""

from __future__ import annotations

from collections.abc import Sequence

from explorer.dialects import cf, placement
from explorer.dialects.func import FUNC, RETURN
from explorer.hooks.inlining import Binding, CallSite, Inlining
from explorer.ir import Block, Op, Type, Value
from explorer.ir.names import Names
from explorer.syntax.types import differ


class FuncInlining(Inlining):
    depends_on = ("cf",)

    def refuse_call(self, site: CallSite) -> str | None:
        if site.callee.attrs.get("no_inline") is True:
            return f"`{site.callee.label}` is marked no_inline"
        if site.op.attrs.get("no_inline") is True:
            return "the call is marked no_inline"
        return placement.refusal(site) if site.callee.kind is FUNC else None

    def returned_values(self, terminator: Op) -> Sequence[Value] | None:
        return terminator.operands if terminator.kind is RETURN else None

    def branch_to(self, continuation: Block, values: Sequence[Value]) -> Op:
        return cf.branch(continuation, values)

    def convert(self, value: Value, wanted: Type) -> Value | None:
        return None if differ(value.type, wanted) else value

    def bind(self, site: CallSite, names: Names) -> Binding:
        return placement.StackBinding(site, names)


hooks = [FuncInlining()]
