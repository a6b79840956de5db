"""Actions that check or export the program."""

from __future__ import annotations

import warnings
from typing import Literal

from explorer.analysis.calls import entry_candidates
from explorer.controller.actions.base import ActionGroup
from explorer.controller.page import Export
from explorer.program import commands
from explorer.views import layout, static
from explorer.views.frames.frame import NoticeKind
from explorer.views.graph import dot
from explorer.views.page import offline_page

Exportable = Literal["python", "text", "flow", "blocks", "calls", "html"]

_FILE_NAMES = {
    "python": "",
    "text": "code.svg",
    "flow": "dataflow.svg",
    "blocks": "blocks.svg",
    "calls": "calls.svg",
    "html": "steps.html",
}
_VERDICT_KINDS: dict[str, NoticeKind] = {"same": "good", "differs": "error"}


class Reporting(ActionGroup):
    def on_check(self) -> None:
        self._finish_step()
        run = self.screen.run
        with warnings.catch_warnings(action="ignore"):  # that later steps wait is in plain sight
            report = self.program.check(run.inputs, entry=run.entry)
        text = str(report)
        if run.chosen_entry or len(entry_candidates(self.program.module)) > 1:
            text += f"\nThis ran `{run.entry}`; the Run tab picks the function."
        self.tell(_VERDICT_KINDS.get(report.verdict, "info"), text)

    def on_export(self, what: Exportable) -> None:
        self._deliver(Export(name=_FILE_NAMES[what], text=self._exported(what)))

    def _exported(self, what: Exportable) -> str:
        frames = self.screen.transform
        if what == "python":
            return commands.script(self.timeline)
        if what == "text":
            return static.to_svg(frames.rows(), frames.status()["caption"])
        if what == "flow":
            seconds = self.program.module.limits.layout_seconds
            graph = (
                self.screen.shown_flow()[1] if self.focus.tab == "run" else frames.sides().together
            )
            title = f"Dataflow of {graph.title}"
            if self.focus.tab != "run" and frames.cursor.step:
                title += f". {frames.status()['caption']}"
            return layout.draw_svgs([dot.to_dot(graph, title)], seconds)[0]
        if what == "blocks":
            seconds = self.program.module.limits.layout_seconds
            return layout.draw_svgs([frames.blocks(for_print=True)], seconds)[0]
        if what == "calls":
            return self.program.call_graph().to_svg()
        return offline_page(self.timeline, self.screen.run.inputs, self.screen.run.entry)
