"""Actions that check or export the program."""

from __future__ import annotations

import contextlib
import warnings
from dataclasses import replace
from typing import Literal

from explorer.analysis.calls import entry_candidates
from explorer.controller.actions.base import Offer
from explorer.controller.actions.comparing import Comparing
from explorer.controller.page import Export
from explorer.execution.report import Report
from explorer.ir import ExplorerError
from explorer.ir.timeline import FOLLOW
from explorer.ir.words import count
from explorer.program import commands
from explorer.views import layout, static
from explorer.views.frames.frame import NoticeKind
from explorer.views.graph import dot
from explorer.views.page import offline_page

Exportable = Literal["python", "text", "flow", "blocks", "calls", "html", "comparison"]

_FILE_NAMES = {
    "python": "",
    "text": "code.svg",
    "flow": "dataflow.svg",
    "blocks": "blocks.svg",
    "calls": "calls.svg",
    "html": "steps.html",
    "comparison": "comparison.html",
}
_VERDICT_KINDS: dict[str, NoticeKind] = {"same": "good", "differs": "error"}


class Reporting(Comparing):
    def on_check(self) -> None:
        run = self.screen.run
        with self.timeline.lock:
            self._finish_step()
            program, entry = self.program.copy(), run.entry
            inputs, dims, made_up = run.arguments()
        step = program.timeline.steps[program.position - 1] if program.position else None
        if step and step.kind == FOLLOW and step.edits:
            if len(program.steps) == 1:  # then the comparison says all
                self.compare_step(program.timeline, entry, inputs, dims)
                return
            with contextlib.suppress(ExplorerError):  # the check says what stands in the way
                self.compare_step(program.timeline, entry, inputs, dims)
        with warnings.catch_warnings(action="ignore"):  # the notice tells of the later steps
            report = program.check(inputs, entry=entry, dims=dims, ops=run.ops)
        text = str(replace(report, op=None, made_up=(*report.made_up, *made_up)))
        if run.chosen_entry or len(entry_candidates(program.module)) > 1:
            text += f"\nThis ran `{entry}`; the Run tab picks the function."
        total = len(program.steps)
        if report.ok and (later := total - program.position):
            covered = f"Checked {program.position:,} of {count(total, 'step')}"
            text = f"{covered}; not the {later:,} after this position.\n{text}"
            self.tell("info", text, Offer(f"Check all {total:,}", self._check_all))
        else:
            self.tell(_VERDICT_KINDS.get(report.verdict, "info"), text, self._offer_for(report))

    def _offer_for(self, report: Report) -> Offer | None:
        op, step = report.op, report.step
        if step is not None and step + 1 != self.program.position:
            return Offer(f"Go to step {step + 1:,}", lambda: self.on_go(step + 1))
        if op and report.can_cut and op.id in self.program.module.ops:
            return Offer("Reproducer", lambda: self.on_cut_out(op.id))
        return None

    def on_export(self, what: Exportable) -> None:
        caveats: list[str] = []
        if what == "html":
            text = self._offline_page()
        elif what == "comparison":
            text = self.comparison_page()
        else:
            with self.timeline.lock:
                if what == "python":
                    text, caveats = commands.script(self.timeline, self._holder())
                else:
                    text = self._svg(what)
        self.page.deliver(Export(name=_FILE_NAMES[what], text=text, caveats=caveats))

    def _check_all(self) -> None:
        self.on_go(len(self.program.steps))
        self.on_check()

    def _holder(self) -> str:
        """Code that gives the program, if a variable of the notebook has it or its widget."""
        holders = []
        for name, value in list(self.page.variables().items()):
            if value is self.program:
                holders.append(name)
            elif getattr(value, "__dict__", {}).get("program") is self.program:
                holders.append(f"{name}.program")
        # IPython's own names for outputs begin with an underscore, and the shortest move on.
        lasting = [holder for holder in holders if holder.partition(".")[0].strip("_")]
        return min(lasting, key=lambda holder: (holder[0] == "_", len(holder)), default="")

    def _offline_page(self) -> str:
        run = self.screen.run
        with self.timeline.lock:
            entry = run.entry
            inputs, dims, _ = run.arguments() if entry else (None, None, None)
        return offline_page(self.timeline, inputs, entry, dims, run.ops)

    def _svg(self, what: Exportable) -> str:
        frames = self.screen.transform
        caption = frames.status()["caption"]
        if what == "calls":
            source = frames.printed_call_graph()
        elif what == "flow" and self.focus.tab == "run":
            graph = self.screen.shown_flow()[1]
            source = dot.to_dot(graph, f"Dataflow of {graph.title}")
        else:
            with frames.at_after():
                if what == "text":
                    return static.to_svg(frames.rows(), caption)
                source = frames.blocks(for_print=True) if what == "blocks" else self._flow(caption)
        return layout.draw_svgs([source], self.program.module.limits.layout_seconds)[0]

    def _flow(self, caption: str) -> str:
        frames = self.screen.transform
        graph = frames.sides().together
        title = f"Dataflow of {graph.title}"
        return dot.to_dot(graph, f"{title}. {caption}" if any(frames.points[1]) else title)
