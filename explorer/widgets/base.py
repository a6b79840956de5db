"""What the explorer and its pieces share: actions come from the page, and frames go back."""

from __future__ import annotations

import json
import threading
from typing import Any, ClassVar

import anywidget
import traitlets

from explorer.ir import ExplorerError
from explorer.ir.interrupts import listening
from explorer.program.loading import load
from explorer.program.program import Program
from explorer.program.usual import record_usual_passes
from explorer.views import web
from explorer.views.frames.focus import Json
from explorer.views.frames.screen import Screen
from explorer.widgets.actions import LONG_ACTIONS, Actions

_PROGRESS_INTERVAL = 0.3


class ProgramWidget(anywidget.AnyWidget):
    """`source` is a `Program`, or anything that `explorer.load` takes.

    The traits `position` (of the timeline), `selection` (an op's id, or 0) and `function` (the
    name of the one opened, or "") can be set, linked and observed.
    """

    PIECE: ClassVar[str]

    position = traitlets.Int(0)
    selection = traitlets.Int(0)
    function = traitlets.Unicode("")

    _esm = web.script("widget.js")
    _css = web.stylesheet()
    _piece = traitlets.Unicode().tag(sync=True)
    _frame = traitlets.Dict().tag(sync=True)
    _picture = traitlets.Unicode().tag(sync=True)
    _neighbours = traitlets.Unicode("{}").tag(sync=True)
    _progress = traitlets.Unicode().tag(sync=True)

    def __init__(self, source: Any, inputs: Any = None, **traits: Any) -> None:
        self.program = source if isinstance(source, Program) else load(source)
        wants_steps = source is not self.program or self.PIECE in ("explorer", "stepper")
        failure = (
            record_usual_passes(self.program) if wants_steps and not self.program.steps else ""
        )
        self._screen = Screen(self.program._timeline, self.PIECE, inputs)
        self._actions = Actions(self.program, self._screen, self.send)
        if failure:
            self._actions.tell("error", failure)
        self._serial = 0
        self._is_updating = False
        self._stop = threading.Event()
        own = {
            name: traits.pop(name)
            for name in ("position", "selection", "function")
            if name in traits
        }
        super().__init__(_piece=self.PIECE, **traits)
        self.on_msg(lambda _, action, __: self._receive(action))
        self.program._observers.append(self._on_program_change)
        self._prepare()
        self._refresh()
        for name, value in own.items():
            setattr(self, name, value)

    def _prepare(self) -> None:
        """For what a subclass does before the first frame."""

    def close(self) -> None:
        if hasattr(self, "_screen") and self._on_program_change in self.program._observers:
            self.program._observers.remove(self._on_program_change)
        super().close()

    # From the page

    def _receive(self, action: Json) -> None:
        if action["type"] == "stop":
            self._stop.set()
        elif label := LONG_ACTIONS.get(action["type"]):
            # In a thread, so that the kernel can still hear a "stop".
            threading.Thread(
                target=self._perform_with_progress, args=(action, label), daemon=True
            ).start()
        else:
            self._perform(action)
            if action["type"] == "go":
                self._send_neighbours()

    def _send_neighbours(self) -> None:
        """With these the page can paint the next key press without waiting for the kernel."""
        with self.program._lock:
            extras = self._actions.extras() | {"serial": self._serial}
            frames = {step: frame | extras for step, frame in self._screen.neighbours().items()}
            self._neighbours = json.dumps(frames)

    def _perform_with_progress(self, action: Json, label: str) -> None:
        done, finished = [""], threading.Event()

        def on_progress(amount: str) -> None:
            done[0] = amount
            if self._stop.is_set():
                raise KeyboardInterrupt

        def announce() -> None:
            while not finished.wait(_PROGRESS_INTERVAL):
                self._progress = f"{label}… {done[0]}"
            self._progress = ""

        self._stop.clear()
        threading.Thread(target=announce, daemon=True).start()
        try:
            with listening(on_progress):
                self._perform(action)
        finally:
            finished.set()

    def _perform(self, action: Json) -> None:
        """Whatever goes wrong becomes a sentence on the page, and every action gets its frame."""
        with self.program._lock:
            self._is_updating = True
            try:
                self._actions.perform(action)
            except KeyboardInterrupt:
                self._actions.tell("info", "Stopped. What was done until then is kept.")
            except Exception as error:
                self._actions.tell("error", _sentence(error))
            finally:
                self._is_updating = False
            self._refresh()

    # From Python

    def _on_program_change(self) -> None:
        if not self._is_updating:
            self._screen.focus.follow_timeline()
            self._refresh()

    @traitlets.observe("position", "selection", "function")
    def _on_trait_change(self, change: Any) -> None:
        if change.new == self._traits_now()[change.name]:
            return
        if change.name == "position":
            self._perform({"type": "go", "step": change.new})
        elif change.name == "selection":
            self._perform({"type": "show", "op": change.new})
        else:
            self._perform({"type": "open_named", "name": change.new})

    def _traits_now(self) -> dict[str, Any]:
        focus = self._screen.focus
        opened = self._screen.transform.history.symbols.get(focus.function)
        return {
            "position": self.program.position,
            "selection": focus.selection,
            "function": opened.label if opened else "",
        }

    # To the page

    def _refresh(self) -> None:
        with self.program._lock:
            try:
                frame = self._screen.frame()
            except Exception as error:
                if not self._frame:
                    raise
                self._actions.tell("error", _sentence(error))
                frame = self._frame
                self._screen.focus.tab, self._screen.focus.view = frame["tab"], frame["view"]
            self._serial += 1
            self._picture = self._screen.picture
            self._frame = frame | self._actions.extras() | {"serial": self._serial}
            for name, value in self._traits_now().items():
                setattr(self, name, value)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Adds a still picture, for wherever there is no kernel to run the widget."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | {"text/plain": repr(self), "text/html": self._still()}, metadata

    def _still(self) -> str:
        position = self.program.position
        steps = self.program.steps
        return (steps[max(position - 1, 0)] if steps else self.program)._repr_html_()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.program!r})"


def _sentence(error: Exception) -> str:
    if isinstance(error, ExplorerError):
        return str(error)[:1].upper() + str(error)[1:]
    return f"Something unexpected went wrong: {type(error).__name__}: {error}"
