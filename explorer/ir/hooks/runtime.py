"""What `check(against=...)` asks a dialect."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from explorer.ir.core import Op, Value
from explorer.ir.hooks.evaluation import RunContext
from explorer.ir.hooks.registry import Hooks
from explorer.ir.module import Module


class Runtime(Hooks):
    """Another implementation of the dialect, as a second opinion."""

    name: str

    def run_op(self, op: Op, operands: list[Any], context: RunContext) -> Sequence[Any] | None:
        """The results of one op without regions; `None` if the runtime cannot run it alone."""
        return None

    def run_program(
        self, module: Module, inputs: Mapping[str, Any], watched: Sequence[Value]
    ) -> tuple[list[Any], list[Any]]:
        """The entry function's results, and the `watched` values of its body.

        Raises an `ExplorerError` if the runtime cannot run the program.
        """
        raise NotImplementedError

    def adopt(self, value: Any, like: Any) -> Any:
        """One of the runtime's values, held the way we hold `like`."""
        return value
