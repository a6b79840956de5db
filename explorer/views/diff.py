"""Two positions of a timeline as aligned rows. Lines are matched by op identity, never by text."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import islice, takewhile
from typing import NamedTuple

from explorer.ir import Module, Op, Symbol, Timeline
from explorer.ir.edits import Edit, Insert
from explorer.views.listing import GAP, TextLine, earlier, first_line, window

CONTEXT = 3
"""Unchanged rows this near to a change are not folded."""

_WINDOW = 400
_LEAD = 40
_TRAIL = 12
_SMALL_MODULE = 120
_MOST_SYMBOLS = 12
_MOST_DISTANT = 8
_MOST_WEIGHTS = 16


class Point(NamedTuple):
    position: int
    edit: int = 0


@dataclass(slots=True)
class Row:
    """`change` is "added", "removed", "changed", "gap" or "". A side may lack the line."""

    change: str
    before: TextLine | None
    after: TextLine | None
    in_focus: bool = False
    is_subject: bool = False
    """The op that the step decides on, even where this edit does not touch it."""
    near: bool = True
    """False for a row that is far from any change, and so may be folded away."""

    @property
    def line(self) -> TextLine:
        line = self.after or self.before
        assert line is not None
        return line


@dataclass
class Subject:
    """What to show: which symbols, where to start in a long one, and which ops to point at."""

    symbols: list[int] = field(default_factory=list)
    """Empty for whichever symbols differ."""
    anchor: int = 0
    focus: Collection[int] = ()
    whole_if_small: bool = True


def edits_between(timeline: Timeline, a: Point, b: Point) -> Iterator[Edit]:
    a, b = sorted((a, b))
    for index in range(a.position, min(b.position + 1, len(timeline.steps))):
        edits = timeline.steps[index].edits
        first = a.edit if index == a.position else 0
        yield from edits[first : b.edit if index == b.position else None]


def compare(timeline: Timeline, a: Point, b: Point, subject: Subject) -> list[Row]:
    """The rows from `a` to `b`. With both the same, this is a plain listing."""
    edits = list(edits_between(timeline, a, b))
    if edits and a < b and not subject.symbols:  # start a long function at its first change
        first = next(step for step in islice(timeline.steps, a.position, None) if step.edits)
        subject = replace(subject, anchor=first.op_id)
    touched = {op.id: op for edit in edits for op in edit.touched}
    placed = {
        op.id
        for edit in edits
        if isinstance(edit, Insert)
        for outer in edit.touched
        for op in outer.walk()
    }
    with timeline.at(*a) as module:
        symbols = _symbols(timeline, a, b, subject, placed, touched)
        is_whole = symbols == [module.root.id]
        start = None if is_whole else _start(module, subject.anchor, placed)
        if not edits and start is None:
            start = _past_weights(module, subject, symbols[0])
        length = _WINDOW if is_whole else _length(module, subject, start, touched.values())
        before = _Side(module, symbols, start, length, touched)
    with timeline.at(*b) as module:
        after = _Side(module, symbols, start, length, touched) if edits else before

    rows: list[Row] = []
    for symbol in symbols:
        rows += _align(before.windows[symbol], after.windows[symbol], placed)
    if len(symbols) == 1 or subject.symbols:
        rows += islice(_distant(before, after, {row.line.id for row in rows}), 2 * _MOST_DISTANT)
    _mark_focus(rows, subject)
    return rows


def _symbols(
    timeline: Timeline,
    a: Point,
    b: Point,
    subject: Subject,
    placed: set[int],
    touched: dict[int, Op],
) -> list[int]:
    module = timeline.module
    if subject.whole_if_small and len(module.ops) + len(placed) <= _SMALL_MODULE:
        return [module.root.id]
    if subject.symbols and not subject.whole_if_small:
        return subject.symbols
    steps = timeline.steps[min(a, b).position : max(a, b).position]
    wanted = subject.symbols or [step.function_id for step in steps if step.edits]
    come_or_gone = [op.id for op in touched.values() if isinstance(op, Symbol) and op.id in placed]
    return list(dict.fromkeys([*wanted, *come_or_gone]))[:_MOST_SYMBOLS] or [module.root.id]


def _start(module: Module, anchor: int, placed: set[int]) -> Op | None:
    """Where a long function's window begins: at an op that both sides have."""
    op = module.ops.get(anchor)
    if op is None or isinstance(op, Symbol):
        return None
    if op.owner.size < _WINDOW // 2:
        return None
    op = earlier(op, _LEAD)
    while op.id in placed and (above := earlier(op, 1)) is not op:
        op = above
    return None if op.id in placed else op


def _past_weights(module: Module, subject: Subject, symbol: int) -> Op | None:
    """A model may begin with hundreds of weights, and its listing is better begun at their end."""
    entry = module.entry
    if entry is None or symbol not in (module.root.id, entry.id):
        return None
    weights = list(takewhile(lambda op: op.kind.bookkeeping, entry.regions[0].entry.ops))
    if len(weights) <= _MOST_WEIGHTS or any(op.id == subject.anchor for op in weights):
        return None
    return weights[-CONTEXT]


def _length(module: Module, subject: Subject, start: Op | None, touched: Iterable[Op]) -> int:
    """A step in a long function shows only its surroundings, and so costs no more than others."""
    op = module.ops.get(subject.anchor)
    if op is None or isinstance(op, Symbol) or not (subject.symbols and subject.whole_if_small):
        return _WINDOW
    if op.owner.size < _WINDOW // 2:
        return _WINDOW
    lead = [op]
    while op is not start and len(lead) < _WINDOW and (above := earlier(op, 1)) is not op:
        lead.append(op := above)
    shown = islice((inner for outer in (*lead, *touched) for inner in outer.walk()), _WINDOW)
    # A region adds its closing line, and a block its label.
    lines = sum(1 + len(inner.regions) + (inner.prev is None) for inner in shown)
    return min(_WINDOW, lines + _TRAIL)


class _Side:
    def __init__(
        self,
        module: Module,
        symbols: list[int],
        start: Op | None,
        length: int,
        touched: dict[int, Op],
    ) -> None:
        self.windows: dict[int, list[TextLine]] = {}
        for symbol_id in symbols:
            symbol = module.ops.get(symbol_id)
            self.windows[symbol_id] = window(module, symbol.home, start, length) if symbol else []
        shown = {line.id for lines in self.windows.values() for line in lines if line.part != GAP}
        distant = (
            op
            for op in touched.values()
            if op.id not in shown and op in module and op.parent and op.owner.id in self.windows
        )
        self.distant = {op.id: first_line(op, module, 1) for op in islice(distant, _MOST_DISTANT)}
        """Touched ops that lie outside the windows."""


def _align(before: list[TextLine], after: list[TextLine], placed: set[int]) -> Iterator[Row]:
    ends = [lines[-1] for lines in (before, after) if lines and lines[-1].part == GAP]
    before, after = (side[:-1] if side and side[-1] in ends else side for side in (before, after))
    old, new = ([line.key for line in lines] for lines in (before, after))
    for tag, i1, i2, j1, j2 in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "equal":
            yield from map(_paired, before[i1:i2], after[j1:j2])
            continue
        # Where a window was cut short, the other side's extra lines are no change.
        ragged = bool(ends) and i2 == len(before) and j2 == len(after)
        for change, lines in (("removed", before[i1:i2]), ("added", after[j1:j2])):
            for line in lines:
                if line.part != GAP and (not ragged or line.id in placed):
                    yield Row(change, *((line, None) if change == "removed" else (None, line)))
    if ends:
        yield Row("gap", ends[-1], ends[-1])


def _paired(before: TextLine, after: TextLine) -> Row:
    return Row("gap" if after.part == GAP else "" if before == after else "changed", before, after)


def _distant(before: _Side, after: _Side, shown: set[int]) -> Iterator[Row]:
    for op_id, line in after.distant.items():
        if op_id not in shown and before.distant.get(op_id, line) != line:
            gap = TextLine(op_id, GAP, 1, ())
            yield from (Row("changed", before.distant[op_id], line), Row("gap", gap, gap))


def _mark_focus(rows: Sequence[Row], subject: Subject) -> None:
    for row in rows:
        row.in_focus = row.line.part == 0 and row.line.id in subject.focus
        row.is_subject = row.line.key == (subject.anchor, 0)
    if not is_comparison(rows):
        return
    for row in rows:
        row.near = row.change == "gap"
    headers: list[Row] = []
    for index, row in enumerate(rows):
        while headers and headers[-1].line.depth >= row.line.depth:
            headers.pop()
        if row.in_focus or row.is_subject or row.change not in ("", "gap"):
            for other in (*headers, *rows[max(0, index - CONTEXT) : index + CONTEXT + 1]):
                other.near = True
        headers.append(row)


def step_subject(timeline: Timeline, index: int, edit: int = 0) -> Subject:
    """What to show for a step, or for the step as far as its `edit`-th edit."""
    step = timeline.steps[index]
    focus = [op.id for op in step.edits[edit - 1].touched] if edit else []
    return Subject([step.function_id], step.op_id, focus if step.edits else [step.op_id])


def is_comparison(rows: Sequence[Row]) -> bool:
    return any(row.change in ("added", "removed", "changed") for row in rows)


def rewired_spans(row: Row) -> set[int]:
    """Which spans of a changed row's new line differ from the old."""
    if row.change != "changed" or row.before is None or row.after is None:
        return set()
    matcher = SequenceMatcher(None, row.before.spans, row.after.spans, autojunk=False)
    return {
        index
        for tag, _, _, first, last in matcher.get_opcodes()
        for index in range(first, last)
        if tag != "equal" and row.after.spans[index][0]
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
