"""Rows as HTML and SVG that need no kernel, no script and no style sheet."""

from __future__ import annotations

import base64
import re
import unicodedata
from collections.abc import Iterator, Sequence

from explorer.ir.words import count
from explorer.views import style
from explorer.views.diff import Row, folded, is_comparison, rewired_spans
from explorer.views.listing import TextLine, plain_text
from explorer.views.style import CHANGE_COLOURS, CHANGE_SIGNS, markup

_CHARACTER, _LINE, _MOST_COLUMNS = 7.25, 18, 110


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
    sides = ("before", "after") if is_comparison(rows) else ("after",)
    cell = f"padding:0 8px;text-align:left;vertical-align:top;width:{100 // len(sides)}%"
    cell += f";line-height:1.45;font-family:{style.MONOSPACE};font-size:12px"
    cell += ";white-space:pre-wrap;word-wrap:break-word"
    body = []
    if len(sides) == 2:
        heads = (f'<th style="{cell};color:{style.MUTED}">{side}</th>' for side in sides)
        body.append("".join(heads))
    for row in folded(rows):
        if isinstance(row, list) or row.change == "gap":
            look = f"{cell};color:{style.MUTED};background-color:#F4F5F6"
            body.append(f'<td colspan="{len(sides)}" style="{look}">  {_fold_text(row)}</td>')
            continue
        body.append("")
        for side in sides:
            look = f"{cell};background-color:{_tint(row, side)}"
            body[-1] += f'<td style="{look}">{"".join(_spans(row, side, "span"))}</td>'
    table = "".join(f'<tr style="background-color:white">{cells}</tr>' for cells in body)
    title = re.sub("`([^`]*)`", r"<b>\1</b>", markup(caption))
    return (
        f'<div style="background-color:white;color:{style.INK};padding:6px;'
        + 'border:1px solid #D0D7DE">'
        + (f'<div style="padding:2px 8px 6px">{title}</div>' if caption else "")
        + f'<table style="width:100%;margin:0;table-layout:fixed;color:{style.INK};'
        + f'border-collapse:collapse" class="tex2jax_ignore mathjax_ignore">{table}</table></div>'
    )


def to_svg(rows: Sequence[Row], caption: str) -> str:
    sides = ("before", "after") if is_comparison(rows) else ("after",)
    items = list(folded(rows))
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
        x = 8.0
        for side, side_width in zip(sides, widths):
            if isinstance(row, Row) and row.change != "gap":
                tint, text = _tint(row, side), "".join(_spans(row, side, "tspan"))
            else:
                label = side if row is None else _fold_text(row)
                tint, text = "#F4F5F6", f'<tspan fill="{style.MUTED}">  {label}</tspan>'
            parts.append(
                f'<rect x="{x:.1f}" y="{y}" width="{side_width - 4:.1f}" height="{_LINE}" '
                f'fill="{tint}"/>'
                f'<text x="{x + 4:.1f}" y="{y + 13}" xml:space="preserve">{text}</text>'
            )
            x += side_width
        y += _LINE
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{y + 8}" '
        f'viewBox="0 0 {width:.0f} {y + 8}" font-family="{style.MONOSPACE}" font-size="12" '
        f'fill="{style.INK}"><rect width="100%" height="100%" fill="white"/>{"".join(parts)}</svg>'
    )


def svg_image(svg: str, description: str) -> str:
    """Inline SVG is stripped from an untrusted notebook; an image with a data URI is not."""
    data = base64.b64encode(svg.encode()).decode()
    source = f"data:image/svg+xml;base64,{data}"
    return f'<img alt="{markup(description)}" style="max-width:100%" src="{source}">'


def _spans(row: Row, side: str, tag: str) -> Iterator[str]:
    line: TextLine | None = getattr(row, side)
    if line is None:
        return
    sign = CHANGE_SIGNS.get(row.change, "›" if row.in_focus else "")
    yield sign.ljust(2 + 2 * line.depth, "\N{NO-BREAK SPACE}")  # nbconvert drops plain ones
    rewired = rewired_spans(row) if side == "after" else ()
    room = _MOST_COLUMNS - 2 * line.depth if tag == "tspan" else 10**9
    for index, (kind, text, _) in enumerate(line.spans):
        if len(text) > room:
            yield markup(text[: max(room - 1, 0)]) + "…"
            return
        room -= len(text)
        looks = (
            [f"{'fill' if tag == 'tspan' else 'color'}:{style.TOKEN_COLOURS[kind]}"]
            if kind in style.TOKEN_COLOURS
            else []
        )
        looks += ["font-weight:bold"] if kind == "op" else []
        looks += ["text-decoration:underline"] if index in rewired else []
        yield f'<{tag} style="{";".join(looks)}">{markup(text)}</{tag}>' if looks else markup(text)


def _tint(row: Row, side: str) -> str:
    if row.change in CHANGE_COLOURS and getattr(row, side) is not None:
        return CHANGE_COLOURS[row.change][1]
    return "#FFF6DC" if row.in_focus else "white"


def _columns(line: TextLine | None) -> int:
    if line is None:
        return 0
    text = plain_text(line.spans)
    return 2 * line.depth + len(text) + sum(unicodedata.east_asian_width(c) == "W" for c in text)


def _fold_text(row: Row | list[Row]) -> str:
    return f"… {count(len(row), 'unchanged line')}" if isinstance(row, list) else "… more"
