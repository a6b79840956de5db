"""Running structured control flow."""

from __future__ import annotations

import itertools
from typing import Any

from explorer.dialects import scf
from explorer.dialects.elements import integer_width, wrap
from explorer.hooks.evaluation import (
    Control,
    Enter,
    Evaluation,
    EvaluationError,
    Leave,
    Outcome,
    RunContext,
)
from explorer.ir import Op


class ScfEvaluation(Evaluation):
    def evaluate(self, op: Op, operands: list[Any], context: RunContext) -> Outcome:
        if op.kind is scf.YIELD or op.kind is scf.CONDITION:
            return Leave(operands)
        if op.kind is scf.EXECUTE_REGION:
            return Enter(op.regions[0], note="execute_region")
        if op.kind is scf.IF:
            region, branch = (op.regions[0], "then") if operands[0] else (op.regions[1], "else")
            return Enter(region, note=f"{branch} branch") if region.blocks else []
        if op.kind is scf.INDEX_SWITCH:
            cases = list(op.attrs["cases"])
            if operands[0] in cases:
                return Enter(op.regions[cases.index(operands[0])], note=f"case {operands[0]}")
            return Enter(op.regions[-1], note="default case")
        if op.kind is scf.FOR:
            return _for(op, operands)
        if op.kind is scf.WHILE:
            return _while(op, operands)
        return super().evaluate(op, operands, context)


def _for(op: Op, operands: list[Any]) -> Control:
    element, carried = str(op.operands[0].type), operands[3:]
    reading = f"ui{integer_width(element)}" if op.attrs.get("unsignedCmp") is True else element
    lower, upper, step = (wrap(bound, reading) for bound in operands[:3])
    if step <= 0 and lower < upper:
        raise EvaluationError(f"its step must be positive, but is {step}")
    for index, counter in enumerate(range(lower, upper, max(step, 1))):
        arguments = [wrap(counter, element), *carried]
        carried = yield Enter(op.regions[0], arguments, f"iteration {index}")
    return carried


def _while(op: Op, carried: list[Any]) -> Control:
    for index in itertools.count():
        go_on, *carried = yield Enter(op.regions[0], carried, f"condition of iteration {index}")
        if not go_on:
            break
        carried = yield Enter(op.regions[1], carried, f"iteration {index}")
    return carried


hooks = [ScfEvaluation()]
