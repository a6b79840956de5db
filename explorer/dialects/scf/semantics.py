"""Structured control flow has only the effects of the ops inside it."""

from __future__ import annotations

from collections.abc import Hashable

from explorer.dialects import scf
from explorer.hooks.semantics import Effect, Semantics
from explorer.ir import Op


class ScfSemantics(Semantics):
    def effects(self, op: Op) -> Effect:
        return Effect.NONE  # as in MLIR, a loop that never ends does not count as an effect

    def operation_key(self, op: Op) -> Hashable:
        if op.kind is scf.YIELD:  # its `info` says only whether the text shows it
            return op.kind
        return super().operation_key(op)


hooks = [ScfSemantics()]
