"""What shape inference asks a dialect."""

from __future__ import annotations

from collections.abc import Sequence

from explorer.ir.core import Op
from explorer.ir.errors import ExplorerError
from explorer.ir.hooks.registry import Hooks
from explorer.ir.types import Type


class InferenceError(ExplorerError):
    """An op's operands do not fit it. The engine adds which op, and the call path."""


class Inference(Hooks):
    def result_types(self, op: Op, operands: Sequence[Type]) -> Sequence[Type] | None:
        """The types of the results, given operands of known rank; `None` if there is no rule."""
        return None

    def is_cast(self, op: Op) -> bool:
        """Is this an op that does nothing once its operand and its result have one type?"""
        return False
