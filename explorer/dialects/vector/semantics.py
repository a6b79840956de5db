"""Printing is an effect."""

from explorer.hooks.semantics import Effect, Semantics
from explorer.ir import Op


class VectorSemantics(Semantics):
    def effects(self, op: Op) -> Effect:
        return Effect.PRINT if op.name == "vector.print" else Effect.UNKNOWN


hooks = [VectorSemantics()]
