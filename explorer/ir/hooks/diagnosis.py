"""What the diagnostics ask a dialect."""

from __future__ import annotations

from collections.abc import Iterable

from explorer.ir.diagnostics import Diagnostic
from explorer.ir.hooks.registry import Hooks
from explorer.ir.module import Module


class Diagnosis(Hooks):
    """Finds what is wrong with IR that is well formed. It is never asked during a load."""

    allows_recursion = True
    """May the functions of this dialect call themselves?"""

    def problems(self, module: Module) -> Iterable[Diagnostic]:
        """The problems of this dialect's ops. The caller adds the call paths."""
        return ()
