"""What the expansion of operators asks a dialect."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple, Protocol

from explorer.ir.core import Op, Symbol, Value
from explorer.ir.errors import ExplorerError
from explorer.ir.hooks.registry import Hooks
from explorer.ir.module import Module
from explorer.ir.rewriter import Rewriter
from explorer.ir.types import Type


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


class Expander(Protocol):
    """Serves one run of the pass over one module."""

    def names(self, op: Op) -> Sequence[str]:
        """What users may call the op's operator, the shortest name first; none for other ops."""

    def has_body(self, op: Op) -> bool: ...

    def was_given(self, op: Op) -> bool:
        """Did the user give a body for this op's operator?"""

    def caution(self, op: Op) -> str | None:
        """Why the op should be expanded only if the user names it."""

    def check_name(self, name: str) -> None:
        """Raise an `ExplorerError` if no op of that name can ever be expanded."""

    def plan(
        self, op: Op, type_of: Callable[[Value], Type | None], left_out: Container[Value]
    ) -> Plan:
        """Changes nothing. It raises `ExpansionError` where there can be no plan.

        `left_out` are the parameters that some call of the op's function does not give.
        """

    def prepare(self, plan: Plan, op: Op, rewriter: Rewriter) -> None:
        """Make any edits that the module needs before the call arrives."""


class Expansion(Hooks):
    """Asked of the dialect of the module's root."""

    def expander(self, module: Module, bodies: Sequence[object]) -> Expander:
        """`bodies` are the user's own definitions of operators, in the dialect's form."""
        raise NotImplementedError
