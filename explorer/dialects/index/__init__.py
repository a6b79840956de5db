"""Arithmetic on the type `index`, which has 64 bits here."""

from explorer.dialects.opaque import known
from explorer.dialects.opaque.known_semantics import KnownSemantics

_ARITHMETIC = """
    add sub mul divs divu ceildivs ceildivu floordivs rems remu maxs maxu mins minu
    shl shrs shru and or xor
"""
BINARY = _ARITHMETIC.split()

_results: dict[str, known.TypeRule] = {
    **dict.fromkeys([*BINARY, "constant", "sizeof"], known.index),
    **dict.fromkeys(["cmp", "bool.constant"], known.boolean),
    **dict.fromkeys(["casts", "castu"], known.converted),
}
hooks = [
    known.Reading(_results),
    # The size of an index is the target's choice, so folding must leave `sizeof` alone.
    KnownSemantics(pure=_results.keys() - {"sizeof"}, constants=["constant", "bool.constant"]),
]
