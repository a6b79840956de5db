"""One walk over a model, which sorts its nodes so that each check looks only at its own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from onnx import defs

from explorer.dialects.onnx.ops import Operator, main_graph
from explorer.dialects.onnx.opsets import schema_of
from explorer.ir import Diagnostic, Module, Op, Symbol
from explorer.ir.edits import describe
from explorer.ir.errors import Hints


@dataclass
class Uses:
    """The nodes of one operator in one function."""

    function: Symbol
    operator: Operator
    version: int | None
    """Of the operator's domain, as the function imports it."""
    schema: defs.OpSchema | None
    """`None` too if the opset is newer than this onnx, as the operator may have changed."""
    nodes: list[Op] = field(default_factory=list)


class Survey:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.main = main_graph(module)
        self.functions = module.functions
        self.ops = {function: list(function.walk())[1:] for function in self.functions}
        """All that stands in each function, at any depth."""
        self.newest: Mapping[str, int] = {
            domain: high for domain, (_, high) in defs.C.schema_version_map().items()
        }
        """The newest opset of each domain that has schemas."""
        self.uses: list[Uses] = []
        self.calls: list[tuple[Op, Symbol]] = []
        self.hint = Hints()
        for function in self.functions:
            self._sort(function)

    def _sort(self, function: Symbol) -> None:
        uses: dict[str, Uses] = {}
        for op in self.ops[function]:
            if isinstance(kind := op.kind, Operator):
                if (key := f"{kind.domain}\0{kind.op_type}") not in uses:
                    uses[key] = self._uses(function, kind)
                uses[key].nodes.append(op)
            elif kind.call and (callee := self.module.callee(op)):
                self.calls.append((op, callee))
        self.uses += uses.values()

    def _uses(self, function: Symbol, operator: Operator) -> Uses:
        version = function.info.opsets.get(operator.domain)
        schema = schema_of(operator.op_type, operator.domain, version)
        too_new = self.is_too_new(operator.domain, version)
        return Uses(function, operator, version, None if too_new else schema)

    def is_too_new(self, domain: str, version: int | None) -> bool:
        return is_standard(domain) and (version or 0) > self.newest.get(domain, 0)


def is_standard(domain: str) -> bool:
    """Does ONNX itself define all the operators of this domain?"""
    return domain in ("", "ai.onnx.ml", "ai.onnx.preview", "ai.onnx.preview.training")


def subject(op: Op) -> str:
    """How a message names a node."""
    return f"`{op.kind.op_type}`" if isinstance(op.kind, Operator) else describe(op)


def error(op: Op, message: str) -> Diagnostic:
    return Diagnostic("error", message, op)


def warning(op: Op, message: str) -> Diagnostic:
    return Diagnostic("warning", message, op)
