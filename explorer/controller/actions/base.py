"""What all actions work on."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from explorer.controller.page import Export
from explorer.program.program import Program
from explorer.views.frames.frame import Notice, NoticeKind
from explorer.views.frames.screen import Screen


class Offer(NamedTuple):
    """A button on a notice."""

    text: str
    accept: Callable[[], None]


class ActionGroup:
    def __init__(self, program: Program, screen: Screen, deliver: Callable[[Export], None]) -> None:
        self.program = program
        self.timeline = program.timeline
        self.screen = screen
        self.focus = screen.focus
        self.notice: Notice | None = None
        self.kept: list[str] = []
        """The functions that the user has chosen to leave as calls."""
        self._deliver = deliver
        self._offer: Offer | None = None

    def tell(self, kind: NoticeKind, text: str, offer: Offer | None = None) -> None:
        self.notice = Notice(kind=kind, text=text, offer=offer.text if offer else "")
        self._offer = offer

    def on_accept(self) -> None:
        """Take up the offer of the last notice."""
        offer, self._offer = self._offer, None
        if offer is not None:
            offer.accept()

    def on_dismiss(self) -> None:
        self.notice = None

    def _finish_step(self) -> None:
        if self.timeline.edit:
            self.program.step()
