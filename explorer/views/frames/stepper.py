"""The caption, the counters and the visible part of the step list."""

from __future__ import annotations

from explorer.ir import Timeline
from explorer.views.diff import Point
from explorer.views.frames.focus import Cursor, Json

_PAGE = 25
_CAPTION = 400


def status(timeline: Timeline, cursor: Cursor, since: Point) -> Json:
    steps = timeline.steps
    step = steps[cursor.step - 1] if cursor.step else None
    if step is None:
        caption = "The program as it was loaded."
        caption += f" Next: {steps[0].caption}" if steps else " Apply a pass to record some steps."
    else:
        caption = step.edits[cursor.edit - 1].caption if cursor.edit else step.caption
    counts = []
    for point in (since, cursor.after):
        with timeline.at(*point) as module:
            counts.append((module.size, sum(s.kind.function for s in module.symbols)))
    return {
        "step": cursor.step,
        "edit": cursor.edit,
        "steps": len(steps),
        "edits": len(step.edits) if step else 0,
        "caption": _cut(caption, _CAPTION),
        "refused": bool(step and step.refused),
        "ops": [ops for ops, _ in counts],
        "functions": [functions for _, functions in counts],
    }


def step_list(timeline: Timeline, cursor: Cursor) -> Json:
    steps = timeline.steps
    edits = steps[cursor.step - 1].edits if cursor.edit else []
    return {
        "steps": [
            {
                "number": index + 1,
                "caption": _cut(steps[index].caption, _CAPTION // 2),
                "kind": "refused" if steps[index].refused else steps[index].kind,
            }
            for index in _page(cursor.step, len(steps))
        ],
        "edits": [
            {"number": index + 1, "caption": _cut(edits[index].caption, _CAPTION // 2)}
            for index in _page(cursor.edit, len(edits))
        ],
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
