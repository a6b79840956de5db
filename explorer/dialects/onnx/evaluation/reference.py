"""The kernels that need no onnxruntime: our own, and those of onnx.reference."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx import GraphProto, defs
from onnx.reference import ReferenceEvaluator
from onnx.reference.op_run import OpFunction, OpFunctionContextDependant

from explorer.dialects.onnx.evaluation.corrections import Compute, corrected
from explorer.dialects.onnx.evaluation.nodes import KernelNode
from explorer.hooks.evaluation import EvaluationError, NoRuleError, RunContext
from explorer.ir import ExplorerError, Op


class NumpyKernel:
    """However it fails, it raises an error of ours."""

    def __init__(self, node: KernelNode) -> None:
        self._node = node
        self._compute: Compute | None = None

    def run(self, op: Op, operands: Sequence[Any], context: RunContext) -> list[Any]:
        try:
            if self._compute is None:
                self._compute = corrected(
                    self._node, lambda node: _reference(node, len(op.operands), context)
                )
            return _sparing_operands(self._compute, operands)
        except (ExplorerError, MemoryError):
            raise
        except Exception as error:
            if "No implementation" in str(error) or "No registered implementation" in str(error):
                raise NoRuleError("onnx.reference does not implement it") from error
            kind = NoRuleError if isinstance(error, NotImplementedError) else EvaluationError
            raise kind(_root_cause(error)) from error


def _sparing_operands(compute: Compute, operands: Sequence[Any]) -> list[Any]:
    """Operands are read-only, so a kernel that works in place needs copies."""
    try:
        return list(compute(*operands))
    except Exception as error:
        if "read-only" not in _root_cause(error):
            raise
        return list(compute(*copy.deepcopy(operands)))


def _reference(node: KernelNode, inputs: int, context: RunContext) -> Compute:
    runner = _runner(node, [True] * inputs, context)
    if isinstance(runner, OpFunctionContextDependant):  # its body depends on what is absent
        return lambda *xs: _runner(node, [x is not None for x in xs], context).run(*xs)
    _skip_chores(runner)
    compute: Compute = runner.run
    return compute


def _skip_chores(runner: Any) -> None:
    """Its log, and checking its results three times, take longer than most small kernels do."""
    check = runner._check_and_fix_outputs

    def check_unless_plain(results: Any) -> Any:
        is_plain = type(results) is tuple and len(results) == 1 and type(results[0]) is np.ndarray
        return results if is_plain else check(results)

    runner._check_and_fix_outputs = check_unless_plain
    runner._log = lambda *message: None


def _runner(node: KernelNode, present: list[bool], context: RunContext) -> Any:
    proto, key = node.proto(present, context), ("runner", node.kind.name, node.version)
    if (like := context.cache.get(key)) is not None:  # far quicker than a new evaluator
        return type(like)(proto, like.run_params)
    # Only inside a graph does a node get the kernel of the opset that we ask for.
    opsets = {**_model_opsets(context), node.kind.domain: node.version}
    [runner] = ReferenceEvaluator(GraphProto(node=[proto]), opsets=opsets).rt_nodes_
    if not isinstance(runner, OpFunction):
        context.cache[key] = runner
    return runner


def _model_opsets(context: RunContext) -> Mapping[str, int]:
    """An operator of another domain may be defined by standard ones."""
    graph = context.module.entry
    return graph.info.opsets if graph else {"": defs.onnx_opset_version()}


def _root_cause(error: BaseException) -> str:
    while error.__cause__ is not None:
        error = error.__cause__
    text = " ".join(str(error).split()) or type(error).__name__
    return text if len(text) <= 300 else text[:299] + "…"
