"""Marks on a graph: what changed between two snapshots, and where an op is."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from explorer.analysis.diagnostics import calls_to
from explorer.ir import Diagnostic, Op
from explorer.views.graph.opening import way_to
from explorer.views.graph.parts import Box, Cluster, Graph, Mark, group_id, op_id
from explorer.views.graph.stage import Stage


class Difference(NamedTuple):
    """Between two positions, by op id."""

    added: Collection[int]
    removed: Collection[int]
    touched: Collection[int]


def box_of(stage: Stage, graph: Graph, op: Op, calls: Sequence[Op]) -> str:
    """The id of what stands for the op: its own box, its reader's, or a closed group's."""
    way = way_to(stage, op, calls)
    for group in reversed(way):
        if group_id(group) in graph.boxes:
            return group_id(group)
    home = stage.tree.home(op, calls)
    if home is None:
        return ""
    if home.kind == "call" and home.op is op:
        return group_id(home)
    if (own := op_id(op, home.site)) in graph.boxes:
        return own
    call_ids = tuple(call.id for call in calls)
    hosts = (box for box in graph.boxes.values() if box.calls == call_ids and op.id in box.ops)
    return next((box.id for box in hosts), "")


def mark_errors(stage: Stage, graph: Graph, problems: Iterable[Diagnostic]) -> None:
    """An error is marked at the call site where it arises."""
    module, faulty = stage.module, set()
    for problem in (*problems, *(stage.inferred.problems if stage.infers else ())):
        op = module.ops.get(problem.op.id)
        if problem.severity != "error" or op is None:
            continue
        calls = stage.calls_to(op, [call.id for call in calls_to(problem, module)])
        if calls is not None:
            faulty.add((op, *calls))
    for op, *calls in faulty:
        if box := graph.boxes.get(box_of(stage, graph, op, calls)):
            box.errors += 1


def mark_changes(before: Graph, after: Graph, difference: Difference) -> None:
    """Each side gets the marks that belong to it."""
    _mark_side(before, after, difference.removed, difference, "removed")
    _mark_side(after, before, difference.added, difference, "added")


def _mark_side(
    side: Graph, other: Graph, only_here: Collection[int], difference: Difference, mark: Mark
) -> None:
    for box in side.boxes.values():
        twin = other.boxes.get(box.id)
        own = box.ops[:1] if box.op else box.ops  # a module comes or goes only with all its ops
        if twin is None and own and all(op in only_here for op in own):
            box.mark = mark
        elif _is_altered(box, twin, difference):
            box.mark = "changed"
    for key, edge in side.edges.items():
        ends_changed = any(side.boxes[end].mark for end in key)
        if key not in other.edges and ends_changed:
            edge.mark = mark


def _is_altered(box: Box, twin: Box | None, difference: Difference) -> bool:
    ops = {*box.ops, *(twin.ops if twin else ())}
    return not all(map(ops.isdisjoint, difference))


def with_ghosts(before: Graph, after: Graph) -> Graph:
    """The later picture, with what was removed still in it. A call that has opened is not gone."""
    ghosts = {
        id: replace(box, cluster=_surviving_cluster(box.cluster, before, after))
        for id, box in before.boxes.items()
        if box.mark == "removed" and id not in after.clusters
    }
    boxes = after.boxes | ghosts
    lost_edges = {
        key: edge
        for key, edge in before.edges.items()
        if edge.mark == "removed" and all(end in boxes for end in key)
    }
    return replace(after, boxes=boxes, edges=after.edges | lost_edges)


def _surviving_cluster(id: str, before: Graph, after: Graph) -> str:
    while id and id not in after.clusters:
        id = before.clusters[id].cluster
    return id


def without_marks(graph: Graph) -> Graph:
    """Errors stay, as they are the program's and not the step's."""
    return replace(
        graph,
        boxes={id: replace(box, mark="") for id, box in graph.boxes.items()},
        clusters={id: replace(cluster, mark="") for id, cluster in graph.clusters.items()},
        edges={key: replace(edge, mark="") for key, edge in graph.edges.items()},
    )


def side_by_side(before: Graph, after: Graph) -> Graph:
    """One graph, with each side in a frame of its own."""
    both = Graph(after.title, notes=list(dict.fromkeys([*before.notes, *after.notes])))
    for side, graph in ("before", before), ("after", after):
        both.clusters[side] = Cluster(side, "side", side.capitalize(), "", "", "", 0, ())
        for id, box in graph.boxes.items():
            both.boxes[side + id] = replace(box, id=side + id, cluster=side + box.cluster)
        for id, inner in graph.clusters.items():
            both.clusters[side + id] = replace(inner, id=side + id, cluster=side + inner.cluster)
        for edge in graph.edges.values():
            source, target = side + edge.source, side + edge.target
            both.edges[source, target] = replace(edge, source=source, target=target)
        both.block_starts += [(side + label, side + box) for label, box in graph.block_starts]
    return both
