"""Modules, and the notation of every program whose root is one.

MODULE           a `Symbol`, perhaps without a name, with one block. The root's `info` is a `File`
CONVERSION_CAST  says that its operands stand for results of other types
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from explorer.ir import Block, Location, Op, OpKind, Region, Symbol

MODULE = OpKind("builtin", "builtin.module", table=True, unordered=True, bookkeeping=True)
CONVERSION_CAST = OpKind("builtin", "builtin.unrealized_conversion_cast")


@dataclass(frozen=True)
class File:
    """What a file holds besides its ops."""

    bare: bool = False
    """The text has no `module { }` around its ops."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """The text that each `#name` or `!name` stands for."""
    resources: tuple[str, ...] = ()
    """The `{-# ... #-}` sections."""
    argument_locations: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """The stated locations of block arguments, by the block's id and the argument's position."""


def aliases_around(op: Op) -> Mapping[str, str]:
    """Those of the file that the op is in."""
    *_, root = op, *op.ancestors()
    return root.info.aliases if isinstance(root.info, File) else {}


def bare_module(ops: Iterable[Op], file: str) -> Symbol:
    """The root for a file that is just a list of ops."""
    body = Region([Block(ops=ops)], "body")
    return Symbol(MODULE, "", regions=[body], info=File(bare=True), location=Location(file, 1, 1))
