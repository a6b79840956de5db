"""A node as one call sees it: its attribute references bound, and facts for its operands."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from onnx import defs

from explorer.dialects.onnx.attributes import TENSOR_TYPES
from explorer.dialects.onnx.binding import (
    Argument,
    Arguments,
    BoundNode,
    bind,
    has_references,
    resolve,
)
from explorer.dialects.onnx.ops import Operator, opsets_at
from explorer.dialects.onnx.opsets import domain_label, schema_of
from explorer.dialects.onnx.protos import without
from explorer.hooks.inference import LEFT_OUT, CannotInfer, Element, Fact, InferenceContext
from explorer.ir import Op, Symbol, TensorType
from explorer.ir.types import Dim

SMALL = 64
"""The most elements that a tensor may have for inference to read it."""

Shape = Sequence[Dim] | None
Rule = Callable[["TypedNode"], Sequence[Shape]]
"""The shapes of a node's first few results. It adds to what the operator's schema has found."""


@dataclass(slots=True)
class TypedNode(BoundNode):
    schema: defs.OpSchema
    name: str
    """The `rule_name` of its operator, or "" if the standard domain lacks that."""
    operands: Sequence[Fact]
    outputs: tuple[bool, ...]
    """For each output, whether it is given a name."""
    is_needed: bool
    """Does some shape depend on the contents of its results?"""
    warn: Callable[[str], None]

    @property
    def has_schema(self) -> bool:
        """Without one, `schema` only names the operator."""
        return bool(self.schema.outputs)

    def key(self) -> Hashable:
        """Equal for nodes that have equal results."""
        attributes = _contents(self.attributes) if self.attributes else ()
        return self.schema, attributes, tuple(self.operands), self.outputs, self.is_needed

    def operand(self, index: int) -> Fact:
        return self.operands[index] if index < len(self.operands) else LEFT_OUT

    def shape(self, index: int) -> tuple[Dim, ...] | None:
        type = self.operand(index).type
        return type.shape if isinstance(type, TensorType) else None

    def values(self, index: int, attribute: str = "") -> Sequence[Element] | None:
        """The contents of an operand, which in older opsets may be an attribute."""
        if attribute in self.attributes:
            return list(self.attribute(attribute))
        return self.operand(index).constant


@dataclass(frozen=True)
class Bound:
    """The attribute arguments of a call. They compare by content."""

    contents: Hashable
    arguments: Arguments = field(compare=False)

    def __str__(self) -> str:
        return ", ".join(f"{name} = {each.attribute}" for name, each in self.arguments.items())


_NOTHING_BOUND = Bound((), {})


def rule_name(kind: Operator) -> str:
    """What tables of rules call an operator: "Add", or "com.microsoft.Attention"."""
    return f"{kind.domain}.{kind.op_type}" if kind.domain else kind.op_type


def node_at(op: Op, operands: Sequence[Fact], context: InferenceContext) -> TypedNode:
    kind = op.kind
    assert isinstance(kind, Operator)
    version = opsets_at(op).get(kind.domain)
    if (key := (kind.name, version)) not in context.memo:
        context.memo[key] = schema_of(kind.op_type, kind.domain, version) or _empty_schema(kind)
    if version is None:
        raise CannotInfer(f"ONNX has no schema for it in {domain_label(kind.domain)}")
    return TypedNode(
        version,
        resolve(op, _arguments(op, context)) if op.attrs else {},
        context.memo[key],
        rule_name(kind) if context.memo[key].outputs or kind.domain else "",
        operands,
        tuple(bool(result.name) for result in op.results),
        not context.needed.isdisjoint(op.results),
        context.warnings.append,
    )


def _empty_schema(kind: Operator) -> defs.OpSchema:
    return defs.OpSchema(kind.op_type, kind.domain, 1)


def bound_arguments(call: Op, callee: Symbol, context: InferenceContext) -> Bound:
    if not (call.attrs or callee.attrs):
        return _NOTHING_BOUND
    arguments = bind(call, callee, _arguments(call, context))
    declared = {name: arguments[name] for name in callee.attrs if name in arguments}
    return Bound(_contents(declared), declared)


def _arguments(op: Op, context: InferenceContext) -> Arguments:
    if not has_references(op):
        return {}
    # In a graph that was passed as an argument, a reference is to another function's attributes.
    if context.bound is None or op.owner is not context.function:
        raise CannotInfer("its attributes depend on a call that is not known")
    bound: Bound = context.bound
    return bound.arguments


def _contents(attributes: Arguments) -> Hashable:
    return tuple((name, _content(attributes[name])) for name in sorted(attributes))


def _content(argument: Argument) -> Hashable:
    """Graphs and weights count as equal only to themselves: reading them would cost too much."""
    attribute = argument.attribute
    if attribute.is_graph:
        return tuple(argument.regions)
    if attribute.proto.type in TENSOR_TYPES and not attribute.reference:
        tensors = value if isinstance(value := attribute.value, list) else [value]
        if any(tensor.size > SMALL for tensor in tensors):
            return attribute
    return without(attribute.proto, "name", "doc_string").SerializeToString()
