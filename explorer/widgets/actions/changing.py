"""Actions that run a pass."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from explorer.ir.words import count
from explorer.program.options import parse_dims, parse_names, parse_shapes
from explorer.program.usual import run_usual_passes
from explorer.widgets.actions.looking import Looking

_OPTIONS: dict[str, Callable[[str], Any]] = {
    "policy": str,
    "keep": parse_names,
    "expand": lambda text: text.strip() == "*" or parse_names(text),
    "roots": parse_names,
    "force": bool,
    "dims": parse_dims,
    "inputs": parse_shapes,
}


class Changing(Looking):
    def on_apply(self, name: str, options: dict[str, str]) -> None:
        given = {option: _OPTIONS[option](text) for option, text in options.items() if text.strip()}
        self._record(lambda: getattr(self.program, name)(**given))
        self._kept = given.get("keep", []) if name == "inline" else self._kept

    def on_inline_call(self, op: int) -> None:
        self._record(lambda: self.program.inline_call(op))

    def on_keep(self, op: int) -> None:
        callee = self.program.module.callee(self.program.op(op))
        assert callee is not None
        existing = {function.label for function in self.program.module.functions}
        self._kept = [
            name for name in dict.fromkeys([*self._kept, callee.label]) if name in existing
        ]
        self._record(lambda: run_usual_passes(self.program, self._kept))
        self.tell("info", f"The steps from here on now keep the calls to `{callee.label}`.")

    def on_recover(self) -> None:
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
