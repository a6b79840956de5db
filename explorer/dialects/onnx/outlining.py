"""How outlining makes ONNX functions and calls."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from onnx import AttributeProto, ValueInfoProto

from explorer.dialects.func import CALL
from explorer.dialects.onnx import headers, module_paths, ops
from explorer.dialects.onnx.attributes import Attribute
from explorer.dialects.onnx.call_paths import CALL_PATH_KEY
from explorer.dialects.onnx.ops import FunctionInfo, GraphInfo, NodeInfo, Operator, graph_info
from explorer.dialects.onnx.protos import without
from explorer.dialects.onnx.semantics import port_types
from explorer.dialects.onnx.types import type_to_proto
from explorer.ir import Block, Module, Op, Region, Rewriter, Symbol, Value
from explorer.ir.edits import describe

DOMAIN = "outlined"
"""The domain of functions that never had one."""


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
            if result.type is not None and row[0].kind is not ops.INITIALIZER:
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


def _generalize_region(rewriter: Rewriter, region: Region) -> None:
    inputs, outputs = port_types(region)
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
