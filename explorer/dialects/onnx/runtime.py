"""onnxruntime as a second opinion."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from explorer.dialects.onnx.evaluation.nodes import Node
from explorer.dialects.onnx.evaluation.sessions import NodeSessions, Session
from explorer.dialects.onnx.exporter import export_model
from explorer.dialects.onnx.ops import Operator, main_graph
from explorer.ir import ExplorerError, Module, Op, Value
from explorer.ir.hooks.evaluation import RunContext

NAME = "onnxruntime"


def run_op(op: Op, operands: list[Any], context: RunContext) -> Sequence[Any] | None:
    """The results of one op without regions; `None` if the runtime cannot run it alone."""
    if not isinstance(op.kind, Operator) or not operands:
        return None
    try:
        node = Node.of(op, context)
        key = NAME, node.key
        if key not in context.cache:
            context.cache[key] = NodeSessions(node, context)
        results: list[Any] = context.cache[key].run(*operands)
    except ExplorerError:
        return None
    return results


def run_program(
    module: Module, inputs: Mapping[str, Any], watched: Sequence[Value]
) -> tuple[list[Any], list[Any]]:
    """The entry function's results, and the `watched` values of its body.

    Raises an `ExplorerError` if the runtime cannot run the program.
    """
    _reject_inner_overloads(module)
    model = export_model(module)
    outputs = [port.name for port in model.graph.output]
    names = list(dict.fromkeys([*outputs, *(value.name for value in watched)]))
    for name in names[len(set(outputs)) :]:
        model.graph.output.add(name=name)
    values = dict(zip(names, Session(model, module.root.info.folder).run(names, inputs)))
    return [values[name] for name in outputs], [values[value.name] for value in watched]


def adopt(value: Any, like: Any) -> Any:
    """One of its values, held as we hold `like`. It gives floats of eight bits as their bytes."""
    is_tiny = isinstance(like, np.ndarray) and like.dtype.name.startswith("float8")
    return value.view(like.dtype) if is_tiny and value.dtype == np.uint8 else value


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
