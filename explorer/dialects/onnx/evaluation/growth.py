"""Refusing a result that is too large before a kernel allocates it."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Generator
from typing import Any

import numpy as np

from explorer.dialects.elements import element_of, require_room_for
from explorer.hooks.evaluation import RunContext
from explorer.hooks.inference import LEFT_OUT, UNKNOWN, Fact, Inference, InferenceContext
from explorer.ir import ExplorerError, Op, TensorType

_REPEATING = ("onnx.ConstantOfShape", "onnx.Expand", "onnx.Tile")
_STRETCHING = ("onnx.OneHot", "onnx.Pad", "onnx.Range", "onnx.Resize", "onnx.Upsample")
_FEW_ELEMENTS = 64
_WIDEST_ELEMENT = 16


def require_room_for_results(op: Op, operands: list[Any], context: RunContext) -> None:
    """Shape inference is asked only where the operands allow that the limit is passed."""
    limits = context.module.limits
    if _most_elements(op, operands) * _WIDEST_ELEMENT > limits.value_bytes:
        for fact in _inferred(op, operands, context):
            require_room_for(fact.type, limits)


def _most_elements(op: Op, operands: list[Any]) -> float:
    """Broadcasts, products and lookups give at most one element for each choice of elements."""
    if op.kind.name in _STRETCHING:
        return math.inf
    arrays = [each for each in operands if isinstance(each, np.ndarray)]
    sizes = [array.size for array in arrays[:3]]
    if op.kind.name in _REPEATING and arrays and arrays[-1].dtype.kind == "i":
        sizes += arrays[-1].flat[:_FEW_ELEMENTS].tolist()
    return math.prod(sizes)


def _inferred(op: Op, operands: list[Any], context: RunContext) -> list[Fact]:
    memo = context.cache.setdefault(InferenceContext, {})
    place, hooks = InferenceContext(op.owner, None, frozenset(), memo), Inference.of(op)
    with contextlib.suppress(ExplorerError):  # the kernel will say what is wrong
        facts = hooks.infer(op, list(map(_fact, operands)), place) if hooks else ()
        return [] if isinstance(facts, Generator) else list(facts)
    return []


def _fact(operand: Any) -> Fact:
    if not isinstance(operand, np.ndarray):
        return LEFT_OUT if operand is None else UNKNOWN
    is_small = operand.size <= _FEW_ELEMENTS and operand.ndim <= 1 and operand.dtype.kind in "iuf"
    contents = tuple(operand.ravel().tolist()) if is_small else None
    return Fact(TensorType(element_of(operand.dtype), operand.shape), contents)
