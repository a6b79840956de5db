"""Running arithmetic. Each op is defined on scalars; `tensors.py` does the usual ones in bulk."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from explorer.dialects import arith
from explorer.dialects.arith.evaluation import casts, floats, integers, tensors
from explorer.dialects.constants import constant_value
from explorer.dialects.elements import dtype_of, known_element
from explorer.hooks.evaluation import Evaluation, EvaluationError, Outcome, RunContext
from explorer.ir import Op, ScalarType

Rule = Callable[..., list[Any]]
Test = Callable[[list[Any], list[Any]], bool]


class ArithEvaluation(Evaluation):
    def evaluate(self, op: Op, operands: list[Any], context: RunContext) -> Outcome:
        if op not in context.cache:
            context.cache[op] = _rule(op, context), _test_for_poison(op)
        rule, is_poison = context.cache[op]
        results: list[Any] = rule(*operands)
        if is_poison and is_poison(operands, results):
            context.note_undefined(op)
        return results


def _rule(op: Op, context: RunContext) -> Rule:
    if op.kind is arith.CONSTANT:
        value = constant_value(op.attrs["value"].text, op.results[0].type, context.module)
        return lambda: [value]
    if op.kind is arith.SELECT:
        return _select
    source, target = known_element(op.operands[0].type), known_element(op.results[0].type)
    if op.op_type in floats.OPERATIONS or op.kind is arith.CMPF:
        return floats.rule(op)  # numpy takes scalars and tensors alike
    if op.kind in arith.CASTS:
        on_scalars: Rule = casts.rule(op, source, target)
    elif op.kind is arith.CMPI:
        on_scalars = integers.comparison(op.attrs["predicate"], source)
    else:
        on_scalars = integers.rule(op.op_type, source)
    if isinstance(op.results[0].type, ScalarType):
        return on_scalars
    one_by_one = elementwise(on_scalars, [known_element(result.type) for result in op.results])

    def on_tensors(*operands: Any) -> list[Any]:
        result = tensors.compute(op, source, target, *operands)
        return one_by_one(*operands) if result is None else [np.asarray(result)]

    return on_tensors


def _test_for_poison(op: Op) -> Test | None:
    """MLIR leaves the result undefined where a flag's promise is broken."""
    if any(flag in str(op.attrs.get("fastmath")) for flag in ("fast", "nnan", "ninf")):
        return lambda operands, results: not all(np.isfinite(v).all() for v in operands + results)
    flags = str(op.attrs.get("overflow", "")) + ("exact" if op.attrs.get("exact") is True else "")
    may_overflow = flags or op.op_type.endswith(("divsi", "remsi"))
    if not may_overflow or not isinstance(op.results[0].type, ScalarType):
        return None
    element = op.results[0].type.name
    if op.op_type == "trunci":
        unsigned = "nuw" in flags
        before = integers.reader(known_element(op.operands[0].type), unsigned)
        after = integers.reader(element, unsigned)
        return lambda operands, results: before(operands[0]) != after(results[0])
    if op.kind not in arith.INTEGER_BINARY:
        return None

    def overflows(operands: list[Any], results: list[Any]) -> bool:
        is_at_risk = bool(flags) or operands[1] == -1  # the lowest number has no opposite
        return is_at_risk and integers.breaks_promise(op.op_type, flags, element, *operands)

    return overflows


def _select(condition: Any, yes: Any, no: Any) -> list[Any]:
    if isinstance(condition, np.ndarray):
        return [np.where(condition, yes, no)]
    return [yes if condition else no]


def elementwise(on_scalars: Rule, elements: list[str]) -> Rule:
    def rule(*arrays: Any) -> list[Any]:
        shape = arrays[0].shape
        if any(array.shape != shape for array in arrays):
            raise EvaluationError("its operands differ in shape")
        rows = [on_scalars(*items) for items in zip(*(each.ravel().tolist() for each in arrays))]
        return [
            np.array([row[index] for row in rows], dtype_of(element)).reshape(shape)
            for index, element in enumerate(elements)
        ]

    return rule


hooks = [ArithEvaluation()]
