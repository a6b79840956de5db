"""The edges of the graph, and the operands that are rows instead."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import networkx as nx

from explorer.analysis.calls import exits, sole_return
from explorer.analysis.groups import Group, Member
from explorer.analysis.groups.group import ops_of
from explorer.ir import ABSENT, Block, Op, Region, Value
from explorer.ir.dominance import successors
from explorer.syntax.lines import notation_of
from explorer.views.graph import labels, tags
from explorer.views.graph.parts import Box, Edge, Graph, Row
from explorer.views.graph.stage import Stage


class Places:
    """Where things are drawn. A site is the root or an open call, and has boxes of its own."""

    def __init__(self) -> None:
        self.boxes: dict[Group, dict[Op, Box]] = {}
        """By site: the box that stands for each op."""
        self.members: dict[Group, list[tuple[Box, Member]]] = {}
        """By site: each box, with the op or the closed group that it shows."""
        self.opened: dict[tuple[Group, Op], Group] = {}
        """The open calls, and the open ops with regions."""
        self.labels: dict[tuple[Group, Block], Box] = {}
        self.inputs: dict[Value, Box] = {}
        self.outputs: list[tuple[Box, Value]] = []

    def add(self, box: Box, member: Member, ops: Iterable[Op], site: Group) -> None:
        self.members.setdefault(site, []).append((box, member))
        self.boxes.setdefault(site, {}).update(dict.fromkeys(ops, box))

    def open(self, group: Group, site: Group) -> None:
        if group.op is not None:
            self.opened[site, group.op] = group

    def box(self, op: Op | None, site: Group) -> Box | None:
        return self.boxes.get(site, {}).get(op) if op else None


class _Source(NamedTuple):
    box: Box
    value: Value
    """As the box knows it: an open call's parameter is the argument that it was given."""


def connect(stage: Stage, graph: Graph, places: Places, shapes: labels.ShapeWriter) -> None:
    wiring = _Wiring(stage, graph, places, shapes)
    for site, members in places.members.items():
        for box, member in members:
            wiring.add_member(member, box, site)
    for box, value in places.outputs:
        wiring.add_value(value, box, stage.tree.root)
    tags.replace_long_edges(graph, wiring.readers)
    graph.block_starts = list(_block_starts(graph, places))


class _Wiring:
    def __init__(
        self, stage: Stage, graph: Graph, places: Places, shapes: labels.ShapeWriter
    ) -> None:
        self.stage = stage
        self.graph = graph
        self.places = places
        self.shapes = shapes
        self.readers: dict[tuple[str, Value], dict[str, Edge]] = {}
        """For each value of each box, the edges that carry it, by their targets."""
        self._block_order = functools.cache(_reverse_postorder)
        self.first_inputs = {box.id: value for value, box in reversed(places.inputs.items())}

    def add_member(self, member: Member, box: Box, site: Group) -> None:
        constants = self.stage.tree.folding(site).constants
        read = dict.fromkeys(member.operands) if isinstance(member, Op) else member.inputs
        variables = [value for value in read if value is not ABSENT and value not in constants]
        wired = {value for value in variables if self.add_value(value, box, site)}
        for op in ops_of(member):
            if op.successors:
                self._add_branches(op, box, site)
        if box.kind == "op":
            self._add_rows(ops_of(member)[0], wired, box, site)

    def _add_rows(self, op: Op, wired: set[Value], box: Box, site: Group) -> None:
        for index, value in enumerate(op.operands):
            is_unwired = value is not ABSENT and value not in wired and value.owner is not op
            if is_unwired and (row := self._row(op, index, site)):
                box.rows.append(row)

    def add_value(self, value: Value, reader: Box, site: Group) -> bool:
        """False if no box makes the value."""
        origin, home = self._followed(value, site)
        self._add_size_edges(origin, home, reader)
        sources = self._sources(origin, home)
        for source in sources:
            if source.box is not reader:
                self._add_edge(source, reader, value, site)
        return bool(sources)

    def _add_size_edges(self, size: Value, home: Group, reader: Box) -> None:
        for value in self.stage.tree.folding(home).measured.get(size, ()):
            for source in self._sources(*self._followed(value, home)):
                if source.box is not reader:
                    self.graph.size_edges[source.box.id, reader.id] = None

    def _add_branches(self, op: Op, box: Box, site: Group) -> None:
        for block in op.successors:
            target = self._block_box(block, site)
            if target is not None and target is not box:
                key = box.id, target.id
                order = self._block_order(block.region)
                leads_back = order.get(block, 0) <= order.get(op.block, -1)
                edge = Edge(*key, [], kind="branch", leads_back=leads_back)
                self.graph.edges.setdefault(key, edge)

    def _add_edge(self, source: _Source, reader: Box, value: Value, site: Group) -> None:
        # Inputs that share a box count as one value, or their edges would be as many and as long.
        is_input = source.value in self.places.inputs
        carried = self.first_inputs[source.box.id] if is_input else source.value
        carriers = self.readers.setdefault((source.box.id, carried), {})
        if reader.id in carriers:
            return
        type = self.stage.type_of(value, site)
        key = source.box.id, reader.id
        if key not in self.graph.edges:
            # The box of an input or an output has the type already.
            has_type = is_input or reader.kind == "output"
            label = "" if has_type else self.shapes.text(type)
            self.graph.edges[key] = Edge(*key, [], label)
        carriers[reader.id] = self.graph.edges[key]
        carriers[reader.id].types.append(str(type or ""))

    def _row(self, op: Op, index: int, site: Group) -> Row | None:
        name = notation_of(self.stage.module).operand_name(op, index) or f"#{index}"
        if constant := self.stage.tree.constant(op.operands[index], site):
            return labels.constant_row(name, constant, self.stage.module)
        value, site = self._followed(op.operands[index], site)
        if constant := self.stage.tree.folding(site).constants.get(value):
            return labels.constant_row(name, constant, self.stage.module)
        if value is ABSENT:
            return None
        if value.owner is None:
            return Row("undefined", f"{name}: {labels.value_name(value)} is undefined")
        return Row("sizes", f"{name} from sizes")

    def _sources(self, value: Value, site: Group) -> list[_Source]:
        """Several where several regions or returns may give the value; none where it is folded."""
        owner, places = value.owner, self.places
        folding = self.stage.tree.folding(site)
        if owner is None or value in folding.constants or value in folding.sizes:
            return []
        if isinstance(owner, Block):
            is_input = site.parent is None and value in places.inputs
            boxes = [places.inputs[value] if is_input else self._block_box(owner, site)]
        elif group := places.opened.get((site, owner)):
            boxes = [places.box(exit, group.site) for exit in exits(group.function or owner)]
            boxes = boxes if any(boxes) else [places.box(owner, site)]
        else:
            boxes = [places.box(owner, site)]
        return [_Source(box, value) for box in boxes if box]

    def _followed(self, value: Value, site: Group) -> tuple[Value, Group]:
        """The same value on the other side of each open call that it passes through."""
        while passed := site.argument_for(value) or self._returned_as(value, site):
            value, site = passed
        return value, site

    def _returned_as(self, value: Value, site: Group) -> tuple[Value, Group] | None:
        """For the result of an open call: what the callee returns, and the call as its site."""
        maker = value.owner
        if not isinstance(maker, Op):
            return None
        call = self.places.opened.get((site, maker))
        end = sole_return(call.function) if call and call.function else None
        if call is None or end is None:
            return None
        place = maker.results.index(value)
        return end.operands[place] if place < len(end.operands) else ABSENT, call

    def _block_box(self, block: Block, site: Group) -> Box | None:
        """What a block's arguments come from, and what a branch to it leads to."""
        if block.chain is None:
            return None
        if block.prev is None:
            return self.places.box(block.region.op, site)
        return self.places.labels.get((site, block)) or self.places.box(block.ops.last, site)


def _reverse_postorder(region: Region) -> dict[Block, int]:
    """In this order, only the branches that close a loop lead to an earlier block."""
    flow: nx.DiGraph[Block] = nx.DiGraph()
    flow.add_nodes_from(region.blocks)
    flow.add_edges_from((block, target) for block in region.blocks for target in successors(block))
    order = reversed(list(nx.dfs_postorder_nodes(flow, region.entry)))
    return {block: place for place, block in enumerate(order)}


def _block_starts(graph: Graph, places: Places) -> Iterator[tuple[str, str]]:
    inside: dict[str, dict[str, None]] = {label.cluster: {} for label in places.labels.values()}
    for box in graph.boxes.values() if inside else ():
        cluster = box.cluster
        while cluster:
            inside.get(cluster, {})[box.id] = None
            cluster = graph.clusters[cluster].cluster
    drawn = [key for key, edge in graph.edges.items() if edge.kind != "tag" and not edge.leads_back]
    for label in places.labels.values():
        members = inside[label.cluster]
        fed = {target for source, target in drawn if source in members}
        yield from ((label.id, box) for box in members if box not in fed and box != label.id)
