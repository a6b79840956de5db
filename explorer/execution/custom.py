"""Python functions that stand in for ops, or for functions that are only declared."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from explorer.execution.conversion import convert
from explorer.execution.values import copied
from explorer.ir import ExplorerError, Op
from explorer.ir.hooks.evaluation import Evaluation, EvaluationError, RunContext
from explorer.ir.words import count, quoted

CustomOps = Mapping[str, Callable[..., Any]] | None


def check_custom_ops(ops: CustomOps) -> dict[str, Callable[..., Any]]:
    if ops is not None and not (isinstance(ops, Mapping) and all(map(callable, ops.values()))):
        raise ExplorerError("ops must map names to Python functions, such as {'Gelu': my_gelu}")
    return {str(name).lstrip("@").replace("::", "."): f for name, f in (ops or {}).items()}


def find_custom(ops: Mapping[str, Callable[..., Any]], name: str) -> Callable[..., Any] | None:
    """The op's name may be given with or without its dialect and domain; the fullest one wins."""
    while name and name not in ops:
        name = name.partition(".")[2]
    return ops.get(name)


def run_custom(
    function: Callable[..., Any], op: Op, operands: list[Any], context: RunContext
) -> list[Any]:
    """Operands go by position. Attributes go by keyword, as far as the function takes them."""
    attributes = (Evaluation.of(op) or Evaluation()).attributes(op, context)
    try:
        returned = function(*map(copied, operands), **_accepted(function, attributes))
    except Exception as error:
        raise EvaluationError(f"its function raised {type(error).__name__}: {error}") from error
    several = isinstance(returned, tuple) or (isinstance(returned, list) and len(op.results) > 1)
    results = list(returned) if several else [] if returned is None else [returned]
    if len(results) < len(op.results):
        raise EvaluationError(
            f"its function returned {count(len(results), 'value')}, not {len(op.results)}"
        )
    return [convert(r, v.type, f"its result {quoted(v)}") for r, v in zip(results, op.results)]


def _accepted(function: Callable[..., Any], attributes: Mapping[str, Any]) -> Mapping[str, Any]:
    try:
        parameters = inspect.signature(function).parameters
    except (ValueError, TypeError):  # some built-in functions do not tell
        return {}
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    return {name: value for name, value in attributes.items() if takes_any or name in parameters}
