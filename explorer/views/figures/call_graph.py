"""The call graph as data, and as a picture for print."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import networkx as nx

from explorer.analysis.calls import call_cycles, call_graph, reach, users_by_symbol
from explorer.analysis.scopes import has_scopes
from explorer.ir import Diagnostic, Module, Symbol
from explorer.ir.words import count
from explorer.views import style
from explorer.views.figures import call_layout
from explorer.views.history import History

LABEL_WIDTH = 30
_LINE_WIDTH = 15
_MOST_USES = 3
_MOST_LAID_OUT = 300
"""Graphviz places up to so many boxes. Of more, it only draws what `call_layout` has placed."""

_MARKS = {
    "root": ("▸", style.BLUE, "#E3F1FA", "root"),
    "kept": ("■", style.GREEN, "#E1F4EC", "kept as a call"),
    "recursive": ("↻", style.PURPLE, "#F8EAF2", "on a cycle"),
    "dead": ("†", style.FAINT, "#F4F5F6", "dead"),
    "faulty": ("!", style.VERMILION, "#FCEBDF", "has errors"),
    "marked": ("✓", style.GREEN, "#C4E8D9", "marked as live"),
    "current": ("›", style.ORANGE, "#FFF6DC", "the step is about it"),
}
"""Where several hold, the last gives the colour; all give their sign."""


def annotated_graph(history: History) -> nx.DiGraph[Symbol]:
    """The call graph at the present position, with what a picture shows on nodes and edges."""
    timeline = history.timeline
    module = timeline.module
    graph = call_graph(module)
    cycles = call_cycles(graph)
    reached = dict(reach(module))
    for symbol, node in graph.nodes.items():
        is_called = any(edge["calls"] for edge in graph.pred[symbol].values())
        node.update(
            symbol=symbol.symbol,
            ops=symbol.size,
            root=symbol in reached and reached[symbol] is None,
            dead=symbol not in reached,
            recursive=symbol in cycles,
            kept=is_called and history.kept_from.get(symbol.id, 1e99) <= timeline.position,
        )
    for (source, target), edge in graph.edges.items():
        edge["cycle"] = source in cycles and cycles[source] is cycles.get(target)
    # An unnamed module only groups functions.
    graph.remove_nodes_from([s for s in graph if not s.symbol and not graph.degree(s)])
    return graph


def mark_faulty(graph: nx.DiGraph[Symbol], module: Module, problems: Iterable[Diagnostic]) -> None:
    for problem in problems:
        op = module.ops.get(problem.op.id)
        if problem.severity == "error" and op is not None and op.home in graph:
            graph.nodes[op.home]["faulty"] = True


def lone_node_note(module: Module) -> str:
    """Why the call graph is a single box, if it is."""
    if len(module.symbols) != 2:
        return ""
    if has_scopes(module):
        return "No functions, but the ops name their scopes: outline() recovers the structure."
    return "One box: the program has no other function, and its ops name no scopes."


def size_text(symbol: Symbol) -> str:
    if not symbol.kind.function:
        return symbol.name
    return count(symbol.size, "op") if symbol.body else "declared only"


def signs(node: Mapping[str, Any]) -> str:
    return "".join(f"{sign} " for mark, (sign, *_) in _MARKS.items() if node.get(mark))


def edge_label(edge: Mapping[str, Any]) -> str:
    return f" ×{edge['calls']:,}" if edge["calls"] > 1 else ""


def to_dot(graph: nx.DiGraph[Symbol], module: Module, notes: Sequence[str] = ()) -> str:
    """`notes` are lines of explanation to go under the picture."""
    uses = _names_of_calls(module)
    labels = {
        symbol: _label(symbol, node, uses.get(symbol, ())) for symbol, node in graph.nodes.items()
    }
    levels = call_layout.call_levels(graph)
    widths = {symbol: label.width for symbol, label in labels.items()}
    is_big = len(graph) > _MOST_LAID_OUT
    is_sideways = not is_big and call_layout.reads_sideways(levels, widths)
    dot = style.digraph("calls", len(graph), nodesep="0.28", ranksep="0.38", bgcolor="white")
    if is_sideways:
        dot.attr(rankdir="LR", nodesep="0.1", ranksep="0.1")
        for column in levels:  # as few as there can be
            names = " ".join(f"f{symbol.id}" for symbol in column)
            dot.body.append(f"\t{{rank=same {names}}}\n")
    for symbol, node in graph.nodes.items():
        dot.node(f"f{symbol.id}", label=labels[symbol].markup(is_sideways), **_looks(symbol, node))
    if is_big:
        row_height = max(label.height for label in labels.values())
        notes = [*notes, "So many calls are drawn as straight lines, which may pass behind boxes."]
        _pin(dot, call_layout.positions(graph, levels, widths, row_height))
    # Graphviz searches for room for a label, but not for one at the arrow's head.
    label_attribute = "headlabel" if is_big else "label"
    for (source, target), edge in graph.edges.items():
        is_dead = graph.nodes[source]["dead"]
        colour = style.FAINT if is_dead else style.PURPLE if edge["cycle"] else style.MUTED
        how = count(edge["calls"], "call") if edge["calls"] else "named, not called"
        dot.edge(
            f"f{source.id}",
            f"f{target.id}",
            color=colour,
            style="dashed" if not edge["calls"] else "solid",
            tooltip=style.dot_tooltip(f"{source.label} → {target.label}: {how}"),
            **{label_attribute: edge_label(edge)},
        )
    entries = _legend(graph)
    if notes:
        marks = "    ".join(f"{sign} {meaning}" for sign, _, _, meaning in entries)
        lines = filter(None, [" ", marks, *notes])
        dot.attr(label=style.dot_text(*lines), labelloc="b", fontsize="9", fontcolor=style.MUTED)
    elif entries:
        dot.attr(label=style.legend(entries), labelloc="b")
    return str(dot.source)


def _pin(dot: Any, positions: Mapping[Symbol, tuple[float, float]]) -> None:
    dot.attr(layout="nop", outputorder="edgesfirst")
    dot.edge_attr.update(tailport="e", headport="w", labelangle="-35", labeldistance="1.8")
    for symbol, (x, y) in positions.items():
        dot.node(f"f{symbol.id}", pos=f"{x:.0f},{y:.0f}")


def _names_of_calls(module: Module) -> dict[Symbol, list[str]]:
    """What the calls to each function are named. `key_2` is a `key`."""
    found = {}
    for symbol, calls in users_by_symbol(module).items():
        names = (re.sub(r"_\d+$", "", call.label.rpartition("/")[2]) for call in calls)
        found[symbol] = list(dict.fromkeys(filter(None, names)))
    return found


class _Label(NamedTuple):
    signs: str
    name: str
    details: list[str]

    @property
    def width(self) -> float:
        """About how many points its box takes in a row."""
        characters = min(len(self.name), LABEL_WIDTH)
        return max(characters * 6.2, max(map(len, self.details)) * 4.8, 40) + 36

    @property
    def height(self) -> float:
        """About how many points its box takes in a column, with the name on one line."""
        return 30 + 12 * len(self.details)

    def markup(self, wraps: bool) -> str:
        first, *others = _wrapped(self.name) if wraps else [style.shortened(self.name, LABEL_WIDTH)]
        cells = [style.dot_markup(line) for line in (self.signs + first, *others)]
        for detail in map(style.dot_markup, self.details):
            cells.append(f'<font point-size="9" color="{style.MUTED}">{detail}</font>')
        rows = "".join(f"<tr><td>{cell}</td></tr>" for cell in cells)
        return f'<<table border="0" cellspacing="0" cellpadding="0">{rows}</table>>'


def _label(symbol: Symbol, node: Mapping[str, Any], uses: Sequence[str]) -> _Label:
    name, details = symbol.path, [size_text(symbol)]
    # `outline()` calls a function `query_etc` if it stands for modules of several names.
    if name.endswith("_etc") and uses:
        short = [use for use in uses if len(use) <= _LINE_WIDTH] or uses
        name = ", ".join(short[:_MOST_USES]) + ("…" if uses[_MOST_USES:] else "")
        if symbol.size <= _MOST_USES:
            ops = (op for op in symbol.regions[0].walk() if not op.kind.bookkeeping)
            details = _wrapped(", ".join(dict.fromkeys(op.op_type for op in ops)))
    if "figure" in node:
        details.append(node["figure"])
    if "hidden" in node:
        details.append(f"+{count(node['hidden'], 'callee')}")
    return _Label(signs(node), name, details)


def _wrapped(name: str) -> list[str]:
    """Lines end after punctuation, but not before a number: `layer.0` stays whole."""
    lines = [""]
    for word in re.split(r"(?<=[.:,/])(?![:\d])", style.shortened(name, 3 * LABEL_WIDTH)):
        for part in re.split(r"(?<=_)(?![_\d])", word) if len(word) > _LINE_WIDTH else [word]:
            if lines[-1] and len(lines[-1] + part) > _LINE_WIDTH:
                lines.append("")
            lines[-1] += part
    return [style.shortened(line.strip(), LABEL_WIDTH) for line in lines]


def _looks(symbol: Symbol, node: Mapping[str, Any]) -> dict[str, str]:
    marks = [mark for name, mark in _MARKS.items() if node.get(name)]
    _, colour, tint, _ = marks[-1] if marks else ("", style.MUTED, "white", "")
    if node.get("share"):  # hue, saturation and value: the more it has, the deeper the yellow
        tint = f"0.12 {0.04 + 0.5 * math.sqrt(node['share']):.2f} 1"
    return {
        "tooltip": style.dot_tooltip(symbol.symbol),
        "color": colour,
        "fillcolor": tint,
        "fontcolor": style.MUTED if node["dead"] else style.INK,
        "penwidth": "1.8" if node["root"] else "1",
        "style": "rounded,filled,dashed" if node["dead"] else "rounded,filled",
        "margin": "0.08,0.04",
    }


def _legend(graph: nx.DiGraph[Symbol]) -> list[tuple[str, str, str, str]]:
    nodes, edges = graph.nodes.values(), graph.edges.values()
    entries = [mark for name, mark in _MARKS.items() if any(node.get(name) for node in nodes)]
    if any(edge["calls"] > 1 for edge in edges):
        entries.append(("×n", style.INK, "white", "call sites"))
    if any(not edge["calls"] for edge in edges):
        entries.append(("- -", style.INK, "white", "named, not called"))
    return entries
