"""The caption, the counters and the visible part of the step list."""

from __future__ import annotations

import functools
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import TypedDict

from explorer.comparison.report import Verdict
from explorer.ir import Step, Timeline
from explorer.views.changes import Cursor, Point
from explorer.views.history import History, Turn

_PAGE = 25
_PASSES_AROUND = 12
_CAPTION = 400


class Status(TypedDict):
    step: int
    edit: int
    steps: int
    edits: int
    since: int | None
    """The position to compare with, if not the previous one."""
    caption: str
    refused: bool
    ops: tuple[int, int]
    functions: tuple[int, int]
    """Both before and after."""


class ListItem(TypedDict):
    number: int
    caption: str
    refused: bool


class LogRows(TypedDict):
    """All the steps of a pass log, in few bytes."""

    titles: list[str]
    passes: list[int]
    """For each step, the index of its title."""
    idle: list[int]
    verdicts: list[Verdict | None]
    """Empty before a check."""


class PassHeading(TypedDict):
    title: str
    first: int
    last: int
    """The numbers of its steps."""
    ops: tuple[int, int]
    log: LogRows | None


class StepList(TypedDict):
    passes: list[PassHeading]
    steps: list[ListItem]
    edits: list[ListItem]


def status(timeline: Timeline, cursor: Cursor, since: int | None) -> Status:
    """The timeline stands at the cursor."""
    steps = timeline.steps
    step = steps[cursor.step - 1] if cursor.step else None
    if step is None:
        caption = "The program as it was loaded."
        caption += f" Next: {steps[0].caption}" if steps else " Apply a pass to record some steps."
    else:
        caption = step.edits[cursor.edit - 1].caption if cursor.edit else step.caption
    before, after = timeline.totals(cursor.before.position), timeline.module.totals
    if since is not None:
        caption, before = _comparison_caption(cursor, since), timeline.totals(since)
        if Point(since) > cursor.after:
            before, after = after, before
    return {
        "step": cursor.step,
        "edit": cursor.edit,
        "steps": len(steps),
        "edits": len(step.edits) if step else 0,
        "since": since,
        "caption": _cut(caption, _CAPTION),
        "refused": bool(step and step.refused and since is None),
        "ops": (before.ops, after.ops),
        "functions": (before.functions, after.functions),
    }


def _comparison_caption(cursor: Cursor, since: int) -> str:
    here = f"step {cursor.step:,}" + (f", edit {cursor.edit:,}" if cursor.edit else "")
    there = f"step {since:,}"
    if Point(since) == cursor.after:
        return f"Comparing {here} with itself. Move, or pick another step to compare with."
    first, second = (there, here) if Point(since) < cursor.after else (here, there)
    return f"All that changes from {first} (before) to {second} (after)."


def start_of_page(cursor: Cursor) -> Cursor:
    """The first edit that has the same step list."""
    return Cursor(cursor.step, cursor.edit and max(1, cursor.edit - cursor.edit % _PAGE))


def step_list(history: History, cursor: Cursor, verdicts: Mapping[Step, Verdict]) -> StepList:
    """A long list shows the steps of the present pass, and only the headings of the others."""
    timeline, turns = history.timeline, history.turns
    steps = timeline.steps
    present = bisect_left(turns, cursor.step, key=lambda turn: turn.stop)
    listed = _page(cursor.step, len(steps))
    if len(steps) > 2 * _PAGE and present < len(turns):
        turn = turns[present]
        listed = range(max(listed.start, turn.start), min(listed.stop, turn.stop))
        turns = turns[max(0, present - _PASSES_AROUND) : present + _PASSES_AROUND]
    edits = steps[cursor.step - 1].edits if cursor.edit else []
    return {
        "passes": [_heading(timeline, turn, verdicts) for turn in turns],
        "steps": [
            _item(index + 1, step.caption, bool(step.refused))
            for index in listed
            if (step := steps[index]).is_recorded
        ],
        "edits": [
            _item(index + 1, edits[index].caption, False)
            for index in _page(cursor.edit, len(edits))
        ],
    }


@functools.lru_cache(8 * _PAGE)
def _item(number: int, caption: str, refused: bool) -> ListItem:
    return {"number": number, "caption": _cut(caption, _CAPTION // 2), "refused": refused}


def _heading(timeline: Timeline, turn: Turn, verdicts: Mapping[Step, Verdict]) -> PassHeading:
    title, start, stop = turn
    if timeline.steps[start].title:
        ops, log = (0, 0), _log_rows(timeline.steps[start:stop], verdicts)
    else:
        ops, log = (timeline.totals(start).ops, timeline.totals(stop).ops), None
    return {"title": title, "first": start + 1, "last": stop, "ops": ops, "log": log}


def _log_rows(steps: Sequence[Step], verdicts: Mapping[Step, Verdict]) -> LogRows:
    titles: dict[str, int] = {}
    passes = [titles.setdefault(step.title, len(titles)) for step in steps]
    return {
        "titles": [_cut(title, _CAPTION // 2) for title in titles],
        "passes": passes,
        "idle": [int(step.is_idle) for step in steps],
        "verdicts": [verdicts.get(step) for step in steps] if verdicts else [],
    }


def _page(current: int, total: int) -> range:
    """Three pages around `current`, so that the list seldom changes under the user's eyes."""
    first = max(0, (current // _PAGE - 1) * _PAGE)
    return range(first, min(total, first + 3 * _PAGE))


def _cut(caption: str, most: int) -> str:
    """Its beginning, with no name in backticks left open."""
    if len(caption) <= most:
        return caption
    start = caption[: most - 2]
    return f"{start}…{'`' * (start.count('`') % 2)}"
