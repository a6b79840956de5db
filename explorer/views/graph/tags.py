"""Tags: rows that stand in for the edges of a value that many boxes read."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Mapping

import networkx as nx

from explorer.ir import Value
from explorer.views.graph import labels
from explorer.views.graph.parts import Box, Edge, Graph, Row

_MOST_READERS = 4
"""A value that more boxes read is a tag on each. Long edges are what stalls the layout."""
_MOST_LAYERS = 2
_MOST_ROWS = 5

Readers = Mapping[tuple[str, Value], Mapping[str, Edge]]
"""For each value of each box, the edges that carry it, by their targets."""


def replace_long_edges(graph: Graph, readers: Readers) -> None:
    """This also settles the edges' labels, and how many rows each box has room for."""
    _label_edges(graph, _tag_much_read_values(graph, readers))
    for box in graph.boxes.values():
        if box.kind == "output":
            _tag_writers(graph, box)
    for box in graph.boxes.values():
        _limit_rows(box)


def _tag_much_read_values(graph: Graph, readers: Readers) -> Counter[tuple[str, str]]:
    """Gives, for each edge, how many of its values have become tags."""
    tagged: Counter[tuple[str, str]] = Counter()
    values_of = Counter(id for id, _ in readers)
    for (id, value), edges in readers.items():
        for edge in itertools.islice(edges.values(), 1, None):
            if len(edge.types) == 1:
                edge.label = ""  # one label is enough for a value
        # Without its edge, an output would float to the top.
        inner = [target for target in edges if graph.boxes[target].kind != "output"]
        if not _are_too_many(graph, inner):
            continue
        others = [edges[target] for target in inner[1:]]
        source, targets = graph.boxes[id], [graph.boxes[edge.target] for edge in others]
        name = _tag_name(graph, source, value, targets, is_alone=values_of[id] == 1)
        if not source.ports:
            source.rows.append(Row("tag", f"{name} →"))
        for target in targets:
            target.rows.append(Row("tag", f"→ {name}"))
        tagged.update((edge.source, edge.target) for edge in others)
    return tagged


def _are_too_many(graph: Graph, readers: list[str]) -> bool:
    """The edges to a stack of layers run beside it and across the rest, however few they are."""
    are_groups = all(graph.boxes[id].kind == "group" for id in readers)
    is_stack = are_groups and all(pair in graph.edges for pair in itertools.pairwise(readers))
    return len(readers) > (_MOST_LAYERS if is_stack else _MOST_READERS)


def _tag_name(graph: Graph, source: Box, value: Value, targets: list[Box], is_alone: bool) -> str:
    """A value's own name is often just its operator's. Its module and its input say more."""
    if source.ports:
        return source.title
    module = _seen_from(targets, source.module)
    if source.is_module and is_alone:
        return module
    name = labels.value_name(value)
    inputs = [box for box in graph.boxes.values() if box.kind == "input" and box.ports]
    ancestors = nx.ancestors(nx.DiGraph(list(graph.edges)), source.id)
    own = [box for box in inputs if box.id in ancestors]
    if len(own) == 1 and len(inputs) > 1:
        name += f" of {own[0].title}"
    return f"{module}: {name}" if module else name


def _seen_from(readers: list[Box], module: str) -> str:
    """The module's path, less the beginning that all the readers share with it."""
    names, shared = module.split("/"), 0
    paths = [reader.module.split("/") for reader in readers]
    while shared < len(names) - 1 and all(p[: shared + 1] == names[: shared + 1] for p in paths):
        shared += 1
    return "/".join(names[shared:])


def _label_edges(graph: Graph, tagged: Counter[tuple[str, str]]) -> None:
    for key, edge in graph.edges.items():
        if key in tagged and tagged[key] == len(edge.types):
            edge.kind = "tag"
        elif len(edge.types) > 1:
            more = f"{edge.label} +{len(edge.types) - 1:,}"
            edge.label = more if edge.label else f"{len(edge.types):,} values"


def _tag_writers(graph: Graph, output: Box) -> None:
    """Outputs that share a box, such as each layer's cache, are a tag on all but the last."""
    edges = [edge for edge in graph.edges.values() if edge.target == output.id]
    if len(edges) <= _MOST_READERS:
        return
    for edge in edges[:-1]:
        edge.kind = "tag"
        graph.boxes[edge.source].rows.append(Row("tag", f"{output.title} →"))


def _limit_rows(box: Box) -> None:
    if len(box.rows) > _MOST_ROWS:
        shown = box.rows[: _MOST_ROWS - 1]
        box.rows = [*shown, Row("more", f"+{len(box.rows) - len(shown):,} more")]
