"""The frames of the Run tab."""

from __future__ import annotations

import contextlib
from typing import Any, TypedDict

from explorer.analysis.calls import entry_candidates
from explorer.execution.custom import CustomOps
from explorer.execution.debugger import Debugger
from explorer.execution.inputs import find_entry, prepare_inputs
from explorer.ir import ExplorerError, Op, Timeline
from explorer.views.frames.code import Code, code_around
from explorer.views.frames.focus import Focus
from explorer.views.run_state import RunState, run_state, value_view
from explorer.views.values import ValueView

_MOST_ENTRIES = 200


class ShownValue(ValueView):
    key: str
    name: str


class RunFrame(RunState):
    code: Code
    shown: list[ShownValue]
    position: int
    """Of the timeline."""


class RunStart(TypedDict):
    entry: str | None
    entries: list[str]
    """The functions to choose from, in a format that has no main graph."""
    failure: str
    """Why the run cannot start, if it cannot."""


class RunFrames:
    """Holds the run on show, and what it takes to start it anew."""

    def __init__(self, timeline: Timeline, focus: Focus, inputs: Any) -> None:
        self.timeline = timeline
        self.focus = focus
        self._inputs = inputs
        self.ops: CustomOps = None
        self.chosen_entry: str | None = None
        self.debugger: Debugger | None = None

    @property
    def entry(self) -> str | None:
        """The path of the function to run: the user's choice, else the first likely one."""
        module, chosen = self.timeline.module, self.chosen_entry
        if chosen is not None and any(function.path == chosen for function in module.functions):
            return chosen
        return next((function.path for function in entry_candidates(module)), None)

    @property
    def inputs(self) -> Any:
        """The user's own, unless they were meant for another function than the one picked."""
        module = self.timeline.module
        if self.chosen_entry is not None:
            try:
                prepare_inputs(module, find_entry(module, self.entry), self._inputs, None)
            except ExplorerError:
                return None
        return self._inputs

    def adopt(self, debugger: Debugger) -> None:
        job = debugger.history.job
        self.debugger, self.chosen_entry, self.ops = debugger, job.entry.path, job.custom
        self._inputs = debugger.inputs

    def restart(self) -> Debugger:
        """Start a run at the timeline's present position, with the breakpoints that still apply."""
        old = self.debugger
        with self.timeline.at(self.timeline.position):
            self.debugger = new = Debugger(self.timeline, self.inputs, self.entry, ops=self.ops)
        for point in old.breakpoints if old else ():
            with contextlib.suppress(ExplorerError):
                new.break_at(**vars(point))
        self.focus.stack_frame, self.focus.value = None, ""
        return new

    def frame(self, follows_timeline: bool) -> tuple[RunStart, RunFrame | None]:
        debugger = self.debugger
        try:
            if debugger is None or (follows_timeline and debugger.stale):
                debugger = self.restart()
        except ExplorerError as error:
            return self._start(failure=str(error)), None
        return self._start(), run_frame(debugger, self.focus)

    def _start(self, failure: str = "") -> RunStart:
        module, entry = self.timeline.module, self.entry
        defined = [] if module.entry else [f for f in module.functions if f.body is not None]
        offered = [f for n, f in enumerate(defined) if n < _MOST_ENTRIES or f.path == entry]
        return RunStart(entry=entry, entries=[f.path for f in offered], failure=failure)


def run_frame(debugger: Debugger, focus: Focus) -> RunFrame:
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
    shown: list[ShownValue] = []
    for key in [focus.value] if focus.value else likely[: max(1, min(len(at_fault), 3))]:
        if view := value_view(debugger, key, state["frame"]):
            shown.append({"key": key, "name": names.get(key, ""), **view})
    return {**state, "code": code, "shown": shown, "position": debugger.timeline.position}


def _is_inside(op: Op, regions: set[tuple[int, ...]]) -> bool:
    while regions and (parent := op.parent) is not None:
        if (parent.id, parent.regions.index(op.block.region)) in regions:
            return True
        op = parent
    return False
