"""What lets a user's pass make ops of a dialect whose insides it does not know."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from explorer.ir.core import Op, OpKind
from explorer.ir.hooks.registry import Hooks
from explorer.ir.rewriter import Rewriter


class Building(Hooks):
    """Asked of the dialect of the module's root. An `ExplorerError` from here undoes the step."""

    def kind(self, kind: OpKind) -> OpKind:
        """The kind that an op of this name has when it is read from a file."""
        return kind

    def attributes(self, op: Op, attrs: Mapping[str, Any]) -> Mapping[str, Any]:
        """What the op holds for `attrs`, some of which may be plain Python values."""
        return attrs

    def finish(self, op: Op, rewriter: Rewriter) -> None:
        """At the end of a step: make the edits that the op needs, or raise if it is incomplete."""
