"""An op as a protobuf node on its own, for another library to run."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass

from onnx import AttributeProto, NodeProto, helper, numpy_helper

from explorer.dialects.onnx.attributes import TENSOR_TYPES
from explorer.dialects.onnx.binding import Argument, BoundNode
from explorer.dialects.onnx.conversion.graph_exporter import ExportContext, GraphExporter
from explorer.dialects.onnx.evaluation.environment import attributes_of
from explorer.dialects.onnx.ops import Operator, opsets_at
from explorer.dialects.onnx.opsets import domain_label
from explorer.hooks.evaluation import EvaluationError, RunContext
from explorer.ir import Op, Region, Value
from explorer.ir.words import quoted


@dataclass(slots=True)
class KernelNode(BoundNode):
    """All that decides which kernel an op needs."""

    kind: Operator
    outputs: tuple[bool, ...]
    """Which ones are wanted."""

    @classmethod
    def of(cls, op: Op, context: RunContext) -> KernelNode:
        if not isinstance(op.kind, Operator):
            raise EvaluationError("it is not an operator")
        if (version := opsets_at(op).get(op.kind.domain)) is None:
            domain = domain_label(op.kind.domain)
            raise EvaluationError(f"`{op.owner.label}` imports no opset of the domain `{domain}`")
        wanted = list(map(_is_wanted, op.results))
        while wanted and not wanted[-1]:
            wanted.pop()
        return cls(version, attributes_of(op, context), op.kind, tuple(wanted))

    def proto(self, inputs: list[bool], context: RunContext) -> NodeProto:
        """Its inputs are named `x0`, `x1`, ... as far as they are present, its outputs `y0`, ..."""
        node = NodeProto(
            op_type=self.kind.op_type,
            domain=self.kind.domain,
            input=[f"x{index}" if present else "" for index, present in enumerate(inputs)],
            output=[f"y{index}" if wanted else "" for index, wanted in enumerate(self.outputs)],
        )
        for name, (attribute, regions) in self.attributes.items():
            if regions:
                node.attribute.append(_graph_attribute(name, regions[0], context))
            elif attribute.proto.type == AttributeProto.TENSOR:  # its data may be external
                tensor = numpy_helper.from_array(attribute.value.array())
                node.attribute.append(helper.make_attribute(name, tensor))
            else:
                node.attribute.append(attribute.proto)
                node.attribute[-1].name = name
        return node


def kernel_key(op: Op, context: RunContext) -> Hashable:
    """Equal for ops that one kernel can serve. It is far quicker to make than their nodes."""
    kind = op.kind
    version = opsets_at(op).get(kind.domain) if isinstance(kind, Operator) else None
    key: list[Hashable] = [kind.name, version, len(op.operands), *map(_is_wanted, op.results)]
    for name, argument in attributes_of(op, context).items():
        key += name, _content(argument)
    return tuple(key)


def _is_wanted(result: Value) -> bool:
    return bool(result.name or result.users)


def _content(argument: Argument) -> Hashable:
    attribute, regions = argument
    if regions or attribute.proto.type in TENSOR_TYPES:
        return attribute, *regions  # by identity, as comparing would copy a weight
    return attribute.proto.SerializeToString()


def _graph_attribute(name: str, region: Region, context: RunContext) -> AttributeProto:
    """For an operator that runs its graphs itself, such as FlexAttention."""
    if captured := region.captures():
        raise EvaluationError(f"its graph `{name}` may not use {quoted(captured[0])} from outside")
    holder = NodeProto()
    exporter = GraphExporter(
        ExportContext(context.module, context.module.names.copy()), region.entry.owner
    )
    exporter.attributes(region.op, holder.attribute)
    proto = next(each for each in holder.attribute if each.name == region.name)
    proto.name = name
    return proto
