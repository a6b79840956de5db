"""A conversion cast only renames its operands."""

from __future__ import annotations

from explorer.dialects import builtin
from explorer.hooks.semantics import Effect, Semantics
from explorer.ir import Op


class BuiltinSemantics(Semantics):
    def effects(self, op: Op) -> Effect:
        return Effect.NONE if op.kind is builtin.CONVERSION_CAST else Effect.UNKNOWN


hooks = [BuiltinSemantics()]
