"""A followed step that replaces only some stretches of simple ops, which are matched already."""

from __future__ import annotations

from typing import NamedTuple

from explorer.analysis.matching import Matching
from explorer.ir import Op, Rewriter, Timeline
from explorer.ir.edits import Change, Reorder, Update, describe
from explorer.ir.timeline import FOLLOW
from explorer.passes.follow.captions import RENAMING, summary


class Stretch(NamedTuple):
    anchor: Op
    """The first of the old ops or, if there are none, the op that follows."""
    olds: list[Op]
    models: list[Op]
    """The new ops, whose operands are the module's values or those of new ops."""


def follow_stretches(
    timeline: Timeline,
    title: str,
    stretches: list[Stretch],
    matching: Matching,
    renames: list[Change],
) -> None:
    anchors = [stretch.anchor for stretch in stretches]
    symbols = list(dict.fromkeys(op.home.id for op in anchors))
    subject = anchors[0] if anchors else timeline.module.root
    with timeline.step(
        FOLLOW, f"{title}: {summary(matching)}", subject, details=symbols
    ) as rewriter:
        for stretch in stretches:
            _replace(rewriter, stretch, matching, renames)
        for op in matching.removed:
            rewriter.erase(op)
        rewriter.make(Update(renames, RENAMING))


def _replace(rewriter: Rewriter, stretch: Stretch, matching: Matching, quiet: list[Change]) -> None:
    block, gone = stretch.anchor.block, set(stretch.olds).intersection(matching.removed)
    cursor: Op | None = stretch.anchor
    for model in stretch.models:
        while cursor is not None and cursor in gone:
            cursor = cursor.next
        op = matching.ops.get(model)
        if op is None:
            model.block.ops.remove(model)
            model.id = 0
            rewriter.insert_as_is(model, block, cursor, "Insert")
            continue
        if op is cursor:
            cursor = op.next
        else:
            rewriter.make(Reorder(op, block, cursor))
        quiet += [(old, "name", new.name) for old, new in zip(op.results, model.results)]
        quiet.append((op, "location", model.location))
        if model in matching.changed:
            changes: list[Change] = [(op, "attrs", model.attrs), (op, "info", model.info)]
            rewriter.make(Update(changes, f"Change {describe(op)}", op, (model.operands, ())))
