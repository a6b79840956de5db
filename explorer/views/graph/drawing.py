"""Taking a snapshot of the graph: a box for each op on show and each closed group."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Collection, Mapping

from explorer.analysis.calls import sole_return
from explorer.analysis.groups import Group, Member
from explorer.analysis.semantics import is_constant
from explorer.ir import Op, Value
from explorer.ir.words import count, listing
from explorer.views.graph import labels
from explorer.views.graph.opening import along_with, sole_op, stem
from explorer.views.graph.parts import Box, BoxKind, Cluster, Graph, group_id, op_id
from explorer.views.graph.stage import Stage
from explorer.views.graph.wiring import Places, connect
from explorer.views.numbers import compact

_LARGE_GROUP, _MOST_PARTS = 200, 5
_SMALL_BODY = 8
_MOST_PORTS = 6
"""With more inputs or outputs, those whose names differ only in a number share a box."""


def draw(stage: Stage, opened: Collection[str]) -> Graph:
    """`opened` are the ids of the open groups."""
    return _Drawing(stage, opened).draw()


class _Drawing:
    def __init__(self, stage: Stage, opened: Collection[str]) -> None:
        self.stage = stage
        self.tree = stage.tree
        self.opened = opened
        self.graph = Graph(stage.function.label)
        self.places = Places()
        self.shapes = labels.ShapeWriter()
        self.folded_sizes = 0

    def draw(self) -> Graph:
        root, body = self.tree.root, self.stage.function.body
        if body is not None:
            constants = self.tree.folding(root).constants
            inputs = {n: arg for n, arg in enumerate(self.stage.inputs) if arg not in constants}
            self._add_ports("input", self.stage.function, inputs)
            self._add_members(root)
            if end := sole_return(self.stage.function):
                self._add_ports("output", end, dict(enumerate(end.operands)))
        connect(self.stage, self.graph, self.places, self.shapes)
        self._add_notes()
        return self.graph

    def _add_members(self, group: Group) -> None:
        for member in group.members:
            if op := sole_op(member):
                self._add_op(op, member, group)
            elif isinstance(member, Group) and group_id(member) in self.opened:
                self._add_cluster(member, group)
            elif isinstance(member, Group):
                self._add_closed(member, group)

    def _add_op(self, op: Op, member: Member, parent: Group) -> None:
        title = labels.op_title(op, self.stage.module)
        box = self._add_box(op_id(op, parent.site), "op", op.op_type, title, member, parent)
        box.op, box.tint, box.tooltip = op.id, labels.tint(op), op.label
        if isinstance(member, Group):
            box.details.append(member.name)
        if is_constant(op):
            name = labels.value_name(op.results[0])
            box.rows.append(labels.constant_row(name, op, self.stage.module))
        folded = self.tree.folding(parent).folded_into.get(op, ())
        self.folded_sizes += sum(self._is_size_arithmetic(each, parent) for each in folded)

    def _is_size_arithmetic(self, op: Op, parent: Group) -> bool:
        return op.results[0] in self.tree.folding(parent).sizes

    def _add_closed(self, group: Group, parent: Group) -> None:
        title = f"{group.title}  ×{group.copies}" if group.kind == "repeat" else group.title
        box = self._add_box(group_id(group), "group", group.name, title, group, parent)
        box.op = group.op.id if group.op else 0
        box.path = box.tooltip = group.path
        box.is_repeat = group.kind == "repeat"
        measures = self.stage.measures
        figures = [group.class_name, count(measures.ops(group), "op")]
        if parameters := measures.parameters(group):
            figures.append(f"{compact(parameters)} weights")
        if group.kind == "inlined":
            figures.append("inlined")
        box.details.append(" · ".join(filter(None, figures)))
        if group.kind == "range" and (operators := labels.busiest_operators(group.ops)):
            box.details.append(operators)
        elif group.kind == "op" and group.op and measures.ops(group) <= _SMALL_BODY:
            box.details += filter(None, [labels.body_operators(group.op)])
        elif measures.ops(group) >= _LARGE_GROUP and group.kind != "repeat":
            box.details += self._contents(group)

    def _contents(self, group: Group) -> list[str]:
        """The largest parts of a large group, in order, so that it tells its story while closed."""
        parts = [child for child in along_with(group)[-1].children if child.is_named]
        sizes: Counter[str] = Counter()
        for part in parts:
            sizes[stem(part)] += self.stage.measures.ops(part)
        largest = dict(sizes.most_common(_MOST_PARTS))
        copies = Counter(map(stem, parts))
        names = [f"{name} ×{n}" if n > 1 else name for name, n in copies.items() if name in largest]
        if len(sizes) > len(largest):
            names.append("…")
        text = ", ".join(names)
        return textwrap.wrap(text, 40, max_lines=2, placeholder=" …") if len(parts) > 1 else []

    def _add_box(
        self, id: str, kind: BoxKind, label: str, title: str, member: Member, parent: Group
    ) -> Box:
        ops = self.tree.all_ops(member, parent)
        box = self.graph.boxes[id] = Box(id, kind, label, title, group_id(parent), path=parent.path)
        box.ops, box.calls = [op.id for op in ops], tuple(call.id for call in parent.calls)
        module = member.module if isinstance(member, Group) else parent.module
        box.module, box.is_module = module.path, module is member
        self.places.add(box, member, ops, parent.site)
        return box

    def _add_cluster(self, group: Group, parent: Group) -> None:
        id, calls = group_id(group), tuple(call.id for call in parent.calls)
        op = group.op.id if group.op else 0
        self.graph.clusters[id] = Cluster(
            id, group.kind, group.title, group.class_name, group_id(parent), group.path, op, calls
        )
        self.places.open(group, parent.site)
        if group.block is not None:
            arguments = listing(map(labels.value_name, group.block.args))
            title = f"{group.name}({arguments})" if arguments else group.name
            label = Box(f"in{id}", "input", group.name, title, id, path=group.path)
            self.graph.boxes[label.id] = self.places.labels[group.site, group.block] = label
        self._add_members(group)

    def _add_ports(self, kind: BoxKind, op: Op, values: Mapping[int, Value]) -> None:
        """`values` are by their places among the op's arguments or operands."""
        sharing: dict[str, list[int]] = {}
        for place, value in values.items():
            pattern = re.sub(r"\d+", "*", value.name) if len(values) > _MOST_PORTS else str(place)
            sharing.setdefault(pattern, []).append(place)
        for number, (pattern, ports) in enumerate(sharing.items()):
            alike = [values[place] for place in ports]
            name = alike[0].name or kind
            title = f"{pattern}  ×{len(alike):,}" if len(alike) > 1 else name
            sigil = "%" if title[0].isdigit() else ""
            box = Box(f"{kind}{number}", kind, name, sigil + title, cluster="")
            box.op, box.ports = op.id, tuple(ports)
            types = {self.stage.type_of(value, self.tree.root) for value in alike}
            if len(types) == 1 and (type := types.pop()):
                box.details.append(self.shapes.text(type))
                box.tooltip = f"{title}: {type}"
            self.graph.boxes[box.id] = box
            if kind == "input":
                self.places.inputs.update(dict.fromkeys(alike, box))
            else:
                self.places.outputs += [(box, value) for value in alike]

    def _add_notes(self) -> None:
        notes = self.graph.notes
        if self.folded_sizes:
            notes.append(f"{count(self.folded_sizes, 'op')} of size arithmetic folded away")
        if others := self.stage.unreached:
            names = listing((function.label for function in others), 3, len(others))
            notes.append(f"not called from here, so not drawn: {names}")
        if self.shapes.note:
            notes.append(self.shapes.note)
        notes += self.stage.explain_sizes(" ".join(self.shapes.sizes))
