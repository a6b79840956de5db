"""Going through a timeline, to record all that the offline page can show of it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from explorer.execution.debugger import Debugger
from explorer.ir import ExplorerError, Symbol, Timeline
from explorer.ir.interrupts import report_progress
from explorer.ir.words import count
from explorer.screen.offline.inspectors import StoredInspectors
from explorer.screen.offline.pool import Json, Pool
from explorer.screen.run import pass_weights
from explorer.screen.screen import Screen
from explorer.views import layout
from explorer.views.changes import Cursor
from explorer.views.frames.code import code_around
from explorer.views.frames.flow import FlowFrame, add_pictures
from explorer.views.frames.frame import Crumb, Panels
from explorer.views.frames.overview import Overview, overview
from explorer.views.frames.run import run_frame
from explorer.views.graph.dot import to_dot
from explorer.views.graph.opening import way_into

MOST_STEPS = 1000
MOST_EDITS = 2500
MOST_FLOWS = 150
MOST_GROUPS = 80
_MOST_DRAWN_OPS = 100_000
"""Each step's graph costs a walk over the program, so a large one gets fewer."""
MOST_MOMENTS = 1000
_MOST_FUNCTIONS = 200
_NO_MEMORY = "there is not enough memory to show its values"


class Recorder:
    def __init__(self, timeline: Timeline, inputs: Any) -> None:
        self.timeline = timeline
        self.screen = Screen(timeline, inputs=inputs)
        self.pool = Pool()
        self.last = min(len(timeline.steps), MOST_STEPS)
        self.inspectors = StoredInspectors(self.screen.transform, self.pool)
        self.functions: dict[int, list[tuple[int, Any]]] = {}
        self.flows: dict[int, dict[str, FlowFrame]] = {}
        self.blocks: dict[int, Panels] = {}
        self.left_out: list[str] = []
        self.why_no_run = ""
        self._sources: list[tuple[FlowFrame, str]] = []
        """The graphs that are yet to be laid out, each with its DOT."""
        self._layouts = layout.Batch(timeline.module.limits.layout_seconds)

    def record(self) -> Iterator[bytes]:
        """The parts of the page as JSON objects, each as soon as it is ready.

        The graphs are begun first, so that Graphviz lays them out while we record the steps.
        """
        position, text = self.timeline.position, self.pool.text
        debugger = self._started_run()  # inputs that do not fit are refused at once
        with self._layouts:
            self._record_graphs()
            self.timeline.seek(0)
            yield text(steps=self._steps(), functions=self.functions, overview=self._overview())
            yield text(inspectors=self.inspectors.versions)
            for flow, source in self._sources:
                add_pictures(flow, map(self._layouts.svg, [source]))
        yield text(flows=self.flows, blocks=self.blocks)
        self.timeline.seek(position)
        yield text(run=self._run(debugger) if debugger else [], notice=self._notice())
        yield self.pool.own_text()

    # Graphs

    def _record_graphs(self) -> None:
        timeline = self.timeline
        timeline.seek(0)
        self.screen.transform.graph()  # or it would have to wait for the others
        for number in range(self.last + 1):
            timeline.seek(number)
            is_early = number <= MOST_FLOWS and number * len(timeline.module.ops) <= _MOST_DRAWN_OPS
            if is_early or number == self.last:
                self.flows[number] = self._flows(MOST_GROUPS if number == 0 else 0)
                self._store_blocks(number)
            report_progress(number, "graphs")
        self._layouts.flush()

    def _flows(self, most_groups: int) -> dict[str, FlowFrame]:
        """The graph as it first shows, under "", and with each of some groups open, by its id."""
        transform, options = self.screen.transform, self.screen.focus.graph
        flows = {"": self._flow()}
        stage = transform.drawn_stage()
        closed = [
            (id, part) for id, part in flows[""]["parts"].items() if part["state"] == "closed"
        ]
        for id, part in closed:  # grows, so that outer groups come first
            if stage is None or len(flows) > most_groups:
                break
            for group in stage.tree.named(part["path"]):
                options.reveal(way_into(group))
            flows[id] = flow = self._flow()
            options.groups.clear()
            known = {id for id, _ in closed}
            closed += [
                (id, part)
                for id, part in flow["parts"].items()
                if part["state"] == "closed" and id not in known
            ]
        return flows

    def _flow(self) -> FlowFrame:
        flow, [graph] = self.screen.transform.flow_without_pictures()
        source = to_dot(graph)
        self._sources.append((flow, source))
        self._layouts.add(source)
        return flow

    def _store_blocks(self, number: int) -> None:
        screen = self.screen
        if not screen.has_blocks:
            return
        view, screen.focus.view = screen.focus.view, "blocks"
        with contextlib.suppress(ExplorerError):  # the page says that it lacks the picture
            screen.add_view(panels := Panels())
            self.blocks[number] = panels
        screen.focus.view = view

    # Steps

    def _steps(self) -> list[list[Json]]:
        """For each step, its own frame and then those of its edits."""
        timeline, steps, edits_left = self.timeline, [], MOST_EDITS
        for number in range(self.last + 1):
            edits = len(timeline.steps[number - 1].edits) if number else 0
            edits_left -= edits
            by_edit = range(1, edits + 1) if edits_left >= 0 else ()
            frames = [self._frame(Cursor(number, edit)) for edit in (*by_edit, 0)]
            steps.append([frames[-1], *frames[:-1]])
            self._list_functions(number)
            for flow in self.flows.get(number, {}).values():
                self.inspectors.add(part["op"] for part in flow["parts"].values())
            report_progress(number, "steps")
        if len(timeline.steps) > MOST_STEPS:
            self.left_out.append(
                f"holds only the first {MOST_STEPS:,} of {len(timeline.steps):,} steps"
            )
        if edits_left < 0:
            self.left_out.append(f"opens only the first {count(MOST_EDITS, 'edit')}")
        return steps

    def _overview(self) -> Overview | None:
        transform = self.screen.transform
        stage = None if transform.history.has_changes else transform.drawn_stage()
        return overview(stage, self.screen.run.chosen_dims) if stage else None

    def _frame(self, cursor: Cursor) -> Json:
        self.timeline.seek(*cursor.after)
        self.screen.focus.opened = cursor.step if cursor.edit else 0
        frame = self.screen.frame()
        if not cursor.edit:
            self.inspectors.follow_step()
            self.inspectors.add(row["id"] for row in frame["code"]["rows"])
        return self.pool.pack({**frame, "picture": self.screen.picture})

    def _list_functions(self, number: int) -> None:
        """Keep the code of each function that this step may have changed."""
        module = self.timeline.module
        changed = [symbol.id for symbol in module.symbols][:_MOST_FUNCTIONS]
        if number:
            step = self.timeline.steps[number - 1]
            touched = (op for edit in step.edits for op in edit.touched if isinstance(op, Symbol))
            changed = [step.function_id, *(op.id for op in touched)] if step.edits else []
        for symbol_id in dict.fromkeys(changed):
            panels = None
            if symbol := module.ops.get(symbol_id):
                code = code_around(module, symbol)
                panels = Panels(code=code, crumbs=[Crumb(id=symbol.id, text=symbol.label)])
                self.inspectors.add(row["id"] for row in code["rows"])
            self.functions.setdefault(symbol_id, []).append(
                (number, panels and self.pool.pack(panels))
            )

    # The run

    def _started_run(self) -> Debugger | None:
        run = self.screen.run
        try:
            return run.restart()
        except MemoryError:
            self.why_no_run = _NO_MEMORY
        except ExplorerError as error:
            if run.inputs is not None:  # the user's own do not fit
                raise
            self.why_no_run = str(error)
        return None

    def _run(self, debugger: Debugger) -> list[Json]:
        try:
            return self._moments(debugger)
        except MemoryError:
            self.why_no_run = _NO_MEMORY
            return []

    def _moments(self, debugger: Debugger) -> list[Json]:
        frames = [run_frame(debugger)]
        while not (debugger.done or debugger.error):
            if len(frames) > MOST_MOMENTS:
                self.left_out.append(f"shows only the first {count(MOST_MOMENTS, 'op')} of the run")
                break
            report_progress(len(frames), "ops run")
            pass_weights(debugger.step())
            frames.append(run_frame(debugger))
        if debugger.error and debugger.moment == 0:
            self.why_no_run = debugger.error.partition("\n")[0]
            return []
        return [self.pool.pack(frame | {"furthest": debugger.moment}) for frame in frames]

    def _notice(self) -> str:
        sentences = []
        if self.left_out:
            sentences.append(f"To stay small, this page {', and '.join(self.left_out)}.")
        if self.why_no_run:
            sentences.append(f"There is no Run tab: {self.why_no_run}")
        return " ".join(sentences)
