"""Running a model, or one node, in onnxruntime. That is an optional extra."""

from __future__ import annotations

import functools
import importlib.util
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from onnx import ModelProto, TypeProto, ValueInfoProto, helper

from explorer.dialects.onnx.evaluation.nodes import Node
from explorer.dialects.onnx.ops import Operator, main_graph
from explorer.ir.hooks.evaluation import EvaluationError, NoRuleError, RunContext

_IR_VERSION = 10


def is_installed() -> bool:
    return importlib.util.find_spec("onnxruntime") is not None


def has_kernel(kind: Operator) -> bool | None:
    """`None` if there is no onnxruntime to ask."""
    return (kind.domain, kind.op_type) in _operators() if is_installed() else None


@functools.cache
def _operators() -> set[tuple[str, str]]:
    from onnxruntime.capi import onnxruntime_pybind11_state as state

    return {(kernel.domain, kernel.op_name) for kernel in state.get_all_opkernel_def()}


class Session:
    """Every failure of onnxruntime, which has no base class for them, becomes one of ours."""

    def __init__(self, model: ModelProto, folder: Path | None = None) -> None:
        if not is_installed():
            raise NoRuleError("onnxruntime is not installed: pip install 'ir-explorer[runtime]'")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        if folder is not None:
            key = "session.model_external_initializers_file_folder_path"
            options.add_session_config_entry(key, str(folder))
        try:
            self._session = onnxruntime.InferenceSession(
                model.SerializeToString(), options, ["CPUExecutionProvider"]
            )
        except Exception as error:
            raise _failure(error) from error

    def run(self, outputs: list[str], inputs: Mapping[str, Any]) -> list[Any]:
        try:
            return list(self._session.run(outputs, dict(inputs)))
        except Exception as error:
            raise _failure(error) from error


class NodeSessions:
    """One node, with a session for each combination of operand types that it meets."""

    def __init__(self, node: Node, context: RunContext) -> None:
        self._node = node
        self._context = context
        self._sessions: dict[tuple[object, ...], Session] = {}

    def run(self, *operands: Any) -> list[Any]:
        inputs = {f"x{index}": value for index, value in enumerate(operands) if value is not None}
        types = {name: _type_of(value) for name, value in inputs.items()}
        key = tuple((name, type.SerializeToString()) for name, type in types.items())
        if key not in self._sessions:
            self._sessions[key] = Session(self._model(operands, types))
        wanted = self._node.outputs
        names = [f"y{index}" for index in range(len(wanted)) if wanted[index]]
        results = iter(self._sessions[key].run(names, inputs))
        return [next(results) if each else None for each in wanted]

    def _model(self, operands: tuple[Any, ...], types: Mapping[str, TypeProto]) -> ModelProto:
        node = self._node.proto([value is not None for value in operands], self._context)
        inputs = [helper.make_value_info(name, type) for name, type in types.items()]
        outputs = [ValueInfoProto(name=name) for name in node.output if name]
        standard = main_graph(self._context.module).info.opsets.get("", 18)
        opsets = {"": standard, node.domain: self._node.version}
        return helper.make_model(
            helper.make_graph([node], "node", inputs, outputs),
            ir_version=_IR_VERSION,
            opset_imports=[helper.make_opsetid(*each) for each in opsets.items()],
        )


def _type_of(value: Any) -> TypeProto:
    if isinstance(value, list) and value:
        return helper.make_sequence_type_proto(_type_of(value[0]))
    if not isinstance(value, np.ndarray):
        raise NoRuleError("onnxruntime cannot be given an empty sequence or a map here")
    return helper.make_tensor_type_proto(helper.np_dtype_to_tensor_dtype(value.dtype), None)


def _failure(error: Exception) -> EvaluationError:
    text = " ".join(str(error).split()).removeprefix("[ONNXRuntimeError] : ")
    kind = NoRuleError if "NOT_IMPLEMENTED" in text else EvaluationError
    return kind(f"onnxruntime says: {text[:400]}")
