"""Expansion: an operator becomes a call to a function made from its body. See `expander`."""

from __future__ import annotations

from typing import NamedTuple

from explorer.ir import ExplorerError, Op, Symbol


class ExpansionError(ExplorerError):
    """Why one op cannot be expanded. The pass makes a refusal of it."""


class UnknownTypesError(ExpansionError):
    """The op's body depends on types that are not known, or not yet."""


class Plan(NamedTuple):
    """`call` is to replace an op. `function` is new to the module, unless an earlier op had it."""

    call: Op
    function: Symbol
    source: str
    """Where the body is from, to end a caption: "its schema defines"."""
