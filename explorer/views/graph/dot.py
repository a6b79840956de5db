"""A graph as DOT. Its colours are those for print; a page restyles the parts by their classes."""

from __future__ import annotations

import functools
import math
import textwrap
from collections.abc import Iterator, Mapping

import networkx as nx
from graphviz.quoting import quote

from explorer.ir.words import count
from explorer.views import style
from explorer.views.graph.parts import Box, Cluster, Edge, Graph
from explorer.views.style import CHANGE_COLOURS, CHANGE_SIGNS, dot_markup, shortened

_FILLS = {
    "group": "#E9EFF8",
    "input": "#EEF0F2",
    "output": "#EEF0F2",
    "product": "#EBE4F8",
    "activation": "#FBEBDD",
    "norm": "#E2F1E8",
    "shape": "#F3F1EA",
}
_SIGNS = CHANGE_SIGNS | {"focus": "›"}
_MARK_COLOURS = CHANGE_COLOURS | {"focus": (style.ORANGE, "#FFF6DC")}
_ROW_COLOURS = {"weight": style.GREEN, "tag": style.BLUE, "undefined": style.VERMILION}
_LINE = "#7D8896"
_PLACEHOLDER = {"label": "no ops", "shape": "plain", "style": "", "fontsize": "8"}


def to_dot(graph: Graph, title: str | None = None, width: float = math.inf) -> str:
    """With a `title`, even an empty one, it stands alone: white, with notes that fit `width`."""
    lines = [_opening(len(graph.boxes) > style.MANY_NODES, is_alone=title is not None)]
    inside: dict[str, list[Box | Cluster]] = {}
    parts: list[Box | Cluster] = [*graph.boxes.values(), *graph.clusters.values()]
    edges = list(graph.edges.values())
    if places := graph.start_order:
        # Graphviz begins with the order in which it meets things, and is told to leave it at that.
        parts.sort(key=lambda part: places[part.id])
        edges.sort(key=lambda edge: (places[edge.source], places[edge.target]))
        lines.append(_statement("graph", {"mclimit": "0.001", "remincross": "false"}))
    for part in parts:
        inside.setdefault(part.cluster, []).append(part)
    lines += _statements("", inside)
    for edge in edges:
        if edge.leads_back:
            backwards = {"dir": "back", "arrowtail": "empty"}
            lines.append(_statement(f"{edge.target} -> {edge.source}", _edge(edge) | backwards))
        elif edge.kind != "tag":
            lines.append(_statement(f"{edge.source} -> {edge.target}", _edge(edge)))
    for label, box in graph.block_starts:
        lines.append(_statement(f"{label} -> {box}", {"style": "invis"}))
    if title is not None:
        heading = {"label": _heading(graph, title, width), "labelloc": "t", "labeljust": "l"}
        lines.append(_statement("graph", heading))
    return "".join(lines) + "}\n"


@functools.cache
def _opening(is_large: bool, is_alone: bool) -> str:
    dot = style.digraph(
        "dataflow",
        style.MANY_NODES + 1 if is_large else 0,
        nodesep="0.2",
        ranksep="0.1",
        newrank="true",
        bgcolor="white" if is_alone else "transparent",
    )
    dot.attr("node", margin="0.1,0.03", height="0.26", fontsize="11", color=_LINE)
    dot.attr("edge", fontsize="8.5", arrowsize="0.55", color=_LINE)
    return str(dot.source).removesuffix("}\n")


def to_networkx(graph: Graph) -> nx.DiGraph[str]:
    exported: nx.DiGraph[str] = nx.DiGraph()
    for box in graph.boxes.values():
        exported.add_node(box.id, kind=box.kind, label=box.label, ops=list(box.ops), path=box.path)
    for edge in graph.edges.values():
        exported.add_edge(edge.source, edge.target, type=next(iter(edge.types), ""), kind=edge.kind)
    return exported


def _statements(cluster: str, inside: Mapping[str, list[Box | Cluster]]) -> Iterator[str]:
    for part in inside.get(cluster, ()):
        if isinstance(part, Box):
            yield _statement(part.id, _node(part))
            continue
        lines = [_statement("graph", _cluster(part)), *_statements(part.id, inside)]
        if part.id not in inside:  # Graphviz leaves an empty cluster out
            lines.append(_statement(f"empty{part.id}", _PLACEHOLDER))
        yield f"\tsubgraph cluster_{part.id} {{\n"
        yield from (f"\t{line}" for line in lines)
        yield "\t}\n"


def _statement(subject: str, attributes: Mapping[str, str]) -> str:
    """Our ids need no quotes."""
    pairs = map(_attribute, attributes, attributes.values())
    return f"\t{subject} [{' '.join(pairs)}]\n"


@functools.lru_cache(4096, typed=True)
def _attribute(name: str, value: str) -> str:
    """Most boxes and edges outlast a step, and quoting is slow."""
    return f"{name}={quote(value)}"


def _cluster(cluster: Cluster) -> dict[str, str]:
    is_inlined = cluster.kind == "inlined"
    aside = " · ".join(filter(None, [cluster.class_name, "inlined" if is_inlined else ""]))
    sign = "" if cluster.kind == "side" else "▾ "
    label = f"<b>{sign}{dot_markup(shortened(cluster.title, 40))}</b>"
    if aside:
        label += _small(f"  {shortened(aside, 40)}", style.MUTED)
    return {
        "id": cluster.id,
        "class": f"{cluster.kind} {cluster.mark}",
        "label": f"<{label}>",
        "labelloc": "t",
        "labeljust": "l",
        "fontsize": "10",
        "fontcolor": style.MUTED,
        "style": "rounded,dotted" if is_inlined else "rounded",
        "color": _MARK_COLOURS[cluster.mark][0] if cluster.mark else style.FAINT,
        "margin": "7",
        "tooltip": style.dot_tooltip(cluster.path),
    }


def _node(box: Box) -> dict[str, str]:
    colour, fill = _LINE, box.fill or _FILLS.get(box.tint or box.kind, "white")
    if box.mark:
        colour, fill = _MARK_COLOURS[box.mark]
    sign = f"{_SIGNS[box.mark]} " if box.mark else ""
    title = dot_markup(sign + shortened(box.title, 44))
    lines = [f"<b>▸ {title}</b>" if box.kind == "group" else title]
    lines += [_small(shortened(detail, 56), style.MUTED) for detail in box.details]
    lines += [_small(row.text, _ROW_COLOURS.get(row.kind, style.MUTED)) for row in box.rows]
    if box.errors:
        colour = style.VERMILION
        lines.append(_small(f"! {count(box.errors, 'error')}", style.VERMILION))
    classes = [box.kind, box.tint, box.mark, "faulty" if box.errors else ""]
    return {
        "id": box.id,
        "class": " ".join(filter(None, classes)),
        "label": f"<{style.dot_lines(lines) if len(lines) > 1 else lines[0]}>",
        "tooltip": style.dot_tooltip(box.tooltip or box.title),
        "color": colour,
        "fillcolor": fill,
        "style": "rounded,filled,dashed" if box.mark == "removed" else "rounded,filled",
        "width": "1.6" if box.kind == "group" else "0.6",
        "peripheries": "2" if box.is_repeat else "1",
    }


def _edge(edge: Edge) -> dict[str, str]:
    attributes = {
        "class": f"{edge.kind} {edge.mark}",
        # Every edge has a label, or the boxes of a graph that has none would touch.
        "label": style.dot_text(f" {edge.label}"),
        "tooltip": style.dot_tooltip(", ".join(edge.types[:8]) or " "),
    }
    if edge.mark:
        attributes["color"] = _MARK_COLOURS[edge.mark][0]
    if edge.mark == "removed":
        attributes["style"] = "dashed"
    elif edge.kind == "branch":
        attributes |= {"style": "bold", "arrowhead": "empty"}
    return attributes


def _heading(graph: Graph, title: str, width: float) -> str:
    title_lines = textwrap.wrap(title.replace("`", ""), style.characters_in(width, 12))
    lines = [f"<b>{dot_markup(line)}</b>" for line in title_lines]
    marks = {box.mark for box in graph.boxes.values()}
    key = [f"{CHANGE_SIGNS[mark]} {mark}" for mark in CHANGE_SIGNS if mark in marks]
    if any(box.kind == "group" for box in graph.boxes.values()):
        key.append("▸ a closed group")
    if any(edge.kind == "tag" for edge in graph.edges.values()):
        key.append("→ a value that many read, with its edges left out")
    notes = textwrap.wrap(" · ".join([*key, *graph.notes]), style.characters_in(width, 8.5))
    lines += [_small(line, style.MUTED) for line in notes]
    return f'<<font point-size="11">{style.dot_lines([*lines, " "], "left")}</font>>'


def _small(text: str, colour: str) -> str:
    return f'<font point-size="8.5" color="{colour}">{dot_markup(text)}</font>'
