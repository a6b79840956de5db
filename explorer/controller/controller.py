"""Actions come from a page, and frames go back."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from typing import Any

from explorer.controller.actions import LONG_ACTIONS, Actions
from explorer.controller.page import Page
from explorer.ir import ExplorerError
from explorer.ir.interrupts import listening
from explorer.program.program import Program
from explorer.views.frames.focus import Piece
from explorer.views.frames.frame import Frame
from explorer.views.frames.screen import Screen

Message = Mapping[str, Any]
"""An action as the page sends it: `{"type": "go", "step": 3}` is `Actions.on_go(step=3)`."""

_PROGRESS_INTERVAL = 0.3


class Controller:
    frame: Frame
    """The one on show."""

    def __init__(self, program: Program, piece: Piece = "explorer", inputs: Any = None) -> None:
        self.program = program
        self.page = Page()
        self.screen = Screen(program.timeline, piece, inputs)
        self.actions = Actions(program, self.screen, lambda export: self.page.deliver(export))
        self._serial = 0
        self._is_performing = False
        self._stop = threading.Event()

    def open(self, page: Page) -> None:
        """Show the first frame, and from now on follow what Python does to the program."""
        self.page = page
        self._refresh()
        self.program.timeline.observers.append(self.follow_python)

    def close(self) -> None:
        if self.follow_python in self.program.timeline.observers:
            self.program.timeline.observers.remove(self.follow_python)

    def receive(self, message: Message) -> None:
        if message["type"] == "stop":
            self._stop.set()
        elif label := LONG_ACTIONS.get(message["type"]):
            # In a thread, so that a "stop" can still be heard.
            threading.Thread(target=self._answer_slowly, args=(message, label), daemon=True).start()
        else:
            self.answer(message)
            if message["type"] == "go":
                self._send_neighbours()

    def answer(self, message: Message) -> None:
        self.perform(lambda: self.actions.dispatch(message))

    def perform(self, action: Callable[[], None]) -> None:
        """Whatever goes wrong becomes a sentence on the page, and every action gets its frame."""
        with self.program.timeline.lock:
            self._is_performing = True
            try:
                action()
            except KeyboardInterrupt:
                self.actions.tell("info", "Stopped. What was done until then is kept.")
            except Exception as error:
                self.actions.tell("error", _sentence(error))
            finally:
                self._is_performing = False
            self._refresh()

    def follow_python(self) -> None:
        if not self._is_performing:
            self.screen.focus.follow_timeline()
            self._refresh()

    def _answer_slowly(self, message: Message, label: str) -> None:
        progress, finished = "", threading.Event()

        def on_progress(amount: str) -> None:
            nonlocal progress
            progress = amount
            if self._stop.is_set():
                raise KeyboardInterrupt

        def announce() -> None:
            while not finished.wait(_PROGRESS_INTERVAL):
                self.page.show_progress(f"{label}… {progress}")
            self.page.show_progress("")

        self._stop.clear()
        threading.Thread(target=announce, daemon=True).start()
        try:
            with listening(on_progress):
                self.answer(message)
        finally:
            finished.set()

    def _refresh(self) -> None:
        with self.program.timeline.lock:
            try:
                frame = self.screen.frame()
            except Exception as error:
                if not self._serial:
                    raise
                self.actions.tell("error", _sentence(error))
                frame = self.frame.copy()
                self.screen.focus.tab, self.screen.focus.view = frame["tab"], frame["view"]
            self._serial += 1
            self.frame = self._completed(frame)
            self.page.show(self.frame, self.screen.picture)

    def _send_neighbours(self) -> None:
        """With these the page can paint the next key press without waiting for an answer."""
        with self.program.timeline.lock:
            frames = self.screen.neighbours()
            self.page.show_ahead({step: self._completed(frame) for step, frame in frames.items()})

    def _completed(self, frame: Frame) -> Frame:
        frame["serial"] = self._serial
        frame["notice"] = self.actions.notice
        frame["kept"] = list(self.actions.kept)
        return frame


def _sentence(error: Exception) -> str:
    if isinstance(error, ExplorerError):
        return str(error)[:1].upper() + str(error)[1:]
    return f"Something unexpected went wrong: {type(error).__name__}: {error}"
