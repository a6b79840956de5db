"""Two snapshots as aligned rows. Lines are paired by which op they belong to, never by text."""

from __future__ import annotations

import functools
import operator
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import islice, repeat, takewhile
from typing import Literal

from explorer.analysis.semantics import is_constant
from explorer.analysis.weights import is_initializer
from explorer.ir import Op
from explorer.views.listing import GAP, Span, TextLine, gap
from explorer.views.snapshot import MOST_DISTANT, Snapshot

Change = Literal["added", "removed", "changed", "gap", ""]

CONTEXT = 3
"""Unchanged rows this near to a change are not folded."""
_MOST_REMEMBERED = 4096
"""Frame after frame has the same lines, and so shares its rows with the one before."""


@dataclass(slots=True, eq=False)
class Row:
    """A side may lack the line. Like a line, a row is never changed."""

    change: Change
    before: TextLine | None
    after: TextLine | None
    in_focus: bool = False
    near: bool = True
    """False for a row that is far from any change, and so may be folded away."""
    line: TextLine = field(init=False)

    def __post_init__(self) -> None:
        line = self.after or self.before
        assert line is not None
        self.line = line


def plain_rows(lines: Sequence[TextLine], focus: int) -> list[Row]:
    """A listing in which nothing changes, pointing at the op whose id is `focus`."""
    rows = map(_row, lines, lines)
    return [_marked(row, True, True) if row.line.key == (focus, 0) else row for row in rows]


def align(
    left: Snapshot, right: Snapshot, placed: Collection[int] = (), hunks: Mapping[int, int] = {}
) -> list[Row]:
    """Where a window was cut short, only the `placed` ops are known to have come or gone.

    `hunks` numbers the change that an op belongs to, so that adjacent changes stay apart.
    """
    rows: list[Row] = []
    for symbol in {**left.windows, **right.windows}:
        rows += _align(left.windows.get(symbol, []), right.windows.get(symbol, []), placed, hunks)
    return rows + list(islice(_distant(left, right, rows), 2 * MOST_DISTANT))


def _align(
    before: list[TextLine], after: list[TextLine], placed: Collection[int], hunks: Mapping[int, int]
) -> list[Row]:
    ends = [lines[-1] for lines in (before, after) if lines and lines[-1].part == GAP]
    before, after = (side[:-1] if side and side[-1] in ends else side for side in (before, after))
    rows: list[Row] = []
    old = new = 0
    for old_start, new_start, length in _shared_runs(before, after):
        run = [_row(line, None) for line in before[old:old_start] if line.part != GAP]
        run += [_row(None, line) for line in after[new:new_start] if line.part != GAP]
        # Where a window was cut short, the other side's extra lines are no change.
        if ends and not length:
            run = [row for row in run if row.line.id in placed]
        if all(row.line.id in hunks for row in run):
            run.sort(key=lambda row: hunks[row.line.id])
        old, new = old_start + length, new_start + length
        rows += run
        rows += map(_row, before[old_start:old], after[new_start:new])
    return rows + [_row(end, end) for end in ends[-1:]]


def _shared_runs(before: list[TextLine], after: list[TextLine]) -> list[tuple[int, int, int]]:
    """Where each run of lines that both have begins on either side, and its length.

    The last is empty, and stands at the end of both.
    """
    old, new = [line.key for line in before], [line.key for line in after]
    runs: list[tuple[int, int, int]] = []
    old_places = dict(zip(old, range(len(old))))
    old_end = new_end = 0
    while new_end < len(new):
        old_start = old_places.get(new[new_end])
        if old_start is None:
            new_end += 1
        elif old_start < old_end:  # lines have changed places, so there is a choice
            return list(SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks())
        else:
            length = len(list(takewhile(bool, map(operator.eq, old[old_start:], new[new_end:]))))
            runs.append((old_start, new_end, length))
            old_end, new_end = old_start + length, new_end + length
    return [*runs, (len(old), len(new), 0)]


@functools.lru_cache(_MOST_REMEMBERED)
def _row(before: TextLine | None, after: TextLine | None) -> Row:
    if before is None or after is None:
        return Row("removed" if before else "added", before, after)
    if after.part == GAP:
        return Row("gap", before, after)
    return Row("" if before.content == after.content else "changed", before, after)


@functools.lru_cache(_MOST_REMEMBERED)
def _marked(row: Row, in_focus: bool, near: bool) -> Row:
    return row if near and not in_focus else Row(row.change, row.before, row.after, in_focus, near)


def _distant(before: Snapshot, after: Snapshot, rows: list[Row]) -> Iterator[Row]:
    shown = {row.line.id for row in rows} if after.distant else set()
    for op_id, line in after.distant.items():
        old = before.distant.get(op_id, line)
        if op_id not in shown and old.content != line.content:
            end = gap(op_id, 1)
            yield from (Row("changed", old, line), Row("gap", end, end))


def with_changes_settled(rows: Sequence[Row], touched: Mapping[int, Op]) -> list[Row]:
    """Another tool may name every value anew, which is no change. Other data is one, if unseen."""
    return [_settled(row, touched.get(row.line.id)) for row in rows]


def _settled(row: Row, touched: Op | None) -> Row:
    if touched is None:
        return replace(row, change="") if row.change == "changed" else row
    holds_data = (is_initializer(touched) or is_constant(touched)) and not touched.regions
    if holds_data and touched.attrs and not row.change:
        return replace(row, change="changed")
    return row


def with_focus(rows: Sequence[Row], focus: Collection[int], subject: int) -> list[Row]:
    """Point at the `focus` ops, and say which rows are near enough to a change to stay in view.

    `subject` is the op that the step decides on, even where this edit does not touch it.
    """
    keys = [row.line.key for row in rows]
    pointed_at = {(op_id, 0) for op_id in focus}
    near = _near(rows, {*pointed_at, (subject, 0)}) if is_comparison(rows) else repeat(True)
    return list(map(_marked, rows, map(pointed_at.__contains__, keys), near))


def _near(rows: Sequence[Row], wanted: set[tuple[int, int]]) -> list[bool]:
    """Those around a change or a `wanted` line, and the headers of the regions that it is in."""
    near = [False] * len(rows)
    inner_depth = 0
    context_end = len(rows)
    for index in reversed(range(len(rows))):
        row = rows[index]
        if row.change == "gap":
            near[index] = True
        elif row.change or row.line.key in wanted:
            start = max(0, index - CONTEXT)
            for other in range(start, min(index + CONTEXT + 1, context_end)):
                near[other] = True
            inner_depth, context_end = row.line.depth, start
        if row.line.depth < inner_depth:
            near[index], inner_depth = True, row.line.depth
    return near


def is_comparison(rows: Sequence[Row]) -> bool:
    return not {"added", "removed", "changed"}.isdisjoint(map(operator.attrgetter("change"), rows))


def rewired_spans(before: Sequence[Span], after: Sequence[Span]) -> set[int]:
    """Which spans of a changed row's new line differ from the old."""
    opcodes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return {
        index
        for tag, _, _, first, last in opcodes
        for index in range(first, last)
        if tag != "equal" and after[index][0]
    }


def folded(rows: Sequence[Row]) -> Iterator[Row | list[Row]]:
    """The rows, with each long run of far ones gathered into a list."""
    run: list[Row] = []
    for row in (*rows, None):
        if row is not None and not row.near:
            run.append(row)
            continue
        yield from [run] if len(run) > CONTEXT else run
        run = []
        if row is not None:
            yield row
