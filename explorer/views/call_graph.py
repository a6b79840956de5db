"""The call graph as data, and as a picture for print."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import networkx as nx

from explorer.analysis.calls import call_cycles, call_graph, reach
from explorer.analysis.scopes import has_scopes
from explorer.ir import Diagnostic, Module, Symbol
from explorer.ir.words import count
from explorer.views import style
from explorer.views.history import History

LABEL_WIDTH = 30

_MARKS = {
    "root": ("▸", style.BLUE, "#E3F1FA", "root"),
    "kept": ("■", style.GREEN, "#E1F4EC", "kept as a call"),
    "recursive": ("↻", style.PURPLE, "#F8EAF2", "on a cycle"),
    "dead": ("†", style.FAINT, "#F4F5F6", "dead"),
    "faulty": ("!", style.VERMILION, "#FCEBDF", "has errors"),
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


def summary(symbol: Symbol) -> str:
    if not symbol.kind.function:
        return symbol.name
    return count(symbol.size, "op") if symbol.body else "declared only"


def signs(node: Mapping[str, Any]) -> str:
    return "".join(f"{sign} " for mark, (sign, *_) in _MARKS.items() if node.get(mark))


def edge_label(edge: Mapping[str, Any]) -> str:
    return f" ×{edge['calls']:,}" if edge["calls"] > 1 else ""


def to_dot(graph: nx.DiGraph[Symbol], note: str = "") -> str:
    """`note` is a line of explanation to go under the picture."""
    dot = style.digraph("calls", len(graph), nodesep="0.28", ranksep="0.38", bgcolor="white")
    for symbol, node in graph.nodes.items():
        dot.node(f"f{symbol.id}", **_node(symbol, node))
    for (source, target), edge in graph.edges.items():
        is_dead = graph.nodes[source]["dead"]
        colour = style.FAINT if is_dead else style.PURPLE if edge["cycle"] else style.MUTED
        how = count(edge["calls"], "call") if edge["calls"] else "named, not called"
        dot.edge(
            f"f{source.id}",
            f"f{target.id}",
            label=edge_label(edge),
            color=colour,
            style="dashed" if not edge["calls"] else "solid",
            tooltip=style.dot_tooltip(f"{source.label} → {target.label}: {how}"),
        )
    if note:
        dot.node("note", style.dot_text(note), shape="plain", style="", fontsize="10")
        for symbol in graph:
            dot.edge(f"f{symbol.id}", "note", style="invis")
    if entries := _legend(graph):
        dot.attr(label=style.legend(entries), labelloc="b")
    return str(dot.source)


def _node(symbol: Symbol, node: Mapping[str, Any]) -> dict[str, str]:
    marks = [mark for name, mark in _MARKS.items() if node.get(name)]
    _, colour, tint, _ = marks[-1] if marks else ("", style.MUTED, "white", "")
    name = style.dot_markup(signs(node) + style.shortened(symbol.path, LABEL_WIDTH))
    detail = (
        f'<font point-size="9" color="{style.MUTED}">{style.dot_markup(summary(symbol))}</font>'
    )
    return {
        "label": f'<<table border="0" cellspacing="0" cellpadding="1"><tr><td>{name}</td></tr>'
        f"<tr><td>{detail}</td></tr></table>>",
        "tooltip": style.dot_tooltip(symbol.symbol),
        "color": colour,
        "fillcolor": tint,
        "fontcolor": style.MUTED if node["dead"] else style.INK,
        "penwidth": "1.8" if node["root"] else "1",
        "style": "rounded,filled,dashed" if node["dead"] else "rounded,filled",
        "margin": "0.12,0.04",
    }


def _legend(graph: nx.DiGraph[Symbol]) -> list[tuple[str, str, str, str]]:
    nodes, edges = graph.nodes.values(), graph.edges.values()
    entries = [mark for name, mark in _MARKS.items() if any(node.get(name) for node in nodes)]
    if any(edge["calls"] > 1 for edge in edges):
        entries.append(("×n", style.INK, "white", "call sites"))
    if any(not edge["calls"] for edge in edges):
        entries.append(("- -", style.INK, "white", "named, not called"))
    return entries
