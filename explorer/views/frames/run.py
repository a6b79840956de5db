"""The frames of the Run tab."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypedDict

from explorer.execution.debugger import Debugger
from explorer.ir import Op
from explorer.syntax.hooks import form_of
from explorer.views.frames.code import Code, code_around
from explorer.views.running.memory import MemoryCard, memory_cards
from explorer.views.running.run_state import RunState, run_state, value_view
from explorer.views.running.values import ValueView


class ShownValue(ValueView):
    key: str
    name: str
    is_pinned: bool


class RunFrame(RunState):
    code: Code
    shown: list[ShownValue]
    memory: list[MemoryCard]
    absent_pins: dict[str, str]
    """The names of the pinned values that there are not at this moment, by their keys."""
    position: int
    """Of the timeline."""
    waiting_breakpoints: list[str]


class InputField(TypedDict):
    name: str
    type: str
    text: str
    has_default: bool


class InputForm(TypedDict):
    fields: list[InputField]
    omitted: int
    sizes: dict[str, int]
    """The symbolic sizes of the inputs, with the numbers that made-up inputs get."""
    seed: int


class RunStart(TypedDict):
    entry: str | None
    entries: list[str]
    """The functions to choose from, in a format that has no main graph."""
    form: InputForm | None
    failure: str
    """Why the run cannot start, if it cannot."""
    note: str
    """On inputs that the function has lost."""


def run_frame(
    debugger: Debugger,
    stack_frame: int | None = None,
    anchor: int = 0,
    value: str = "",
    elements: Mapping[str, list[int]] | None = None,
    pinned: Mapping[str, str] | None = None,
) -> RunFrame:
    """`anchor` is an op to list in place of the cursor's, and `value` the key of one to show.

    `pinned` has the names of the values to show as well, by their keys.
    """
    elements, pinned = elements or {}, pinned or {}
    state = run_state(debugger, stack_frame)
    ops = debugger.module.ops
    chosen = next((f for f in state["frames"] if f["index"] == state["frame"]), None)
    cursor = ops[chosen["op"] if chosen else state["function"]]
    faulty = [cursor.id] if state["error"] else []
    code = code_around(debugger.module, ops.get(anchor, cursor), faulty, frozen=True)
    untaken = set(map(tuple, state["untaken"]))
    line = _line_of(cursor) if chosen else None
    for index, row in enumerate(code["rows"]):
        is_dim = bool(untaken) and _is_inside(ops.get(row["id"]), untaken)
        has_focus = (row["id"], row.get("part", 0)) == line
        if is_dim or has_focus or "focus" in row:  # other frames share the row
            code["rows"][index] = {**row, "dim": is_dim, "focus": has_focus}

    # Unless the user has picked a value, show the one most likely to be of interest.
    at_fault = state["operands"] if state["error"] else []
    likely = [row["key"] for row in (*at_fault, *state["produced"], *(state["results"] or ()))]
    rows = (*state["operands"], *state["produced"], *state["values"], *(state["results"] or ()))
    names = {row["key"]: row["name"] for row in (*state["inputs"], *rows)}
    shown: list[ShownValue] = []
    passing = [value] if value else likely[: max(1, min(len(at_fault), 3))]
    absent_pins = dict(pinned)
    for key in dict.fromkeys([*pinned, *passing]):
        is_wanted = key in pinned or key == value or bool(at_fault)
        if view := value_view(debugger, key, stack_frame, elements.get(key, ()), is_wanted):
            name = absent_pins.pop(key, "") or names.get(key, "")
            shown.append({"key": key, "name": name, "is_pinned": key in pinned, **view})
    with debugger.history.lock:
        memory = [] if debugger.done else memory_cards(debugger.history, debugger.moment, elements)
    return {
        **state,
        "memory": memory,
        "code": code,
        "shown": shown,
        "absent_pins": absent_pins,
        "position": debugger.timeline.position,
        "waiting_breakpoints": [],
    }


def _line_of(cursor: Op) -> tuple[int, int]:
    """The key of its line. A yield that the text leaves out is at its closing brace."""
    form, region = form_of(cursor), cursor.block.region
    if cursor.kind.terminator and form is not None and not form.keyword(cursor):
        return region.op.id, region.op.regions.index(region) + 1
    return cursor.id, 0


def _is_inside(op: Op | None, regions: set[tuple[int, ...]]) -> bool:
    while op is not None and (parent := op.parent) is not None:
        if (parent.id, parent.regions.index(op.block.region)) in regions:
            return True
        op = parent
    return False
