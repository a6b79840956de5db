"""What lets a user's pass make ops of a dialect whose insides it does not know."""

from __future__ import annotations

from typing import Any

from explorer.ir.core import OpKind
from explorer.ir.hooks.registry import Hooks


class Building(Hooks):
    """Asked of the dialect of the module's root."""

    def kind(self, kind: OpKind) -> OpKind:
        """The kind that an op of this name has when it is read from a file."""
        return kind

    def attribute(self, value: Any) -> Any:
        """What `attrs` holds for a plain Python value. Anything else comes back as it is."""
        return value
