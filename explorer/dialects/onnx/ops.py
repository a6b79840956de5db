"""The ops of an ONNX model, and what they remember of the protobuf they came from.

A model holds the main graph and the functions. A node is an op of an `Operator` kind, or a
`func.call` if the model defines its function. `attrs` map names to `Attribute`s; a graph
attribute is also a region of that name. An output given as "" is a result with no name.
"""

from __future__ import annotations

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from onnx import FunctionProto, GraphProto, ModelProto, NodeProto, ValueInfoProto, defs

from explorer.dialects.onnx.data_folder import DataFolder
from explorer.dialects.onnx.opsets import schema_of
from explorer.ir import Module, Op, OpKind, Region, Symbol
from explorer.ir.advice import advice
from explorer.ir.words import listing, quoted

FunctionKey = tuple[str, str, str]
"""Domain, name and overload."""

EXPANDED_DOMAIN = "ir_explorer.expanded"
"""Of the functions that expansion makes. Runtimes ignore one in its operator's own domain."""

MODEL = OpKind("onnx", "onnx.model", table=True)
GRAPH = OpKind("onnx", "onnx.graph", function=True, entry=True)
FUNCTION = OpKind("onnx", "onnx.function", function=True)
"""Its `attrs` are its attribute parameters: each one's default, or `None`."""
RETURN = OpKind("onnx", "onnx.return", terminator=True, bookkeeping=True)
INITIALIZER = OpKind("onnx", "onnx.initializer", bookkeeping=True)
"""Its result is the `Tensor` in `attrs["value"]`."""
DEFAULT = OpKind("onnx", "onnx.default", bookkeeping=True)
"""Its operand, a graph input, is the `Tensor` in `attrs["value"]` unless the user feeds it."""


@dataclass(frozen=True, slots=True)
class Operator(OpKind):
    domain: str = ""
    op_type: str = ""


def operator(op_type: str, domain: str = "") -> Operator:
    """One and the same object for each operator, so that kinds compare with `is`."""
    return _operator(op_type, domain)


@functools.cache
def _operator(op_type: str, domain: str) -> Operator:
    name = f"onnx.{domain}.{op_type}" if domain else f"onnx.{op_type}"
    return Operator("onnx", name, domain=domain, op_type=op_type)


CONSTANT = operator("Constant")


def normal_domain(domain: str) -> str:
    return "" if domain == "ai.onnx" else domain


class NodeInfo(NamedTuple):
    """A node's `info`: its protobuf, less any graphs. An op that we made has `None`."""

    proto: NodeProto
    attrs: Mapping[str, Any]
    """The attributes as `proto` has them. While these are the op's, export need not touch them."""


@dataclass(frozen=True)
class GraphInfo:
    """A region's `info`: what its graph declared. A region that we made has `None`."""

    proto: GraphProto = field(default_factory=GraphProto)
    """The graph without nodes, initializers, inputs, outputs and value_info."""
    inputs: tuple[ValueInfoProto, ...] = ()
    outputs: tuple[ValueInfoProto, ...] = ()
    value_info: tuple[ValueInfoProto, ...] = ()
    unattached: frozenset[str] = frozenset()
    """The names in `value_info` that gave no value its type. They are written back as they are."""


@dataclass(frozen=True)
class FunctionInfo:
    """The `info` of a function and of the main graph, whose opsets are the model's."""

    opsets: Mapping[str, int]
    domain: str = ""
    name: str = ""
    overload: str = ""
    proto: FunctionProto = field(default_factory=FunctionProto)
    """Only what is not held elsewhere counts: the doc string and metadata."""


@dataclass(frozen=True)
class ModelInfo:
    ir_version: int
    proto: ModelProto = field(default_factory=ModelProto)
    """The model without its graph and functions."""
    data: DataFolder | None = None
    """Where its external data is."""
    has_external_data: bool = False
    functions: Mapping[FunctionKey, bool] = field(default_factory=dict)
    """The functions of the file, and whether it called each. They tell a missing function from
    a custom operator, even after they are removed."""


def function_name(key: FunctionKey) -> str:
    _, name, overload = key
    return f"{name}:{overload}" if overload else name


def function_symbol(domain: str, name: str, overload: str = "") -> str:
    return f"{domain}::{function_name((domain, name, overload))}"


def function_aliases(domain: str, name: str, overload: str = "") -> tuple[str, ...]:
    """What users may call a function. PyTorch numbers variants, and `LSTM` covers `LSTM.1`."""
    stem, _, number = name.rpartition(".")
    names = [name, f"{name}:{overload}"] if overload else [name]
    names += [stem] if stem and number.isdigit() else []
    return (*names, *(f"{domain}.{each}" for each in names))


def graph_info(region: Region) -> GraphInfo:
    info: GraphInfo = region.info or GraphInfo()
    return info


def opsets_at(op: Op) -> Mapping[str, int]:
    """The opset versions in force where `op` stands."""
    info: FunctionInfo = op.owner.info
    return info.opsets


def schema_at(op: Op) -> defs.OpSchema | None:
    """The schema of a node's operator, in the opset that is in force there."""
    if not isinstance(kind := op.kind, Operator):
        return None
    return schema_of(kind.op_type, kind.domain, opsets_at(op).get(kind.domain))


def missing_data(module: Module) -> str:
    """A sentence on the initializers that the source only names; "" if there are none."""
    tensors = (op.attrs["value"] for op in module.ops.values() if op.kind is INITIALIZER)
    names = listing(dict.fromkeys(quoted(t.values.name) for t in tensors if t.missing), most=20)
    remedy = advice("initializers={name: array}", "--initializer NAME=VALUE")
    return names and f"there is no data for {names}: load with {remedy}"


def main_graph(module: Module) -> Symbol:
    graph = module.entry
    assert graph is not None, "every ONNX model has one"
    return graph
