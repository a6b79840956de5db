"""A call may do anything. A function, as a value, is a constant."""

from __future__ import annotations

from typing import Any

from explorer.dialects import func
from explorer.hooks.semantics import Effect, Semantics
from explorer.ir import Op, Symbol, Type, Value


class FuncSemantics(Semantics):
    def effects(self, op: Op) -> Effect:
        return Effect.NONE if op.kind in (func.CONSTANT, func.RETURN) else Effect.UNKNOWN

    def is_constant(self, op: Op) -> bool:
        return op.kind is func.CONSTANT

    def make_constant(self, value: Any, type: Type | None) -> Op | None:
        if not isinstance(value, Symbol):
            return None
        return Op(func.CONSTANT, (), [Value(type=type)], refs=[(value.symbol,)])


hooks = [FuncSemantics()]
