"""Printing is an effect."""

from explorer.ir import Op
from explorer.ir.hooks.semantics import Effect, Semantics


class VectorSemantics(Semantics):
    def effects(self, op: Op) -> Effect:
        return Effect.PRINT if op.name == "vector.print" else Effect.UNKNOWN


hooks = [VectorSemantics()]
