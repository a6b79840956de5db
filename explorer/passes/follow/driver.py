"""Records the step, and says in its caption what changed."""

from __future__ import annotations

from explorer.analysis.matching import Matching, match
from explorer.ir import ExplorerError, Module, Op, Symbol, Timeline
from explorer.ir.timeline import FOLLOW
from explorer.passes.follow.captions import summary
from explorer.passes.follow.graft import graft


def follow(
    timeline: Timeline,
    other: Module,
    title: str,
    caption: str | None = None,
    part: tuple[Symbol | None, Symbol] | None = None,
    only_news: bool = False,
) -> None:
    """Make the module equal to `other`, which is used up.

    With `part`, only one symbol is replaced by the other's, or added if the first is `None`.
    With `only_news`, there is no step unless an op changes.
    """
    module = timeline.module
    if module.root.kind is not other.root.kind:
        raise ExplorerError("an ONNX model and an MLIR program cannot follow each other")
    old, new = part or (module.root, other.root)
    matching = match(module, other, (old, new)) if old else Matching(added=list(new.walk()))
    sites = _sites(matching, old or module.root, new)
    if only_news and not sites:
        return
    symbols = list(dict.fromkeys(op.home.id for op in sites))
    caption = caption or f"{title}: {summary(matching)}"
    subject = sites[0] if sites else module.entry or old or module.root
    with timeline.step(FOLLOW, caption, subject, details=symbols) as rewriter:
        graft(rewriter, other, old, new, matching)


def _sites(matching: Matching, old: Symbol, new: Symbol) -> list[Op]:
    """The old ops at or just above which something changes. Those that do work come first."""
    sites: list[Op] = []
    above: Op = old
    for op in new.walk():
        above = matching.ops.get(op, above)
        if op in matching.changed or op not in matching.ops:
            sites.append(above)
    sites += matching.removed
    return sorted(
        dict.fromkeys(sites), key=lambda op: isinstance(op, Symbol) or op.kind.bookkeeping
    )
