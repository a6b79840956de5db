"""Rows of code for the page, within a budget of bytes."""

from __future__ import annotations

import functools
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple, TypedDict
from weakref import WeakKeyDictionary

from explorer.ir import Module, Op
from explorer.views.diff import Change, Row, is_comparison, plain_rows, rewired_spans
from explorer.views.listing import TextLine, earlier, window

_BUDGET = 56_000
_MOST_SHARED_ROWS = 5_000
_LISTING, _LEAD = 120, 30
_frozen_windows: WeakKeyDictionary[Module, dict[Op, list[TextLine]]] = WeakKeyDictionary()
"""By the op at which each starts."""

PageSpan = str | tuple[str, str] | tuple[str, str, str] | tuple[str, str, str, str]
"""Punctuation is a bare string. Else: a text, a style, perhaps a link, perhaps its whole name."""


class RowMarks(TypedDict, total=False):
    """Most rows have none of these, and are sent without them."""

    part: int
    change: Change
    before: list[PageSpan]
    before_depth: int
    far: bool
    focus: bool
    faulty: bool
    dim: bool
    hint: str
    group: str
    agreement: Literal["agrees", "differs", "alone"]
    marked: bool
    """It corresponds to what is selected in the other program."""


class CodeRow(RowMarks):
    id: int
    depth: int
    spans: list[PageSpan]


class Code(TypedDict):
    rows: list[CodeRow]
    split: bool
    """It has a before and an after."""


def code(
    rows: Sequence[Row], faulty: Collection[int] = (), hints: Mapping[str, str] | None = None
) -> Code:
    """`hints` are types to show beside the definitions of values, by their keys."""
    packed = list(map(_packed, rows))
    if faulty or hints:
        lines = (row.line for row in rows)
        packed = [_annotated(each, line, faulty, hints or {}) for each, line in zip(packed, lines)]
    centre = next((i for i, row in enumerate(rows) if row.in_focus), None)
    if centre is None:
        centre = next((i for i, row in enumerate(rows) if row.change not in ("", "gap")), 0)

    left_out = _over_budget(rows, [each.size for each in packed], centre)
    left_out.update(index for index, each in enumerate(rows) if each.change == "gap")
    shown: list[CodeRow] = []
    for index, (row, _) in enumerate(packed):
        if index not in left_out:
            shown.append(row)
        elif index - 1 not in left_out:
            shown.append(CodeRow(id=row["id"], change="gap", depth=row["depth"], spans=[]))
        elif index < centre:
            shown[-1]["id"] = row["id"]  # a click then goes to the nearest of what is hidden
    return {"rows": shown, "split": is_comparison(rows)}


def _over_budget(rows: Sequence[Row], sizes: Sequence[int], centre: int) -> set[int]:
    """Rows that could be folded anyway go first, then those furthest from the centre."""
    excess, left_out = sum(sizes) - _BUDGET, set[int]()
    if excess > 0:
        ranks = [abs(i - centre) + (0 if row.near else len(rows)) for i, row in enumerate(rows)]
        kept = sorted(range(len(rows)), key=ranks.__getitem__)
        while excess > 0:
            left_out.add(index := kept.pop())
            excess -= sizes[index]
    return left_out


def code_around(module: Module, op: Op, faulty: Collection[int] = (), frozen: bool = False) -> Code:
    return code(rows_around(module, op, frozen), faulty)


def rows_around(module: Module, op: Op, frozen: bool = False) -> list[Row]:
    """A plain listing of the op's function, pointing at the op. A `frozen` module never changes."""
    function = op.home
    # The start moves in leaps, so that the text holds still while a cursor walks through it.
    start = earlier(op, _LEAD + op.id % _LEAD) if function.size > _LISTING - _LEAD else None
    windows = _frozen_windows.setdefault(module, {}) if frozen else {}
    if (start or function) not in windows:
        windows[start or function] = window(module, function, start, _LISTING)
    return plain_rows(windows[start or function], op.id)


class _SizedRow(NamedTuple):
    row: CodeRow
    """Frames share it, so change only a copy."""
    size: int


@functools.lru_cache(_MOST_SHARED_ROWS)
def _packed(row: Row) -> _SizedRow:
    packed = _packed_lines(row.change, row.before if row.change == "changed" else None, row.line)
    marks = RowMarks()
    if not row.near:
        marks["far"] = True
    if row.in_focus:
        marks["focus"] = True
    return _with_marks(packed, marks)


@functools.lru_cache(_MOST_SHARED_ROWS)
def _packed_lines(change: Change, old: TextLine | None, line: TextLine) -> _SizedRow:
    rewired = rewired_spans(old.brief or old.spans, line.brief or line.spans) if old else ()
    packed = CodeRow(id=line.id, depth=line.depth, spans=_spans(line, rewired))
    if line.group is not None:
        packed["group"] = line.group
    if line.part:
        packed["part"] = line.part
    if change:
        packed["change"] = change
    if old:
        packed["before"], packed["before_depth"] = _spans(old), old.depth
    return _SizedRow(packed, len(str(packed)))


def _with_marks(packed: _SizedRow, marks: RowMarks) -> _SizedRow:
    return _SizedRow({**packed.row, **marks}, packed.size + len(str(marks))) if marks else packed


def _annotated(
    packed: _SizedRow, line: TextLine, faulty: Collection[int], hints: Mapping[str, str]
) -> _SizedRow:
    marks = RowMarks()
    if line.part == 0 and line.id in faulty:
        marks["faulty"] = True
    defined = [link for style, _, link in line.spans if style == "def"]
    if hinted := [hints[key] for key in defined if key in hints]:
        marks["hint"] = ", ".join(hinted[:8])
    return _with_marks(packed, marks)


def _spans(line: TextLine, rewired: Collection[int] = ()) -> list[PageSpan]:
    spans: list[PageSpan] = []
    names = {link: text for _, text, link in line.spans if link} if line.brief else {}
    for index, (style, text, link) in enumerate(line.brief or line.spans):
        style += " rewired" if index in rewired else ""
        if names.get(link, text) != text:
            spans.append((text, style, link, names[link]))
        elif style:
            spans.append((text, style, link) if link else (text, style))
        elif spans and isinstance(spans[-1], str):
            spans[-1] += text
        else:
            spans.append(text)
    return spans
