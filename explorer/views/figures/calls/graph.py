"""The call graph as data, and what its picture says of each function and call."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import networkx as nx

from explorer.analysis.calls import (
    call_cycles,
    call_graph,
    callers_first,
    reach,
    references,
    users_by_symbol,
)
from explorer.analysis.scopes import has_scopes
from explorer.ir import Diagnostic, Module, Symbol
from explorer.ir.words import count, listing
from explorer.views import style
from explorer.views.figures.calls.drawing import SHORT_LINE, Box, Call, CallDrawing
from explorer.views.history import History

_MOST_USES = 3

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
    return (
        "One box: there is no other function, nor a module to outline. Draw the dataflow instead."
    )


def size_text(symbol: Symbol) -> str:
    if not symbol.kind.function:
        return symbol.name
    return count(symbol.size, "op") if symbol.body else "declared only"


def signs(node: Mapping[str, Any]) -> str:
    return "".join(f"{_MARKS[mark][0]} " for mark in filter(node.get, _MARKS))


def drawing(graph: nx.DiGraph[Symbol], module: Module, notes: Sequence[str] = ()) -> CallDrawing:
    """`notes` are sentences of explanation to go under the picture."""
    uses = _names_of_calls(module)
    ordered = _in_call_order(graph, module)
    boxes, calls = {}, {}
    for symbol in nx.dfs_preorder_nodes(ordered):
        boxes[f"f{symbol.id}"] = _box(symbol, graph.nodes[symbol], uses.get(symbol, ()))
        for callee in ordered[symbol]:
            calls[f"f{symbol.id}", f"f{callee.id}"] = _call(graph, symbol, callee)
    return CallDrawing(boxes, calls, _legend(graph), notes)


def _in_call_order(graph: nx.DiGraph[Symbol], module: Module) -> nx.DiGraph[Symbol]:
    """The same graph. Callers come first, and each lists its callees in the order of its code."""
    ordered: nx.DiGraph[Symbol] = nx.DiGraph()
    ordered.add_nodes_from(symbol for cycle in callers_first(graph) for symbol in cycle)
    for caller in graph:
        places = {op: place for place, op in enumerate(caller.walk())}
        first_places = [
            (min(places[op] for op in reference.ops), reference.target)
            for reference in references(module, caller)
        ]
        for _, callee in sorted(first_places, key=lambda pair: pair[0]):
            if graph.has_edge(caller, callee):
                ordered.add_edge(caller, callee)
    return ordered


def _call(graph: nx.DiGraph[Symbol], caller: Symbol, callee: Symbol) -> Call:
    edge = graph[caller][callee]
    calls = edge["calls"]
    colour = style.PURPLE if edge["cycle"] else style.MUTED
    how = count(calls, "call") if calls else "named, not called"
    looks = {
        "color": style.FAINT if graph.nodes[caller]["dead"] else colour,
        "style": "solid" if calls else "dashed",
        "tooltip": style.dot_tooltip(f"{caller.label} → {callee.label}: {how}"),
    }
    return Call(f"×{calls:,}" if calls > 1 else "", looks)


def _names_of_calls(module: Module) -> dict[Symbol, list[str]]:
    """What the calls to each function are named. `key_2` is a `key`."""
    found = {}
    for symbol, calls in users_by_symbol(module).items():
        names = (re.sub(r"_\d+$", "", call.label.rpartition("/")[2]) for call in calls)
        found[symbol] = list(dict.fromkeys(filter(None, names)))
    return found


def _box(symbol: Symbol, node: Mapping[str, Any], uses: Sequence[str]) -> Box:
    name, details = symbol.path, [size_text(symbol)]
    # `outline()` calls a function `query_etc` if it stands for modules of several names.
    if name.endswith("_etc") and uses:
        name = listing(sorted(uses, key=lambda use: len(use) > SHORT_LINE), _MOST_USES, len(uses))
        if symbol.size <= _MOST_USES:
            ops = (op for op in symbol.regions[0].walk() if not op.kind.bookkeeping)
            details = [", ".join(dict.fromkeys(op.op_type for op in ops))]
    if "figure" in node:
        details.append(node["figure"])
    if "hidden" in node:
        details.append(f"+{count(node['hidden'], 'callee')}")
    return Box(signs(node), name, details, _looks(symbol, node))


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
        "penwidth": "1.5" if node["root"] else "0.8",
        "style": "rounded,filled,dashed" if node["dead"] else "rounded,filled",
    }


def _legend(graph: nx.DiGraph[Symbol]) -> list[style.LegendEntry]:
    nodes, edges = graph.nodes.values(), graph.edges.values()
    entries = [mark for name, mark in _MARKS.items() if any(node.get(name) for node in nodes)]
    if any(edge["calls"] > 1 for edge in edges):
        entries.append(("×n", style.INK, "white", "call sites"))
    if any(not edge["calls"] for edge in edges):
        entries.append(("- -", style.INK, "white", "named, not called"))
    return entries
