"""A comparison on the graph of the second program: each box is tinted by the error that it adds."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TypedDict

from explorer.ir import Op
from explorer.views.comparison.findings import Findings, ValueErrors, figure
from explorer.views.graph import marking, opening
from explorer.views.graph.drawing import draw
from explorer.views.graph.parts import Graph
from explorer.views.graph.stage import Stage

_DECADES = 2
"""An error this many powers of ten below the largest has no tint."""


class Heat(TypedDict):
    level: float
    """From 0 to 1."""
    has_culprit: bool
    value: int
    """The index of the value in the box that adds the most."""


def heated_graph(found: Findings, stage: Stage, opened: set[str]) -> tuple[Graph, dict[str, Heat]]:
    """Boxes that hold a value with an error say how large it is, and have a heat, by their id."""
    graph = draw(stage, opened)
    graph.notes.insert(0, "the darker a box, the more error it adds")
    inside: dict[str, list[int]] = {}
    for index, op, calls in _places(found, stage):
        if found.values[index].relative_error:
            inside.setdefault(marking.box_of(stage, graph, op, calls), []).append(index)
    inside = {id: indexes for id, indexes in inside.items() if id in graph.boxes}
    added = {
        id: math.hypot(*(found.values[index].added_error for index in indexes))
        for id, indexes in inside.items()
    }
    # Rounding is never the darkest, even where there is nothing else.
    most = max([*added.values(), (found.rtol or 0) * 10])
    heat = {}
    for id, indexes in inside.items():
        graph.boxes[id].details.append(_text(added[id], found.values[indexes[-1]]))
        worst = max(reversed(indexes), key=lambda index: found.values[index].added_error)
        has_culprit = found.culprit_value in indexes
        heat[id] = Heat(level=_level(added[id], most), has_culprit=has_culprit, value=worst)
    return graph, heat


def way_to_culprit(found: Findings, stage: Stage) -> set[str]:
    """The groups to open so that its value is on show."""
    for index, op, calls in _places(found, stage):
        if index == found.culprit_value:
            return opening.ids(opening.way_to(stage, op, calls))
    return set()


def _places(found: Findings, stage: Stage) -> Iterator[tuple[int, Op, list[Op]]]:
    ops = stage.module.ops
    for index, (value, calls) in enumerate(zip(found.values, found.calls)):
        if value.op_id in ops and all(call in ops for call in calls):
            yield index, ops[value.op_id], [ops[call] for call in calls]


def _level(added: float, most: float) -> float:
    if added == most or not added / most:
        return float(added == most != 0)
    return round(max(0, 1 + math.log10(added / most) / _DECADES), 2)


def _text(added: float, last: ValueErrors) -> str:
    error = f"error {figure(last.relative_error)}"
    return f"adds {figure(added)} · {error}" if added > last.relative_error / 1000 else error
