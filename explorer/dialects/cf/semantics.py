"""A branch has no effect. An assertion has one."""

from __future__ import annotations

from explorer.dialects import cf
from explorer.hooks.semantics import Effect, Semantics
from explorer.ir import Op


class CfSemantics(Semantics):
    def effects(self, op: Op) -> Effect:
        return Effect.ABORT if op.kind is cf.ASSERT else Effect.NONE


hooks = [CfSemantics()]
