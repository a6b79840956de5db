"""Running the ops of math. Floats are computed in f64, and then rounded to their own type."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import ml_dtypes
import numpy as np

from explorer.dialects.arith.evaluation import elementwise
from explorer.dialects.elements import as_scalar, dtype_of, integer_width, known_element, wrap
from explorer.dialects.opaque.evaluation import Rules
from explorer.hooks.evaluation import EvaluationError, RunContext
from explorer.ir import Op, ScalarType


def _round(x: Any) -> Any:
    """Halves go away from zero."""
    whole = np.trunc(x)
    return np.where(np.abs(x - whole) >= 0.5, whole + np.sign(x), whole)


def _fused(a: float, b: float, c: float) -> float:
    """The product is not rounded."""
    rough = a * b + c
    if not math.isfinite(rough):
        return rough
    exact = Fraction(a) * Fraction(b) + Fraction(c)
    return float(exact) if exact else rough  # which has the sign of the zero


def _power(base: int, exponent: int, width: int) -> int:
    if exponent >= 0 or abs(base) == 1:
        return pow(base, abs(exponent), 1 << width)
    if base == 0:
        raise EvaluationError(f"it raises zero to the power {exponent}")
    return 0


_AS_IN_NUMPY = """
    acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh exp exp2 expm1 floor isfinite
    isinf isnan log log10 log1p log2 sin sinh sqrt tan tanh trunc
"""
_ON_FLOATS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in _AS_IN_NUMPY.split()},
    "absf": np.abs,
    "clampf": lambda x, low, high: np.minimum(np.maximum(x, low), high),
    "erf": np.vectorize(math.erf, otypes="d"),
    "erfc": np.vectorize(math.erfc, otypes="d"),
    "fma": np.vectorize(_fused, otypes="d"),
    "fpowi": np.power,
    "powf": np.power,
    "round": _round,
    "roundeven": np.rint,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "sincos": lambda x: (np.sin(x), np.cos(x)),
}
_ON_INTEGERS: dict[str, Callable[..., int]] = {
    "absi": lambda x, width: abs(x),
    "ctlz": lambda x, width: width - (x % (1 << width)).bit_length(),
    "ctpop": lambda x, width: (x % (1 << width)).bit_count(),
    "cttz": lambda x, width: (x & -x).bit_length() - 1 if x else width,
    "ipowi": _power,
}


def _on_floats(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    dtype = dtype_of(known_element(op.results[0].type))
    computed = _ON_FLOATS[op.op_type](*(np.asarray(each, np.float64) for each in operands))
    results = computed if isinstance(computed, tuple) else [computed]
    return [_held(np.asarray(result).astype(dtype), op) for result in results]


def _is_normal(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    x = np.asarray(operands[0])
    smallest = ml_dtypes.finfo(x.dtype).smallest_normal  # type: ignore[no-untyped-call]
    return [_held(np.asarray(np.isfinite(x) & (np.abs(x) >= smallest)), op)]


def _held(array: Any, op: Op) -> Any:
    return as_scalar(array[()]) if isinstance(op.results[0].type, ScalarType) else array


def _on_integers(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    element = known_element(op.results[0].type)

    def on_scalars(*numbers: int) -> list[Any]:
        return [wrap(_ON_INTEGERS[op.op_type](*numbers, integer_width(element)), element)]

    if isinstance(op.results[0].type, ScalarType):
        return on_scalars(*operands)
    return elementwise(on_scalars, [element])(*operands)


hooks = [
    Rules(
        {
            **dict.fromkeys(_ON_FLOATS, _on_floats),
            **dict.fromkeys(_ON_INTEGERS, _on_integers),
            "isnormal": _is_normal,
        }
    )
]
