"""What outlining needs of ONNX: which nodes are alike, and how functions and calls are made."""

from __future__ import annotations

import hashlib
from collections.abc import Hashable, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from google.protobuf.message import Message
from onnx import AttributeProto, ValueInfoProto

from explorer.dialects.func import CALL
from explorer.dialects.onnx import headers, module_paths, ops
from explorer.dialects.onnx.attributes import Attribute
from explorer.dialects.onnx.call_paths import CALL_PATH_KEY
from explorer.dialects.onnx.ops import FunctionInfo, GraphInfo, NodeInfo, Operator, graph_info
from explorer.dialects.onnx.protos import without
from explorer.dialects.onnx.tensors import Tensor
from explorer.dialects.onnx.types import type_from_proto, type_to_proto, without_symbols
from explorer.ir import Block, Module, Op, Region, Rewriter, Symbol, Type, Value
from explorer.ir.edits import describe

DOMAIN = "outlined"
"""The domain of functions that never had one."""

_LARGEST_LITERAL = 64
"""A constant with more values than this is a weight."""
_CONSTANT = ops.operator("Constant")


def is_constant(op: Op) -> bool:
    """Is this a literal, which may stand anywhere above its users?"""
    if op.kind.name != _CONSTANT.name or op.operands or op.regions or len(op.results) != 1:
        return False
    return not any(attribute.reference for attribute in op.attrs.values())


def is_weight(op: Op) -> bool:
    """Does this op hold data that a function should take as an argument, never contain?"""
    if is_constant(op):
        return any(_is_large(attribute.value) for attribute in op.attrs.values())
    return op.kind is ops.INITIALIZER


def likeness(op: Op, function: Symbol) -> Hashable:
    """Equal for ops that do the same, given the same operands, `attributes` and inner ops."""
    if op.kind.bookkeeping:
        tensor = op.attrs.get("value")
        data = tensor if tensor is None or _is_large(tensor) else _digest(tensor.proto)
        return op.name, data
    version = function.info.opsets.get(op.kind.domain) if isinstance(op.kind, Operator) else 0
    return (
        op.kind,
        version,
        op.info.proto.overload if op.info and not op.kind.call else "",
        *op.refs,
        *sorted((name, a.proto.type) for name, a in op.attrs.items() if a.is_graph),
        *((region.name, *_port_types(region)) for region in op.regions),
    )


def attributes(op: Op) -> Mapping[str, Any]:
    """Those of the op's attributes that a call could pass to a function."""
    if op.kind.bookkeeping:
        return {}
    return {name: op.attrs[name] for name in sorted(op.attrs) if not op.attrs[name].is_graph}


def content(attribute: Attribute) -> Hashable:
    """Equal for attributes that mean the same."""
    proto = attribute.proto
    is_tensor = proto.type == AttributeProto.TENSOR and not attribute.reference
    return proto.type, _digest(proto.t if is_tensor else proto)


def reference(attribute: Attribute) -> str:
    """The attribute parameter that this attribute stands for, or "" if it has a value."""
    return attribute.reference


def missing_support(module: Module) -> str | None:
    """If the module cannot hold functions yet, a caption for `add_support`."""
    version = module.root.info.ir_version
    if version >= headers.FUNCTIONS_SINCE:
        return None
    return (
        f"Raise the IR version from {version} to {headers.FUNCTIONS_SINCE}: "
        "no earlier one has functions"
    )


def add_support(rewriter: Rewriter) -> None:
    """Make the module able to hold functions."""
    headers.require_ir_version(rewriter, headers.FUNCTIONS_SINCE, "for the functions")


def refer(attribute: Attribute, parameter: str) -> Attribute:
    """An attribute of the same type that stands for an attribute parameter."""
    return Attribute(AttributeProto(type=attribute.proto.type, ref_attr_name=parameter))


def new_symbol(name: str, was: str) -> str:
    """The symbol for a new function. If its ops were inlined from one, `was` is that one's."""
    # In the standard domains, runtimes would mistake the function for an operator.
    domain = was.partition("::")[0] if "::" in was else ""
    return f"{domain if domain and not domain.startswith('ai.onnx') else DOMAIN}::{name}"


def new_function(
    symbol: str, label: str, body: Block, members: Sequence[Op], attributes: Sequence[str]
) -> Symbol:
    """A function to hold `members`, which still stand in their present one."""
    domain, _, name = symbol.partition("::")
    op_type, _, overload = name.partition(":")
    used = {""} | {
        op.kind.domain if isinstance(op.kind, Operator) else op.refs[0][0].partition("::")[0]
        for op in members
        if not op.kind.bookkeeping
    }
    opsets = {d: version for d, version in members[0].owner.info.opsets.items() if d in used}
    return Symbol(
        ops.FUNCTION,
        symbol,
        "private",
        aliases=ops.function_aliases(domain, op_type, overload),
        label=label,
        attrs=dict.fromkeys(attributes),
        regions=[Region([body])],
        info=FunctionInfo(opsets, domain, op_type, overload),
        location=members[0].location._replace(function=label, node=-1),
    )


def generalize(rewriter: Rewriter, rows: Sequence[Sequence[Op]]) -> None:
    """Take from each row's first op what is not true of all: it is to stand for the rest."""
    for op, *_ in rows:
        for region in op.regions:
            _generalize_region(rewriter, region)
    for row in rows:
        if row[0].info is not None:
            _generalize_metadata(rewriter, row)
        for result in row[0].results:
            if result.type is not None and not row[0].kind.bookkeeping:
                text = f"Forget the type of {result!r}, which may differ from call to call"
                rewriter.set(result, "type", None, text)


def new_call(callee: Symbol, operands: Sequence[Value], results: Sequence[Value], attrs: Any) -> Op:
    return Op(CALL, operands, results, attrs, refs=[(callee.symbol,)])


def allow_call(rewriter: Rewriter, caller: Symbol, callee: Symbol) -> None:
    """Make any edits that `caller` needs before it can call `callee`."""
    domain, main = callee.info.domain, ops.main_graph(rewriter.module)
    version = main.info.opsets.get(domain) or caller.info.opsets.get(domain, 1)
    for function in (main, caller):
        headers.require_opsets(rewriter, function, {domain: version})


def _port_types(region: Region) -> tuple[tuple[Type | None, ...], tuple[Type | None, ...]]:
    """A subgraph must state the types of its inputs and outputs, so these stay in a function."""
    values = region.entry.terminator.operands
    stated = [type_from_proto(port.type) for port in graph_info(region).outputs[: len(values)]]
    return (
        tuple(without_symbols(arg.type) for arg in region.entry.args),
        tuple(without_symbols(type or value.type) for value, type in zip_longest(values, stated)),
    )


def _generalize_region(rewriter: Rewriter, region: Region) -> None:
    inputs, outputs = _port_types(region)
    for arg, type in zip(region.entry.args, inputs):
        if type != arg.type:
            rewriter.set_type(arg, type)
    proto = without(graph_info(region).proto, "quantization_annotation")
    proto.name = proto.name or region.name
    ports = [ValueInfoProto(type=type_to_proto(type) if type else None) for type in outputs]
    info = GraphInfo(proto, outputs=tuple(ports))
    if info != region.info:
        rewriter.set(region, "info", info, f"Forget the symbolic sizes of `{region.name}`")


def _generalize_metadata(rewriter: Rewriter, row: Sequence[Op]) -> None:
    op, proto = row[0], row[0].info.proto
    if not proto.metadata_props and not proto.doc_string:
        return
    others = [other.info.proto if other.info else type(proto)() for other in row[1:]]
    kept = [
        entry
        for entry in proto.metadata_props
        if entry.key != CALL_PATH_KEY
        and not module_paths.is_scope_key(str(entry.key))
        and all(entry in other.metadata_props for other in others)
    ]
    one_doc = all(other.doc_string == proto.doc_string for other in others)
    if len(kept) < len(proto.metadata_props) or not one_doc:
        general = without(
            proto, "attribute", "metadata_props", *(() if one_doc else ["doc_string"])
        )
        general.metadata_props.extend(kept)
        text = f"Drop the metadata of {describe(op)} that is true of one call only"
        rewriter.set(op, "info", NodeInfo(general, {}), text)


def _is_large(value: Any) -> bool:
    if isinstance(value, Tensor):
        return value.is_external or value.missing or value.size > _LARGEST_LITERAL
    return isinstance(value, list) and len(value) > _LARGEST_LITERAL


def _digest(proto: Message) -> bytes:
    return hashlib.sha256(without(proto, "name", "doc_string").SerializeToString()).digest()
