"""What all actions work on."""

from __future__ import annotations

from collections.abc import Callable

from explorer.program.program import Program
from explorer.views.frames.focus import Json
from explorer.views.frames.screen import Screen


class ActionGroup:
    def __init__(self, program: Program, screen: Screen, send: Callable[[Json], None]) -> None:
        self.program = program
        self.screen = screen
        self.focus = screen.focus
        self.notice: Json | None = None
        self._send = send
        self._kept: list[str] = []

    def tell(self, kind: str, text: str, offer: tuple[str, Json] | None = None) -> None:
        self.notice = {"kind": kind, "text": text}
        if offer:
            self.notice["offer"] = {"text": offer[0], "action": offer[1]}

    def _finish_step(self) -> None:
        if self.program._timeline.edit:
            self.program.step()
