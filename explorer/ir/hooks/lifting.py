"""What `lift_initializers` asks a dialect."""

from __future__ import annotations

from explorer.ir.core import Op, Region
from explorer.ir.hooks.registry import Hooks
from explorer.ir.rewriter import Rewriter


class Lifting(Hooks):
    """Asked of the entry function's dialect, whose calls must accept `ABSENT` operands."""

    def is_constant(self, op: Op) -> bool:
        """Is this an op without operands whose one result is a tensor written in the program?"""
        raise NotImplementedError

    def refuse_constant(self, constant: Op) -> str | None:
        """Why this constant cannot become an initializer; `None` if it can."""
        raise NotImplementedError

    def is_sealed(self, region: Region) -> bool:
        """Is code in this region unable to use the parameters of the function around it?"""
        raise NotImplementedError

    def initializer(self, constant: Op, name: str) -> Op:
        """An op for the entry function, whose result `name` is the same tensor."""
        raise NotImplementedError

    def allow_initializers(self, rewriter: Rewriter) -> None:
        """Make any edits that the module needs before it can hold such an op."""
