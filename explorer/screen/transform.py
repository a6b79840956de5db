"""The Transform tab: the step on show, as code, as a graph and in the call graph."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from explorer.comparison.report import Verdict
from explorer.ir import Diagnostic, ExplorerError, Op, Step, Symbol, Timeline, Value
from explorer.ir.timeline import FOLLOW
from explorer.passes.analyze.facts import is_analysing, state_at
from explorer.screen.focus import Focus
from explorer.views import changes
from explorer.views.changes import Cursor, Point, Subject
from explorer.views.comparison.findings import Findings
from explorer.views.comparison.heat import add_heat
from explorer.views.diff import Row
from explorer.views.figures import blocks, cfg
from explorer.views.figures.calls import graph as call_graph
from explorer.views.figures.calls.figure import CallFigure
from explorer.views.frames import stepper
from explorer.views.frames.code import Code, code
from explorer.views.frames.flow import FlowFrame, frame_without_pictures, lay_out
from explorer.views.frames.frame import Crumb
from explorer.views.frames.group_inspector import add_figures, inspect_group
from explorer.views.frames.inspector import Inspector, TypeOf, inspect, inspect_ports, stated_type
from explorer.views.frames.live_graph import CallGraphFrame, LiveGraph
from explorer.views.graph.parts import Graph
from explorer.views.graph.stage import Stage, root_for
from explorer.views.graph.timeline import Sides, TimelineGraphs
from explorer.views.history import History

_INFERRED_UNASKED = 5_000
"""In a larger program the inspector of the code view has only the stated types, to step quickly."""


class TransformTab:
    """Makes each part of a frame. It keeps what stays the same while the cursor moves."""

    def __init__(self, timeline: Timeline, focus: Focus) -> None:
        self.timeline = timeline
        self.focus = focus
        self.problems: Sequence[Diagnostic] = timeline.module.problems
        self.graphs = TimelineGraphs(timeline, focus.graph)
        self.shown_graph = Graph("")
        """The dataflow that was last drawn."""
        self._history = History(timeline)
        self._call_graph: LiveGraph | None = None
        self._step_list: tuple[object, stepper.StepList] | None = None
        self._held_cursor: Cursor | None = None

    @property
    def history(self) -> History:
        if not self._history.is_current:
            self._history, self._call_graph = History(self.timeline), None
        elif self._history.catch_up():
            self._call_graph = None
        return self._history

    @property
    def cursor(self) -> Cursor:
        return self._held_cursor or self.focus.cursor(self.timeline)

    @property
    def points(self) -> tuple[Point, Point]:
        """The two positions on show, the earlier first."""
        cursor, since = self.cursor, self.since
        if since is None and cursor.edit and self.timeline.steps[cursor.step - 1].kind == FOLLOW:
            # Another tool's changes have nothing to do with each other, so each is shown alone.
            return Point(cursor.step - 1, cursor.edit - 1), cursor.after
        if since is None:
            return cursor.before, cursor.after
        return min(Point(since), cursor.after), max(Point(since), cursor.after)

    @contextmanager
    def at_after(self) -> Iterator[None]:
        """Views take the module for their "after" side, which may be later than the cursor."""
        held, self._held_cursor = self._held_cursor, self.cursor
        try:
            with self.timeline.at(*self.points[1]):
                yield
        finally:
            self._held_cursor = held

    @property
    def since(self) -> int | None:
        """The position to compare with, unless a pass has since done away with it."""
        since = self.focus.since
        return since if since is not None and since <= len(self.timeline.steps) else None

    def status(self) -> stepper.Status:
        status = stepper.status(self.timeline, self.cursor, self.since)
        if self._shows_result() and self.focus.view == "text":
            status["caption"] += ". That was the last step, and this is the result."
        return status

    def step_list(self, verdicts: Mapping[Step, Verdict]) -> stepper.StepList:
        history, cursor = self.history, stepper.start_of_page(self.cursor)
        grounds = history, history.recorded, cursor, dict(verdicts)
        if self._step_list is None or self._step_list[0] != grounds:
            self._step_list = grounds, stepper.step_list(history, cursor, verdicts)
        return self._step_list[1]

    def rows(self) -> list[Row]:
        before, after = self.points
        before = after if self._shows_result() else before
        return changes.compare(self.timeline, before, after, self._subject())

    def code(self) -> Code:
        rows, hints = self.rows(), {}
        faulty = {p.op.id for p in self.problems if p.severity == "error"}
        if self.focus.shows_types or self.focus.calls:
            type_of = self._types_at(self._calls(self.focus.calls))
            found = (
                (value, type_of(value)) for value in _defined_in(rows, self.timeline.module.ops)
            )
            hints = {value.key: str(type) for value, type in found if type != value.type}
        return code(rows, faulty, hints)

    def drawn_stage(self) -> Stage | None:
        return self.graphs.stage(self._drawn_function())

    def sides(self, found: Findings | None = None) -> Sides:
        """The dataflow before and after. The way is opened to the culprit, if one was `found`."""
        (step, edit), subject = self.cursor, 0
        if step and self.since is None and not self.focus.function:
            subject = changes.subject_of(self.timeline, step - 1, edit)
        if stage := self.drawn_stage():
            self.focus.reveal_selection(stage)
        if found and found.suspects:
            subject = found.suspects[0].op_id
        return self.graphs.sides(*self.points, self._drawn_function(), subject, self.problems)

    def flow(self, found: Findings | None = None) -> FlowFrame:
        """With what a comparison has `found`, each box is tinted by the harm that it does."""
        frame, shown = self.flow_without_pictures(found)
        lay_out(frame, shown, self.focus.graph, self.timeline.module.limits.layout_seconds)
        return frame

    def flow_without_pictures(self, found: Findings | None = None) -> tuple[FlowFrame, list[Graph]]:
        sides, stage = self.sides(found), self.drawn_stage()
        heat = add_heat(found, stage, sides.after) if found and stage else {}
        self.shown_graph = sides.together
        is_split = self.focus.splits_graph and sides.before is not None
        shown = [sides.before, sides.after] if is_split and sides.before else [self.shown_graph]
        selected = self.focus.selected_box(stage, self.shown_graph) if stage else ""
        frame = frame_without_pictures(shown, selected, self.focus.graph)
        frame["can_split"], frame["heat"] = sides.before is not None, heat
        return frame, shown

    def blocks(self, for_print: bool = False, is_marked: bool = True) -> str:
        """The control-flow graph of the function on show as DOT, with the changes marked."""
        module, function = self.timeline.module, self._blocks_function()
        if function is None:
            return cfg.to_dot({})
        with self.timeline.at(*self.points[0]):
            before = blocks.take(module, function) if function in module else {}
        after = blocks.take(module, function) if function in module else {}
        position = self.points[1].position
        analysis = None if self.cursor.edit else state_at(self.timeline, position, function)
        if not is_marked:
            return cfg.to_dot(after or before, None, for_print, analysis)
        return cfg.to_dot(after, before, for_print, analysis)

    def graph(self) -> tuple[str, CallGraphFrame]:
        """The call graph's picture, which seldom changes, and how its parts look now."""
        history = self.history
        self._call_graph = graph = self._call_graph or LiveGraph(history)
        ops = (
            self.timeline.module.ops.get(p.op.id) for p in self.problems if p.severity == "error"
        )
        faulty = {op.home.id for op in ops if op}
        try:
            frame = graph.frame(self.cursor, self.focus.centre or self.focus.function, faulty)
        except ExplorerError as error:  # the other panels work without Graphviz
            return "", CallGraphFrame(looks={}, sizes={}, note=str(error))
        return graph.svg, frame

    def printed_call_graph(self, is_clean: bool) -> CallFigure:
        """The whole call graph, with the marks that it has on screen unless it `is_clean`."""
        module, cursor = self.timeline.module, self.cursor
        graph = call_graph.annotated_graph(self.history)
        call_graph.mark_faulty(graph, module, self.problems)
        looks = {} if is_clean else self.graph()[1]["looks"]
        for symbol, node in graph.nodes.items():
            if look := looks.get(f"f{symbol.id}"):
                node.update({mark: mark in look["marks"] for mark in ("dead", "kept", "marked")})
                node["current"] = "active" in look["marks"]
        notes = [call_graph.lone_node_note(module)]
        if cursor.step and not is_clean:
            caption = self.timeline.steps[cursor.step - 1].caption.replace("`", "")
            notes.append(textwrap.shorten(f"Step {cursor.step:,}: {caption}", 280))
        drawing = call_graph.drawing(graph, module, list(filter(None, notes)))
        return CallFigure(drawing, module.limits.layout_seconds)

    def inspector(self, dims: Mapping[str, int]) -> Inspector | None:
        """Of the selected op or group. `dims` are the sizes to count multiply-adds for."""
        inspector = self._op_inspector()
        stage = self.drawn_stage() if self.focus.group else None
        if stage and (groups := stage.tree.at(self.focus.group)):
            if inspector is None and groups[0].op is None:
                inspector = inspect_group(groups[0], stage)
            if inspector is not None:
                add_figures(inspector, groups[0], stage, dims)
        if inspector is not None:
            types = " ".join(port["type"] for port in inspector["operands"] + inspector["results"])
            if self._inspects_inferred_types() and (stage := self.graphs.stage()):
                inspector["notes"] += stage.explain_sizes(types)
        return inspector

    def _inspects_inferred_types(self) -> bool:
        return self.focus.view == "flow" or len(self.timeline.module.ops) <= _INFERRED_UNASKED

    def _op_inspector(self) -> Inspector | None:
        """The selected op may be one that only the "before" side has."""
        focus, module = self.focus, self.timeline.module
        if op := module.ops.get(focus.selection):
            calls = self._calls(focus.site or focus.calls)
            if focus.view == "flow" and (stage := self.graphs.stage(op.id)):
                calls = list(stage.calls_to(op, focus.site or focus.calls) or ())
            if calls and module.callee(calls[-1]) is not op.home:
                calls = []
            infers = calls or self._inspects_inferred_types()
            type_of = self._types_at(calls) if infers else stated_type
            if focus.ports:
                return inspect_ports(op, focus.ports, type_of, module)
            return inspect(op, self.history, self.problems, type_of, calls, element=focus.element)
        if not focus.selection:
            return None
        with self.timeline.at(*self.points[0]):
            if (removed := module.ops.get(focus.selection)) is None:
                return None
            inspector = inspect(removed, self.history, self.problems)
        inspector["present"] = False
        return inspector

    def crumbs(self) -> list[Crumb]:
        """The functions that lead to the one on show."""
        if self.focus.view == "blocks":
            shown = self._blocks_function()
        else:
            shown = self.history.symbols.get(next(iter(self._subject().symbols), 0))
        if shown is None:
            return []
        way = [call.owner for call in self._calls(self.focus.calls)]
        return [Crumb(id=symbol.id, text=symbol.label) for symbol in (*way, shown)]

    def _subject(self) -> Subject:
        focus, (step, edit), steps = self.focus, self.cursor, self.timeline.steps
        if focus.function:
            return Subject((focus.function,), focus.anchor, [focus.anchor], whole_if_small=False)
        if self.since is not None or self._shows_result():
            return Subject()
        if step:
            subject = changes.step_subject(self.timeline, step - 1, edit)
            return replace(subject, focus=[focus.anchor]) if focus.anchor else subject
        if not step and steps and not self.history.marks_at(1):
            return Subject((steps[0].function_id,), steps[0].op_id, [steps[0].op_id])
        return Subject()

    def _shows_result(self) -> bool:
        """A timeline that ends by removing a function would end on an empty pane."""
        (number, edit), module = self.cursor, self.timeline.module
        if edit or self.focus.function or self.since is not None:
            return False
        if not number or number < len(self.timeline.steps):
            return False
        step = self.timeline.steps[-1]
        removed = (op for edit in step.edits for outer in edit.touched for op in outer.walk())
        is_gone = step.function_id not in module.ops
        return is_gone and len(module.ops) + len(set(removed)) > changes.SMALL_MODULE

    def _blocks_function(self) -> Symbol | None:
        """The step's own, even if the step removes it; failing that, the entry."""
        module, function = self.timeline.module, self.history.symbols.get(self._drawn_function())
        if function is None or not function.kind.function:
            return root_for(module)
        with self.timeline.at(*self.points[0]):
            was_there = function in module
        return function if was_there or function in module else root_for(module)

    def _drawn_function(self) -> int:
        """The graph is that of the entry, unless no call leads from there to this function."""
        step = self.timeline.steps[self.cursor.step - 1] if self.cursor.step else None
        if step is None and is_analysing(self.timeline, 0):
            step = self.timeline.steps[0]
        return self.focus.function or (step.function_id if step else 0)

    def _calls(self, ids: Sequence[int]) -> list[Op]:
        """Empty if one of the calls is gone."""
        ops = self.timeline.module.ops
        return [ops[id] for id in ids] if all(id in ops for id in ids) else []

    def _types_at(self, calls: Sequence[Op]) -> TypeOf:
        stage = self.graphs.stage()
        was_asked = calls or self.focus.shows_types
        if stage is None or self.timeline.edit or not (stage.infers or was_asked):
            return stated_type
        inferred = stage.inferred
        return lambda value: (inferred.type_of(value, calls) if value.owner else None) or value.type


def _defined_in(rows: Sequence[Row], ops: Mapping[int, Op]) -> Iterator[Value]:
    for op in {ops[row.line.id] for row in rows if row.line.id in ops}:
        yield from op.results
        yield from (arg for region in op.regions for block in region.blocks for arg in block.args)
