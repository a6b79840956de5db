"""What the analyses know and a run does not. They are asked only when a run needs them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from explorer.analysis.calls import call_cycles, call_graph
from explorer.analysis.diagnostics import errors_and_types
from explorer.analysis.inference import Inferred
from explorer.dialects.onnx import is_onnx
from explorer.ir import Diagnostic, Module, Op, Symbol, Type, Value
from explorer.ir.verifier import verify


class Analyses:
    def __init__(self, module: Module) -> None:
        self.module = module

    def error_of(self, op: Op) -> str | None:
        error = self._findings[0].get(op.id)
        return error.message if error else None

    def type_of(self, value: Value, calls: Sequence[Op]) -> Type | None:
        inferred = self._findings[1]
        return inferred.type_of(value, calls) if inferred else value.type

    def is_forbidden_recursion(self, call: Op, callee: Symbol) -> bool:
        if call.owner.kind.entry or not is_onnx(self.module):
            return False
        return call.owner in self._cycles.get(callee, ())

    @cached_property
    def _findings(self) -> tuple[dict[int, Diagnostic], Inferred | None]:
        is_damaged = not self.module.faults and verify(self.module)  # by a user's own pass
        return ({}, None) if is_damaged else errors_and_types(self.module)

    @cached_property
    def _cycles(self) -> dict[Symbol, list[Symbol]]:
        return call_cycles(call_graph(self.module))
