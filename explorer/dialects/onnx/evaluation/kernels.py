"""Finding the kernel of an operator: ours, else that of onnx.reference, else onnxruntime's."""

from __future__ import annotations

import copy
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from onnx import GraphProto
from onnx.reference import ReferenceEvaluator
from onnx.reference.op_run import OpFunction, OpFunctionContextDependant

from explorer.dialects.onnx.attributes import attribute
from explorer.dialects.onnx.binding import Argument
from explorer.dialects.onnx.evaluation.corrections import Compute, corrected, replacement
from explorer.dialects.onnx.evaluation.nodes import Node
from explorer.dialects.onnx.evaluation.sessions import NodeSessions, has_kernel
from explorer.dialects.onnx.ops import main_graph
from explorer.dialects.onnx.opsets import domain_label, schema_of
from explorer.dialects.onnx.semantics import may_be_random
from explorer.ir import ExplorerError, Op
from explorer.ir.hooks.evaluation import EvaluationError, NoRuleError, RunContext
from explorer.ir.words import count

Kernel = Callable[[Op, list[Any], RunContext], list[Any]]


def kernel_for(op: Op, context: RunContext) -> Kernel:
    node = Node.of(op, context)
    key = node.key, len(op.operands)
    kernel: Kernel | None = context.cache.get(key)
    if kernel is None:
        is_random = may_be_random(node.kind)
        kernel = _random(node) if is_random else _guarded(_compute(op, node, context), node)
        context.cache[key] = kernel
    return kernel


def _compute(op: Op, node: Node, context: RunContext) -> Compute:
    kind = node.kind
    key = "schema", kind.name, node.version
    if key not in context.cache:
        context.cache[key] = schema_of(kind.op_type, kind.domain, node.version)
    schema = context.cache[key]
    if schema is not None and not schema.min_input <= len(op.operands) <= schema.max_input:
        bound = schema.min_input if len(op.operands) < schema.min_input else schema.max_input
        raise EvaluationError(f"it has {count(len(op.operands), 'operand')}, not {bound}")
    if schema is not None and (own := replacement(node)):
        return own
    trouble = f"opset {node.version} of `{domain_label(kind.domain)}` has no such operator"
    if schema is not None:
        try:
            return corrected(node, lambda each: _reference(each, len(op.operands), context))
        except ExplorerError:
            raise
        except Exception as error:
            if not isinstance(error, NotImplementedError) and "No implementation" not in str(error):
                raise EvaluationError(_root_cause(error)) from error
            trouble = "onnx.reference does not implement it"
    if (known := has_kernel(kind)) is None:
        raise NoRuleError(f"{trouble}, and onnxruntime, which may, is not installed")
    if not known:
        raise NoRuleError(f"{trouble}, and neither a function nor onnxruntime defines it")
    return NodeSessions(node, context).run


def _reference(node: Node, inputs: int, context: RunContext) -> Compute:
    runner = _runner(node, [True] * inputs, context)
    if isinstance(runner, OpFunctionContextDependant):  # its body depends on what is absent
        return lambda *xs: _runner(node, [x is not None for x in xs], context).run(*xs)
    compute: Compute = runner.run
    return compute


def _runner(node: Node, present: list[bool], context: RunContext) -> Any:
    proto, key = node.proto(present, context), ("runner", node.kind.name, node.version)
    if (like := context.cache.get(key)) is not None:  # far quicker than a new evaluator
        return type(like)(proto, like.run_params)
    # Only inside a graph does a node get the kernel of the opset that we ask for.
    opsets = {**main_graph(context.module).info.opsets, node.kind.domain: node.version}
    [runner] = ReferenceEvaluator(GraphProto(node=[proto]), opsets=opsets).rt_nodes_
    if not isinstance(runner, OpFunction):
        context.cache[key] = runner
    return runner


def _guarded(compute: Compute, node: Node) -> Kernel:
    """Results are read-only: a kernel may return a view of an operand, or work in place."""

    def kernel(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
        try:
            try:
                results = list(compute(*operands))
            except Exception as error:
                if "read-only" not in _root_cause(error):
                    raise
                results = list(compute(*copy.deepcopy(operands)))
        except (ExplorerError, MemoryError):
            raise
        except Exception as error:
            unknown = isinstance(error, NotImplementedError)
            raise (NoRuleError if unknown else EvaluationError)(_root_cause(error)) from error
        for index, result in enumerate(results):
            if isinstance(result, np.ndarray):
                if result.dtype.kind == "U":
                    result = results[index] = result.astype(object)
                result.setflags(write=False)
        if len(node.outputs) <= len(results) < len(op.results):
            results += [None] * (len(op.results) - len(results))
        return results

    return kernel


def _random(node: Node) -> Kernel:
    """Each execution gets a kernel with a seed of its own, unless the model gives one."""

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
        return _guarded(_compute(op, seeded, context), node)(op, operands, context)

    return kernel


def _root_cause(error: BaseException) -> str:
    while error.__cause__ is not None:
        error = error.__cause__
    text = " ".join(str(error).split()) or type(error).__name__
    return text if len(text) <= 300 else text[:299] + "…"
