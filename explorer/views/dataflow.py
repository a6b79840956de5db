"""The ops of some rows as a dataflow graph.

Each side is a snapshot of its own. For print, both go into one graph.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from explorer.ir import ABSENT, Block, Module, Op, Symbol, Timeline, Value
from explorer.ir.words import count
from explorer.views import style
from explorer.views.changes import Point
from explorer.views.diff import Row
from explorer.views.listing import first_line
from explorer.views.style import CHANGE_COLOURS, CHANGE_SIGNS

_MOST_OPS = 70
_MOST_OUTSIDE_OPERANDS = 4

Boxes = tuple[tuple[str, str], ...]
"""The nested boxes that a node is in, outermost first: each one's name and title."""


class _Node(NamedTuple):
    lines: tuple[str, ...]
    shape: str
    boxes: Boxes


class _Edge(NamedTuple):
    source: str
    target: str
    kind: str
    """ "value", "captured" from outside a region, a "branch", or the "result" of a region."""


@dataclass
class Flow:
    nodes: dict[str, _Node] = field(default_factory=dict)
    edges: dict[_Edge, str] = field(default_factory=dict)


def snapshots(timeline: Timeline, a: Point, b: Point, rows: Sequence[Row]) -> tuple[Flow, Flow]:
    chosen, _ = _choose(rows)
    with timeline.at(*a) as module:
        before = _flow(module, chosen)
    with timeline.at(*b) as module:
        return before, _flow(module, chosen)


def to_dot(
    before: Flow, after: Flow, rows: Sequence[Row], side: Flow | None = None, legend: bool = False
) -> str:
    """One `side`, or both in one graph."""
    _, left_out = _choose(rows)

    def change(key: object, old: dict[Any, Any], new: dict[Any, Any]) -> str:
        return "added" if key not in old else "removed" if key not in new else ""

    rewired = {f"op{row.line.id}" for row in rows if row.change == "changed"}
    nodes, edges = before.nodes | after.nodes, before.edges | after.edges
    if altered := (before.nodes.keys() ^ after.nodes.keys()) | (rewired & nodes.keys()):
        # Draw what changed and what the step is about, and only what is next to those.
        altered |= {f"op{row.line.id}" for row in rows if row.in_focus or row.is_subject}
        near = altered | {name for edge in edges if altered & {*edge[:2]} for name in edge[:2]}
        edges = {edge: label for edge, label in edges.items() if {*edge[:2]} <= near}
        nodes = {name: node for name, node in nodes.items() if name in near}
    if side is not None:
        nodes = {name: node for name, node in side.nodes.items() if name in nodes}
        edges = {edge: label for edge, label in side.edges.items() if edge in edges}
    dot = style.digraph("dataflow", len(nodes), nodesep="0.22", ranksep="0.26", newrank="true")
    dot.attr(bgcolor="white" if legend else "transparent")
    changes = {
        name: change(name, before.nodes, after.nodes) or ("changed" if name in rewired else "")
        for name in nodes
    }
    for row in rows:
        if row.in_focus and changes.get(name := f"op{row.line.id}") == "":
            changes[name] = "focus"
    _add_nodes(dot, nodes, changes, depth=int(len({node.boxes[0] for node in nodes.values()}) == 1))
    for edge, label in edges.items():
        _add_edge(dot, edge, label, change(edge, before.edges, after.edges))
    present = [kind for kind in CHANGE_SIGNS if legend and kind in changes.values()]
    entries = [(CHANGE_SIGNS[kind], *CHANGE_COLOURS[kind], kind) for kind in present]
    if left_out:
        entries.append(("…", style.MUTED, "white", f"{count(left_out, 'more op')} not drawn"))
    if entries:
        dot.attr(label=style.legend(entries), labelloc="b")
    return str(dot.source)


def _choose(rows: Sequence[Row]) -> tuple[list[int], int]:
    """The ops nearest to the first change or the focus, and how many that leaves out."""
    near = [row for row in rows if row.near and row.line.part == 0]
    centre = next((i for i, row in enumerate(near) if row.change or row.in_focus), 0)
    first = max(0, min(centre - _MOST_OPS // 4, len(near) - _MOST_OPS))
    chosen = near[first : first + _MOST_OPS]
    return list(dict.fromkeys(row.line.id for row in chosen)), len(near) - len(chosen)


def _flow(module: Module, chosen: list[int]) -> Flow:
    flow = Flow()
    ops = [op for op in map(module.ops.get, chosen) if op and not isinstance(op, Symbol)]
    # A weight is drawn where it is used, like any other value from outside.
    ops = [op for op in ops if op.kind.terminator or not op.kind.bookkeeping]
    for op in ops:
        flow.nodes[f"op{op.id}"] = _Node(tuple(_label(op, module)), "op", _boxes(op.block))
    for op in ops:
        name = f"op{op.id}"
        _add_operands(flow, op, name)
        for block in (block for block in op.successors if block.chain):
            flow.nodes[f"block{block.id}"] = _Node((repr(block),), "label", _boxes(block))
            flow.edges[_Edge(name, f"block{block.id}", "branch")] = ""
        if op.kind.terminator and not op.successors and op.parent in ops:
            flow.edges[_Edge(name, f"op{op.block.region.op.id}", "result")] = ""
    for block in {op.block: None for op in ops}:
        if (label := f"block{block.id}") in flow.nodes:
            _hang_from(flow, label, block)
    return flow


def _add_operands(flow: Flow, op: Op, name: str) -> None:
    outside = 0
    for value in dict.fromkeys(op.operands):
        if value is ABSENT:
            continue
        source = f"op{value.owner.id}" if isinstance(value.owner, Op) else ""
        home = _home(value) or op.block
        if source not in flow.nodes:
            source = "value" + value.key.replace(".", "_") if value.owner else f"value{op.id}"
            outside += source not in flow.nodes
            if outside > _MOST_OUTSIDE_OPERANDS and source not in flow.nodes:
                more = f"+{outside - _MOST_OUTSIDE_OPERANDS} more"
                flow.nodes[f"more{op.id}"] = _Node((more,), "value", _boxes(op.block))
                flow.edges[_Edge(f"more{op.id}", name, "value")] = ""
                continue
            flow.nodes[source] = _Node((style.shortened(repr(value), 22),), "value", _boxes(home))
        kind = "value" if home.chain is op.block.chain else "captured"
        flow.edges[_Edge(source, name, kind)] = style.shortened(str(value.type or ""), 24)


def _hang_from(flow: Flow, label: str, block: Block) -> None:
    """Keep a block's label above its contents."""
    names = [f"value{arg.key.replace('.', '_')}" for arg in block.args]
    names += [f"op{block.ops.first.id}"] if block.ops.first else []
    flow.edges.update({_Edge(label, name, "order"): "" for name in names if name in flow.nodes})


def _home(value: Value) -> Block | None:
    owner = value.owner
    if owner is None or owner.chain is None:
        return None
    return owner.block if isinstance(owner, Op) else owner


def _label(op: Op, module: Module) -> Iterator[str]:
    callee = module.callee(op) if op.kind.call else None
    name = op.op_type if op.kind.terminator or op.op_type[:1].isupper() else op.name
    yield style.shortened(f"call @{callee.label}" if callee else name, 30)
    results = ", ".join(repr(value) for value in op.results[:4] if value.name)
    if not op.operands:  # a constant is known by its value
        spans = first_line(op, module).spans
        results += next((f" = {text}" for kind, text, _ in spans if kind == "literal"), "")
    if results:
        yield style.shortened(results, 28)


def _boxes(block: Block) -> Boxes:
    boxes = []
    while True:
        region = block.region
        op = region.op
        if region.has_many_blocks:
            boxes.append((f"b{block.id}", ""))
        if isinstance(op, Symbol):
            return ((f"f{op.id}", f"@{op.label}"), *reversed(boxes))
        index = op.regions.index(region)
        title = region.name or (f"region {index + 1}" if len(op.regions) > 1 else "body")
        boxes.append((f"r{op.id}_{index}", f"{op.op_type}: {title}"))
        block = op.block


def _add_nodes(dot: Any, nodes: dict[str, _Node], changes: dict[str, str], depth: int) -> None:
    boxes: dict[tuple[str, str], dict[str, _Node]] = {}
    for name, node in nodes.items():
        if len(node.boxes) > depth:
            boxes.setdefault(node.boxes[depth], {})[name] = node
        else:
            dot.node(name, **_node_attributes(name, node, changes[name]))
    for (box, title), inside in boxes.items():
        kinds = {changes[name] for name in inside}
        with dot.subgraph(name=f"cluster_{box}") as cluster:
            cluster.attr(
                label=style.dot_text(style.shortened(title, 40)),
                labelloc="t",
                labeljust="l",
                style="rounded",
                color=style.FAINT,
                fontcolor=style.MUTED,
                fontsize="10",
                **{"class": kinds.pop() if len(kinds) == 1 else ""},
            )
            _add_nodes(cluster, inside, changes, depth + 1)


def _node_attributes(name: str, node: _Node, change: str) -> dict[str, str]:
    title, *details = node.lines
    colour, tint = CHANGE_COLOURS.get(change, (style.MUTED, "white"))
    sign = f"{CHANGE_SIGNS[change]} " if change in CHANGE_SIGNS and node.shape == "op" else ""
    small = "".join(f'<br/><font point-size="9">{style.dot_markup(d)}</font>' for d in details)
    attributes = {
        "id": name,
        "class": f"{node.shape} {change}",
        "label": f"<{style.dot_markup(sign + title)}{small}>",
        "tooltip": style.dot_tooltip(" ".join(node.lines)),
        "color": colour,
        "fillcolor": tint,
        "style": "rounded,filled,dashed" if change == "removed" else "rounded,filled",
    }
    if node.shape != "op":
        attributes |= {"fontsize": "10", "height": "0.2", "margin": "0.06,0.02", "width": "0.3"}
        attributes |= {"color": "transparent", "fillcolor": "#EEF0F2"}
    return attributes


def _add_edge(dot: Any, edge: _Edge, label: str, change: str) -> None:
    looks = {"captured": "dashed", "branch": "bold", "result": "dotted", "order": "invis"}
    dot.edge(
        edge.source,
        edge.target,
        label=style.dot_text(f" {label}" if label else ""),
        style=looks.get(edge.kind, "solid"),
        color=CHANGE_COLOURS[change][0] if change else style.MUTED,
        arrowhead="empty" if edge.kind == "branch" else "normal",
        fontsize="9",
        tooltip=edge.kind,
        **{"class": f"{edge.kind} {change}"},
    )
