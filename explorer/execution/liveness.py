"""When values can be let go, so that a run needs room only for those that it will still use."""

from __future__ import annotations

from explorer.ir import Op, Region, Value


def last_uses(region: Region) -> dict[Op, list[Value]]:
    """For each op, the region's values that nothing needs after it. With branches, none."""
    expiring: dict[Op, list[Value]] = {}
    if region.has_many_blocks:
        return expiring
    last: dict[Value, Op] = {}
    for op in region.entry.ops:
        for user in op.walk() if op.regions else (op,):
            for value in user.operands:
                if value in last:
                    last[value] = op
        for value in op.results:
            last[value] = op
    for value, op in last.items():
        expiring.setdefault(op, []).append(value)
    return expiring
