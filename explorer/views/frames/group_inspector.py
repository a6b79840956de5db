"""The inspector of a module, or of any other group: its figures, and the values that cross it."""

from __future__ import annotations

from collections.abc import Mapping

from explorer.analysis.groups import Group
from explorer.analysis.summary.tree import group_summary
from explorer.ir import ABSENT, Type, Value
from explorer.views.frames.inspector import Inspector, add_operands, add_results, blank
from explorer.views.frames.overview import macs_figure, open_sizes_note
from explorer.views.graph.stage import Stage, symbols_of
from explorer.views.numbers import compact


def inspect_group(group: Group, stage: Stage) -> Inspector:
    """Constants and sizes are left out of what it reads and gives, as they are in the graph."""
    inspector = blank(
        "group", group.title, " · ".join(filter(None, [group.class_name, group.path]))
    )
    folding, ops = stage.tree.folding(group), group.ops
    inside = set(stage.tree.all_ops(group, group))
    blocks = {block for op in ops for region in op.regions for block in region.blocks}
    made = [value for op in ops for value in op.results]
    read = dict.fromkeys(value for op in ops for value in op.operands if value is not ABSENT)
    hidden = folding.constants.keys() | folding.sizes
    reads = [v for v in read if v.owner not in inside and v.owner not in blocks and v not in hidden]
    gives = [value for value in made if not inside.issuperset(value.users)]

    def type_of(value: Value) -> Type | None:
        return stage.type_of(value, group)

    add_operands(inspector, reads, type_of, group.calls, stage.module)
    add_results(inspector, gives, type_of, group.calls, stage.module)
    return inspector


def add_figures(inspector: Inspector, group: Group, stage: Stage, dims: Mapping[str, int]) -> None:
    figures = inspector["figures"] = [("Ops", f"{stage.measures.ops(group):,}")]
    summary = group_summary(stage.census(dims), group) if stage.infers else None
    if summary is None:
        return
    if summary.parameters:
        figures.append(("Parameters", f"{summary.parameters:,} ({compact(summary.bytes, 'B')})"))
    if summary.macs != 0:
        figures.append(macs_figure(summary.macs, summary.macs_are_partial, stage.own_sizes(dims)))
    symbols = dict.fromkeys(name for value in stage.inputs for name in symbols_of(value.type))
    if summary.macs_are_partial:
        open_sizes = [name for name in symbols if name not in dims]
        why = open_sizes_note(open_sizes) if open_sizes else "summary() says what is not counted."
        inspector["notes"].append(why)
