"""What the page can ask for: `{"type": "go", "step": 3}` calls `on_go(step=3)`."""

from __future__ import annotations

from explorer.views.frames.focus import Json
from explorer.widgets.actions.changing import Changing
from explorer.widgets.actions.reporting import Reporting
from explorer.widgets.actions.running import Running

LONG_ACTIONS = {
    "apply": "Running the pass",
    "keep": "Inlining",
    "recover": "Recovering functions",
    "check": "Checking",
    "export": "Exporting",
    "run_move": "Running",
}
"""Those that may take long, with what to say meanwhile."""


class Actions(Changing, Reporting, Running):
    def perform(self, action: Json) -> None:
        arguments = dict(action)
        if action["type"] not in ("select", "view", "search", "tab"):
            self.notice = None
        getattr(self, f"on_{arguments.pop('type')}")(**arguments)

    def extras(self) -> Json:
        return {"notice": self.notice, "kept": list(self._kept)}
