"""What to show of the change between two points of a timeline."""

from __future__ import annotations

import functools
import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, takewhile
from typing import NamedTuple

from explorer.analysis.semantics import is_constant, is_copy
from explorer.analysis.weights import is_initializer
from explorer.ir import Module, Op, Step, Symbol, Timeline
from explorer.ir.edits import Edit, Insert, Replace, Update, simple_edits
from explorer.ir.timeline import FOLLOW
from explorer.passes.follow.captions import REORDERING
from explorer.syntax.lines import notation_of
from explorer.views import snapshot
from explorer.views.diff import CONTEXT, Row, align, with_changes_settled, with_focus
from explorer.views.listing import KnownLines, earlier
from explorer.views.snapshot import WINDOW, Extent, Snapshot

_LEAD = 40
_TRAIL = 12
SMALL_MODULE = 120
_MOST_SYMBOLS = 12
_MOST_WEIGHTS = 16


class Point(NamedTuple):
    position: int
    edit: int = 0


class Cursor(NamedTuple):
    """The step on show, counted from 1, and which of its edits; 0 for the step as a whole."""

    step: int
    edit: int

    def clamped(self, timeline: Timeline) -> Cursor:
        step = max(0, min(self.step, len(timeline.steps)))
        return Cursor(
            step, max(0, min(self.edit, len(timeline.steps[step - 1].edits) if step else 0))
        )

    @property
    def before(self) -> Point:
        return Point(max(self.step - 1, 0))

    @property
    def after(self) -> Point:
        return Point(self.step - 1, self.edit) if self.edit else Point(self.step)


@dataclass(frozen=True)
class Subject:
    """What to show: which symbols, where to start in a long one, and which ops to point at."""

    symbols: tuple[int, ...] = ()
    """Empty for whichever symbols differ."""
    anchor: int = 0
    focus: Collection[int] = ()
    whole_if_small: bool = True


def edits_between(timeline: Timeline, a: Point, b: Point) -> Iterator[Edit]:
    return simple_edits(_whole_edits(timeline, a, b))


def _whole_edits(timeline: Timeline, a: Point, b: Point) -> Iterator[Edit]:
    a, b = sorted((a, b))
    for index in range(a.position, min(b.position + 1, len(timeline.steps))):
        edits = timeline.steps[index].edits
        first = a.edit if index == a.position else 0
        yield from edits[first : b.edit if index == b.position else None]


def compare(timeline: Timeline, a: Point, b: Point, subject: Subject) -> list[Row]:
    """The rows from `a` to `b`. With both the same, this is a plain listing."""
    b = _before_reordering(timeline, a, b)
    edits = list(edits_between(timeline, a, b))
    if edits and a < b and not subject.symbols:  # start a long function at its first change
        first = next(step for step in islice(timeline.steps, a.position, None) if step.edits)
        subject = replace(subject, anchor=first.op_id)
    if step := _own_step(timeline, a, b):
        sides = _sides_of_step(timeline, step, a.position, replace(subject, focus=()))
    else:
        sides = _Sides(timeline, a, b, subject)
    after = sides.at(b) if edits else sides.before
    replacements = (edit for edit in _whole_edits(timeline, a, b) if isinstance(edit, Replace))
    hunks = {op.id: n for n, edit in enumerate(replacements) for op in (*edit.old, *edit.new)}
    rows = align(sides.before, after, _placed(edits), hunks)
    if any(isinstance(edit, Update) for edit in edits):
        rows = with_changes_settled(rows, _touched(edits))
    return with_focus(rows, subject.focus, subject.anchor)


def _own_step(timeline: Timeline, a: Point, b: Point) -> Step | None:
    """The step of ours that begins at `a`, if `b` is no further than its end."""
    is_within = not a.edit and a < b <= Point(a.position + 1)
    step = timeline.steps[a.position] if is_within else None
    return step if step and step.kind != FOLLOW else None


@functools.lru_cache(2)
def _sides_of_step(timeline: Timeline, step: Step, position: int, subject: Subject) -> _Sides:
    """The edits of a step share them, so the text holds still and each edit costs a few lines.

    The `step` is only a key: another may come to stand at this position.
    """
    return _Sides(timeline, Point(position), Point(position + 1), subject)


class _Sides:
    """The part of the module that shows the edits from `a` to `b`, at any point between them."""

    def __init__(self, timeline: Timeline, a: Point, b: Point, subject: Subject) -> None:
        self._timeline, self._end = timeline, b
        self._known, self._point = KnownLines(), a
        with timeline.at(*a) as module:
            self._extent = _extent(timeline, a, b, subject)
            self.before = snapshot.take(module, self._extent, self._known)

    def at(self, point: Point) -> Snapshot:
        with self._timeline.at(*point) as module:
            if point == self._end != self._point:  # abridging depends on ops that are far away
                self._known.clear()
            for edit in edits_between(self._timeline, self._point, point) if self._known else ():
                self._known.forget(edit)
            self._point = point
            return snapshot.take(module, self._extent, self._known)


def _extent(timeline: Timeline, a: Point, b: Point, subject: Subject) -> Extent:
    """The timeline stands at `a`."""
    module, edits = timeline.module, list(edits_between(timeline, a, b))
    touched, placed = _touched(edits), _placed(edits)
    symbols = _symbols(timeline, a, b, subject, placed, touched)
    is_whole = symbols == [module.root.id]
    start = None if is_whole else _start(module, subject.anchor, placed)
    if not edits and start is None:
        start = _past_weights(module, subject, symbols[0])
    length = WINDOW if is_whole else _length(module, subject, start, touched.values())
    lists_distant = len(symbols) == 1 or bool(subject.symbols)
    return Extent(symbols, start.id if start else 0, length, touched if lists_distant else ())


def _touched(edits: Iterable[Edit]) -> dict[int, Op]:
    return {op.id: op for edit in edits for op in edit.touched}


def _placed(edits: Iterable[Edit]) -> set[int]:
    """The ops that come, go or move."""
    outermost = [op for edit in edits if isinstance(edit, Insert) for op in edit.touched]
    inner = (op for outer in outermost if outer.regions for op in outer.walk())
    return {op.id for op in chain(outermost, inner)}


def _before_reordering(timeline: Timeline, a: Point, b: Point) -> Point:
    """The order of a model's nodes means nothing, and in the old one each new node stands beside
    those that it replaces."""
    step = timeline.steps[b.position - 1] if a < b and not b.edit else None
    is_reordered = step is not None and step.edits and step.edits[-1].caption == REORDERING
    if step and is_reordered and notation_of(timeline.module).is_dataflow:
        return Point(b.position - 1, len(step.edits) - 1)
    return b


def _symbols(
    timeline: Timeline,
    a: Point,
    b: Point,
    subject: Subject,
    placed: set[int],
    touched: dict[int, Op],
) -> list[int]:
    module = timeline.module
    if subject.whole_if_small and len(module.ops) + len(placed) <= SMALL_MODULE:
        return [module.root.id]
    if subject.symbols and not subject.whole_if_small:
        return list(subject.symbols)
    steps = timeline.steps[min(a, b).position : max(a, b).position]
    wanted = subject.symbols or [step.function_id for step in steps if step.edits]
    come_or_gone = [op.id for op in touched.values() if isinstance(op, Symbol) and op.id in placed]
    return list(dict.fromkeys([*wanted, *come_or_gone]))[:_MOST_SYMBOLS] or [module.root.id]


def _start(module: Module, anchor: int, placed: set[int]) -> Op | None:
    """Where a long function's window begins: at an op that both sides have."""
    op = module.ops.get(anchor)
    if op is None or isinstance(op, Symbol):
        return None
    if op.owner.size < WINDOW // 2:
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
    weights = list(takewhile(_is_weight_or_copy, entry.regions[0].entry.ops))
    if len(weights) <= _MOST_WEIGHTS or any(op.id == subject.anchor for op in weights):
        return None
    return weights[-CONTEXT]


def _is_weight_or_copy(op: Op) -> bool:
    return is_initializer(op) or is_copy(op)


def _length(module: Module, subject: Subject, start: Op | None, touched: Iterable[Op]) -> int:
    """A step in a long function shows only its surroundings, and so costs no more than others."""
    op = module.ops.get(subject.anchor)
    if op is None or isinstance(op, Symbol) or not (subject.symbols and subject.whole_if_small):
        return WINDOW
    if op.owner.size < WINDOW // 2:
        return WINDOW
    lead = [op]
    while op is not start and len(lead) < WINDOW and (above := earlier(op, 1)) is not op:
        lead.append(op := above)
    shown = islice((inner for outer in (*lead, *touched) for inner in outer.walk()), WINDOW)
    # A region adds its closing line, and a block its label.
    lines = sum(1 + len(inner.regions) + (inner.prev is None) for inner in shown)
    return min(WINDOW, _TRAIL * math.ceil(lines / _TRAIL + 1))


def step_subject(timeline: Timeline, index: int, edit: int = 0) -> Subject:
    """What to show for a step, or for the step as far as its `edit`-th edit."""
    step = timeline.steps[index]
    focus = [op.id for op in step.edits[edit - 1].touched] if edit else []
    others = step.details if step.kind == FOLLOW and step.details else []
    anchor = subject_of(timeline, index, edit)
    return Subject((step.function_id, *others), anchor, focus if step.edits else [anchor])


def subject_of(timeline: Timeline, index: int, edit: int = 0) -> int:
    """The id of the op that a step is about, or that one change of another tool is."""
    step = timeline.steps[index]
    shown = step.edits[max(edit - 1, 0)] if step.edits else None
    if not isinstance(shown, Replace):
        return step.op_id
    ops = [op for op in (*shown.old, *shown.touched) if op not in shown.new]
    workers = (op for op in ops if not (is_constant(op) or is_initializer(op)))
    return next(workers, ops[0]).id if ops else step.op_id
