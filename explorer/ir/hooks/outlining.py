"""What `outline` asks a dialect."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from explorer.ir.core import Block, Op, Region, Symbol, Value
from explorer.ir.hooks.registry import Hooks
from explorer.ir.module import Module
from explorer.ir.rewriter import Rewriter


class Level(NamedTuple):
    """One step down a module tree: the attribute `layer.0`, of the class `BertLayer`."""

    name: str
    class_name: str = ""


class Outlining(Hooks):
    """Asked of the dialect of the function that the ops stand in. Its regions have one block."""

    call_depth: int
    """The most functions that one chain of calls may have, not counting the entry."""

    # Reading

    def stated_scope(self, op: Op, label: str) -> tuple[Level, ...] | None:
        """The scope that the op's metadata or else `label` gives, outermost first; or `None`."""
        raise NotImplementedError

    def is_constant(self, op: Op) -> bool:
        """Is this a literal, which may stand anywhere above its users?"""
        raise NotImplementedError

    def is_weight(self, op: Op) -> bool:
        """Does this op hold data that a function should take as an argument, never contain?"""
        raise NotImplementedError

    def is_sealed(self, region: Region) -> bool:
        """Is it unclear whose values the code in this region sees?"""
        raise NotImplementedError

    # Comparing

    def likeness(self, op: Op, function: Symbol) -> Hashable:
        """Equal for ops that do the same, given the same operands, `attributes` and inner ops."""
        raise NotImplementedError

    def attributes(self, op: Op) -> Mapping[str, Any]:
        """Those of the op's attributes that a call could pass to a function."""
        raise NotImplementedError

    def content(self, attribute: Any) -> Hashable:
        """Equal for attributes that mean the same."""
        raise NotImplementedError

    def reference(self, attribute: Any) -> str:
        """The attribute parameter that this attribute stands for, or "" if it has a value."""
        raise NotImplementedError

    # Building

    def missing_support(self, module: Module) -> str | None:
        """If the module cannot hold functions yet, a caption for `add_support`."""
        return None

    def add_support(self, rewriter: Rewriter) -> None:
        """Make the module able to hold functions."""

    def refer(self, attribute: Any, parameter: str) -> Any:
        """An attribute of the same type that stands for an attribute parameter."""
        raise NotImplementedError

    def plain_name(self, symbol: str) -> str:
        """What people call the function of this symbol."""
        return symbol

    def symbol(self, name: str, was: str) -> str:
        """The symbol for a new function. If its ops were inlined from one, `was` is that one's."""
        return name

    def function(
        self, symbol: str, label: str, body: Block, members: Sequence[Op], attributes: Sequence[str]
    ) -> Symbol:
        """A function to hold `members`, which still stand in their present one."""
        raise NotImplementedError

    def terminator(self, values: Sequence[Value]) -> Op:
        raise NotImplementedError

    def generalize(self, rewriter: Rewriter, rows: Sequence[Sequence[Op]]) -> None:
        """Take from each row's first op what is not true of all: it is to stand for the rest."""
        raise NotImplementedError

    def call(
        self, callee: Symbol, operands: Sequence[Value], results: Sequence[Value], attrs: Any
    ) -> Op:
        raise NotImplementedError

    def allow_call(self, rewriter: Rewriter, caller: Symbol, callee: Symbol) -> None:
        """Make any edits that `caller` needs before it can call `callee`."""
