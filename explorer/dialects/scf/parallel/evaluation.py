"""The iterations of `scf.parallel` run one after the other, with the last counter innermost."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from explorer.dialects.opaque.evaluation import Rules, leave
from explorer.hooks.evaluation import Control, Enter, EvaluationError, RunContext
from explorer.ir import Op


def _parallel(op: Op, operands: list[Any], context: RunContext) -> Control:
    body = op.regions[0]
    rank = len(body.entry.args)
    lower, upper, steps = (operands[part * rank : (part + 1) * rank] for part in range(3))
    if any(step <= 0 for step in steps):
        raise EvaluationError(f"its steps must be positive, but are {steps}")
    totals, reductions = operands[3 * rank :], body.entry.terminator.regions
    for counters in _points(list(map(range, lower, upper, steps))):
        place = ", ".join(map(str, counters))
        values = yield Enter(body, counters, f"iteration ({place})")
        for index, (reduction, value) in enumerate(zip(reductions, values)):
            [totals[index]] = yield Enter(reduction, [totals[index], value], f"reducing ({place})")
    return totals


def _points(ranges: Sequence[range]) -> Iterator[list[int]]:
    """`itertools.product` would first make a list of each range, however long."""
    if not ranges:
        yield []
    elif all(ranges):
        yield from ([first, *rest] for first in ranges[0] for rest in _points(ranges[1:]))


hooks = [Rules({"parallel": _parallel, "reduce": leave, "reduce.return": leave})]
