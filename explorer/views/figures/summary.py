"""A summary as text, and as HTML that takes its colours from the page around it."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence

from explorer.analysis.summary import GroupSummary, Headline
from explorer.ir.words import count
from explorer.views.numbers import compact, macs_text
from explorer.views.style import markup, printable, shortened

_OPEN_ROWS = 30
_MOST_ROWS = 600
_MOST_SIBLINGS = 60
_MOST_PORTS = 8
_NAME_WIDTH = 56
_COLUMNS = ("Parameters", "Bytes", "Multiply-adds")
_SHARED = "* Shares weights with a group beside it. The group around them counts each once."
_LINE = "rgba(128,128,128,0.3)"


def dims_advice(names: Sequence[str], for_shell: bool = False) -> str:
    """How to get more counted, in Python or on the command line."""
    if not names:
        return ""
    flag = "--dims '" + ",".join(f"{name}=1" for name in names) + "'"
    keyword = f"dims={dict.fromkeys(names, 1)}"
    return f"To count more, give the sizes, as in {flag if for_shell else keyword}"


def to_text(headline: Headline, groups: Sequence[GroupSummary], for_shell: bool = False) -> str:
    lines = [printable(headline["name"])]
    for title, items in _facts(headline):
        for index, item in enumerate(items):
            start = f"  {'' if index else title:<15}"
            lines += textwrap.wrap(
                printable(item), 100, initial_indent=start, subsequent_indent=" " * 17
            )
    opened = _opened(groups, _OPEN_ROWS)
    if rows := list(_text_rows(groups, opened, 0)):
        table = [("Group", *_COLUMNS), *rows]
        width = max(len(row[0]) for row in table)
        lines += ["", *(f"{a:<{width}}  {b:>11}  {c:>9}  {d:>13}".rstrip() for a, b, c, d in table)]
    notes = _notes(headline, groups, opened, for_shell)
    lines += ["", *map(printable, notes)] if notes else []
    return "\n".join(lines)


def to_html(headline: Headline, groups: Sequence[GroupSummary]) -> str:
    """Styles are inline, which is all that an untrusted notebook keeps. Groups open on a click."""
    facts = "".join(
        _flex(f'<div style="min-width:8em;opacity:0.7">{title}</div><div>{_lines(items)}</div>')
        for title, items in _facts(headline)
    )
    heads = _flex(_cells("<b>Group</b>", [f"<b>{column}</b>" for column in _COLUMNS]))
    listed, opened = _opened(groups, _MOST_ROWS, every=True), _opened(groups, _OPEN_ROWS)
    rows = _html_rows(groups, listed, opened, headline)
    table = f'<div style="margin-top:10px">{heads}{rows}</div>' if groups else ""
    notes = re.sub("`([^`<]*)`", r"<b>\1</b>", _lines(_notes(headline, groups, listed)))
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="max-width:820px;line-height:1.6">'
        f"<div><b>{markup(headline['name'])}</b></div>{facts}{table}"
        f'<div style="margin-top:8px;opacity:0.8">{notes}</div></div>'
    )


def _facts(headline: Headline) -> Iterator[tuple[str, list[str]]]:
    for title, ports in ("Inputs", headline["inputs"]), ("Outputs", headline["outputs"]):
        shown = [f"{port['name']}: {port['type']}" for port in ports]
        if len(shown) > _MOST_PORTS:
            shown[_MOST_PORTS - 1 :] = [f"… and {len(shown) - _MOST_PORTS + 1:,} more"]
        yield title, shown or ["none"]
    if headline["opsets"]:
        yield "Opsets", [_pairs(headline["opsets"], "{0} {1}")]
    counts = headline["op_counts"]
    yield "Ops", [f"{_exact(sum(counts.values()))}: {_pairs(counts, '{1}×{0}')}".removesuffix(": ")]
    size = f"{headline['parameters']:,} in {compact(headline['bytes'], 'B')}"
    yield "Parameters", [size if headline["parameters"] else "none"]
    macs, bound = headline["macs"], "at least " if headline["macs_are_partial"] else ""
    yield "Multiply-adds", ["not known" if macs is None else f"{bound}{_exact(macs)}"]


def _exact(number: int) -> str:
    return f"{number:,}" if number < 10**21 else compact(number)


def _pairs(numbers: dict[str, int], form: str) -> str:
    pairs = (form.format(name, _exact(number)) for name, number in numbers.items())
    return ", ".join(pairs)


def _notes(
    headline: Headline, groups: Sequence[GroupSummary], opened: set[int], for_shell: bool = False
) -> list[str]:
    shown = list(groups)
    for group in shown:
        shown += group.children if id(group) in opened else ()
    has_more = any(group.children and id(group) not in opened for group in shown)
    has_more |= max(len(headline["inputs"]), len(headline["outputs"])) > _MOST_PORTS
    whole_listing = "--json" if for_shell else "to_dict()"
    notes = [
        _SHARED if any(group.shares_weights for group in shown) else "",
        *headline["uncounted"],
        dims_advice(headline["open_sizes"], for_shell),
        f"{whole_listing} has what is not listed here." if has_more else "",
    ]
    return list(filter(None, notes))


def _opened(groups: Sequence[GroupSummary], most_rows: int, every: bool = False) -> set[int]:
    """The ids of the groups to open, level by level, while their children fit."""
    opened, rows, level = set(), len(groups), list(groups[:_MOST_SIBLINGS])
    while level:
        # The layers of a repeat are like the one above it.
        worthy = [group for group in level if every or (group.copies == 1 and _has_figures(group))]
        level = []
        for group in sorted(worthy, key=lambda group: -group.parameters):
            children = group.children[:_MOST_SIBLINGS]
            if children and rows + len(children) <= most_rows:
                opened.add(id(group))
                rows += len(children)
                level += children
    return opened


def _has_figures(group: GroupSummary) -> bool:
    return bool(group.parameters) or group.macs != 0


def _title(group: GroupSummary, is_open: bool) -> tuple[str, str]:
    """Its name, and a remark."""
    remarks = [group.class_name] if group.class_name != group.name else []
    remarks += [f"×{group.copies}"] if group.copies > 1 else []
    if group.is_cut:
        remarks.append("(not opened: too many calls)")
    elif group.children and not is_open and group.copies == 1:
        remarks.append(f"(+{count(len(group.children), 'group')})")
    return shortened(group.name, _NAME_WIDTH), " ".join(filter(None, remarks))


def _figures(group: GroupSummary) -> tuple[str, str, str]:
    parameters = f"{'* ' if group.shares_weights else ''}{compact(group.parameters)}"
    return (
        parameters if group.parameters else "–",
        compact(group.bytes, "B") if group.bytes else "–",
        "–" if group.macs == 0 else macs_text(group.macs, group.macs_are_partial),
    )


def _rest(groups: Sequence[GroupSummary]) -> str:
    rest = len(groups) - _MOST_SIBLINGS
    return f"… and {count(rest, 'more group')}" if rest > 0 else ""


def _text_rows(
    groups: Sequence[GroupSummary], opened: set[int], depth: int
) -> Iterator[tuple[str, str, str, str]]:
    indent = "  " * depth
    for group in groups[:_MOST_SIBLINGS]:
        title = "  ".join(filter(None, _title(group, id(group) in opened)))
        yield indent + printable(title), *_figures(group)
        if id(group) in opened:
            yield from _text_rows(group.children, opened, depth + 1)
    if rest := _rest(groups):
        yield indent + rest, "", "", ""


def _html_rows(
    groups: Sequence[GroupSummary], listed: set[int], opened: set[int], whole: Headline
) -> str:
    rows = []
    for group in groups[:_MOST_SIBLINGS]:
        row = _html_row(group, id(group) in listed, whole)
        if id(group) in listed:
            look = "display:list-item;list-style-position:outside;cursor:pointer"
            inner = _html_rows(group.children, listed, opened, whole)
            state = " open" if id(group) in opened else ""
            row = f'<details{state}><summary style="{look}">{row}</summary>{inner}</details>'
        rows.append(row)
    if rest := _rest(groups):
        rows.append(f'<div style="opacity:0.6">{rest}</div>')
    return f'<div style="margin-left:16px">{"".join(rows)}</div>'


def _html_row(group: GroupSummary, opens: bool, whole: Headline) -> str:
    name, remark = map(markup, _title(group, opens))
    all_macs = whole["macs"] or 0
    share_of_parameters = group.parameters / (whole["parameters"] or 1)
    share_of_macs = min(group.macs or 0, all_macs) / (all_macs or 1)
    cells = list(map(_bar, _figures(group), (share_of_parameters, 0, share_of_macs)))
    title = f'{name} <span style="opacity:0.6">{remark}</span>'
    return _flex(_cells(title, cells), f"border-top:1px solid {_LINE}")


def _bar(text: str, share: float) -> str:
    """The text over a line as long as its share of the whole."""
    look = f"height:3px;margin-left:auto;width:{share:.1%};background-color:#3D95CE"
    return f'<div>{text}</div><div style="{look}"></div>'


def _cells(title: str, figures: Sequence[str]) -> str:
    look = "min-width:8em;padding-left:10px;text-align:right;white-space:nowrap"
    cells = "".join(f'<div style="{look}">{figure}</div>' for figure in figures)
    return f'<div style="width:100%;overflow-wrap:anywhere">{title}</div>{cells}'


def _flex(cells: str, look: str = "") -> str:
    return f'<div style="display:flex;{look}">{cells}</div>'


def _lines(items: Sequence[str]) -> str:
    return "<br>".join(map(markup, items))
