"""A function as inferred for one signature, and how its symbolic sizes map to a caller's.

In a signature the symbols are numbered in order of appearance, so `f([n])` and `f([m])` are both
`f([⟨0⟩])` and are inferred once. Each call remembers its own names for the numbers.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from explorer.hooks.inference import Fact
from explorer.ir import Op, Symbol, Value
from explorer.shapes import map_sizes, sizes_of
from explorer.shapes.sizes import substitute, symbols_in

Names = tuple[str | None, ...]
"""What a caller calls each numbered symbol."""

_NUMBERED = re.compile(r"⟨(\d+)⟩")


class Signature(NamedTuple):
    arguments: tuple[Fact, ...]
    bound: Hashable


class Complaint(NamedTuple):
    severity: Literal["error", "warning"]
    message: str


class Site(NamedTuple):
    """Where a call leads."""

    instance: Instance
    names: Names


@dataclass(eq=False, slots=True)
class Instance:
    function: Symbol
    signature: Signature | None
    """`None` stands for any call: only what the function declares is known."""
    facts: dict[Value, Fact] = field(default_factory=dict)
    results: Sequence[Fact] = ()
    sites: dict[Op, Site] = field(default_factory=dict)
    running_calls: dict[tuple[Op, Site], None] = field(default_factory=dict)
    """Unlike `sites`, with a loop's first round, and without the branches that are never taken."""
    idle: set[Value] = field(default_factory=set)
    """The values of the branches that are never taken."""
    complaints: dict[Op, Complaint] = field(default_factory=dict)
    obstacles: dict[Op, str] = field(default_factory=dict)
    """Why an op gave no answer."""


def numbered(facts: Sequence[Fact]) -> tuple[tuple[Fact, ...], Names]:
    numbers: dict[str, str] = {}

    def number(symbol: str) -> str:
        return numbers.setdefault(symbol, f"⟨{len(numbers)}⟩")

    return tuple(_rename(fact, number) for fact in facts), tuple(numbers)


def named(fact: Fact, names: Names) -> Fact:
    """Undo `numbered`. Without any names, the fact is a root's and has its own."""
    return _rename(fact, lambda symbol: _name(symbol, names)) if names else fact


def named_text(text: str, names: Names) -> str:
    return re.sub(r"'?(⟨\d+⟩)'?", lambda match: _name(match[1], names) or "?", text)


def compose(inner: Names, outer: Names) -> Names:
    """The names of a call, which are in its caller's terms, in the terms of the next caller."""
    return tuple(name and _name(name, outer) for name in inner) if outer else inner


def _name(symbol: str, names: Names) -> str | None:
    number = _NUMBERED.fullmatch(symbol)
    return names[int(number[1])] if number and int(number[1]) < len(names) else None


def _rename(fact: Fact, change: Callable[[str], str | None]) -> Fact:
    if str not in map(type, (*sizes_of(fact.type), *(fact.constant or ()))):
        return fact  # it has no symbol, like most weights

    def rename(size: Any) -> Any:
        if not isinstance(size, str):
            return size
        return substitute(size, {symbol: change(symbol) for symbol in symbols_in(size)})

    constant = fact.constant and tuple(map(rename, fact.constant))
    return Fact(map_sizes(fact.type, rename), constant, fact.absent)
