"""Unknown ops are inlined like any other, except where we know that we cannot see the rules."""

from __future__ import annotations

from collections.abc import Sequence

from explorer.dialects import arith, cf
from explorer.dialects.opaque.template import Template
from explorer.ir import Block, Op, Region, Symbol, Value
from explorer.ir.hooks.inlining import CallSite, Inlining
from explorer.syntax.types import INDEX


class OpaqueInlining(Inlining):
    depends_on = ("cf",)

    def refuse_call(self, site: CallSite) -> str | None:
        return f"`{site.callee.label}` is a `{site.callee.name}`, which no dialect knows"

    def refuse_region(self, body: Region, destination: Region, site: CallSite) -> str | None:
        if body.has_many_blocks:
            return (
                f"`{site.callee.label}` has several blocks, and the call stands in "
                f"`{destination.op.name}`, an unknown op that may not allow them"
            )
        return None

    def refuse_op(self, op: Op, destination: Region, site: CallSite) -> str | None:
        callee = f"`{site.callee.label}`"
        if isinstance(op, Symbol):
            return f"{callee} holds `{op.name}`, whose symbols would be defined twice"
        if op.next is None and op.parent is site.callee and not self._understands_ending(op, site):
            return f"{callee} ends in the unknown op `{op.name}`, which may or may not return"
        if op.name.startswith("affine.") and not destination.op.kind.function:
            for value in _indices(op):
                if _is_affine_only_at_top(value, site.callee):
                    return (
                        f"`{op.name}` in {callee} depends on {value!r}, which would not be a "
                        f"valid affine index inside `{destination.op.name}`"
                    )
        return None

    def returned_values(self, terminator: Op) -> Sequence[Value] | None:
        return terminator.operands if terminator.op_type.lower() == "return" else None

    def is_dead_end(self, terminator: Op) -> bool:
        return terminator.op_type == "unreachable"

    def branch_to(self, continuation: Block, values: Sequence[Value]) -> Op:
        return cf.branch(continuation, values)

    def _understands_ending(self, op: Op, site: CallSite) -> bool:
        if (values := self.returned_values(op)) is not None:  # such as `onnx.Return`
            return len(values) == len(site.op.results)
        return bool(op.successors) or self.is_dead_end(op)


def _indices(op: Op) -> list[Value]:
    """The operands that may be indices."""
    if op.op_type == "yield":
        return []
    memrefs = op.info.subscripted() if isinstance(op.info, Template) else set()
    if op.op_type in ("apply", "min", "max"):
        memrefs = set()
    return [v for i, v in enumerate(op.operands) if v.type in (None, INDEX) and i not in memrefs]


def _is_affine_only_at_top(value: Value, function: Symbol) -> bool:
    """Any value at the top of a function may be an affine index; deeper down, few may."""
    owner = value.owner
    if isinstance(owner, Op):
        return owner.parent is function and owner.kind is not arith.CONSTANT
    return owner is not None and owner.region.op is function


hooks = [OpaqueInlining()]
