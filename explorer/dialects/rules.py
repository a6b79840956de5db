"""Checks that the verification hooks of several MLIR dialects share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from explorer.ir import Region, Type, Value
from explorer.ir.words import count
from explorer.syntax.types import any_differ, format_types


def types_of(values: Iterable[Value]) -> list[Type | None]:
    return [value.type for value in values]


def mismatch(
    gives: str, given: Sequence[Type | None], wants: str, wanted: Sequence[Type | None]
) -> Iterator[str]:
    """ "<gives> (i32), but <wants> (i64)", if the types differ."""
    if len(given) != len(wanted):
        yield f"{gives} {count(len(given), 'value')}, but {wants} {len(wanted)}"
    elif any_differ(given, wanted):
        yield f"{gives} ({format_types(given)}), but {wants} ({format_types(wanted)})"


def unterminated(region: Region) -> Iterator[str]:
    for block in region.blocks:
        last = block.ops.last
        # For all we know, an opaque op is a terminator.
        if last is None or not (last.kind.terminator or last.kind.dialect == "opaque"):
            name = f"block {block!r}" if block.name else "entry block"
            yield f"the {name} of `{region.op.label or region.op.name}` ends without a terminator"
