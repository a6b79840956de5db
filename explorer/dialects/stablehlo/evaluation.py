"""Running StableHLO. Constants and control flow are ours, so that they can be stepped through."""

from __future__ import annotations

import itertools
from typing import Any

from explorer.dialects.constants import constant_value
from explorer.dialects.opaque.evaluation import Rule, leave
from explorer.dialects.opaque.known import short_name
from explorer.dialects.opaque.text import OpText, read_once
from explorer.dialects.stablehlo import xla
from explorer.hooks.evaluation import (
    Call,
    Control,
    Enter,
    Evaluation,
    EvaluationError,
    NoRuleError,
    Outcome,
    RunContext,
)
from explorer.ir import Op, SymbolRef

_OUTSIDE_WORLD = """
    all_gather all_reduce all_to_all async_done async_start collective_broadcast collective_permute
    cross-replica-sum infeed outfeed recv reduce_scatter send
"""
_ANNOTATIONS = ("Sharding", "annotate_device_placement", "LayoutConstraint")
"""Custom calls that only say where their operand should be."""


class StablehloEvaluation(Evaluation):
    def evaluate(self, op: Op, operands: list[Any], context: RunContext) -> Outcome:
        return _RULES.get(short_name(op), xla.run)(op, operands, context)


@read_once
def _literal(text: OpText) -> str:
    text = text.named("value") if text.is_generic else text
    text.dictionary()
    return text.constant()


def _constant(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    if op not in context.cache:
        literal = _literal(op, context)
        context.cache[op] = constant_value(literal, op.results[0].type, context.module)
    return [context.cache[op]]


def _while(op: Op, carried: list[Any], context: RunContext) -> Control:
    condition, body = op.regions
    for iteration in itertools.count():
        [go_on] = yield Enter(condition, carried, f"condition of iteration {iteration}")
        if not go_on:
            break
        carried = yield Enter(body, carried, f"iteration {iteration}")
    return carried


def _if(op: Op, operands: list[Any], context: RunContext) -> Enter:
    if operands[0]:
        return Enter(op.regions[0], note="then branch")
    return Enter(op.regions[1], note="else branch")


def _case(op: Op, operands: list[Any], context: RunContext) -> Enter:
    index = int(operands[0])
    if not 0 <= index < len(op.regions):
        index = len(op.regions) - 1
    return Enter(op.regions[index], note=f"case {index}")


@read_once
def _decomposition(text: OpText) -> SymbolRef:
    if text.is_generic:
        return text.named("decomposition").symbol()
    text.skip_to("{")
    return text.reread(text.dictionary()["decomposition"], lambda reader: reader.symbol())


def _composite(op: Op, operands: list[Any], context: RunContext) -> Call:
    name = _decomposition(op, context)
    if (function := context.module.resolve(op, name)) is None:
        raise EvaluationError(f"there is no function `{name[-1]}`")
    return Call(function, operands)


def _custom_call(op: Op, operands: list[Any], context: RunContext) -> Outcome:
    target = xla.call_target(op)
    return operands if target in _ANNOTATIONS else xla.run(op, operands, context)


def _refused(why: str) -> Rule:
    def rule(op: Op, operands: list[Any], context: RunContext) -> Outcome:
        raise NoRuleError(f"it has no evaluation rule, as {why}")

    return rule


_RULES: dict[str, Rule] = {
    "constant": _constant,
    "while": _while,
    "if": _if,
    "case": _case,
    "return": leave,
    "composite": _composite,
    "custom_call": _custom_call,
    "optimization_barrier": lambda op, operands, context: operands,
    "rng": _refused("its numbers could not be drawn again"),
    **dict.fromkeys(_OUTSIDE_WORLD.split(), _refused("it needs the host or other devices")),
}
hooks = [StablehloEvaluation()]
