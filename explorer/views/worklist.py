"""The worklist of shape inference at the timeline's position."""

from __future__ import annotations

from typing import TypedDict

from explorer.ir import Timeline
from explorer.ir.words import listing
from explorer.passes.infer_shapes import Entry, Progress

SHOWN = 50
"""The most ops in each list."""


class WorklistOp(TypedDict):
    op: int
    text: str
    """Such as "%r = MatMul"."""
    waits_for: str
    """Such as "%a and %b"; for an op that is stuck, what it lacks. Empty for a ready op."""
    stuck: bool
    """It will never be ready."""


class Worklist(TypedDict):
    ready_count: int
    waiting_count: int
    ready: list[WorklistOp]
    """In the order that they will be taken, so the next step is about the first."""
    waiting: list[WorklistOp]


def worklist(timeline: Timeline) -> Worklist | None:
    """`None` unless the last step or the next belongs to a run of shape inference."""
    progress = _progress(timeline)
    if progress is None:
        return None
    entries, done = progress
    waiting = done + (entries[done].ready if done < len(entries) else 0)
    return {
        "ready_count": waiting - done,
        "waiting_count": len(entries) - waiting,
        "ready": [_row(entry, "") for entry in entries[done : min(waiting, done + SHOWN)]],
        "waiting": [_row(e, _awaited(e, done)) for e in entries[waiting : waiting + SHOWN]],
    }


def _progress(timeline: Timeline) -> Progress | None:
    steps, position = timeline.steps, timeline.position
    last = steps[position - 1].details if position else None
    coming = steps[position].details if position < len(steps) else None
    if isinstance(last, Progress):
        return last
    return Progress(coming.entries, 0) if isinstance(coming, Progress) else None


def _awaited(entry: Entry, done: int) -> str:
    names = listing(f"%{name}" for name, index in entry.needs if index >= done)
    return entry.lack or names or "its function's turn"


def _row(entry: Entry, waits_for: str) -> WorklistOp:
    return {
        "op": entry.op_id,
        "text": entry.text,
        "waits_for": waits_for,
        "stuck": not entry.ready,
    }
