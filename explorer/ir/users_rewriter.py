"""The rewriter of a pass from outside, which names its ops and gives attributes as plain values."""

from __future__ import annotations

from collections.abc import Sequence

from explorer.ir.core import Op, SymbolRef
from explorer.ir.edits import Edit, Insert, Rewire, Set
from explorer.ir.errors import ExplorerError
from explorer.ir.hooks.building import Building
from explorer.ir.rewriter import Rewriter


class UsersRewriter(Rewriter):
    __slots__ = ()

    @property
    def _hooks(self) -> Building:
        return Building.of(self.module.root) or Building()

    def finish(self) -> None:
        """Ops that were read with a fault are the diagnostics' business, not this step's."""
        for op in dict.fromkeys(op for edit in self.edits for op in _made_or_changed(edit)):
            if op in self.module and op.id not in self.module.faults:
                self._hooks.finish(op, self)

    def _make(self, edit: Edit) -> None:
        if type(edit) is Insert:
            for op in [op for op in _made_or_changed(edit) if not op.id]:
                self._adopt(op)
        elif isinstance(edit, Rewire):
            edit.refs = _as_refs(edit.refs)
        elif isinstance(edit, Set) and edit.field == "attrs" and isinstance(edit.target, Op):
            edit.other = self._hooks.attributes(edit.target, edit.other)
        super()._make(edit)

    def _adopt(self, op: Op) -> None:
        op.kind, op.refs = self._hooks.kind(op.kind), _as_refs(op.refs)
        if op.kind.call and not op.refs:
            raise ExplorerError(f"`{op.name}` needs its callee, as in Op(..., refs=['name'])")
        op.attrs = self._hooks.attributes(op, op.attrs)
        for result in op.results if op.info is None else ():
            result.name = result.name or self.module.names.fresh("v")


def _made_or_changed(edit: Edit) -> Sequence[Op]:
    if type(edit) is Insert:
        return [inner for outer in edit.touched for inner in outer.walk()]
    return edit.touched if isinstance(edit, Rewire | Set) else ()


def _as_refs(refs: Sequence[SymbolRef | str]) -> list[SymbolRef]:
    names = [refs] if isinstance(refs, str) else refs
    return [(ref,) if isinstance(ref, str) else ref for ref in names]
