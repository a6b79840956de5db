"""A user's pass names the ops of MLIR dialects as the text does."""

from __future__ import annotations

from explorer.dialects.opaque.syntax import opaque
from explorer.ir import OpKind
from explorer.ir.hooks.building import Building
from explorer.ir.hooks.registry import is_registered
from explorer.syntax.hooks import Syntax


class MlirBuilding(Building):
    def kind(self, kind: OpKind) -> OpKind:
        if not is_registered(kind.dialect):
            return opaque(kind.name)[0]
        syntax = Syntax.of_dialect(kind.dialect)
        found = syntax.find(kind.name) if syntax and kind.dialect != "opaque" else None
        return found[0] if found else kind


hooks = [MlirBuilding()]
