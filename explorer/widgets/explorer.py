"""The full widget."""

from __future__ import annotations

from explorer.analysis.scopes import has_scopes
from explorer.ir.words import count
from explorer.widgets.base import ProgramWidget
from explorer.widgets.pieces import still_call_graph


class Explorer(ProgramWidget):
    """Import, Transform and Run, over one program and one selection."""

    PIECE = "explorer"

    def _prepare(self) -> None:
        if self._actions.notice:
            return
        if errors := sum(p.severity == "error" for p in self._screen.transform.problems):
            self._screen.focus.lists_problems = True
            offer = (
                "Show the first" if errors > 1 else "Show it",
                {"type": "show_problem", "index": 0},
            )
            self._actions.tell("error", f"This program has {count(errors, 'error')}.", offer)
        elif self.program.position == 0 and has_scopes(self.program.module):
            text = "This model's nodes still name the modules that they came from."
            self._actions.tell("info", text, ("Recover its functions", {"type": "recover"}))

    def _still(self) -> str:
        return still_call_graph(self.program) + super()._still()
