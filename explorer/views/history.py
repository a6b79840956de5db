"""What views need to know about a whole timeline, gathered once so that each frame is cheap."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from explorer.ir import Op, Step, Symbol, Timeline
from explorer.ir.edits import Insert, Move, Replace, simple_edits
from explorer.passes import inline
from explorer.passes.dead_functions import Phase
from explorer.passes.simplify import PASS_OF_KIND


class Turn(NamedTuple):
    """The steps `start` to `stop` that one pass made in a row. `simplify()` takes many turns."""

    title: str
    start: int
    stop: int


class History:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self._steps = _signature(timeline)
        self.symbols = {symbol.id: symbol for symbol in timeline.module.symbols}
        """Every symbol that exists at some position."""
        self.kept_from: dict[int, int] = {}
        """By function: the first position at which a call to it has been refused."""
        self.marked_at: dict[int, list[int]] = {}
        """By function: the positions at which it has just been marked as live."""
        self.inlined_by: dict[int, int] = {}
        """By call: the position at which it has just been inlined."""
        self.replacements: dict[int, Replace] = {}
        """By op: the last change of another tool that made it or removed it."""
        self.has_changes = any(step.title or step.edits or step.refused for step in timeline.steps)
        self._inlining_steps: set[int] = set()
        self._first_made = math.inf
        self._named: dict[tuple[int, str], None] = {}
        self.recorded = 0
        """How many steps it knows of."""
        self.catch_up()

    def catch_up(self) -> bool:
        """A long log's steps are recorded as they are reached. True if new ones have symbols."""
        known, steps = len(self.symbols), self.timeline.steps
        while self.recorded < len(steps) and (step := steps[self.recorded]).is_recorded:
            position = self.recorded = self.recorded + 1
            if step.kind == inline.STEP_KIND:
                self._note_inlining(step, position)
            elif step.details is Phase.MARK:
                self.marked_at.setdefault(step.target_id, []).append(position)
            self._scan(step)
        return len(self.symbols) > known

    @property
    def is_current(self) -> bool:
        return self._steps == _signature(self.timeline)

    @cached_property
    def turns(self) -> list[Turn]:
        runs = self.timeline.runs
        loaded = runs[0].start if runs else len(self.timeline.steps)
        turns = [Turn("pass log", 0, loaded)] if loaded else []
        for run in runs:
            method, start = run.command.partition("(")[0] or "pass", run.start
            steps = self.timeline.steps[run.start : run.stop]
            for inner, group in groupby(PASS_OF_KIND.get(step.kind, method) for step in steps):
                stop = start + len(list(group))
                turns.append(Turn(method if inner == method else f"{method}: {inner}", start, stop))
                start = stop
        return turns

    def marks_at(self, number: int) -> bool:
        """Does the step of this number, counted from 1, mark a function as live?"""
        steps = self.timeline.steps
        return 0 < number <= len(steps) and steps[number - 1].details is Phase.MARK

    def inlines_at(self, number: int) -> bool:
        """Does that step inline a call, or refuse to?"""
        return number in self._inlining_steps

    def passing_edges(self) -> Iterator[tuple[int, int]]:
        """The references that steps add or remove, by name alone: good enough to plan a layout."""
        by_name = {symbol.symbol: symbol.id for symbol in self.symbols.values()}
        return ((source, by_name[name]) for source, name in self._named if name in by_name)

    def maker(self, op: Op) -> int | None:
        """The position just after the step that made `op`; `None` if it was in the source."""
        if op.id < self._first_made:
            return None
        family = {op, *op.ancestors()}
        for index in reversed(range(min(self.timeline.position + 1, len(self.timeline.steps)))):
            for edit in simple_edits(self.timeline.steps[index].edits):
                # An op that was moved into a newer one is older than it.
                if type(edit) is Insert and edit.node in family and edit.node.id <= op.id:
                    return index + 1
        return None

    def _note_inlining(self, step: Step, position: int) -> None:
        self._inlining_steps.add(position)
        if step.refused:
            self.kept_from.setdefault(step.target_id, position)
        else:
            self.inlined_by[step.op_id] = position

    def _scan(self, step: Step) -> None:
        for edit in step.edits:
            if isinstance(edit, Replace):
                self.replacements |= {op.id: edit for op in (*edit.old, *edit.new)}
        for edit in simple_edits(step.edits):
            if not isinstance(edit, Insert) or not isinstance(edit.node, Op):
                continue
            node, owner = edit.node, step.function_id
            if type(edit) is Insert:
                self._first_made = min(self._first_made, node.id)
            if isinstance(node, Symbol):
                inner = node.walk() if node.kind.table else [node]
                self.symbols.update((op.id, op) for op in inner if isinstance(op, Symbol))
                owner = node.id
            elif isinstance(edit, Move) and step.target_id:
                owner = step.target_id
            if node.refs or node.regions:
                self._named.update(
                    dict.fromkeys((owner, r[-1]) for op in node.walk() for r in op.refs)
                )


def _signature(timeline: Timeline) -> tuple[int, Step | None]:
    return len(timeline.steps), timeline.last_step
