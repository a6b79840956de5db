"""Which kernel runs an operator: a trusted numpy kernel, else that of onnxruntime.

Each stands in where the other is missing or fails.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from onnx.defs import OpSchema

from explorer.dialects.onnx.attributes import attribute
from explorer.dialects.onnx.binding import Argument
from explorer.dialects.onnx.evaluation import sessions
from explorer.dialects.onnx.evaluation.nodes import KernelNode, kernel_key
from explorer.dialects.onnx.evaluation.quantization import require_fitting_scales
from explorer.dialects.onnx.evaluation.reference import NumpyKernel
from explorer.dialects.onnx.evaluation.trust import is_trusted
from explorer.dialects.onnx.opsets import domain_label, schema_of
from explorer.dialects.onnx.semantics import may_be_random
from explorer.hooks.evaluation import EvaluationError, NoRuleError, RunContext
from explorer.ir import Module, Op
from explorer.ir.words import count

Kernel = Callable[[Op, list[Any], RunContext], list[Any]]

_NUMPY_VALUES = np.ndarray, np.generic
_warned: WeakKeyDictionary[Module, set[str]] = WeakKeyDictionary()


def kernel_for(op: Op, context: RunContext) -> Kernel:
    key = kernel_key(op, context)
    kernel: Kernel | None = context.cache.get(key)
    if kernel is None:
        node = KernelNode.of(op, context)
        kernel = _random(node) if may_be_random(node.kind) else _Choice(node, op, context)
        context.cache[key] = kernel
    return kernel


def run_by_onnxruntime(context: RunContext) -> set[Op]:
    """The ops that onnxruntime has computed in this run."""
    ops: set[Op] = context.cache.setdefault(run_by_onnxruntime, set())
    return ops


class _Choice:
    """Chooses anew for each execution, since trust may depend on the operands."""

    def __init__(self, node: KernelNode, op: Op, context: RunContext) -> None:
        self._node = node
        self._schema = _schema(node, context)
        self._numpy = NumpyKernel(node)
        self._sessions = sessions.NodeSessions(node)
        if self._schema is not None:
            _require_arity(op, self._schema)

    def __call__(self, op: Op, operands: list[Any], context: RunContext) -> list[Any]:
        require_fitting_scales(self._node, op, operands)
        results = self._results(op, operands, context)
        for index, result in enumerate(results):
            if isinstance(result, _NUMPY_VALUES):
                array = np.asarray(result, object if result.dtype.kind == "U" else None)
                array.setflags(write=False)  # it may be a view of an operand
                results[index] = array
        if len(op.results) > len(results) >= len(self._node.outputs):
            results += [None] * (len(op.results) - len(results))
        return results

    def _results(self, op: Op, operands: list[Any], context: RunContext) -> list[Any]:
        if self._schema is None:
            self._require_known_to_onnxruntime()
            return self._in_onnxruntime(op, operands, context)
        first: Kernel
        second: Kernel
        if is_trusted(self._node, self._schema, operands):
            first, second = self._numpy.run, self._in_onnxruntime
        elif sessions.is_installed():
            first, second = self._in_onnxruntime, self._numpy.run
        else:
            return self._without_onnxruntime(op, operands, context)
        try:
            return first(op, operands, context)
        except EvaluationError as error:
            failure = error
        try:
            return second(op, operands, context)
        except EvaluationError as error:
            says_more = isinstance(failure, NoRuleError) and not isinstance(error, NoRuleError)
            failure = error if says_more else failure
        raise failure

    def _in_onnxruntime(self, op: Op, operands: list[Any], context: RunContext) -> list[Any]:
        if not sessions.is_installed():
            raise NoRuleError("onnxruntime is not installed")
        results = self._sessions.run(op, operands, context)
        run_by_onnxruntime(context).add(op)
        return results

    def _without_onnxruntime(self, op: Op, operands: list[Any], context: RunContext) -> list[Any]:
        try:
            results = self._numpy.run(op, operands, context)
        except EvaluationError as error:
            advice = f"onnxruntime, which may run it, is not installed ({sessions.INSTALL})"
            raise type(error)(f"{error}; {advice}") from error
        name, warned = self._node.kind.op_type, _warned.setdefault(context.module, set())
        if name not in warned:
            warned.add(name)
            warnings.warn(
                f"`{name}` ran in a kernel that is not trusted here, so its result may be wrong. "
                f"With onnxruntime it would run there: {sessions.INSTALL}",
                stacklevel=1,
            )
        return results

    def _require_known_to_onnxruntime(self) -> None:
        node = self._node
        trouble = f"opset {node.version} of `{domain_label(node.kind.domain)}` has no such operator"
        if not sessions.is_installed():
            raise NoRuleError(f"{trouble}, and onnxruntime, which may, is not installed")
        if not sessions.has_kernel(node.kind):
            raise NoRuleError(f"{trouble}, and neither a function nor onnxruntime defines it")


def _schema(node: KernelNode, context: RunContext) -> OpSchema | None:
    key = "schema", node.kind.name, node.version
    if key not in context.cache:
        context.cache[key] = schema_of(node.kind.op_type, node.kind.domain, node.version)
    schema: OpSchema | None = context.cache[key]
    return schema


def _require_arity(op: Op, schema: OpSchema) -> None:
    if not schema.min_input <= len(op.operands) <= schema.max_input:
        bound = schema.min_input if len(op.operands) < schema.min_input else schema.max_input
        raise EvaluationError(f"it has {count(len(op.operands), 'operand')}, not {bound}")


def _random(node: KernelNode) -> Kernel:
    """Each execution gets a kernel with a seed of its own, unless the model gives one."""
    if node.kind.op_type == "Dropout" and node.version < 7:  # its mode was an attribute then
        ratio, training = node.attribute("ratio", 0.5), not node.attribute("is_test")
        mode = [np.array(ratio, np.float32), np.array(training)]
        newer = _random(replace(node, version=13, attributes={}))
        return lambda op, operands, context: newer(op, [operands[0], *mode], context)

    def kernel(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
        is_dropout = node.kind.op_type == "Dropout"
        if is_dropout:
            _, ratio, training = [*operands, None, None][:3]
            if training is None or not training.all() or (ratio is not None and not ratio.any()):
                return [operands[0], np.ones(operands[0].shape, bool)]
            operands = [
                operands[0],
                np.array(0.5, np.float32) if ratio is None else ratio,
                training,
            ]
        seed = context.random_seed(op)
        given = Argument(attribute(seed if is_dropout else float(seed)))
        seeded = replace(node, attributes={"seed": given, **node.attributes})
        return _Choice(seeded, op, context)(op, operands, context)

    return kernel
