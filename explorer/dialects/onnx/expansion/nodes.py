"""An op as the `NodeProto` that a schema's builder is shown."""

from __future__ import annotations

from onnx import NodeProto

from explorer.dialects.onnx.conversion.graph_exporter import ExportContext, GraphExporter
from explorer.dialects.onnx.expansion import ExpansionError
from explorer.dialects.onnx.ops import Operator
from explorer.ir import ABSENT, Module, Op, Region, Value
from explorer.ir.names import Names


def builder_node(op: Op, kind: Operator, module: Module) -> tuple[NodeProto, dict[str, Value]]:
    """The node, and the outer values that its graphs use, by the names that they have in it.

    Its names are made up, so that like nodes get equal bodies, in which no name clashes.
    """
    for inner in op.walk():
        for attribute in inner.attrs.values():
            if reference := getattr(attribute, "reference", ""):
                raise ExpansionError(
                    f"its body depends on `@{reference}`, which only a call to "
                    f"`{op.owner.label}` gives a value"
                )
    node = NodeProto(op_type=kind.op_type, domain=kind.domain)
    node.input.extend("" if v is ABSENT else f"input_{i}" for i, v in enumerate(op.operands))
    node.output.extend(f"output_{i}" if v.name else "" for i, v in enumerate(op.results))
    exporter = _Renamer(ExportContext(module, Names()), op.owner)
    captured = dict.fromkeys(value for region in op.regions for value in region.captures())
    captures = {exporter.rename(value): value for value in captured}
    exporter.attributes(op, node.attribute)
    return node, captures


class _Renamer(GraphExporter):
    def rename(self, value: Value) -> str:
        self._names[value] = f"given_{len(self._names)}" if value.name else ""
        return self._names[value]

    def _define(self, value: Value, may_shadow_in: Region | None = None) -> str:
        return self.rename(value)
