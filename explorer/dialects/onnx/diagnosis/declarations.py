"""What the model and its functions say of themselves: IR version, interface and names."""

from __future__ import annotations

from collections.abc import Iterator

import onnx

from explorer.dialects.onnx import ops
from explorer.dialects.onnx.diagnosis.survey import Survey, error, warning
from explorer.dialects.onnx.opsets import schema_of
from explorer.dialects.onnx.types import type_from_proto
from explorer.ir import Diagnostic, Op, Symbol, TensorType
from explorer.ir.words import listing


def declaration_problems(survey: Survey) -> Iterator[Diagnostic]:
    yield from _ir_version(survey)
    yield from _interface(survey.main)
    for function in survey.functions:
        yield from _function_name(function, survey)
        yield from _node_names(survey.ops[function])


def _ir_version(survey: Survey) -> Iterator[Diagnostic]:
    main, version = survey.main, survey.module.root.info.ir_version
    model = f"the model of `{main.label}`"
    if version < 1:
        yield error(main, f"{model} states no IR version")
        return
    if version > onnx.IR_VERSION:
        yield warning(main, f"{model} has IR version {version}; this onnx knows {onnx.IR_VERSION}")
    if version < 4:
        for op in survey.ops[main]:
            if op.kind is ops.INITIALIZER:
                name = op.results[0].name
                yield error(
                    op, f"IR version {version} needs initializer `{name}` to be an input too"
                )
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
        yield "is a function", 8
        if any(default is not None for default in function.attrs.values()):
            yield "has an attribute default", 9
        if function.info.overload:
            yield "is an overload", 10
        if ops.graph_info(function.regions[0]).value_info:
            yield "has value_info", 10


def _interface(main: Symbol) -> Iterator[Diagnostic]:
    body = main.regions[0]
    if body.info is None:
        return
    if not body.info.proto.name:
        yield warning(
            main, f"the graph shown as `{main.label}` has no name; onnx.checker wants one"
        )
    untyped = [f"`{arg.name}`" for arg in body.entry.args if arg.type is None]
    if untyped:
        yield error(main, f"an input of `{main.label}` needs a type: {listing(untyped)}")
    for value in body.entry.args:
        if isinstance(value.type, TensorType) and value.type.element == "undefined":
            yield error(main, f"the input `{value.name}` of `{main.label}` has no element type")
    results = body.entry.terminator.operands
    untyped = [
        f"`{port.name}`"
        for port, value in zip(body.info.outputs, results)
        if (value.type or type_from_proto(port.type)) is None
    ]
    if untyped:
        message = f"onnx.checker wants a type for each output of `{main.label}`: {listing(untyped)}"
        yield warning(body.entry.terminator, message)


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
