"""Float ops. numpy rounds each result to the precision of the operands."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from explorer.dialects import arith
from explorer.hooks.evaluation import EvaluationError
from explorer.ir import Op, ScalarType


def _ordering_zeros(pick: Callable[[Any, Any], Any], negative: bool) -> Callable[[Any, Any], Any]:
    """To MLIR, -0 is less than +0. To numpy they are equal."""
    return lambda a, b: np.where(a == b, np.where(np.signbit(a) == negative, a, b), pick(a, b))


OPERATIONS: dict[str, Callable[..., Any]] = {
    "negf": np.negative,
    "addf": np.add,
    "subf": np.subtract,
    "mulf": np.multiply,
    "divf": np.divide,
    "remf": np.fmod,
    "maximumf": _ordering_zeros(np.maximum, negative=False),
    "minimumf": _ordering_zeros(np.minimum, negative=True),
    "maxnumf": np.fmax,
    "minnumf": np.fmin,
}

_RELATIONS = {"eq": "=", "ne": "<>", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
# The outcomes for which each predicate holds. `?` is "unordered": one operand is a NaN.
_OUTCOMES = {"false": "", "true": "<=>?", "ord": "<=>", "uno": "?"}
_OUTCOMES |= {f"o{name}": outcomes for name, outcomes in _RELATIONS.items()}
_OUTCOMES |= {f"u{name}": f"{outcomes}?" for name, outcomes in _RELATIONS.items()}


def rule(op: Op) -> Callable[..., list[Any]]:
    is_comparison = op.kind is arith.CMPF
    operation = _comparison(op.attrs["predicate"]) if is_comparison else OPERATIONS[op.op_type]
    if isinstance(op.results[0].type, ScalarType):
        if is_comparison:
            return lambda a, b: [bool(operation(a, b))]
        return lambda *operands: [operation(*operands)[()]]

    def on_tensors(*tensors: Any) -> list[Any]:
        if tensors[0].shape != tensors[-1].shape:
            raise EvaluationError("its operands differ in shape")
        return [np.asarray(operation(*tensors))]

    return on_tensors


def _comparison(predicate: str) -> Callable[[Any, Any], Any]:
    less, equal, greater, unordered = (outcome in _OUTCOMES[predicate] for outcome in "<=>?")
    return lambda a, b: (
        less & (a < b) | equal & (a == b) | greater & (a > b) | unordered & ((a != a) | (b != b))
    )
