"""`scf.parallel`, and the `scf.reduce` that ends its body and combines the iterations' values."""

from explorer.dialects.opaque import known
from explorer.dialects.opaque.known_semantics import KnownSemantics
from explorer.dialects.opaque.text import ARGUMENT, OpText
from explorer.ir import Type
from explorer.syntax.types import INDEX


def _counters(text: OpText) -> list[Type]:
    return [INDEX] * text.tokens.count(ARGUMENT)


hooks = [
    known.Reading(
        {"parallel": known.after_arrow},
        arguments={"parallel": _counters},
        terminators=["reduce", "reduce.return"],
        control_flow={"parallel": "reduce"},
    ),
    KnownSemantics(pure=["parallel"]),
]
