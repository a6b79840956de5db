"""Actions that check or export the program."""

from __future__ import annotations

import warnings

from explorer.program import commands
from explorer.views import layout, static
from explorer.widgets.actions.base import ActionGroup

_FILE_NAMES = {
    "python": "",
    "text": "code.svg",
    "flow": "dataflow.svg",
    "calls": "calls.svg",
    "html": "steps.html",
}


class Reporting(ActionGroup):
    def on_check(self) -> None:
        self._finish_step()
        with warnings.catch_warnings(action="ignore"):  # that later steps wait is in plain sight
            report = self.program.check(self.screen.inputs)
        self.tell(
            "good" if report.ok else "error" if report.verdict == "differs" else "info", str(report)
        )

    def on_export(self, what: str) -> None:
        self._send({"name": _FILE_NAMES[what], "text": self._exported(what)})

    def _exported(self, what: str) -> str:
        frames = self.screen.transform
        if what == "python":
            return commands.script(self.program)
        if what == "text":
            return static.to_svg(frames.rows(), frames.status()["caption"])
        if what == "flow":
            seconds = self.program.module.limits.layout_seconds
            return layout.draw_svgs([frames.flow_dot(for_print=True)], seconds)[0]
        if what == "calls":
            return self.program.call_graph().to_svg()
        from explorer.views.page import offline_page

        return offline_page(self.program._timeline, self.screen.inputs)
