"""Loops, conditions and memory accesses whose indices are affine functions."""

from explorer.dialects.opaque import known
from explorer.dialects.opaque.known_semantics import KnownSemantics
from explorer.dialects.opaque.text import OpText
from explorer.ir import Type
from explorer.syntax.types import INDEX


def _counter_and_carried(text: OpText) -> list[Type | None]:
    return [INDEX, *(result.type for result in text.op.results)]


_results: dict[str, known.TypeRule] = {
    **dict.fromkeys(["for", "if"], known.after_arrow),
    **dict.fromkeys(["apply", "min", "max"], known.index),
    "load": known.element,
}
hooks = [
    known.Reading(
        _results,
        arguments={"for": _counter_and_carried},
        terminators=["yield"],
        control_flow={"for": "yield", "if": "yield"},
    ),
    KnownSemantics(pure=["for", "if", "apply", "min", "max"], reads=["load"]),
]
