"""What the inliner asks a dialect."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.ir.core import Block, Op, Region, Symbol, Value
from explorer.ir.names import Names
from explorer.ir.registry import Hooks
from explorer.ir.rewriter import Rewriter
from explorer.ir.types import Type


@dataclass(frozen=True, slots=True)
class CallSite:
    """A call that the inliner is deciding on."""

    op: Op
    caller: Symbol
    callee: Symbol
    live_calls: int
    """How many calls to the callee stand in live functions, this one included."""
    used_elsewhere: bool
    """Will the callee still be needed once this call is gone?"""


@dataclass(frozen=True)
class Refusal:
    """What a policy returns to say no with a reason. It is false, as any other no is."""

    reason: str

    def __bool__(self) -> bool:
        return False

    def __str__(self) -> str:
        return str(self.reason)


class Binding:
    """How one call's arguments meet its callee's parameters."""

    def __init__(self, site: CallSite, names: Names) -> None:
        self.site = site
        self.names = names
        self.arguments: list[Value] = list(site.op.operands)

    def prepare(self, rewriter: Rewriter) -> None:
        """Make any edits that the caller needs before the body arrives."""

    def adapt(self, clone: Op) -> None:
        """Change a cloned op, not yet inserted, to suit this call."""

    def finish(self, rewriter: Rewriter, entry_ops: Sequence[Op]) -> None:
        """Make any edits that the clones of the callee's entry block need once they are placed."""


class Inlining(Hooks):
    """Attaching these hooks opts a dialect in. The defaults allow everything.

    The three `refuse_` hooks return the reason for a no, and `None` for a yes.
    """

    def refuse_call(self, site: CallSite) -> str | None:
        """May this call be replaced by this callee? Asked of the dialects of both."""
        return None

    def refuse_op(self, op: Op, destination: Region, site: CallSite) -> str | None:
        """May this op of the callee, at any depth, be cloned into `destination`?"""
        return None

    def refuse_region(self, body: Region, destination: Region, site: CallSite) -> str | None:
        """May the callee's body go into `destination`? Asked of the op that holds the latter."""
        return None

    def returned_values(self, terminator: Op) -> Sequence[Value] | None:
        """The values that replace the call's results; `None` if the op is not a return."""
        return None

    def is_dead_end(self, terminator: Op) -> bool:
        """Does control never leave this op? It may then end a block of any region."""
        return False

    def branch_to(self, continuation: Block, values: Sequence[Value]) -> Op | None:
        """For a body of several blocks: the branch that replaces a return of `values`."""
        return None

    def replace_return(self, op: Op, continuation: Block, values: Sequence[Value]) -> Op | None:
        """In the place of `branch_to`, for hooks whose branch depends on the return `op`."""
        return self.branch_to(continuation, values)

    def convert(self, value: Value, wanted: Type) -> Op | Value | None:
        """Where an argument or a result has another type than is wanted, the op to add.

        Asked of the callee's dialect. Return `value` if it will do, `None` if nothing will.
        """
        return None

    def wrapper(self, call: Op) -> Op | None:
        """For a call in a one-block region of this dialect: an op that allows several blocks.

        It has results like the call's, and one block that only yields the call's results.
        """
        return None

    def bind(self, site: CallSite, names: Names) -> Binding:
        """Asked of the callee's dialect, which may pass more than operands."""
        return Binding(site, names)
