"""Whole frames: which parts the explorer, or one of its pieces, needs just now."""

from __future__ import annotations

import functools
from typing import Any

from explorer.analysis.diagnostics import DIAGNOSED_UNASKED, diagnose
from explorer.ir import Diagnostic, InlinedCall, Op, Timeline
from explorer.ir.copying import copy_module
from explorer.views.call_graph import lone_node_note
from explorer.views.frames.focus import Focus, Json
from explorer.views.frames.imports import ImportFrames
from explorer.views.frames.live_graph import SHOWN_WHOLE
from explorer.views.frames.run import RunFrames
from explorer.views.frames.search import search
from explorer.views.frames.transform import TransformFrames
from explorer.views.style import shortened
from explorer.views.worklist import worklist

_MOST_PROBLEMS = 100


class Screen:
    def __init__(self, timeline: Timeline, piece: str = "explorer", inputs: Any = None) -> None:
        self.timeline = timeline
        self.piece = piece
        self.focus = Focus(tab="run" if piece == "debugger" else "transform")
        self.transform = TransformFrames(timeline, self.focus)
        self.run = RunFrames(timeline, self.focus, inputs)
        self.picture = ""
        """The call graph's SVG. It is apart from the frame, because it seldom changes."""
        self._is_diagnosed = False
        self._search = functools.lru_cache(1)(lambda query, state: search(timeline.module, query))
        if piece in ("explorer", "graph") and len(timeline.module.ops) <= DIAGNOSED_UNASKED:
            self.diagnose()

    def diagnose(self) -> None:
        if not self._is_diagnosed:
            with self.timeline.at(0) as module:
                self.transform.problems = diagnose(module)
            self._is_diagnosed = True

    @functools.cached_property
    def imports(self) -> ImportFrames:
        with self.timeline.at(0) as module:
            return ImportFrames(copy_module(module), self.transform.problems)

    def calls_to(self, problem: Diagnostic) -> list[Op]:
        """The calls on a problem's call path, or none if its names fit more than one way."""
        module, calls = self.timeline.module, list[Op]()
        roots = (f for f in module.functions if (f.label,) == problem.call_path[:1])
        function = next(roots, module.root)
        for entry in problem.call_path[1:]:
            fitting = [
                (op, callee)
                for op in function.walk()
                if op.kind.call
                and (callee := module.callee(op))
                and str(InlinedCall(callee.label, op.label)) == entry
            ]
            if len(fitting) != 1:
                return []
            [(call, function)] = fitting
            calls.append(call)
        return calls

    def frame(self) -> Json:
        focus = self.focus
        frame: Json = {
            "tabs": ["import", "transform", "run"],
            "tab": focus.tab,
            "view": focus.view,
            "selection": focus.selection,
            "browsing": bool(focus.function),
            "status": self.transform.status(),
        }
        if self.piece == "explorer":
            frame |= self._findings() | {"inspector": self.transform.inspector()}
        if focus.tab == "import":
            return frame | {"import": self.imports.frame(focus.source_node)}
        if focus.tab == "run":
            follows_timeline = self.piece == "explorer" and not self.timeline.edit
            return frame | {"run": self.run.frame(follows_timeline)}
        if self.piece in ("explorer", "stepper"):
            step = self.transform.cursor.step
            # After an inlining step, the worklist would take the place of the call graph.
            is_after_inlining = step > 0 and self.timeline.steps[step - 1].kind == "inline"
            frame["list"] = self.transform.step_list()
            frame["worklist"] = None if is_after_inlining else worklist(self.timeline)
        if self.piece in ("explorer", "graph"):
            self.picture, frame["graph"] = self.transform.graph()
            is_large = self.piece == "graph" or focus.view == "calls"
            if is_large and len(frame["graph"].get("looks", ())) == 1:
                frame["graph"]["note"] = lone_node_note(self.timeline.module)
        if self.piece in ("explorer", "diff") and focus.view == "text":
            frame["code"] = self.transform.code()
        if self.piece in ("explorer", "diff") and focus.view == "flow":
            frame["flow"] = self.transform.drawn_flow()
        return frame

    def neighbours(self) -> dict[int, Json]:
        """The frames one step back and one ahead, where stepping would change nothing else."""
        position, picture = self.timeline.position, self.picture
        plain = Focus(selection=self.focus.selection, source_node=self.focus.source_node)
        if (
            self.focus != plain
            or self.timeline.edit
            or len(self.transform.history.symbols) > SHOWN_WHOLE
        ):
            return {}
        frames = {}
        for step in (position - 1, position + 1):
            if 0 <= step <= len(self.timeline.steps):
                with self.timeline.at(step):
                    frames[step] = self.frame()
        return frames if self.picture == picture else {}

    def _findings(self) -> Json:
        problems = self.transform.problems
        errors = sum(problem.severity == "error" for problem in problems)
        found: Json = {"health": {"errors": errors, "warnings": len(problems) - errors}}
        if query := self.focus.query.strip():
            found["search"] = self._search(query, self.timeline.state)
        elif self.focus.lists_problems:
            items = [
                {
                    "index": index,
                    "severity": problem.severity,
                    "message": shortened(problem.message, 400),
                    "path": shortened(" › ".join(problem.call_path), 200),
                    "place": str(problem.location),
                }
                for index, problem in enumerate(problems[:_MOST_PROBLEMS])
            ]
            found["problems"] = {"count": len(problems), "items": items}
        return found
