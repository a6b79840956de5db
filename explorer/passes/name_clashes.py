"""Names that were private to a region must be unique once its code has moved out of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from explorer.ir import Block, Op, Region, Rewriter, Symbol, Value

Named = Block | Value | Op
"""An op is named by its label."""
NameCounts = Counter[tuple[bool, str]]


def count_names(function: Symbol) -> NameCounts:
    regions = (region for op in function.walk() for region in op.regions)
    return Counter(_name(named) for region in regions for named in named_in(region))


def named_in(region: Region) -> Iterator[Named]:
    """What the region itself defines, without the regions inside it."""
    for block in region.blocks:
        yield block
        yield from block.values
        yield from (op for op in block.ops if not isinstance(op, Symbol))


def rename_clashes(rewriter: Rewriter, moving: Iterable[Named], counts: NameCounts) -> None:
    """Give a fresh name to each whose name is also used elsewhere in the function."""
    for named in moving:
        is_label, name = key = _name(named)
        if not name or counts[key] < 2:
            continue
        counts[key] -= 1
        fresh = rewriter.module.names.fresh(name)
        if is_label:
            rewriter.set(named, "label", fresh, f"Rename the node {name} to {fresh}")
        else:
            sigil = "^" if isinstance(named, Block) else "%"
            rewriter.set(named, "name", fresh, f"Rename {named!r} to {sigil}{fresh}")


def _name(named: Named) -> tuple[bool, str]:
    return (True, named.label) if isinstance(named, Op) else (False, named.name)
