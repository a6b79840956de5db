"""Running the ops of affine."""

from __future__ import annotations

from typing import Any, NamedTuple

from explorer.dialects.affine import maps
from explorer.dialects.affine.maps import AffineMap
from explorer.dialects.elements import wrap
from explorer.dialects.opaque.evaluation import Rules, leave
from explorer.dialects.opaque.text import OpText, read_once
from explorer.hooks.evaluation import Control, Enter, EvaluationError, Outcome, RunContext
from explorer.ir import Op


class _Bounds(NamedTuple):
    lower: AffineMap
    upper: AffineMap
    step: int


@read_once
def _bounds(text: OpText) -> _Bounds:
    if text.is_generic:
        lower = maps.attribute_map(text, "lowerBoundMap")
        upper = maps.attribute_map(text, "upperBoundMap", first=lower.inputs)
        return _Bounds(lower, upper, text.named("step").integer())
    text.find("=")
    lower = _bound(text, "max")
    text.expect("to")
    upper = _bound(text, "min")
    return _Bounds(lower, upper, text.integer() if text.accept("step") else 1)


def _bound(text: OpText, keyword: str) -> AffineMap:
    text.accept(keyword)
    is_map = text.peek().startswith(("#", "affine_map"))
    return maps.applied_map(text) if is_map else maps.simple_bound(text)


@read_once
def _map(text: OpText) -> AffineMap:
    if not text.is_generic:
        return maps.applied_map(text)
    return maps.attribute_map(text, "condition" if text.op.op_type == "if" else "map")


@read_once
def _subscripts(text: OpText) -> AffineMap:
    if text.is_generic:
        return maps.attribute_map(text, "map", first=1 if text.op.op_type == "load" else 2)
    text.separated(text.operand)
    return maps.subscripts(text)


def _for(op: Op, operands: list[Any], context: RunContext) -> Control:
    lower, upper, step = _bounds(op, context)
    if step <= 0:
        raise EvaluationError(f"its step must be positive, but is {step}")
    carried = operands[len(operands) - len(op.results) :]
    counters = range(max(lower(operands)), min(upper(operands)), step)
    for iteration, counter in enumerate(counters):
        carried = yield Enter(op.regions[0], [counter, *carried], f"iteration {iteration}")
    return carried


def _if(op: Op, operands: list[Any], context: RunContext) -> Outcome:
    if all(_map(op, context)(operands)):
        return Enter(op.regions[0], note="then branch")
    has_else = len(op.regions) > 1 and op.regions[1].blocks
    return Enter(op.regions[1], note="else branch") if has_else else []


def _apply(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    pick = max if op.op_type == "max" else min  # the map of an `apply` has one result
    return [wrap(pick(_map(op, context)(operands)), "index")]


def _load(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    return [context.memory.load(operands[0], _subscripts(op, context)(operands))]


def _store(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    value, memref = operands[:2]
    context.memory.store(memref, _subscripts(op, context)(operands), value)
    return []


hooks = [
    Rules(
        {
            "for": _for,
            "if": _if,
            "yield": leave,
            "load": _load,
            "store": _store,
            **dict.fromkeys(["apply", "min", "max"], _apply),
        }
    )
]
