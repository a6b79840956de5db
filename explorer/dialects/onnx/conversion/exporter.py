"""From a module to a `ModelProto`."""

from __future__ import annotations

import warnings
from collections.abc import Mapping

from google.protobuf.message import Message
from onnx import FunctionProto, ModelProto, TensorProto

from explorer.dialects.onnx import ops
from explorer.dialects.onnx.conversion.graph_exporter import (
    ExportContext,
    GraphExporter,
    inexpressible,
)
from explorer.dialects.onnx.ops import FunctionInfo, ModelInfo, main_graph, normal_domain
from explorer.dialects.onnx.protos import depth, set_changed
from explorer.dialects.onnx.types import type_from_proto
from explorer.ir import ExplorerError, Module, Symbol
from explorer.ir.advice import keyword
from explorer.ir.interrupts import collector_paused
from explorer.ir.words import listing
from explorer.shapes import has_shape

_OPSET_FOR_IDENTITY = 16
"""For a body that needs an added Identity where nothing imports the standard operators."""

_PROTOBUF_DEPTH = 100
_SAFE_NESTING = 20
"""A graph takes three levels of messages, so up to here there is no need to count them."""


@collector_paused()
def export_model(module: Module, weights: list[TensorProto] | None = None) -> ModelProto:
    """With `weights`, the main graph's initializers are put there, not copied into the model."""
    _require_expressible(module)
    info: ModelInfo = module.root.info
    context = ExportContext(module, module.names.copy(), weights)
    model = ModelProto()
    model.CopyFrom(info.proto)
    set_changed(model, ir_version=info.ir_version)

    main = main_graph(module)
    versions = (f.info.opsets[""] for f in module.functions if "" in f.info.opsets)
    standard = main.info.opsets.get("") or next(versions, _OPSET_FOR_IDENTITY)
    has_expanded = any(f.info.domain == ops.EXPANDED_DOMAIN for f in module.functions)
    for function in module.root.regions[0].entry.ops:
        assert isinstance(function, Symbol)
        exporter = GraphExporter(context, function)
        target: ModelProto | FunctionProto
        if function is main:
            target = model
            exporter.main_graph(main.regions[0], model.graph)
        else:
            target = model.functions.add()
            _function(function, target, exporter)
        _require_readable(model.graph if function is main else target, exporter)
        needed = {"": standard} if exporter.added_standard_ops else {}
        opsets = {**needed, **function.info.opsets}
        if not has_expanded:  # its functions have been inlined and removed
            opsets.pop(ops.EXPANDED_DOMAIN, None)
        _import_opsets(target, opsets)
    return model


def warn_of_missing_shapes(model: ModelProto) -> None:
    ports = (*model.graph.input, *model.graph.output)
    if bare := [f"`{port.name}`" for port in ports if not has_shape(type_from_proto(port.type))]:
        warnings.warn(
            f"the model states no shape for {listing(bare)}: onnxruntime runs it, but onnx.checker "
            "rejects it. infer_shapes(inputs={name: shape}) fills them in",
            stacklevel=5,
        )


def _function(function: Symbol, proto: FunctionProto, exporter: GraphExporter) -> None:
    info: FunctionInfo = function.info
    proto.CopyFrom(info.proto)
    set_changed(proto, domain=info.domain, name=info.name, overload=info.overload)
    proto.attribute.extend(name for name, default in function.attrs.items() if default is None)
    exporter.attributes(function, proto.attribute_proto)
    exporter.function_body(function.regions[0], proto)


def _import_opsets(target: ModelProto | FunctionProto, opsets: Mapping[str, int]) -> None:
    for entry in list(target.opset_import):
        set_changed(entry, domain=normal_domain(entry.domain))
        if entry.domain not in opsets:
            target.opset_import.remove(entry)
    present = {entry.domain for entry in target.opset_import}
    for domain, version in opsets.items():
        if domain not in present:
            target.opset_import.add(domain=domain, version=version)


def _require_readable(body: Message, exporter: GraphExporter) -> None:
    """Protobuf writes messages that are deeper than it will read."""
    nesting = exporter.deepest_nesting
    if nesting > _SAFE_NESTING and 1 + depth(body) > _PROTOBUF_DEPTH:
        raise ExplorerError(
            f"the graphs in `{exporter.function.label}` are nested too deeply to be read back: "
            f"{nesting} levels, where protobuf holds about 30. "
            f"Leave some calls, with {keyword('keep')}"
        )


def _require_expressible(module: Module) -> None:
    if module.root.kind is not ops.MODEL:
        work = (op for op in module.walk() if not isinstance(op, Symbol))
        raise inexpressible(next(work, module.root))
    module.require_sound("save")
    if missing := ops.missing_data(module):
        raise ExplorerError(missing)
