"""Mathematical functions, on numbers and element by element on tensors and vectors."""

from explorer.dialects.opaque import known
from explorer.dialects.opaque.known_semantics import KnownSemantics
from explorer.dialects.opaque.text import OpText
from explorer.ir import Type
from explorer.syntax.types import with_element

_FUNCTIONS = """
    absf absi acos acosh asin asinh atan atan2 atanh cbrt ceil clampf copysign cos cosh ctlz ctpop
    cttz erf erfc exp exp2 expm1 floor fma fpowi ipowi log log10 log1p log2 powf round roundeven
    rsqrt sin sincos sinh sqrt tan tanh trunc
"""
_TESTS = "isfinite isinf isnan isnormal"


def _booleans(text: OpText) -> list[Type | None]:
    return [with_element(type, "i1") for type in known.after_colon(text)]


_results: dict[str, known.TypeRule] = {
    **dict.fromkeys(_FUNCTIONS.split(), known.after_colon),
    **dict.fromkeys(_TESTS.split(), _booleans),
}
hooks = [known.Reading(_results), KnownSemantics(pure=_results)]
