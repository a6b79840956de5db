"""Whole frames: which parts the explorer, or one of its pieces, needs just now."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from explorer.analysis.diagnostics import DIAGNOSED_UNASKED, diagnose
from explorer.comparison.report import Verdict
from explorer.ir import Diagnostic, Step, Symbol, Timeline
from explorer.ir.copying import copy_module
from explorer.passes import analyze
from explorer.passes.analyze.facts import state_at
from explorer.screen.comparison import ComparedStep
from explorer.screen.focus import Focus, Piece
from explorer.screen.run import RunTab
from explorer.screen.run_graph import RunGraph
from explorer.screen.transform import TransformTab
from explorer.syntax.lines import notation_of
from explorer.views.figures.calls.graph import lone_node_note
from explorer.views.frames.flow import drawn
from explorer.views.frames.frame import Frame, Panels
from explorer.views.frames.imports import ImportFrames
from explorer.views.frames.lists import health, problem_list
from explorer.views.frames.live_graph import SHOWN_WHOLE
from explorer.views.frames.overview import overview
from explorer.views.frames.search import Matches
from explorer.views.graph.parts import Graph
from explorer.views.graph.stage import Stage
from explorer.views.worklist import worklist

_QUICK_TO_DRAW = 1_500


class Screen:
    def __init__(self, timeline: Timeline, piece: Piece = "explorer", inputs: Any = None) -> None:
        self.timeline = timeline
        self.piece = piece
        self.focus = Focus(tab="run" if piece == "debugger" else "transform")
        self.transform = TransformTab(timeline, self.focus)
        self.run = RunTab(timeline, self.focus, inputs)
        self.picture = ""
        """The call graph's SVG. It is apart from the frame, because it seldom changes."""
        self.compared: ComparedStep | None = None
        self.verdicts: dict[int, dict[Step, Verdict]] = {}
        """Those of the last check on the steps of a pass log, under the revision of its inputs."""
        self._is_diagnosed = False
        module = timeline.module
        nested = (op for op in module.ops.values() if op.regions and not isinstance(op, Symbol))
        self.has_blocks = not notation_of(module).is_dataflow or any(nested)
        self.has_blocks |= any(step.kind == analyze.STEP_KIND for step in timeline.steps)
        self._loaded_problems: Sequence[Diagnostic] = module.problems
        self._matches = functools.lru_cache(1)(self._search)
        self._problems = functools.lru_cache(1)(lambda state: timeline.damage() or diagnose(module))
        self._run_graph: RunGraph | None = None
        if piece in ("explorer", "graph") and len(timeline.module.ops) <= DIAGNOSED_UNASKED:
            self.diagnose()

    def diagnose(self) -> None:
        if not self._is_diagnosed:
            with self.timeline.at(0) as module:
                self.transform.problems = self._loaded_problems = diagnose(module)
            self._is_diagnosed = True

    @functools.cached_property
    def imports(self) -> ImportFrames:
        with self.timeline.at(0) as module:
            return ImportFrames(copy_module(module), self._loaded_problems)

    def shown_comparison(self) -> ComparedStep | None:
        """The last one, while its step is on show as a whole, and the inputs are the same."""
        number, edit = self.transform.cursor
        is_plain = number and not edit and self.transform.since is None
        step = self.timeline.steps[number - 1] if is_plain else None
        compared = self.compared
        is_current = compared and compared.step is step and compared.revision == self.run.revision
        return compared if is_current else None

    def frame(self) -> Frame:
        focus = self.focus
        if focus.view == "report" and not self.shown_comparison():
            focus.view = "flow"
        frame = Frame(
            serial=0,
            offline=False,
            tabs=["import", "transform", "run"],
            tab=focus.tab,
            view=focus.view,
            selection=focus.selection,
            browsing=bool(focus.function),
            status=self.transform.status(),
            notice=None,
            kept=[],
            has_blocks=self.has_blocks,
            shows_types=focus.shows_types,
            has_changes=self.transform.history.has_changes or self.transform.cursor.step > 0,
        )
        if self.piece == "explorer":
            self._add_findings(frame)
        if focus.tab == "import":
            frame["imported"] = self.imports.frame(focus.source_node)
        elif focus.tab == "run":
            self._add_run(frame)
        else:
            self._add_transform(frame)
        return frame

    def neighbours(self) -> dict[int, Frame]:
        """The frames one step back and one ahead, where stepping would change nothing else."""
        position, picture = self.timeline.position, self.picture
        focus, shown_graph = self.focus, self.transform.shown_graph
        plain = Focus(selection=focus.selection, source_node=focus.source_node)
        is_quick = len(self.timeline.module.ops) <= _QUICK_TO_DRAW
        if focus.view == "flow" and is_quick and all(focus.graph.groups.values()):
            plain = replace(plain, view="flow", graph=focus.graph, splits_graph=focus.splits_graph)
        if (
            self.focus != plain
            or self.timeline.edit
            or len(self.transform.history.symbols) > SHOWN_WHOLE
        ):
            return {}
        frames = {}
        for step in (position - 1, position + 1):
            if 0 <= step <= len(self.timeline.steps):
                with self.timeline.at(step):
                    frames[step] = self.frame()
        self.transform.shown_graph = shown_graph
        return frames if self.picture == picture else {}

    def shown_run_graph(self) -> RunGraph | None:
        return self._run_graph if self.focus.tab == "run" and self.focus.run_shows_graph else None

    def shown_flow(self) -> tuple[Stage | None, Graph]:
        """The dataflow graph on show, and what it was drawn from."""
        if run_graph := self.shown_run_graph():
            return run_graph.stage(), run_graph.graph
        return self.transform.drawn_stage(), self.transform.shown_graph

    def add_view(self, panels: Panels) -> None:
        """The main view of the Transform tab, with its title."""
        transform, view = self.transform, self.focus.view
        panels["crumbs"], compared = transform.crumbs(), self.shown_comparison()
        if analysis := state_at(self.timeline, transform.cursor.step):
            panels["waiting_blocks"] = list(analysis.progress.worklist)
        if view == "text":
            panels["code"] = transform.code()
        elif view == "blocks":
            panels["blocks"] = drawn(transform.blocks(), self.timeline.module.limits.layout_seconds)
        elif view == "flow":
            panels["flow"] = transform.flow(compared.found if compared else None)

    def _add_findings(self, frame: Frame) -> None:
        focus, transform = self.focus, self.transform
        # Diagnosing takes too long to do at each step unasked.
        position = transform.cursor.step if focus.lists_problems else 0
        transform.problems = self._loaded_problems
        if position:
            with self.timeline.at(position):
                transform.problems = self._problems(self.timeline.state)
        elif transform.cursor.step and self.timeline.steps[transform.cursor.step - 1].title:
            transform.problems = self.timeline.module.problems  # each dump has its own
        transform.problems = [*self.timeline.messages(), *transform.problems]
        frame["health"] = health(transform.problems)
        if query := focus.query.strip():
            frame["search"] = self._matches(query, self.timeline.state).page(focus.list_start)
        elif focus.lists_problems:
            loaded = len(self._loaded_problems)
            frame["problems"] = problem_list(transform.problems, focus.list_start, position, loaded)
        if not (focus.selection or focus.group):
            return
        with transform.at_after() if focus.tab == "transform" else nullcontext():
            if inspector := transform.inspector(self.run.chosen_dims):
                frame["inspector"] = inspector

    def _search(self, query: str, state: object) -> Matches:
        return Matches(self.timeline.module, self.transform.graphs.stage(), query)

    def _add_run(self, frame: Frame) -> None:
        follows_timeline = self.piece == "explorer" and not self.timeline.edit
        frame["start"], run = self.run.frame(follows_timeline)
        if run is not None:
            frame["run"] = run
        if run is not None and self.run.debugger is not None and self.focus.run_shows_graph:
            if self._run_graph is None or self._run_graph.debugger is not self.run.debugger:
                self._run_graph = RunGraph(self.run.debugger, self.focus)
            frame["flow"] = self._run_graph.frame()

    def _add_transform(self, frame: Frame) -> None:
        transform, view = self.transform, self.focus.view
        if self.piece in ("explorer", "stepper"):
            frame["list"] = transform.step_list(self.verdicts.get(self.run.revision, {}))
            # After an inlining step, the worklist would take the place of the call graph.
            is_after_inlining = transform.history.inlines_at(transform.cursor.step)
            if not is_after_inlining and (work := worklist(self.timeline)):
                frame["worklist"] = work
        if self.piece in ("explorer", "graph"):
            self.picture, frame["graph"] = transform.graph()
            is_large = self.piece == "graph" or view == "calls"
            if is_large and len(frame["graph"]["looks"]) == 1:
                frame["graph"]["note"] = lone_node_note(self.timeline.module)
        if self.piece in ("explorer", "diff") and view != "calls":
            with transform.at_after():
                self.add_view(frame)
        is_flat = self.piece == "explorer" and view == "flow" and not frame["has_changes"]
        if is_flat and (stage := transform.drawn_stage()):
            frame["overview"] = overview(stage, self.run.chosen_dims)
        if compared := self.shown_comparison():
            frame["compared"] = compared.frame(self.focus, frame.get("flow"))
