"""The frames of the Run tab."""

from __future__ import annotations

from typing import TYPE_CHECKING

from explorer.ir import Op
from explorer.views.frames.code import code_around
from explorer.views.frames.focus import Focus, Json

if TYPE_CHECKING:
    from explorer.execution.debugger import Debugger


def run_frame(debugger: Debugger, focus: Focus) -> Json:
    from explorer.views.run import run_state, value_view  # they need numpy

    state = run_state(debugger, focus.stack_frame)
    ops = debugger.module.ops
    chosen = next((f for f in state["frames"] if f["index"] == state["frame"]), None)
    cursor = ops[chosen["op"] if chosen else state["function"]]
    faulty = [cursor.id] if state["error"] else []
    code = code_around(debugger.module, ops.get(focus.anchor, cursor), faulty, frozen=True)
    untaken = set(map(tuple, state["untaken"]))
    for row in code["rows"]:
        op = ops.get(row["id"])
        row["dim"] = op is not None and _is_inside(op, untaken)
        row["focus"] = chosen is not None and op is cursor and not row.get("part")

    # Unless the user has picked a value, show the one most likely to be of interest.
    at_fault = state["operands"] if state["error"] else []
    likely = [row["key"] for row in (*at_fault, *state["produced"], *(state["results"] or ()))]
    rows = (*state["operands"], *state["produced"], *state["values"], *(state["results"] or ()))
    names = {row["key"]: row["name"] for row in (*state["inputs"], *rows)}
    shown = []
    for key in [focus.value] if focus.value else likely[: max(1, min(len(at_fault), 3))]:
        if view := value_view(debugger, key, state["frame"]):
            shown.append({"key": key, "name": names.get(key, ""), **view})
    return {**state, "code": code, "shown": shown, "position": debugger._timeline.position}


def _is_inside(op: Op, regions: set[tuple[int, ...]]) -> bool:
    while regions and (parent := op.parent) is not None:
        if (parent.id, parent.regions.index(op.block.region)) in regions:
            return True
        op = parent
    return False
