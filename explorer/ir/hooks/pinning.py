"""What a pass asks a dialect before it takes a value out of a function."""

from __future__ import annotations

from collections.abc import Set

from explorer.ir.core import Symbol
from explorer.ir.hooks.registry import Hooks


class Pinning(Hooks):
    def names(self, function: Symbol) -> Set[str]:
        """The names of the function's values that the file refers to from outside the IR."""
        return frozenset()


def pinned_names(function: Symbol) -> Set[str]:
    """These values must stay in the function under their names, though no op may use them."""
    return (Pinning.of(function) or Pinning()).names(function)
