"""The frames of the Transform tab."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypedDict

from explorer.analysis.inference import Inferred, infer
from explorer.ir import Diagnostic, ExplorerError, Op, Timeline, Value
from explorer.views import changes, dataflow, layout
from explorer.views.changes import Point, Subject
from explorer.views.diff import Row, is_comparison
from explorer.views.frames import stepper
from explorer.views.frames.code import Code, code
from explorer.views.frames.focus import Cursor, Focus
from explorer.views.frames.inspector import Inspector, inspect
from explorer.views.frames.live_graph import CallGraphFrame, LiveGraph
from explorer.views.history import History


class Crumb(TypedDict):
    id: int
    text: str


class FlowFrame(TypedDict):
    pictures: list[str]
    """One SVG, or one for before and one for after."""


class TransformFrames:
    """Makes each part of a frame. It keeps what stays the same while the cursor moves."""

    def __init__(self, timeline: Timeline, focus: Focus) -> None:
        self.timeline = timeline
        self.focus = focus
        self.problems: Sequence[Diagnostic] = timeline.module.problems
        self._history = History(timeline)
        self._graph: LiveGraph | None = None
        self._inferred = functools.lru_cache(1)(self._infer)

    @property
    def history(self) -> History:
        if not self._history.is_current:
            self._history, self._graph = History(self.timeline), None
        return self._history

    @property
    def cursor(self) -> Cursor:
        return Cursor.of(self.timeline, self.focus)

    @property
    def points(self) -> tuple[Point, Point]:
        """The two positions on show."""
        cursor, since = self.cursor, self.since
        return cursor.before if since is None else Point(since), cursor.after

    @property
    def since(self) -> int | None:
        """The position to compare with, unless a pass has since done away with it."""
        since = self.focus.since
        return since if since is not None and since <= len(self.timeline.steps) else None

    def status(self) -> stepper.Status:
        return stepper.status(self.timeline, self.cursor, self.since)

    def step_list(self) -> stepper.StepList:
        return stepper.step_list(self.timeline, self.cursor)

    def rows(self) -> list[Row]:
        return changes.compare(self.timeline, *self.points, self._subject())

    def code(self) -> Code:
        rows = self.rows()
        ops = self.timeline.module.ops
        faulty = {p.op.id for p in self.problems if p.severity == "error"}
        return code(rows, faulty, self._call_site_types(_defined_in(rows, ops)))

    def flow(self, for_print: bool = False) -> list[str]:
        """The dataflow as DOT: one graph for print, and on screen one for each side."""
        rows = self.rows()
        before, after = dataflow.snapshots(self.timeline, *self.points, rows)
        if for_print or not is_comparison(rows):
            return [dataflow.to_dot(before, after, rows, legend=for_print)]
        return [dataflow.to_dot(before, after, rows, side=side) for side in (before, after)]

    def drawn_flow(self) -> FlowFrame:
        seconds = self.timeline.module.limits.layout_seconds
        return FlowFrame(pictures=[_drawn(dot, seconds) for dot in self.flow()])

    def graph(self) -> tuple[str, CallGraphFrame]:
        """The call graph's picture, which seldom changes, and how its parts look now."""
        history = self.history
        self._graph = self._graph or LiveGraph(history)
        ops = (
            self.timeline.module.ops.get(p.op.id) for p in self.problems if p.severity == "error"
        )
        faulty = {op.home.id for op in ops if op}
        try:
            looks = self._graph.frame(self.cursor, self.focus.centre or self.focus.function, faulty)
        except ExplorerError as error:  # the other panels work without Graphviz
            return "", CallGraphFrame(looks={}, note=str(error))
        return self._graph.svg, CallGraphFrame(looks=looks, note="")

    def inspector(self) -> Inspector | None:
        """The selected op, which may be one that only the "before" side has."""
        for point, is_present in zip(reversed(self.points), (True, False)):
            with self.timeline.at(*point) as module:
                if op := module.ops.get(self.focus.selection):
                    types = self._call_site_types([*op.operands, *op.results] if is_present else [])
                    return inspect(op, self.history, self.problems, types, is_present)
        return None

    def _subject(self) -> Subject:
        focus, (step, edit), steps = self.focus, self.cursor, self.timeline.steps
        if focus.function:
            return Subject([focus.function], focus.anchor, [focus.anchor], whole_if_small=False)
        if step:
            return (
                Subject()
                if focus.since is not None
                else changes.step_subject(self.timeline, step - 1, edit)
            )
        if steps and not self.history.marks_at(1):
            return Subject([steps[0].function_id], steps[0].op_id, [steps[0].op_id])
        return Subject()

    def crumbs(self) -> list[Crumb]:
        """The functions that lead to the one on show."""
        ops, symbols = self.timeline.module.ops, self.history.symbols
        shown = symbols.get(next(iter(self._subject().symbols), 0))
        if shown is None:
            return []
        way = [ops[call].owner for call in self.focus.calls if call in ops]
        return [{"id": symbol.id, "text": symbol.label} for symbol in (*way, shown)]

    def _call_site_types(self, values: Iterable[Value]) -> dict[str, str]:
        """The types that values have at the call site that the user came through, by their keys."""
        ops = self.timeline.module.ops
        if self.timeline.edit or not self.focus.calls or not set(self.focus.calls) <= ops.keys():
            return {}
        inferred, calls = self._inferred(self.timeline.state), [ops[c] for c in self.focus.calls]
        found = ((value, inferred.type_of(value, calls)) for value in values if value.owner)
        return {value.key: str(type) for value, type in found if type and type != value.type}

    def _infer(self, state: object) -> Inferred:
        return infer(self.timeline.module)


def _defined_in(rows: Sequence[Row], ops: Mapping[int, Op]) -> Iterator[Value]:
    for op in {ops[row.line.id] for row in rows if row.line.id in ops}:
        yield from op.results
        yield from (arg for region in op.regions for block in region.blocks for arg in block.args)


@functools.lru_cache(64)
def _drawn(dot: str, seconds: float) -> str:
    return layout.draw_svgs([dot], seconds)[0]
