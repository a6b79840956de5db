"""Where control goes in structured ops, and what their yields hand on."""

from __future__ import annotations

from collections.abc import Sequence

from explorer.dialects import scf
from explorer.dialects.elements import integer_width, wrap
from explorer.hooks.branching import Branching, Known, Route
from explorer.ir import Op, Region


class ScfBranching(Branching):
    def routes(self, op: Op, known: Known) -> Sequence[Route] | None:
        if op.kind is scf.YIELD:
            return _from_yield(op)
        if op.kind is scf.CONDITION:
            loop, (go_on, *values) = op.block.region.op, op.operands
            routes = [Route(loop.regions[1].entry, values), Route(loop, values)]
            return _chosen(routes, known(go_on))
        if op.kind is scf.IF:
            return _chosen([_into(region) for region in op.regions], known(op.operands[0]))
        if op.kind is scf.INDEX_SWITCH:
            routes, cases = [_into(region) for region in op.regions], list(op.attrs["cases"])
            index = known(op.operands[0])
            if index is None:
                return routes
            return [routes[cases.index(index) if index in cases else -1]]
        if op.kind is scf.FOR:
            carried = op.operands[3:]
            routes = [Route(op.regions[0].entry, [None, *carried]), Route(op, carried)]
            return _chosen(routes, _starts(op, known))
        if op.kind is scf.WHILE or op.kind is scf.EXECUTE_REGION:
            return [Route(op.regions[0].entry, op.operands)]
        return None


def _from_yield(op: Op) -> Sequence[Route] | None:
    parent = op.block.region.op
    if parent.kind is scf.FOR:
        return [Route(op.block, [None, *op.operands]), Route(parent, op.operands)]
    if parent.kind is scf.WHILE:
        return [Route(parent.regions[0].entry, op.operands)]
    if parent.kind in (scf.IF, scf.INDEX_SWITCH, scf.EXECUTE_REGION):
        return [Route(parent, op.operands)]
    return None


def _into(region: Region) -> Route:
    return Route(region.entry if region.blocks else region.op)


def _chosen(routes: list[Route], condition: bool | None) -> list[Route]:
    """The first of two routes if the condition is true, the second if false, else both."""
    return routes if condition is None else [routes[0 if condition else 1]]


def _starts(loop: Op, known: Known) -> bool | None:
    """Does its body run at all?"""
    lower, upper = known(loop.operands[0]), known(loop.operands[1])
    if lower is None or upper is None:
        return None
    element = str(loop.operands[0].type)
    reading = f"ui{integer_width(element)}" if loop.attrs.get("unsignedCmp") is True else element
    return wrap(lower, reading) < wrap(upper, reading)


hooks = [ScfBranching()]
