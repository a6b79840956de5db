"""Rows as HTML and SVG that need no kernel, no script and no style sheet."""

from __future__ import annotations

import base64
import itertools
import re
import textwrap
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from explorer.ir.words import count
from explorer.views import style
from explorer.views.diff import Row, folded, is_comparison, rewired_spans
from explorer.views.listing import TextLine, plain_text
from explorer.views.style import CHANGE_COLOURS, CHANGE_SIGNS, markup

_MID_TONES = {
    "keyword": "#9163E2",
    "symbol": "#267BD4",
    "block": "#A1750F",
    "type": "#168A6A",
    "literal": "#BC6422",
    "attr": "#747D87",
    "comment": "#747D87",
}
"""HTML takes the notebook's paper and ink, so its other colours must suit light and dark."""
_GREY, _YELLOW = "#747D87", "#F0C028"
_CLEAR = "rgba(0,0,0,0)"
_DARK_IMAGE = (
    "<style>@media (prefers-color-scheme: dark) "
    "{ :root { filter: invert(0.93) hue-rotate(180deg) } }</style>"
)
_CHARACTER, _LINE, _MOST_COLUMNS = 7.25, 18, 110


class _Span(NamedTuple):
    text: str
    colour: str = ""
    is_bold: bool = False
    is_underlined: bool = False


def to_text(rows: Sequence[Row], caption: str) -> str:
    """A unified diff."""
    lines = [caption] if caption else []
    for row in folded(rows):
        if isinstance(row, list) or row.change == "gap":
            lines.append(f"  {_fold_text(row)}")
        else:
            sign = CHANGE_SIGNS.get(row.change, " ").replace("−", "-")
            lines.append(f"{sign} {'  ' * row.line.depth}{plain_text(row.line.spans)}")
    return "\n".join(lines)


def to_html(rows: Sequence[Row], caption: str) -> str:
    """Styles are inline, which is all that an untrusted notebook keeps."""
    sides = _sides(rows)
    cell = f"padding:0 8px;text-align:left;vertical-align:top;width:{100 // len(sides)}%"
    cell += f";line-height:1.45;font-family:{style.MONOSPACE};font-size:12px"
    cell += ";white-space:pre-wrap;word-wrap:break-word"
    body = []
    if len(sides) == 2:
        heads = (f'<th style="{cell};color:{_GREY}">{side}</th>' for side in sides)
        body.append("".join(heads))
    for row in folded(rows):
        if isinstance(row, list) or row.change == "gap":
            look = f"{cell};color:{_GREY};background-color:{_translucent(_GREY)}"
            body.append(f'<td colspan="{len(sides)}" style="{look}">  {_fold_text(row)}</td>')
            continue
        body.append("")
        for side in sides:
            look = f"{cell};background-color:{_wash(row, side)}"
            text = _marked_up(list(_spans(row, side, _MID_TONES)), "span", "color")
            body[-1] += f'<td style="{look}">{text}</td>'
    table = "".join(f'<tr style="background-color:{_CLEAR}">{cells}</tr>' for cells in body)
    title = re.sub("`([^`]*)`", r"<b>\1</b>", markup(caption))
    return (
        f'<div style="padding:6px;border:1px solid {_translucent(_GREY, 0.4)}">'
        + (f'<div style="padding:2px 8px 6px">{title}</div>' if caption else "")
        + '<table style="width:100%;margin:0;table-layout:fixed;'
        + f'border-collapse:collapse" class="tex2jax_ignore mathjax_ignore">{table}</table></div>'
    )


def to_svg(rows: Sequence[Row], caption: str, is_marked: bool = True) -> str:
    """Unless it `is_marked`, it has no signs, tints or underlines."""
    sides, items = _sides(rows), list(folded(rows))
    lines = [row for row in items if isinstance(row, Row)]
    columns = [max([24, *(_columns(getattr(row, side)) for row in lines)]) for side in sides]
    widths = [(min(most, _MOST_COLUMNS) + 4) * _CHARACTER for most in columns]
    caption = caption.replace("`", "")
    width = max(sum(widths), len(caption) * 7) + 16
    widths[-1] += width - 16 - sum(widths)
    parts = [
        f'<text x="8" y="20" font-family="{style.FONT}" font-size="13">{markup(caption)}</text>'
    ]
    y = 32 if caption else 6
    for row in [*([None] if len(sides) == 2 else []), *items]:
        cells = [_cell(row, side, is_marked) for side in sides]
        height = _LINE * max(1, *(len(texts) for _, texts in cells))
        x = 8.0
        for (tint, texts), side_width in zip(cells, widths):
            box = f'x="{x:.1f}" y="{y}" width="{side_width - 4:.1f}" height="{height}"'
            parts.append(f'<rect {box} fill="{tint}"/>')
            for number, spans in enumerate(texts):
                text = _marked_up(spans, "tspan", "fill")
                place = f'x="{x + 4:.1f}" y="{y + 13 + number * _LINE}"'
                parts.append(f'<text {place} xml:space="preserve">{text}</text>')
            x += side_width
        y += height
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{y + 8}" '
        f'viewBox="0 0 {width:.0f} {y + 8}" font-family="{style.MONOSPACE}" font-size="12" '
        f'fill="{style.INK}"><rect width="100%" height="100%" fill="white"/>{"".join(parts)}</svg>'
    )


def to_dot(rows: Sequence[Row], caption: str, is_marked: bool = True) -> str:
    """The picture of `to_svg` as one table, from which Graphviz can make a PDF or a PNG."""
    sides, table = _sides(rows), []
    for line in textwrap.wrap(caption.replace("`", ""), 70 * len(sides)):
        text = f'<font face="{style.FONT}">{style.dot_markup(line)}</font>'
        table.append(f'<td align="left" colspan="{len(sides)}">{text}</td>')
    for row in [*([None] if len(sides) == 2 else []), *folded(rows)]:
        tints, texts = zip(*(_cell(row, side, is_marked) for side in sides))
        for lines in itertools.zip_longest(*texts, fillvalue=[_Span(" ")]):
            table.append("".join(map(_dot_cell, tints, lines)))
    body = "".join(f"<tr>{cells}</tr>" for cells in table) or "<tr><td> </td></tr>"
    dot = style.digraph("code", 1, bgcolor="white")
    label = f'<<table border="0" cellspacing="0" cellpadding="2">{body}</table>>'
    dot.node("code", label, shape="plain", style="", fontname=style.MONOSPACE, fontsize="9")
    return str(dot.source)


def svg_image(svg: str, description: str) -> str:
    """Inline SVG is stripped from an untrusted notebook; an image with a data URI is not."""
    start, end, _ = svg.rpartition("</svg>")
    data = base64.b64encode(f"{start}{_DARK_IMAGE}{end}".encode()).decode()
    source = f"data:image/svg+xml;base64,{data}"
    return f'<img alt="{markup(description)}" style="max-width:100%" src="{source}">'


def _sides(rows: Sequence[Row]) -> tuple[str, ...]:
    return ("before", "after") if is_comparison(rows) else ("after",)


def _cell(row: Row | list[Row] | None, side: str, is_marked: bool) -> tuple[str, list[list[_Span]]]:
    """Its tint and its lines. No row stands for the heading."""
    if not isinstance(row, Row) or row.change == "gap":
        label = side if row is None else _fold_text(row)
        return "#F4F5F6", [[_Span("  "), _Span(label, style.MUTED)]]
    if not is_marked:
        row = Row("", row.before, row.after)
    return _tint(row, side), _wrapped(list(_spans(row, side, style.TOKEN_COLOURS)))


def _spans(row: Row, side: str, colours: Mapping[str, str]) -> Iterator[_Span]:
    line: TextLine | None = getattr(row, side)
    if line is None:
        return
    sign = CHANGE_SIGNS.get(row.change, "›" if row.in_focus else "")
    yield _Span(sign.ljust(2 + 2 * line.depth))
    old = row.before if side == "after" and row.change == "changed" else None
    rewired = rewired_spans(old.spans, line.spans) if old else ()
    for index, (kind, text, _) in enumerate(line.spans):
        yield _Span(text, colours.get(kind, ""), kind == "op", index in rewired)


def _wrapped(spans: list[_Span]) -> list[list[_Span]]:
    """Lines that fit the widest column. They break between spans, unless one is itself too long."""
    if not spans:
        return []
    indent = _Span(" " * min(len(spans[0].text) + 4, _MOST_COLUMNS // 2))
    room = _MOST_COLUMNS - len(indent.text)
    lines, used = [[spans[0]]], len(spans[0].text)
    for span in spans[1:]:
        text = span.text
        most = room if text.isascii() else room // 2
        for part in (text[start : start + most] for start in range(0, len(text), most)):
            if used + _width(part) > _MOST_COLUMNS + 2:
                lines.append([indent])
                used = len(indent.text)
            lines[-1].append(span._replace(text=part))
            used += _width(part)
    return lines


def _marked_up(spans: Sequence[_Span], tag: str, colour_property: str) -> str:
    """The first span is the margin."""
    if not spans:
        return ""
    parts = [spans[0].text.replace(" ", "\N{NO-BREAK SPACE}")]  # nbconvert drops plain spaces
    for text, colour, is_bold, is_underlined in spans[1:]:
        looks = [f"{colour_property}:{colour}"] if colour else []
        looks += ["font-weight:bold"] if is_bold else []
        looks += ["text-decoration:underline"] if is_underlined else []
        css = ";".join(looks)
        parts.append(f'<{tag} style="{css}">{markup(text)}</{tag}>' if css else markup(text))
    return "".join(parts)


def _dot_cell(tint: str, spans: Sequence[_Span]) -> str:
    parts = []
    for text, colour, is_bold, is_underlined in [*spans, _Span("  ")]:
        part = style.dot_markup(text).replace(" ", "&#160;")
        part = f"<b>{part}</b>" if is_bold else part
        part = f"<u>{part}</u>" if is_underlined else part
        parts.append(f'<font color="{colour}">{part}</font>' if colour else part)
    return f'<td align="left" bgcolor="{tint}">{"".join(parts)}</td>'


def _tint(row: Row, side: str) -> str:
    if row.change in CHANGE_COLOURS and getattr(row, side) is not None:
        return CHANGE_COLOURS[row.change][1]
    return "#FFF6DC" if row.in_focus else "white"


def _wash(row: Row, side: str) -> str:
    """As `_tint`, for paper of any colour."""
    if row.change in CHANGE_COLOURS and getattr(row, side) is not None:
        return _translucent(CHANGE_COLOURS[row.change][0])
    return _translucent(_YELLOW) if row.in_focus else _CLEAR


def _translucent(colour: str, opacity: float = 0.15) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def _columns(line: TextLine | None) -> int:
    if line is None:
        return 0
    return 2 * line.depth + _width(plain_text(line.spans))


def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(c) == "W" for c in text)


def _fold_text(row: Row | list[Row]) -> str:
    return f"… {count(len(row), 'unchanged line')}" if isinstance(row, list) else "… more"
