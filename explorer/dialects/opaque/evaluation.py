"""An opaque op runs if its dialect is one that we know in part, and has a rule for it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from explorer.dialects.opaque.calls import BY_RETURN
from explorer.dialects.opaque.known import short_name
from explorer.hooks.evaluation import (
    Evaluation,
    EvaluationError,
    Leave,
    NoRuleError,
    Outcome,
    RunContext,
)
from explorer.ir import Op

Rule = Callable[[Op, list[Any], RunContext], Outcome]

_ADVICE = {
    "linalg": "linalg ops do not run; `mlir-opt --one-shot-bufferize=bufferize-function-boundaries "
    "--convert-linalg-to-loops` turns them into ops that do",
    "llvm": "llvm ops do not run",
}


class Rules(Evaluation):
    """A rule for each op, by its short name."""

    def __init__(self, rules: Mapping[str, Rule]) -> None:
        self.rules = rules

    def evaluate(self, op: Op, operands: list[Any], context: RunContext) -> Outcome:
        rule = self.rules.get(short_name(op), super().evaluate)
        try:
            return rule(op, operands, context)
        except (AttributeError, LookupError, TypeError) as error:  # no verifier has seen the op
            raise EvaluationError(
                f"its operands or its text do not fit `{op.name}`; mlir-opt can tell how"
            ) from error


class OpaqueEvaluation(Evaluation):
    def evaluate(self, op: Op, operands: list[Any], context: RunContext) -> Outcome:
        if advice := _ADVICE.get(op.name.partition(".")[0]):
            raise NoRuleError(f"it has no evaluation rule, as {advice}")
        if op.name in BY_RETURN:
            return Leave(operands)
        return super().evaluate(op, operands, context)


def leave(op: Op, operands: list[Any], context: RunContext) -> Outcome:
    return Leave(operands)


hooks = [OpaqueEvaluation()]
