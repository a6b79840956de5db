"""What the model and its functions say of themselves: IR version, interface and names."""

from __future__ import annotations

from collections.abc import Iterator

import onnx
from onnx import helper

from explorer.dialects.onnx import headers, ops
from explorer.dialects.onnx.diagnosis.survey import Survey, error, warning
from explorer.dialects.onnx.opsets import schema_of
from explorer.dialects.onnx.types import element_code, type_from_proto
from explorer.ir import Diagnostic, Op, Symbol, TensorType, Type, Value
from explorer.ir.words import listing, quoted
from explorer.shapes import sizes_of


def declaration_problems(survey: Survey) -> Iterator[Diagnostic]:
    yield from _ir_version(survey)
    yield from _interface(survey.main)
    for function in survey.functions:
        yield from _function_name(function, survey)
        yield from _graph_names(function, survey)
        yield from _node_names(survey.ops[function])
        yield from _negative_sizes(function, survey)


def _ir_version(survey: Survey) -> Iterator[Diagnostic]:
    main, version = survey.main, survey.module.root.info.ir_version
    model = f"the model of `{main.label}`"
    if version < 1:
        yield error(main, f"{model} states no IR version")
        return
    if version > onnx.IR_VERSION:
        yield warning(main, f"{model} has IR version {version}; this onnx knows {onnx.IR_VERSION}")
    if version < 3 and main.info.opsets:
        yield error(main, f"{model} imports opsets, which IR version {version} does not have")
    if version < headers.PLAIN_INITIALIZERS_SINCE:
        for op in survey.ops[main]:
            if op.kind is ops.INITIALIZER:
                name = quoted(op.results[0])
                yield error(op, f"IR version {version} needs initializer {name} to be an input too")
    newer: dict[str, tuple[Symbol, int]] = {}
    for function in survey.functions:
        for feature, since in _features(function):
            if since > version:
                newer.setdefault(feature, (function, since))
    for feature, (function, since) in newer.items():
        yield warning(
            function,
            f"`{function.label}` {feature}, which needs IR version {since}; "
            f"the model states {version}",
        )


def _features(function: Symbol) -> Iterator[tuple[str, int]]:
    if function.kind is ops.FUNCTION:
        yield "is a function", headers.FUNCTIONS_SINCE
        if any(default is not None for default in function.attrs.values()):
            yield "has an attribute default", headers.DEFAULTS_SINCE
        if function.info.overload:
            yield "is an overload", headers.OVERLOADS_SINCE
        if ops.graph_info(function.regions[0]).value_info:
            yield "has value_info", headers.FUNCTION_TYPES_SINCE


def _interface(main: Symbol) -> Iterator[Diagnostic]:
    body = main.regions[0]
    if body.info is None:
        return
    if untyped := [quoted(arg) for arg in body.entry.args if not _is_typed(arg.type)]:
        yield error(main, f"an input of `{main.label}` needs a type: {listing(untyped)}")
    ports = [(arg.name, arg.type) for arg in body.entry.args if _is_typed(arg.type)]
    for port, value in zip(body.info.outputs, body.entry.terminator.operands):
        ports.append((port.name, value.type or type_from_proto(port.type)))
    if vague := [quoted(name) for name, type in ports if not (_is_typed(type) and _has_rank(type))]:
        message = f"onnx.checker wants a type and a rank for {listing(vague)} of `{main.label}`"
        yield warning(main, message)


def _is_typed(type: Type | None) -> bool:
    if isinstance(type, TensorType):
        return element_code(type.element) in helper.get_all_tensor_dtypes()
    return type is not None


def _has_rank(type: Type | None) -> bool:
    return not isinstance(type, TensorType) or type.has_shape


def _negative_sizes(function: Symbol, survey: Survey) -> Iterator[Diagnostic]:
    """Only a warning, since some exporters write -1 for a size that they do not know."""
    found: list[tuple[Op, Value]] = []
    for op in (function, *survey.ops[function]):
        if op.kind is not ops.INITIALIZER:  # the shape of a weight is checked with its data
            arguments = (arg for region in op.regions for arg in region.entry.args)
            found += [(op, v) for v in (*arguments, *op.results) if _is_negative(v.type)]
    if found:
        declared = listing(f"{quoted(value)} ({value.type})" for _, value in found)
        yield warning(found[0][0], f"a negative size counts as unknown in {declared}")


def _is_negative(type: Type | None) -> bool:
    return type is not None and any(isinstance(size, int) and size < 0 for size in sizes_of(type))


def _graph_names(function: Symbol, survey: Survey) -> Iterator[Diagnostic]:
    graphs = [region for op in survey.ops[function] for region in op.regions]
    for graph in [*function.regions, *graphs] if function is survey.main else graphs:
        if graph.info is not None and not graph.info.proto.name:
            which = graph.name or function.label
            yield warning(graph.op, f"the graph `{which}` has no name, and onnx.checker wants one")
            return


def _function_name(function: Symbol, survey: Survey) -> Iterator[Diagnostic]:
    info: ops.FunctionInfo = function.info
    if function.kind is not ops.FUNCTION:
        return
    if not info.name:
        yield error(function, f"the function shown as `{function.label}` has no name")
    elif schema_of(info.name, info.domain, survey.main.info.opsets.get(info.domain)):
        yield warning(
            function,
            f"`{function.label}` is both a function of the model and an operator: "
            "inliners use the function, but runtimes may run the operator",
        )


def _node_names(nodes: list[Op]) -> Iterator[Diagnostic]:
    """Clones are left out, since saving gives them names of their own."""
    seen, reported = set(), set()
    for op in nodes:
        if op.label and op.inlined_at is None:
            if (key := (op.block, op.label)) in seen and key not in reported:
                reported.add(key)
                yield warning(
                    op, f"several nodes are named `{op.label}`, which onnxruntime rejects"
                )
            seen.add(key)
