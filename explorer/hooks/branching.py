"""Where control goes from an op, and which values go with it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from explorer.ir.core import Block, Op, Symbol, Value
from explorer.ir.registry import Hooks

Known = Callable[[Value], Any]
"""Gives the constant that a value is known to be, or else `None`."""


class Route(NamedTuple):
    """One way on. The `values` become a block's arguments, or the results of an op that is done.

    `None` stands for a value that the op makes itself, such as a loop's counter.
    """

    target: Block | Op
    values: Sequence[Value | None] = ()


class Branching(Hooks):
    def routes(self, op: Op, known: Known) -> Sequence[Route] | None:
        """The ways on from a terminator or an op with regions, less those that `known` rules out.

        `None` promises nothing: any of the op's blocks may run, with any arguments.
        """
        return None

    def branch(self, like: Op, routes: Sequence[Route]) -> Op | None:
        """A new terminator: a jump along one route, or else `like` with other values to pass."""
        return None

    def direct_call(self, op: Op, known: Known) -> Op | None:
        """For a call through a value that is known to be a certain function: a call by name."""
        return None


def routes_from(op: Op, known: Known = lambda value: None) -> Sequence[Route] | None:
    hooks = Branching.of(op)
    return hooks.routes(op, known) if hooks else None


def only_route(op: Op, known: Known) -> Route | None:
    """For an op that has a choice of ways: the one that `known` leaves it."""
    taken = routes_from(op, known) or ()
    return taken[0] if len(taken) == 1 and len(routes_from(op) or ()) > 1 else None


def receivers(route: Route) -> Sequence[Value]:
    """The values that take those of the route. A function's results belong to its calls."""
    assert not isinstance(route.target, Symbol)
    return route.target.args if isinstance(route.target, Block) else route.target.results
