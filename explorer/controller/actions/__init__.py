"""What the page can ask for: `{"type": "go", "step": 3}` calls `on_go(step=3)`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from explorer.controller.actions.changing import Changing
from explorer.controller.actions.exploring import Exploring
from explorer.controller.actions.reporting import Reporting
from explorer.controller.actions.running import Running

LONG_ACTIONS = {
    "apply": "Running the pass",
    "keep": "Inlining",
    "accept": "Working",
    "check": "Checking",
    "export": "Exporting",
    "cut_out": "Writing the reproducer",
    "cut_out_culprit": "Writing the reproducer",
    "run_move": "Running",
    "run_seek": "Running",
    "run_inputs": "Reading the inputs",
}
"""Those that may take long, with what to say meanwhile."""
ACTIONS_ON_A_COPY = ("check", "export", "cut_out", "run_move", "run_seek")
"""Cells and other widgets can use the program while these run."""

_KEEP_THE_NOTICE = ("select", "view", "search", "tab", "pick", "toggle", "show_value")


class Actions(Changing, Exploring, Reporting, Running):
    def dispatch(self, message: Mapping[str, Any]) -> None:
        arguments = dict(message)
        name = arguments.pop("type")
        if name not in _KEEP_THE_NOTICE:
            self.notice = None
        getattr(self, f"on_{name}")(**arguments)
