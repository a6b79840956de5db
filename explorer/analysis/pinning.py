"""The values that a pass may not take out of a function."""

from __future__ import annotations

from collections.abc import Set

from explorer.ir import Symbol


def pinned_names(function: Symbol) -> Set[str]:
    """These values must stay in the function under their names, though no op may use them."""
    if function.kind.dialect != "onnx":
        return frozenset()
    from explorer.dialects.onnx.pinning import referenced_names

    return referenced_names(function)
