"""Colours, and the escaping that keeps a model's names text in DOT, SVG and HTML."""

from __future__ import annotations

import functools
import html
import math
import textwrap
from collections.abc import Sequence
from typing import Any

import graphviz

# Okabe and Ito's palette, which stays distinct for colour-blind readers.
BLUE, VERMILION, PURPLE, GREEN, ORANGE = "#0072B2", "#D55E00", "#B0538A", "#007A5A", "#B87A00"
INK, MUTED, FAINT = "#22272E", "#59636E", "#9AA3AD"
CHANGE_COLOURS = {
    "added": (BLUE, "#E3F1FA"),
    "removed": (VERMILION, "#FCEBDF"),
    "changed": (PURPLE, "#F8EAF2"),
}
"""A line colour and a tint for each kind of change."""
CHANGE_SIGNS = {"added": "+", "removed": "−", "changed": "~"}
FONT = "Helvetica,Arial,Liberation Sans,sans-serif"
PAGE_WIDTH, PAGE_HEIGHT = 468, 648
"""The text of a letter-size page with margins of an inch, in points."""
TOKEN_COLOURS = {
    "keyword": "#8250DF",
    "symbol": "#0A69C7",
    "block": ORANGE,
    "type": GREEN,
    "literal": "#A8500F",
    "attr": MUTED,
    "comment": MUTED,
}
MONOSPACE = "Menlo,Consolas,DejaVu Sans Mono,monospace"
BARE_TABLE = 'border="0" cellspacing="0" cellpadding="0"'

LegendEntry = tuple[str, str, str, str]
"""A sign, its colour and tint, and its meaning."""

_CACHED = 1024
"""Most labels outlast a step."""
_LEGEND_SIZE = 8
MANY_NODES = 300


def printable(text: str) -> str:
    """Control characters spelt out: XML forbids most of them, and a label is one line."""
    return (
        text
        if text.isprintable()
        else "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
    )


def shortened(text: str, most: int) -> str:
    """Cut in the middle, nearer the start: the end of a qualified name says the most."""
    head = most // 3
    return text if len(text) <= most else f"{text[:head]}…{text[head - most + 1 :]}"


def markup(text: str) -> str:
    return html.escape(printable(text))


@functools.lru_cache(_CACHED)
def dot_markup(text: str) -> str:
    """For use inside an HTML-like label, where Graphviz still expands `\\N` and its like."""
    return markup(text).replace("\\", "\\\\") or " "


@functools.lru_cache(_CACHED)
def dot_text(*lines: str) -> str:
    """A plain label. Graphviz reads entities and backslashes in it."""
    escaped = (printable(line).replace("&", "&amp;").replace("\\", "&#92;&#92;") for line in lines)
    text: str = graphviz.nohtml("\\n".join(escaped))
    return text


def dot_lines(lines: Sequence[str], align: str = "center") -> str:
    """Lines of markup, one below the other, for use inside an HTML-like label."""
    rows = "".join(f'<tr><td align="{align}">{line}</td></tr>' for line in lines)
    return f"<table {BARE_TABLE}>{rows}</table>"


@functools.lru_cache(_CACHED)
def dot_tooltip(text: str) -> str:
    """A tooltip, in which Graphviz reads backslashes twice over."""
    return dot_text(shortened(text, 1000).replace("\\", "\\\\"))


def digraph(name: str, nodes: int, **attributes: str) -> Any:
    """An empty graph in the house style. A big one trades beauty for a quick layout."""
    quick = {"mclimit": "0.1", "nslimit": "1", "nslimit1": "1", "splines": "line"}
    return graphviz.Digraph(
        name,
        graph_attr={"fontname": FONT, "pad": "0.12", "tooltip": " "}
        | (quick if nodes > MANY_NODES else {})
        | attributes,
        node_attr={
            "shape": "box",
            "style": "rounded,filled",
            "fillcolor": "white",
            "color": MUTED,
            "fontcolor": INK,
            "fontname": FONT,
            "fontsize": "12",
            "margin": "0.14,0.06",
            "height": "0.3",
        },
        edge_attr={
            "color": MUTED,
            "fontcolor": MUTED,
            "fontname": FONT,
            "fontsize": "10",
            "arrowsize": "0.65",
        },
    )


def characters_in(width: float, size: float) -> int:
    """About how many characters of prose fit a width in points, or a page if that is narrower."""
    return max(int(min(width, PAGE_WIDTH) / (0.52 * size)), 12)


def legend(
    entries: Sequence[LegendEntry], notes: Sequence[str] = (), width: float = math.inf
) -> str:
    """A label that explains marks, with the notes below. Both are wrapped to `width` points."""
    line = characters_in(width, _LEGEND_SIZE)
    rows: list[list[LegendEntry]] = []
    room = 0
    for entry in entries:
        needed = len(entry[-1]) + 5
        if needed > room:
            rows.append([])
            room = line
        room -= needed
        rows[-1].append(entry)
    # Graphviz would stretch a row of swatches to the width of the notes.
    lines = [_signs(row) if notes else _swatches(row) for row in rows]
    lines += [dot_markup(text) for note in notes for text in textwrap.wrap(note, line)]
    return f'<<font point-size="{_LEGEND_SIZE}" color="{MUTED}">{dot_lines(lines)}</font>>'


def _signs(entries: Sequence[LegendEntry]) -> str:
    return "    ".join(f"{sign} {meaning}" for sign, _, _, meaning in entries)


def _swatches(entries: Sequence[LegendEntry]) -> str:
    cells = "".join(
        f'<td bgcolor="{tint}" color="{colour}" border="{int(tint != "white")}" width="12">'
        f'<font color="{colour}">{sign}</font></td><td>{meaning} </td>'
        for sign, colour, tint, meaning in entries
    )
    return f'<table border="0" cellspacing="2" cellpadding="0"><tr>{cells}</tr></table>'
