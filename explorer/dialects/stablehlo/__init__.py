"""StableHLO and CHLO, as JAX exports them. Control flow is ours, and XLA runs the other ops."""

from __future__ import annotations

from explorer.dialects.opaque import known
from explorer.dialects.opaque.text import ARGUMENT, OpText
from explorer.ir import Op, Type


class StablehloReading(known.Reading):
    def result_rule(self, op: Op) -> known.TypeRule:
        return _stated_results


def _stated_results(text: OpText) -> list[Type]:
    """Every op ends in `: (T) -> U`, `: T -> U`, or a list of types with the results' last."""
    if not text.find(":"):
        return []
    if text.peek() == "(":
        return list(text.function_type().results)
    types = text.types()
    return text.result_types() if text.accept("->") else types[-len(text.op.results) :]


def _carried(text: OpText) -> list[Type | None]:
    return [result.type for result in text.op.results]


def _stated_arguments(text: OpText) -> list[Type]:
    """`reducer(%a: T, %b: T)`"""
    types = []
    for at, token in enumerate(text.tokens):
        if token == ARGUMENT:
            text.at = at + 1
            text.expect(":")
            types.append(text.type())
    return types


hooks = [
    StablehloReading(
        arguments={"while": _carried, "reduce": _stated_arguments},
        terminators=["return"],
        control_flow={"while": "", "case": "", "if": ""},
    )
]
