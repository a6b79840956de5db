"""Which ONNX nodes are pure, constant or equal."""

from __future__ import annotations

import hashlib
from collections.abc import Hashable, Mapping
from itertools import zip_longest
from typing import Any

import numpy as np
from google.protobuf.message import Message
from onnx import AttributeProto, numpy_helper

from explorer.dialects.onnx import ops
from explorer.dialects.onnx.attributes import GRAPH_TYPES, Attribute, attribute
from explorer.dialects.onnx.binding import has_references
from explorer.dialects.onnx.devices import placement
from explorer.dialects.onnx.protos import without
from explorer.dialects.onnx.tensors import Tensor
from explorer.dialects.onnx.types import type_from_proto, without_symbols
from explorer.hooks.semantics import Effect, Semantics
from explorer.ir import ABSENT, ExplorerError, Op, OpKind, Region, Type, Value

_LARGEST_LITERAL = 64
"""A constant with more values than this is a weight."""
_PURE_DOMAINS = ("", "ai.onnx.ml")
_RANDOM_OPERATORS = frozenset(
    ops.operator(name)
    for name in (
        *("Bernoulli", "Dropout", "Multinomial"),
        *("RandomNormal", "RandomNormalLike", "RandomUniform", "RandomUniformLike"),
    )
)


class OnnxSemantics(Semantics):
    def effects(self, op: Op) -> Effect:
        if op.kind is ops.RETURN or op.kind is ops.INITIALIZER:
            return Effect.NONE
        is_standard = isinstance(op.kind, ops.Operator) and op.kind.domain in _PURE_DOMAINS
        if not is_standard or ops.schema_at(op) is None or _is_given_a_graph(op):
            return Effect.UNKNOWN
        if op.kind is ops.operator("Dropout"):
            return Effect.NONE if is_in_training(op) is False else Effect.RANDOM
        return Effect.RANDOM if may_be_random(op.kind) else Effect.NONE

    def is_constant(self, op: Op) -> bool:
        if op.kind is not ops.CONSTANT and op.kind is not ops.INITIALIZER:
            return False
        is_well_formed = len(op.results) == 1 and not op.operands and not op.regions
        return is_well_formed and (op.kind is ops.INITIALIZER or not has_references(op))

    def is_weight(self, op: Op) -> bool:
        return op.kind is ops.INITIALIZER or any(map(_is_large, _held_values(op)))

    def make_constant(self, value: Any, type: Type | None) -> Op | None:
        if not isinstance(value, np.ndarray | np.generic):
            return None  # a sequence, a map or an empty optional
        held = attribute(numpy_helper.from_array(np.asarray(value)))
        return Op(ops.CONSTANT, (), [Value(type=held.value.type)], {"value": held})

    def operation_key(self, op: Op) -> Hashable:
        if op.kind is ops.INITIALIZER or op.kind is ops.DEFAULT:
            tensor = op.attrs["value"]
            return op.kind, tensor if _is_large(tensor) else _digest(tensor.proto)
        if op.kind.call:
            return op.kind, *op.refs, placement(op), *_ports(op)
        if not isinstance(op.kind, ops.Operator):
            return op.kind
        overload = op.info.proto.overload if op.info else ""
        version = ops.opsets_at(op).get(op.kind.domain)
        return op.kind, version, overload, placement(op), *_ports(op)

    def attribute_keys(self, op: Op) -> Mapping[str, Hashable]:
        return {name: attribute_key(each) for name, each in value_attributes(op).items()}


def may_be_random(kind: OpKind) -> bool:
    """Dropout is so only in training."""
    return kind in _RANDOM_OPERATORS


def is_in_training(dropout: Op) -> bool | None:
    """`None` if a run decides that. From opset 7 to 11 it has no mode, and runtimes only copy."""
    if (ops.opsets_at(dropout).get("") or 0) < 7:
        is_test = dropout.attrs.get("is_test")
        return None if is_test and is_test.reference else not dropout.attribute("is_test")
    if len(dropout.operands) < 3 or dropout.operands[2] is ABSENT:
        return False
    mode = dropout.operands[2].owner
    if not isinstance(mode, Op) or not OnnxSemantics().is_constant(mode):
        return None
    if any(map(_is_large, _held_values(mode))):
        return None
    try:
        return any(np.any(mode.attribute(name)) for name in mode.attrs)
    except ExplorerError:
        return None


def _ports(op: Op) -> tuple[Hashable, ...]:
    """Which outputs a node asks for, and what its graphs are to it."""
    wanted = tuple(bool(result.name) for result in op.results)
    graphs = sorted((name, each.proto.type) for name, each in op.attrs.items() if each.is_graph)
    ports = [(region.name, *port_types(region)) for region in op.regions]
    return wanted, *graphs, *ports


def port_types(region: Region) -> tuple[tuple[Type | None, ...], tuple[Type | None, ...]]:
    """The types that a subgraph states for its inputs and its outputs, less symbolic sizes."""
    values = region.entry.terminator.operands
    stated = [type_from_proto(port.type) for port in ops.graph_info(region).outputs[: len(values)]]
    return (
        tuple(without_symbols(arg.type) for arg in region.entry.args),
        tuple(without_symbols(type or value.type) for value, type in zip_longest(values, stated)),
    )


def value_attributes(op: Op) -> Mapping[str, Attribute]:
    """A node's attributes other than its graphs, in the order of their names."""
    held = ((name, op.attrs[name]) for name in sorted(op.attrs))
    return {name: each for name, each in held if isinstance(each, Attribute) and not each.is_graph}


def stated_attributes(op: Op) -> Mapping[str, Hashable]:
    """The keys of a node's attributes, less those that only write out the operator's default."""
    schema = ops.schema_at(op) if op.attrs else None
    formals = schema.attributes if schema else {}
    keys = {name: attribute_key(each) for name, each in value_attributes(op).items()}
    defaults = {name: formals[name].default_value for name in keys if name in formals}
    return {
        name: key
        for name, key in keys.items()
        if name not in defaults or key != (defaults[name].type, _digest(defaults[name]))
    }


def attribute_key(attribute: Attribute) -> Hashable:
    """Equal for attributes that mean the same."""
    proto = attribute.proto
    is_tensor = proto.type == AttributeProto.TENSOR and not attribute.reference
    return proto.type, _digest(proto.t if is_tensor else proto)


def _is_given_a_graph(op: Op) -> bool:
    """A graph that comes from a call may hold any op."""
    return any(each.reference and each.proto.type in GRAPH_TYPES for each in op.attrs.values())


def _held_values(constant: Op) -> list[Any]:
    if constant.kind is ops.INITIALIZER:
        return [constant.attrs["value"]]
    return [each.value for each in constant.attrs.values()]


def _is_large(value: Any) -> bool:
    if isinstance(value, Tensor):
        return value.is_external or value.missing or value.size > _LARGEST_LITERAL
    return isinstance(value, list) and len(value) > _LARGEST_LITERAL


def _digest(proto: Message) -> bytes:
    return hashlib.sha256(without(proto, "name", "doc_string").SerializeToString()).digest()


hooks = [OnnxSemantics()]
