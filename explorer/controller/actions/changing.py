"""Actions that run a pass."""

from __future__ import annotations

from collections.abc import Callable

from explorer.analysis.scopes import has_scopes
from explorer.controller.actions.base import Offer
from explorer.controller.actions.looking import Looking
from explorer.ir.words import count
from explorer.program.catalogue import pass_named
from explorer.program.usual import record_usual_passes, run_usual_passes

_FEW_OPS = 10
"""A flat model of fewer opens on its code."""


class Changing(Looking):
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
        keywords = chosen.keywords(options)
        self._record(lambda: getattr(self.program, chosen.method)(**keywords))
        if "keep" in options:
            self.kept = keywords.get("keep", [])

    def on_inline_call(self, op: int) -> None:
        self._record(lambda: self.program.inline_call(op))

    def on_keep(self, op: int) -> None:
        callee = self.program.module.callee(self.program.op(op))
        assert callee is not None
        existing = {function.label for function in self.program.module.functions}
        self.kept = [name for name in dict.fromkeys([*self.kept, callee.label]) if name in existing]
        self._record(lambda: run_usual_passes(self.program, self.kept))
        self.tell("info", f"The steps from here on now keep the calls to `{callee.label}`.")

    def _show_first_problem(self) -> None:
        self.on_show_problem(0)

    def _recover(self) -> None:
        self.on_go(0)
        self.on_go(len(self.program.outline().steps))
        self.focus.view = "calls"
        made = count(len(self.program.module.functions) - 1, "function")
        self.tell("good", f"Recovered {made}. Step back to see how each was made.")

    def _record(self, run_pass: Callable[[], object]) -> None:
        """Run a pass from the present step, and show its first step."""
        self._finish_step()
        start = self.program.position
        run_pass()
        if len(self.program.steps) == start:
            self.tell("info", "That pass found nothing to do here.")
        self.focus.selection = 0
        self.on_go(start + 1)
