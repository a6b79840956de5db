"""The graph of a timeline: both sides of a change, with the way to the change opened."""

from __future__ import annotations

import functools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from explorer.analysis.calls import is_root
from explorer.analysis.groups import Group
from explorer.analysis.inference import Recall
from explorer.analysis.semantics import is_constant
from explorer.ir import Diagnostic, Op, Step, Symbol, Timeline
from explorer.passes.dead_functions import Phase
from explorer.passes.infer_shapes import Progress
from explorer.views.changes import Point, edits_between
from explorer.views.graph import marking, opening
from explorer.views.graph.drawing import draw
from explorer.views.graph.marking import Difference
from explorer.views.graph.order import Centres
from explorer.views.graph.parts import Graph, group_id
from explorer.views.graph.stage import Stage, root_for

_MOST_REMARKS = 50
_MOST_WAYS = 4
"""To how many of a step's changes the way is opened. Closed groups are marked for the others."""


@dataclass
class GraphOptions:
    """What the user has chosen to see of the graph."""

    groups: dict[str, bool] = field(default_factory=dict)
    """The groups that were opened or closed by hand, by id."""
    shows_sizes: bool = False
    earlier: Centres = field(default_factory=dict)
    """Where the boxes stood before the last of these choices."""

    def open_groups(self, stage: Stage, way: Collection[str] = ()) -> set[str]:
        wanted = {*_first_screen(stage), *way, *self.groups}
        return {id for id in wanted if self.groups.get(id, True)}

    def reveal(self, way: Sequence[Group]) -> None:
        self.groups.update(dict.fromkeys(opening.ids(way), True))

    def make_way(self, way: Collection[str]) -> None:
        """Forget that these were closed."""
        self.groups = {
            id: is_open for id, is_open in self.groups.items() if is_open or id not in way
        }


class Sides(NamedTuple):
    before: Graph | None
    """`None` if nothing changed."""
    after: Graph

    @property
    def together(self) -> Graph:
        return marking.with_ghosts(self.before, self.after) if self.before else self.after


class TimelineGraphs:
    """Keeps the stages of the last few positions: stepping needs two of them, one of them old."""

    def __init__(self, timeline: Timeline, options: GraphOptions) -> None:
        self.timeline = timeline
        self.options = options
        self._stage = functools.lru_cache(4)(self._make_stage)
        self._recall = Recall()
        self._last_change: tuple[Point, Point] | None = None

    def stage(self, wanted: int = 0) -> Stage | None:
        """At the cursor, for the function that leads to the op or function of this id."""
        module = self.timeline.module
        op = module.ops.get(wanted)
        root = root_for(module, op.home if op else None)
        if root is None:
            return None
        return self._stage(self._content(), root, self.options.shows_sizes, self._infers())

    def sides(
        self, a: Point, b: Point, wanted: int, subject: int, problems: Sequence[Diagnostic] = ()
    ) -> Sides:
        """`wanted` picks the function to draw, and `subject` is the op that a step decides on."""
        edits = list(edits_between(self.timeline, a, b))
        touched = {op.id: None for edit in edits for op in edit.touched}
        with self.timeline.at(*a) as module:
            old_ops = set(module.ops) if edits else set()
            old_stage = self.stage(wanted) if edits else None
            # Of one edit, all that it removes is shown.
            ids = [subject, *touched] if a.edit or b == (a.position, 1) else [subject]
            old_way = _way(old_stage, ids if subject else touched) if old_stage else []
        with self.timeline.at(*b) as module:
            if (stage := self.stage(wanted)) is None:
                return Sides(None, Graph("nothing", notes=["the program defines no function"]))
            new_ops = set(module.ops) if edits else set()
            opened_call = _inlined_group(stage, subject, touched)
            way = [*opening.way_into(opened_call), *_way(stage, [subject, *touched])]
            way_ids = opening.ids([*way, *old_way])
            if (a, b) != self._last_change:
                self._last_change = a, b
                self.options.make_way(way_ids)
            opened = self.options.open_groups(stage, way_ids)
            after = draw(stage, opened)
            marking.mark_errors(stage, after, problems)
            if not edits:
                _mark_focus(stage, after, subject)
        if old_stage is None or old_stage.function.id != stage.function.id:
            return Sides(None, after)

        if opened_call is not None:
            if cluster := after.clusters.get(group_id(opened_call)):
                cluster.mark = "added"
            opened.discard(group_id(opened_call))
        with self.timeline.at(*a):
            before = draw(old_stage, opened)
        difference = Difference(new_ops - old_ops, old_ops - new_ops, touched)
        marking.mark_changes(before, after, difference)
        return Sides(before, after)

    def _content(self) -> object:
        """Like the timeline's state, but only steps that change the live functions count."""
        timeline = self.timeline
        recent = timeline.steps[max(timeline.position - _MOST_REMARKS, 0) : timeline.position]
        last_change = next((step for step in reversed(recent) if _changes_live_code(step)), None)
        return timeline.state if timeline.edit or last_change is None else last_change

    def _make_stage(self, state: object, root: Symbol, shows_sizes: bool, infers: bool) -> Stage:
        return Stage(self.timeline.module, root, not shows_sizes, infers, self._recall)

    def _infers(self) -> bool:
        """Not half-way through a step, nor where it would give away what a pass is yet to find."""
        timeline = self.timeline
        steps = timeline.steps
        later_runs = (run for run in timeline.runs if run.stop >= timeline.position)
        infers_later = any(isinstance(steps[run.start].details, Progress) for run in later_runs)
        return not timeline.edit and not infers_later


def _changes_live_code(step: Step) -> bool:
    if step.details is not Phase.SWEEP:
        return bool(step.edits)
    # With `roots=`, a public function may go too.
    removed = (op for edit in step.edits for op in edit.touched)
    return any(isinstance(op, Symbol) and is_root(op) for op in removed)


@functools.lru_cache(4)
def _first_screen(stage: Stage) -> set[str]:
    return opening.first_screen(stage, frame_cost=0.7)


def _ops(stage: Stage, ids: Collection[int]) -> list[Op]:
    ops = (stage.module.ops.get(id) for id in ids)
    return [op for op in ops if op is not None and not isinstance(op, Symbol)]


def _way(stage: Stage, ids: Collection[int]) -> list[Group]:
    way = []
    ops = sorted(_ops(stage, ids), key=is_constant)
    for op in islice(ops, _MOST_WAYS):
        if (calls := stage.calls_to(op)) is not None:
            way += opening.way_to(stage, op, calls)
    return way


def _inlined_group(stage: Stage, call: int, touched: Mapping[int, None]) -> Group | None:
    """The group that this call has just become, if it has."""
    if not call:
        return None
    clones = (op for op in _ops(stage, touched) if op.inlined_at and op.inlined_at.call_id == call)
    for op in clones:
        calls = stage.calls_to(op)
        home = stage.tree.home(op, calls) if calls is not None else None
        if home:
            for group in (home, *home.ancestors()):
                if group.kind == "inlined" and group.call_id == call:
                    return group
    return None


def _mark_focus(stage: Stage, graph: Graph, subject: int) -> None:
    for op in _ops(stage, [subject]):
        calls = stage.calls_to(op)
        box = marking.box_of(stage, graph, op, calls) if calls is not None else ""
        if part := graph.boxes.get(box) or graph.clusters.get(box):
            part.mark = "focus"
