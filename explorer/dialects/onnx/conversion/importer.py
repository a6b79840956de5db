"""From a `ModelProto` to a module. A wrong model loads too, with its problems noted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from onnx import FunctionProto, ModelProto, NodeProto, OperatorSetIdProto

from explorer.dialects.onnx import ops
from explorer.dialects.onnx.conversion.graph_importer import GraphImporter, ImportContext, Position
from explorer.dialects.onnx.conversion.strings import with_valid_strings
from explorer.dialects.onnx.data_folder import DataFolder
from explorer.dialects.onnx.ops import (
    FunctionInfo,
    FunctionKey,
    ModelInfo,
    function_name,
    normal_domain,
)
from explorer.dialects.onnx.protos import find_all, without
from explorer.dialects.onnx.verification import OnnxVerification
from explorer.ir import Block, Diagnostic, Limits, Location, Module, Region, Symbol
from explorer.ir.diagnostics import fault
from explorer.ir.interrupts import collector_paused

_BODY = ("node", "input", "output", "attribute", "attribute_proto", "value_info")


@collector_paused()
def import_model(
    model: ModelProto,
    path: Path | None = None,
    limits: Limits | None = None,
    positions: Sequence[Sequence[Position]] = (),
    folder: Path | None = None,
) -> Module:
    """The module shares the tensors of `model`, which must not be changed afterwards.

    `positions`, for text, has a list for the main graph and for each function. `folder` holds
    the external data of a model that has no `path`.
    """
    given, model = model, with_valid_strings(model)
    places = iter(positions)
    limits = limits or Limits()
    keys = list(dict.fromkeys(map(_key, model.functions)))
    taken: set[str] = set()
    main_name = _unique(model.graph.name or "main", taken)
    symbols = {key: _unique(ops.function_symbol(*key), taken) for key in keys}
    labels = _labels(symbols, main_name)
    folder = path.parent if path else folder
    data = DataFolder(folder, path) if folder else None
    context = ImportContext(path.name if path else "", data, limits, symbols)

    importer = GraphImporter(context, main_name, next(places, ()))
    main = Symbol(
        ops.GRAPH,
        main_name,
        aliases=("main",) if "main" not in labels.values() else (),
        regions=[importer.graph(model.graph)],
        info=FunctionInfo(_opsets(model.opset_import)),
        location=importer.place(),
    )
    functions = [
        import_function(proto, labels[_key(proto)], context, next(places, ()))
        for proto in model.functions
    ]

    # Training graphs stay protobuf, but the functions that they call must stay alive.
    training = [node for info in model.training_info for node in find_all(info, NodeProto)]
    called = [(normal_domain(node.domain), node.op_type, node.overload) for node in training]
    context.unattached_names.update(name for node in training for name in node.output)
    external = context.has_external_data or bool(model.training_info)
    root = Symbol(
        ops.MODEL,
        "",
        regions=[Region([Block(ops=[main, *functions])])],
        refs=[(symbols[key],) for key in dict.fromkeys(called) if key in symbols],
        location=Location(context.file),
    )
    module = Module(root, limits, context.problems)
    module.names.reserved |= context.unattached_names
    named = {ref for symbol in module.symbols for (ref,), _ in symbol.mentions}
    shell = without(model, "graph", "functions")
    is_called = {key: symbol in named for key, symbol in symbols.items()}
    root.info = ModelInfo(model.ir_version, shell, data, external, is_called)

    for repeat in context.repeats:
        module.faults.setdefault(repeat.op.id, repeat)
    _check_calls(module)
    if model is not given:
        message = f"the model of `{main_name}` has text that is not UTF-8; it is spelt like \\xff"
        module.report([Diagnostic("warning", message, main)])
    if context.has_alias or "ai.onnx" in _stated_domains(model):
        message = f'the model of `{main_name}` says "ai.onnx" for the domain "", and is read so'
        module.report([Diagnostic("warning", message, main)])
    return module


def _stated_domains(model: ModelProto) -> Iterator[str]:
    yield from (entry.domain for entry in model.opset_import)
    for function in model.functions:
        yield function.domain
        yield from (entry.domain for entry in function.opset_import)


def import_function(
    proto: FunctionProto, label: str, context: ImportContext, positions: Sequence[Position] = ()
) -> Symbol:
    importer = GraphImporter(context, label, positions)
    body = importer.function_body(proto)
    defaults, default_graphs = importer.attributes(proto.attribute_proto)
    key = _key(proto)
    function = Symbol(
        ops.FUNCTION,
        context.symbols[key],
        "private",
        aliases=ops.function_aliases(*key),
        label=label,
        attrs=dict.fromkeys(proto.attribute) | defaults,
        regions=[body, *default_graphs],
        info=FunctionInfo(_opsets(proto.opset_import), *key, without(proto, *_BODY)),
        location=importer.place(),
    )
    for name, times in Counter(
        [*proto.attribute, *(a.name for a in proto.attribute_proto)]
    ).items():
        if times > 1:
            message = f"`{label}` declares the attribute `{name}` more than once"
            context.problems.append(fault(function, message))
    return function


def _check_calls(module: Module) -> None:
    rules = OnnxVerification()
    for function in module.functions:
        if module.root.members[function.symbol] is not function:
            module.report([fault(function, f"`{function.label}` is defined more than once")])
        for ((name,), _), calls in function.mentions.items():
            callee = module.root.members[name]
            module.report(fault(c, text) for c in calls for text in rules.verify_call(c, callee))


def _key(function: FunctionProto) -> FunctionKey:
    return normal_domain(function.domain), function.name, function.overload


def _opsets(imports: Iterable[OperatorSetIdProto]) -> dict[str, int]:
    return {normal_domain(entry.domain): entry.version for entry in imports}


def _unique(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "'"
    taken.add(name)
    return name


def _labels(keys: Iterable[FunctionKey], main_name: str) -> dict[FunctionKey, str]:
    """Each function's name, with its domain only where that is needed to tell it apart."""
    short = {key: function_name(key) for key in keys}
    uses, taken = Counter([main_name, *short.values()]), {main_name}
    return {
        key: _unique(name if uses[name] == 1 else f"{key[0]}.{name}", taken)
        for key, name in short.items()
    }
