"""One group of ops."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from explorer.analysis.calls import argument_for
from explorer.ir import Block, Op, Region, Symbol, Value

Kind = Literal["function", "call", "inlined", "scope", "op", "region", "block", "repeat", "range"]
"""An "op" has regions; if it has several, each is a "region". A "block" is any but the entry.
A "scope" is a model's module."""


@dataclass(eq=False)
class Group:
    kind: Kind
    name: str
    class_name: str = ""
    """The function or the module class that it is an instance of, if that is not its name."""
    op: Op | None = None
    """The call, or the op whose regions these are."""
    function: Symbol | None = None
    """For a call and for the root: the function that the members stand in."""
    region: Region | None = None
    block: Block | None = None
    call_id: int = 0
    """For a call, inlined or not: the id of the call op."""
    copies: int = 1
    """For a repeat: how many equal layers it holds."""
    number: int = 1
    """Tells it from its namesakes in one group."""
    parent: Group | None = field(default=None, repr=False)
    found: list[Member] = field(default_factory=list, repr=False)
    find_members: Callable[[Group], None] | None = field(default=None, repr=False)
    """A call's members are found when first asked for: calls may multiply without end."""

    @property
    def members(self) -> list[Member]:
        """Its ops and groups, in program order."""
        if self.find_members is not None:
            find, self.find_members = self.find_members, None
            find(self)
        return self.found

    @property
    def children(self) -> list[Group]:
        return [member for member in self.members if isinstance(member, Group)]

    @property
    def is_named(self) -> bool:
        """Repeats and ranges are of our own making, so the paths of their members skip them."""
        return self.kind not in ("repeat", "range")

    @property
    def title(self) -> str:
        return self.name if self.number == 1 else f"{self.name}#{self.number}"

    @cached_property
    def path(self) -> str:
        """Such as "encoder/layer.1". It stays the same when a call is inlined."""
        outer = next((group for group in self.ancestors() if group.is_named), None)
        if outer is None:
            return ""
        return f"{outer.path}/{self.title}" if outer.path else self.title

    @cached_property
    def key(self) -> str:
        """Like `path`, but it also outlasts changes to the ops and blocks around the group."""
        outer = next((group for group in self.ancestors() if group.is_named), None)
        if outer is None:
            return ""
        held = self.op if self.kind == "op" else self.block
        return f"{outer.site.key}/:{held.id}" if held else f"{outer.key}/{self.title}"

    @property
    def module(self) -> Group:
        """Itself if it is named, and else the nearest group around it that is."""
        return next(group for group in (self, *self.ancestors()) if group.is_named)

    @cached_property
    def site(self) -> Group:
        """The call that the members are reached through, or else the root."""
        return self if self.function or self.parent is None else self.parent.site

    @cached_property
    def calls(self) -> tuple[Op, ...]:
        """All the calls that the members are reached through, outermost first."""
        outer = self.parent.calls if self.parent else ()
        return (*outer, self.op) if self.kind == "call" and self.op else outer

    def argument_for(self, value: Value) -> tuple[Value, Group] | None:
        """If this is a call and the value its parameter: what is passed, and the caller's site."""
        if isinstance(value.owner, Op) or not (self.op and self.function and self.parent):
            return None
        argument = argument_for(value, self.op, self.function)
        return None if argument is None else (argument, self.parent.site)

    def within_names(self) -> Iterator[Group]:
        """The groups whose paths are one name longer than this one's."""
        for child in self.children:
            yield child
            if not child.is_named:
                yield from child.within_names()

    def ancestors(self) -> Iterator[Group]:
        """Innermost first."""
        group = self.parent
        while group is not None:
            yield group
            group = group.parent

    @cached_property
    def ops(self) -> list[Op]:
        """Those at any depth, in the function where the group stands. A call is one op."""
        ops: list[Op] = []
        pending: list[Member] = [self]
        while pending:
            member = pending.pop()
            if isinstance(member, Op):
                ops.append(member)
            elif member.kind == "call" and member.op:
                ops.append(member.op)
            else:
                pending.extend(reversed(member.members))
        return ops

    @cached_property
    def inputs(self) -> dict[Value, None]:
        """The values that its ops read but do not make, in order."""
        own = set(self.ops)
        return {value: None for op in self.ops for value in op.operands if value.owner not in own}


Member = Op | Group


def ops_of(member: Member) -> list[Op]:
    return [member] if isinstance(member, Op) else member.ops
