"""The semantics of a dialect that we know in part."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from typing import Any

from explorer.dialects.arith.semantics import ArithSemantics
from explorer.dialects.opaque.known import short_name
from explorer.dialects.opaque.template import Template
from explorer.dialects.opaque.text import words_of
from explorer.hooks.semantics import Effect, Semantics
from explorer.ir import Op, Type


class KnownSemantics(Semantics):
    """Ops are listed by their short names. What folding makes of its ops is an `arith.constant`."""

    def __init__(
        self,
        pure: Collection[str] = (),
        constants: Collection[str] = (),
        reads: Collection[str] = (),
    ) -> None:
        self.reads = reads
        self.pure = {*pure, *constants}
        self.constants = constants

    def effects(self, op: Op) -> Effect:
        if short_name(op) in self.reads:
            return Effect.READ
        is_pure = short_name(op) in self.pure or op.kind.terminator
        return Effect.NONE if is_pure else Effect.UNKNOWN

    def is_constant(self, op: Op) -> bool:
        return short_name(op) in self.constants and len(op.results) == 1 and not op.operands

    def make_constant(self, value: Any, type: Type | None) -> Op | None:
        return ArithSemantics().make_constant(value, type)

    def operation_key(self, op: Op) -> Hashable:
        words = tuple(word for word in words_of(op) if word.strip())
        types = tuple(result.type for result in op.results)
        return op.name, tuple(op.refs), types, isinstance(op.info, Template), words
