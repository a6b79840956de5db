"""Which values are worth knowing as constants.

A bias and a target shape may both be small tensors, but only the shape belongs in a signature.
Were the bias there too, no two layers would share one, and weights would have to be decoded.
"""

from __future__ import annotations

from collections.abc import Iterable

from explorer.hooks.inference import Inference
from explorer.ir import Module, Op, Symbol, Value


def needed_constants(
    module: Module, functions: Iterable[Symbol], wanted: Iterable[Value] = ()
) -> set[Value]:
    """The values whose contents can reach a shape, found by walking back from those shapes."""
    pending = list(wanted)
    across_calls: dict[Value, list[Value]] = {}
    for function in functions:
        for op in function.walk():
            if op.kind.call:
                for value, source in _passed(module, op):
                    across_calls.setdefault(value, []).append(source)
            elif hooks := Inference.of(op):
                pending += hooks.shape_operands(op)

    needed: set[Value] = set()
    asked: set[Op] = set()
    while pending:
        value = pending.pop()
        if value in needed:
            continue
        needed.add(value)
        pending += across_calls.get(value, ())
        if isinstance(maker := value.owner, Op) and maker not in asked:
            asked.add(maker)
            if hooks := Inference.of(maker):
                pending += hooks.constant_sources(maker)
    return needed


def _passed(module: Module, call: Op) -> Iterable[tuple[Value, Value]]:
    """Each parameter with its argument, and each result with the value that is returned."""
    callee = module.callee(call)
    if callee is not None and callee.body is not None:
        yield from zip(callee.body.entry.args, call.operands)
        if end := callee.body.entry.ops.last:
            yield from zip(call.results, end.operands)
