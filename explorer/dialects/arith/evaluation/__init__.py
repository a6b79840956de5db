"""Running arithmetic. Each op is defined on scalars, and applied to tensors element by element."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from explorer.dialects import arith
from explorer.dialects.arith.evaluation import casts, floats, integers
from explorer.dialects.elements import dtype_of, integer_width, wrap
from explorer.ir import Op, ScalarType, Value
from explorer.ir.hooks.evaluation import (
    Evaluation,
    EvaluationError,
    NoRuleError,
    Outcome,
    RunContext,
)
from explorer.syntax.types import shape_and_element

Rule = Callable[..., list[Any]]


class ArithEvaluation(Evaluation):
    def evaluate(self, op: Op, operands: list[Any], context: RunContext) -> Outcome:
        if op not in context.cache:
            context.cache[op] = _rule(op)
        rule: Rule = context.cache[op]
        return rule(*operands)


def _rule(op: Op) -> Rule:
    if op.kind is arith.CONSTANT:
        value = _constant(op)
        return lambda: [value]
    if op.kind is arith.SELECT:
        return _select
    source, target = _element(op.operands[0]), _element(op.results[0])
    if op.op_type in floats.OPERATIONS or op.kind is arith.CMPF:
        return floats.rule(op)  # numpy takes scalars and tensors alike
    on_scalars = (
        casts.rule(op, source, target) if op.kind in arith.CASTS else integers.rule(op, source)
    )
    if isinstance(op.results[0].type, ScalarType):
        return on_scalars
    return _elementwise(on_scalars, [_element(result) for result in op.results])


def _element(value: Value) -> str:
    _, element = shape_and_element(value.type)
    if not element:
        raise NoRuleError(f"values of type `{value.type or '?'}` cannot be computed with")
    dtype_of(element)
    return element


def _constant(op: Op) -> Any:
    result = op.results[0]
    shape, element = shape_and_element(result.type)[0], _element(result)
    numbers = op.attrs["value"].decode()
    if integer_width(element):
        numbers = [wrap(int(number), element) for number in numbers]
    if isinstance(result.type, ScalarType):
        return numbers[0] if integer_width(element) else dtype_of(element).type(numbers[0])
    sizes = [size for size in shape or () if isinstance(size, int)]
    if shape is None or len(sizes) < len(shape):
        raise EvaluationError("the shape of a constant must be known")
    array = np.array(numbers, dtype_of(element))
    return np.broadcast_to(array.reshape(()), sizes) if array.size == 1 else array.reshape(sizes)


def _select(condition: Any, yes: Any, no: Any) -> list[Any]:
    if isinstance(condition, np.ndarray):
        return [np.where(condition, yes, no)]
    return [yes if condition else no]


def _elementwise(on_scalars: Rule, elements: list[str]) -> Rule:
    def rule(*tensors: Any) -> list[Any]:
        shape = tensors[0].shape
        if any(tensor.shape != shape for tensor in tensors):
            raise EvaluationError("its operands differ in shape")
        rows = [on_scalars(*items) for items in zip(*(each.ravel().tolist() for each in tensors))]
        return [
            np.array([row[index] for row in rows], dtype_of(element)).reshape(shape)
            for index, element in enumerate(elements)
        ]

    return rule


hooks = [ArithEvaluation()]
