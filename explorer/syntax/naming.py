"""The names that values and blocks have in MLIR text.

In the IR a name is only a hint: it may be missing, repeated or not legal in MLIR.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from explorer.ir import Block, Op, Region, Value

_LEGAL = re.compile(r"\d+|[A-Za-z_$.-][\w$.-]*", re.ASCII)
_ILLEGAL_CHARACTER = re.compile(r"[^\w$.-]", re.ASCII)


class SharedArguments(NamedTuple):
    """The `info` of a region whose arguments the text names once, for an earlier region."""

    region_index: int


class Naming:
    """Names as near to the IR's as is legal. Each takes constant time, and they may repeat."""

    def value(self, value: Value) -> str:
        owner = value.owner
        if isinstance(owner, Block):
            value = named_instead(value, owner)
        elif owner is not None and "#" in value.name and (group := result_group(owner)):
            return f"%{group}#{owner.results.index(value)}"
        return "%" + (legal(value.name) if value.name else f"v{value.key}")

    def block(self, block: Block) -> str:
        return "^" + legal(block.name or "bb0")


class UniqueNaming(Naming):
    """Names for a whole module that clash with no other name in sight."""

    def __init__(self, root: Op) -> None:
        self._values: dict[Value, str] = {}
        self._blocks: dict[Block, str] = {}
        self._in_sight: set[str] = set()
        self._suffixes: Counter[str] = Counter()
        for region in root.regions:
            self._name_region(region)

    def value(self, value: Value) -> str:
        return self._values[value]

    def block(self, block: Block) -> str:
        return self._blocks[block]

    def _name_region(self, region: Region) -> None:
        names, labels = self._values, set[str]()
        for block in region.blocks:
            self._blocks[block] = self._claim("^" + legal(block.name or "bb0"), labels)
            for argument in block.args:
                if (twin := named_instead(argument, block)) is not argument:
                    names[argument] = names[twin]
                    self._in_sight.add(names[twin])
            self._name_values(block.args)
            for op in block.ops:
                self._name_values(op.operands)  # a use may stand above its definition
                for inner in op.regions:
                    self._name_region(inner)
                self._name_values(op.results)
        for block in region.blocks:
            self._in_sight.difference_update([names[v].partition("#")[0] for v in block.values])

    def _name_values(self, values: Iterable[Value]) -> None:
        for value in values:
            if value in self._values:
                continue
            owner = value.owner
            if "#" in value.name and isinstance(owner, Op) and _may_share_a_name(owner):
                name = self._claim("%" + result_group(owner), self._in_sight)
                self._values.update({v: f"{name}#{i}" for i, v in enumerate(owner.results)})
            else:
                self._values[value] = self._claim("%" + legal(value.name or "v"), self._in_sight)

    def _claim(self, wish: str, taken: set[str]) -> str:
        name = wish
        while name in taken:
            self._suffixes[wish] += 1
            name = wish[0] + legal(f"{wish[1:]}_{self._suffixes[wish]}")
        taken.add(name)
        return name


def legal(name: str) -> str:
    if _LEGAL.fullmatch(name):
        return name
    name = _ILLEGAL_CHARACTER.sub("_", name)
    return name if _LEGAL.fullmatch(name) else "v" + name


def result_group(op: Op) -> str:
    """The name that results share: "r" for `r#0`, `r#1`, and "r.1" for their clones; else ""."""
    stem, _, rest = op.results[0].name.partition("#0")
    if len(op.results) < 2 or not stem:
        return ""
    if any(value.name != f"{stem}#{index}{rest}" for index, value in enumerate(op.results)):
        return ""
    return legal(stem + rest)


def _may_share_a_name(op: Op) -> bool:
    # MLIR cannot read `%r#1` among the values that a switch passes on.
    branched = any(user.successors for result in op.results for user in result.users)
    return not branched and bool(result_group(op))


def named_instead(argument: Value, block: Block) -> Value:
    if block.prev is None and block.chain is not None:
        region = block.region
        if isinstance(region.info, SharedArguments):
            source = region.op.regions[region.info.region_index].entry
            return source.args[block.args.index(argument)]
    return argument
