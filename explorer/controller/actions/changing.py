"""Actions that run a pass."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from explorer.analysis.scopes import has_scopes
from explorer.controller.actions.base import Offer, at_field
from explorer.controller.actions.looking import Looking
from explorer.ir import Step
from explorer.ir.timeline import Checkpoint
from explorer.ir.words import count
from explorer.program.catalogue import pass_named
from explorer.program.program import Program
from explorer.program.usual import record_usual_passes, run_usual_passes
from explorer.views.frames.screen import Screen

_MOST_UNDOS = 20


class _Undo(NamedTuple):
    """How things stood before a pass."""

    checkpoint: Checkpoint
    kept: list[str]
    last_step: Step | None = None
    """Of the timeline as the pass left it."""


_FEW_OPS = 10
"""A flat model of fewer opens on its code."""


class Changing(Looking):
    def __init__(self, program: Program, screen: Screen) -> None:
        super().__init__(program, screen)
        self._undos: deque[_Undo] = deque(maxlen=_MOST_UNDOS)

    def ensure_steps(self) -> None:
        """Record the usual passes, unless the program has steps of its own."""
        if not self.program.steps and (failure := record_usual_passes(self.program)):
            self.tell("error", failure)

    def greet(self) -> None:
        """Say what the user of a newly opened program would most want to know."""
        module = self.program.module
        is_flat = module.entry is not None and not self.screen.transform.history.has_changes
        if is_flat and module.size >= _FEW_OPS:
            self.focus.view = "flow"
        if self.notice:
            return
        if errors := sum(p.severity == "error" for p in self.screen.transform.problems):
            self.focus.lists_problems = True
            offer = Offer("Show the first" if errors > 1 else "Show it", self._show_first_problem)
            self.tell("error", f"This program has {count(errors, 'error')}.", offer)
        elif self.program.position == 0 and has_scopes(self.program.module):
            text = "This model's nodes still name the modules that they came from."
            self.tell("info", text, Offer("Recover its functions", self._recover))

    def on_apply(self, name: str, options: dict[str, str]) -> None:
        chosen = pass_named(name)
        keywords: dict[str, Any] = {}
        for option, text in options.items():
            with at_field(option):
                keywords |= chosen.keywords({option: text})

        def run_pass() -> None:
            getattr(self.program, chosen.method)(**keywords)
            if "keep" in options:
                self.kept = keywords.get("keep", [])

        self._record(run_pass)

    def on_inline_call(self, op: int) -> None:
        call = self._present_op(op)
        self._record(lambda: self.program.inline_call(call))

    def on_keep(self, op: int) -> None:
        callee = self.program.module.callee(self._present_op(op))
        assert callee is not None
        existing = {function.label for function in self.program.module.functions}
        kept = [name for name in dict.fromkeys([*self.kept, callee.label]) if name in existing]

        def run_passes() -> None:
            self.kept = kept
            run_usual_passes(self.program, kept)

        news = f"The steps from here on now keep the calls to `{callee.label}`."
        self._record(run_passes, news, may_change_nothing=True)

    def on_undo(self) -> None:
        """Take back the last pass that was applied here."""
        if not self._undos or self._undos[-1].last_step is not self._last_step():
            self._undos.clear()  # Python may have run a pass since, which is not ours to take back
            self.tell("info", "There is no pass to undo.")
            return
        self._take_back()
        self.on_go(self.program.position)
        self.tell(
            "good", f"Undone. The timeline has its {count(len(self.program.steps), 'step')} again."
        )

    def _show_first_problem(self) -> None:
        self.on_show_problem(0)

    def _recover(self) -> None:
        self.on_go(0)
        self._record(self.program.outline, may_change_nothing=True)
        self.on_go(len(self.program.steps))
        self.focus.view = "calls"
        made = count(len(self.program.module.functions) - 1, "function")
        text = f"Recovered {made}. Step back to see how each was made."
        self.tell("good", text, Offer("Undo", self.on_undo))

    def _record(
        self, run_pass: Callable[[], object], news: str = "", may_change_nothing: bool = False
    ) -> None:
        """Run a pass from the present step, show its first step, and say what it has replaced."""
        self._finish_step()
        undo = _Undo(self.timeline.checkpoint(), self.kept)
        start, last_before = self.program.position, self._last_step()
        later = len(self.program.steps) - start
        replaced = f"The new steps replace the {count(later, 'later step')}." if later else ""
        try:
            run_pass()
        except (Exception, KeyboardInterrupt) as error:
            if self._last_step() is last_before:
                self.kept = undo.kept
                raise
            self._remember(undo)
            self.tell_failure(error, replaced, Offer("Undo", self.on_undo))
            return
        if self._last_step() is last_before:
            self.tell("info", "That pass found nothing to do here. The timeline is as it was.")
            return
        self._remember(undo)
        new_steps = self.timeline.steps[start:]
        if later and not may_change_nothing and not any(step.edits for step in new_steps):
            self._take_back()
            text = f"That pass changes nothing here, so the {count(later, 'later step')} stay."
            offer = Offer("Record it anyway", lambda: self._record(run_pass, news, True))
            self.tell("info", f"{text}\nIts last step: {new_steps[-1].caption}", offer)
            return
        self.focus.selection = 0
        self.on_go(start + 1)
        if news or replaced:
            self.tell("info", f"{news} {replaced}".strip(), Offer("Undo", self.on_undo))

    def _last_step(self) -> Step | None:
        return self.timeline.steps[-1] if self.timeline.steps else None

    def _remember(self, undo: _Undo) -> None:
        self._undos.append(undo._replace(last_step=self._last_step()))

    def _take_back(self) -> None:
        undo = self._undos.pop()
        self.timeline.restore(undo.checkpoint)
        self.kept = undo.kept
