"""Actions of the Run tab."""

from __future__ import annotations

from typing import Literal

from explorer.controller.actions.base import ActionGroup
from explorer.execution.debugger import Debugger


class Running(ActionGroup):
    def on_run_move(self, how: Literal["step", "back", "over", "out", "resume"]) -> None:
        getattr(self._moving(), how)()

    def on_run_seek(self, moment: int) -> None:
        self._moving().seek(max(moment, 0))

    def on_run_restart(self) -> None:
        self.screen.run.restart()

    def on_run_entry(self, path: str) -> None:
        self.screen.run.chosen_entry, self.screen.run.debugger = path, None
        self.focus.anchor = 0

    def on_run_frame(self, index: int) -> None:
        self.focus.stack_frame, self.focus.value, self.focus.anchor = index, "", 0

    def on_run_value(self, key: str) -> None:
        self.focus.value, self.focus.selection = key, 0

    def on_run_break(self, op: int) -> None:
        """Set a breakpoint on an op, or clear the one that is there."""
        debugger = self._debugger()
        before = len(debugger.breakpoints)
        if len(debugger.clear(op).breakpoints) == before:
            debugger.break_at(op)

    def on_run_break_nan(self) -> None:
        debugger = self._debugger()
        existing = next((point for point in debugger.breakpoints if point.nan), None)
        if existing:
            debugger.clear(existing)
        else:
            debugger.break_at(nan=True)

    def _debugger(self) -> Debugger:
        return self.screen.run.debugger or self.screen.run.restart()

    def _moving(self) -> Debugger:
        self.focus.stack_frame, self.focus.value, self.focus.anchor = None, "", 0
        self.focus.selection = 0  # the inspector would cover the values
        return self._debugger()
