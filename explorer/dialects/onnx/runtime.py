"""onnxruntime as a second opinion."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from onnx import ModelProto, TensorProto, helper

from explorer.dialects.onnx.conversion.exporter import export_model
from explorer.dialects.onnx.evaluation.departures import departure
from explorer.dialects.onnx.evaluation.nodes import KernelNode, kernel_key
from explorer.dialects.onnx.evaluation.sessions import (
    NodeSessions,
    Session,
    has_kernel,
    kernel_types,
    type_of,
)
from explorer.dialects.onnx.ops import ModelInfo, Operator, main_graph, opsets_at, schema_at
from explorer.dialects.onnx.protos import find_all
from explorer.dialects.onnx.tensors import external_extent
from explorer.hooks.evaluation import RunContext
from explorer.ir import ExplorerError, Module, Op, Value
from explorer.ir.words import listing

NAME = "onnxruntime"
LEVELS = {"basic": "ORT_ENABLE_BASIC", "extended": "ORT_ENABLE_EXTENDED", "all": "ORT_ENABLE_ALL"}
"""Of its optimiser. A default session has the last."""


def run_op(op: Op, operands: list[Any], context: RunContext) -> Sequence[Any]:
    """The results of one op without regions. Raises an `ExplorerError` if it cannot run alone."""
    key = NAME, kernel_key(op, context)
    if key not in context.cache:
        context.cache[key] = NodeSessions(KernelNode.of(op, context))
    results: list[Any] = context.cache[key].run(op, operands, context)
    return results


def known_departure(op: Op, operands: list[Any], context: RunContext) -> str | None:
    return departure(KernelNode.of(op, context), operands)


class WholeModel:
    """The program for onnxruntime to run. Its methods raise an `ExplorerError` if that cannot."""

    def __init__(
        self, inputs: Mapping[str, Any], given: Mapping[Value, Any], context: RunContext
    ) -> None:
        """The ops of the main graph that compute the `given` values are replaced by inputs."""
        _reject_inner_overloads(context.module)
        self._model = export_model(context.module)
        self._folder = _locate_data(self._model, context.module.root.info)
        self._inputs = {**inputs, **{value.name: held for value, held in given.items()}}
        graph, names = self._model.graph, {value.name for value in given}
        for index in reversed(range(len(graph.node))):
            if names.intersection(graph.node[index].output):
                del graph.node[index]
        for value, held in given.items():
            graph.input.append(helper.make_value_info(value.name, type_of(held, value, context)))

    def results(self, level: str) -> list[Any]:
        """With the optimiser at one of the `LEVELS`."""
        outputs = [port.name for port in self._model.graph.output]
        return Session(self._model, self._folder, LEVELS[level]).run(outputs, self._inputs)

    def values(self, watched: Collection[Value]) -> tuple[list[Any], list[Any]]:
        """With the optimiser off: the results, and the `watched` values of the main graph."""
        model = ModelProto()
        model.CopyFrom(self._model)
        outputs = [port.name for port in model.graph.output]
        names = list(dict.fromkeys([*outputs, *(value.name for value in watched)]))
        for name in names[len(set(outputs)) :]:
            model.graph.output.add(name=name)
        values = dict(zip(names, Session(model, self._folder).run(names, self._inputs)))
        return [values[name] for name in outputs], [values[value.name] for value in watched]


def op_named_in(sentence: str, module: Module, suspects: Collection[Op]) -> Op | None:
    """The op that an error of onnxruntime is about. `suspects` are those that failed alone."""
    words = set(re.findall(r"\w+", sentence))
    ops = [op for op in module.walk() if isinstance(op.kind, Operator) and op.op_type in words]
    named = [op for op in ops if op.label and re.search(_whole_name(op.label), sentence)]
    failed = [op for op in suspects if op in (named or ops)]
    candidates = failed[:1] or named[:1] or ops
    return candidates[0] if len(candidates) == 1 else None


def missing_kernel(op: Op, elements: Sequence[str | None]) -> str | None:
    """Which type of the op's operands onnxruntime has no kernel for, and which it has."""
    kind, schema = op.kind, schema_at(op)
    if not isinstance(kind, Operator) or schema is None or not has_kernel(kind):
        return None
    types = kernel_types(kind, opsets_at(op)[kind.domain])
    if not types:
        return f"It has no `{op.op_type}` kernel for opset {opsets_at(op)[kind.domain]}."
    for formal, element in zip(schema.inputs, elements):
        if element and element not in (offered := types.get(formal.type_str, [element])):
            others = listing(offered, most=len(offered))
            return f"It has no `{op.op_type}` kernel for {element}, only for {others}."
    offers = "; ".join(f"{name}: {', '.join(each)}" for name, each in types.items())
    return f"No `{op.op_type}` kernel takes these types together. Its kernels take {offers}."


def _locate_data(model: ModelProto, info: ModelInfo) -> Path | None:
    """A session follows no link, so the model gets the files' real names. Gives their folder."""
    tensors = find_all(model, TensorProto) if info.has_external_data and info.data else ()
    external = [tensor for tensor in tensors if tensor.data_location == TensorProto.EXTERNAL]
    paths = [external_extent(tensor, info.data).path for tensor in external]
    if not paths:
        return None
    folder = Path(os.path.commonpath([path.parent for path in paths]))
    for tensor, path in zip(external, paths):
        for entry in tensor.external_data:
            if entry.key == "location":
                entry.value = path.relative_to(folder).as_posix()
    return folder


def _whole_name(name: str) -> str:
    return rf"""['"(:]{re.escape(name)}['")]"""


def _reject_inner_overloads(module: Module) -> None:
    """onnxruntime calls the function without the overload, and hangs if that is the caller."""
    functions = [main_graph(module)]
    seen = set(functions)
    for function in functions:  # grows as callees are found
        calls = (op for op in function.walk() if op.kind.call)
        for callee in filter(None, map(module.callee, calls)):
            if callee.info.overload and not function.kind.entry:
                raise ExplorerError(
                    f"onnxruntime ignores the overload where `{function.label}` calls "
                    f"`{callee.label}`; inline() first"
                )
            if callee not in seen:
                seen.add(callee)
                functions.append(callee)
