"""The edges of the graph, and the operands that are rows instead."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import networkx as nx

from explorer.analysis.groups import Group
from explorer.ir import ABSENT, Block, Op, Value
from explorer.views.graph import labels
from explorer.views.graph.parts import Box, Edge, Graph, Row
from explorer.views.graph.stage import Stage

_MOST_READERS = 4
"""A value that more boxes read is a tag on each. Long edges are what stalls the layout."""
_MOST_ROWS = 5


class Places:
    """Where things are drawn. A site is the root or an open call, and has boxes of its own."""

    def __init__(self) -> None:
        self.boxes: dict[Group, dict[Op, Box]] = {}
        """By site: the box that stands for each op."""
        self.opened: dict[tuple[Group, Op], Group] = {}
        """The open calls, and the open ops with regions."""
        self.labels: dict[tuple[Group, Block], Box] = {}
        self.inputs: dict[Value, Box] = {}
        self.outputs: list[tuple[Box, Value]] = []

    def add(self, box: Box, ops: Iterable[Op], site: Group) -> None:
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
    for site, boxes in places.boxes.items():
        folded = stage.tree.folding(site).folded
        for op, box in boxes.items():
            if op in folded:
                continue
            # Most ops of a closed group read only from each other.
            makers = (value.owner for value in op.operands)
            is_inner = all(isinstance(maker, Op) and boxes.get(maker) is box for maker in makers)
            if box.kind == "op" or not is_inner:
                wiring.add_operands(op, box, site)
            if op.successors:
                wiring.add_branches(op, box, site)
    for box, value in places.outputs:
        wiring.add_value(value, box, stage.tree.root)
    wiring.finish()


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
        self.first_inputs = {box.id: value for value, box in reversed(places.inputs.items())}

    def add_operands(self, op: Op, box: Box, site: Group) -> None:
        for index, value in enumerate(op.operands):
            if value is ABSENT or self.add_value(value, box, site) or box.kind != "op":
                continue
            if row := self._row(op, index, site):
                box.rows.append(row)

    def add_value(self, value: Value, reader: Box, site: Group) -> bool:
        """False if no box makes the value."""
        sources = list(self._sources(value, site))
        for source in sources:
            if source.box is not reader:
                self._add_edge(source, reader, value, site)
        return bool(sources)

    def add_branches(self, op: Op, box: Box, site: Group) -> None:
        for block in op.successors:
            target = self._block_box(block, site)
            if target is not None and target is not box:
                key = box.id, target.id
                self.graph.edges.setdefault(key, Edge(*key, [], kind="branch"))

    def finish(self) -> None:
        tagged: dict[tuple[str, str], int] = {}
        for (source, value), edges in self.readers.items():
            _, *others = edges.values()
            for edge in others:
                if len(edge.types) == 1:
                    edge.label = ""  # one label is enough for a value
            if len(edges) > _MOST_READERS:
                self._tag(self.graph.boxes[source], value, others)
                for edge in others:
                    key = edge.source, edge.target
                    tagged[key] = tagged.get(key, 0) + 1
        for key, edge in self.graph.edges.items():
            if tagged.get(key) == len(edge.types):
                edge.kind = "tag"
            elif len(edge.types) > 1:
                more = f"{edge.label} +{len(edge.types) - 1:,}"
                edge.label = more if edge.label else f"{len(edge.types):,} values"
        for output in {box.id: box for box, _ in self.places.outputs}.values():
            self._tag_writers(output)
        for box in self.graph.boxes.values():
            if len(box.rows) > _MOST_ROWS:
                left_out = len(box.rows) - _MOST_ROWS + 1
                box.rows[_MOST_ROWS - 1 :] = [Row("more", f"+{left_out:,} more")]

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

    def _tag(self, source: Box, value: Value, edges: list[Edge]) -> None:
        is_input = value in self.places.inputs
        name = source.title if is_input else self._tag_name(source, value)
        if not is_input:
            source.rows.append(Row("tag", f"{name} →"))
        for edge in edges:
            self.graph.boxes[edge.target].rows.append(Row("tag", f"→ {name}"))

    def _tag_writers(self, output: Box) -> None:
        """Outputs that share a box, such as each layer's cache, are a tag on all but the last."""
        edges = [edge for edge in self.graph.edges.values() if edge.target == output.id]
        for edge in edges[:-1] if len(edges) > _MOST_READERS else ():
            edge.kind = "tag"
            self.graph.boxes[edge.source].rows.append(Row("tag", f"{output.title} →"))

    def _tag_name(self, source: Box, value: Value) -> str:
        """A value's own name is often just its operator's. Its module or its input says more."""
        if source.kind == "op" and source.details:
            return source.details[0]
        feeding = nx.DiGraph(list(self.graph.edges))
        inputs = [box for box in self.graph.boxes.values() if box.id.startswith("input")]
        ancestors = nx.ancestors(feeding, source.id)
        own = [box for box in inputs if box.id in ancestors]
        name = labels.value_name(value)
        return f"{name} of {own[0].title}" if len(own) == 1 < len(inputs) else name

    def _row(self, op: Op, index: int, site: Group) -> Row | None:
        name = labels.operand_name(op, index)
        if constant := self.stage.tree.constant_operand(op, index, site):
            return labels.constant_row(name, constant, self.stage.module)
        value, site = self._followed(op.operands[index], site)
        if constant := self.stage.tree.folding(site).constants.get(value):
            return labels.constant_row(name, constant, self.stage.module)
        if value is ABSENT:
            return None
        if value.owner is None:
            return Row("undefined", f"{name}: {labels.value_name(value)} is undefined")
        return Row("sizes", f"{name} from sizes")

    def _sources(self, value: Value, site: Group) -> Iterator[_Source]:
        """Several where several regions or returns may give the value; none where it is folded."""
        value, site = self._followed(value, site)
        owner, places = value.owner, self.places
        folding = self.stage.tree.folding(site)
        if owner is None or value in folding.constants or value in folding.sizes:
            return
        if isinstance(owner, Block):
            is_input = site.parent is None and value in places.inputs
            boxes = [places.inputs[value] if is_input else self._block_box(owner, site)]
        elif group := places.opened.get((site, owner)):
            boxes = [places.box(exit, group.site) for exit in _exits(group)]
            boxes = boxes if any(boxes) else [places.box(owner, site)]
        else:
            boxes = [places.box(owner, site)]
        yield from (_Source(box, value) for box in boxes if box)

    def _followed(self, value: Value, site: Group) -> tuple[Value, Group]:
        """The same value on the other side of each open call that it passes through."""
        while True:
            owner = value.owner
            if isinstance(owner, Op):
                call = self.places.opened.get((site, owner))
                body = call.function.body if call and call.function else None
                if call is None or body is None or body.has_many_blocks or not body.entry.ops:
                    return value, site
                handed, place, site = body.entry.terminator, owner.results.index(value), call
            elif site.op and site.parent and site.function and _is_entry(owner, site.function):
                assert owner is not None
                handed, place, site = site.op, owner.args.index(value), site.parent.site
            else:
                return value, site
            value = handed.operands[place] if place < len(handed.operands) else ABSENT

    def _block_box(self, block: Block, site: Group) -> Box | None:
        """What a block's arguments come from, and what a branch to it leads to."""
        if block.chain is None:
            return None
        if block.prev is None:
            return self.places.box(block.region.op, site)
        return self.places.labels.get((site, block)) or self.places.box(block.ops.last, site)


def _is_entry(block: Block | None, function: Op) -> bool:
    return block is function.regions[0].blocks.first


def _exits(group: Group) -> list[Op]:
    """The terminators that leave an open call or an open op."""
    holder = group.function or group.op
    assert holder is not None
    last_ops = (block.ops.last for region in holder.regions for block in region.blocks)
    return [op for op in last_ops if op and op.kind.terminator and not op.successors]
