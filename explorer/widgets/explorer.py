"""The full widget."""

from __future__ import annotations

from explorer.widgets.base import ProgramWidget
from explorer.widgets.pieces import still_call_graph


class Explorer(ProgramWidget):
    """Import, Transform and Run, over one program and one selection."""

    PIECE = "explorer"

    def _prepare(self) -> None:
        self._controller.actions.greet()

    def _still(self) -> str:
        return still_call_graph(self.program) + super()._still()
