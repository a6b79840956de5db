"""What region flattening asks a dialect."""

from __future__ import annotations

from collections.abc import Sequence

from explorer.ir.core import Block, Op, Value
from explorer.ir.registry import Hooks


class Flattening(Hooks):
    """Attaching these hooks also lets blocks be flattened into the dialect's `many_blocks` ops."""

    def runs_once(self, op: Op) -> bool:
        """Does the op do nothing but run its one region, once and without arguments?"""
        return False

    def why_kept(self, op: Op) -> str | None:
        """A reason to leave such an op unless flattening is forced."""
        return None

    def yielded_values(self, terminator: Op) -> Sequence[Value] | None:
        """The values that become the op's results; `None` if the terminator stays inside it."""
        return None

    def branch_to(self, continuation: Block, values: Sequence[Value]) -> Op:
        """For a region of several blocks: the branch that replaces a yield of `values`."""
        raise NotImplementedError

    def is_jump(self, terminator: Op) -> bool:
        """Does it always go to its one successor, with its operands? Asked of its own dialect."""
        return False
