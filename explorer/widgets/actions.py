"""What the page can ask for. An action's "type" names a method here, and the rest its arguments."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from explorer.analysis.calls import references
from explorer.ir import ExplorerError, Symbol
from explorer.ir.words import count
from explorer.program import commands
from explorer.program.options import parse_dims, parse_names, parse_shapes
from explorer.program.program import Program
from explorer.views import layout, static
from explorer.views.frames.focus import Cursor, Json
from explorer.views.frames.screen import Screen

if TYPE_CHECKING:
    from explorer.execution.debugger import Debugger

_OPTIONS: dict[str, Callable[[str], Any]] = {
    "policy": str,
    "keep": parse_names,
    "expand": lambda text: text.strip() == "*" or parse_names(text),
    "roots": parse_names,
    "force": bool,
    "dims": parse_dims,
    "inputs": parse_shapes,
}


class Actions:
    LONG: ClassVar = {
        "apply": "Running the pass",
        "keep": "Inlining",
        "recover": "Recovering functions",
        "check": "Checking",
        "export": "Exporting",
        "run_move": "Running",
    }
    """The actions that may take long, with what to say meanwhile."""

    def __init__(self, program: Program, screen: Screen, send: Callable[[Json], None]) -> None:
        self.program = program
        self.screen = screen
        self.focus = screen.focus
        self.notice: Json | None = None
        self._send = send
        self._kept: list[str] = []

    def perform(self, action: Json) -> None:
        arguments = dict(action)
        if action["type"] not in ("select", "view", "search", "tab"):
            self.notice = None
        getattr(self, f"on_{arguments.pop('type')}")(**arguments)

    def tell(self, kind: str, text: str, offer: tuple[str, Json] | None = None) -> None:
        self.notice = {"kind": kind, "text": text}
        if offer:
            self.notice["offer"] = {"text": offer[0], "action": offer[1]}

    def extras(self) -> Json:
        return {"notice": self.notice, "kept": list(self._kept)}

    # Looking

    def on_dismiss(self) -> None:
        """`perform` has already cleared the notice."""

    def on_go(self, step: int, edit: int = 0) -> None:
        cursor = Cursor(step, edit).clamped(self.program._timeline)
        function = self.focus.function
        self.focus.follow_timeline()
        self.focus.function = function if self.focus.since is not None else 0
        self.focus.opened = cursor.step if cursor.edit else 0
        self.focus.tab = "run" if self.screen.piece == "debugger" else "transform"
        self.program.seek(*cursor.after)

    def on_compare(self, since: int | None) -> None:
        if since is not None:
            self.program._timeline.require_position(since)
        self.focus.since = None if since == self.focus.since else since

    def on_tab(self, tab: str) -> None:
        if tab == "run":
            self._finish_step()
        self.focus.tab = tab
        if tab == "import":
            self.focus.source_node = self.screen.imports.node_of(
                self.focus.selection, self.focus.source_node
            )

    def on_view(self, view: str) -> None:
        self.focus.view = view

    def on_select(self, op: int) -> None:
        self.focus.selection = op

    def on_show(self, op: int) -> None:
        """Select an op, and bring it into view."""
        self.focus.selection = op
        if self.focus.tab == "import":
            self.focus.source_node = self.screen.imports.node_of(op, self.focus.source_node)
        elif found := self.program.module.ops.get(op):
            self._open((found if isinstance(found, Symbol) else found.owner).id)
            self.focus.anchor = op

    def on_open(self, function: int, call: int = 0) -> None:
        through = self.program.module.ops.get(call)
        continues = through is not None and through.owner.id == self.focus.function
        calls = self.focus.calls if continues else []
        self.focus.tab, self.focus.selection = "transform", 0
        self._open(function)
        self.focus.calls = [*calls, call] if through and through.kind.call else []

    def on_open_named(self, name: str) -> None:
        self.focus.follow_timeline()
        if name:
            self._open(self.program.module.functions_named(name)[0].id)

    def on_leave(self, depth: int | None = None) -> None:
        """Go back along the calls that were followed, or else to the timeline."""
        calls = self.focus.calls
        depth = len(calls) - 1 if depth is None else depth
        if depth < 0:
            self.focus.follow_timeline()
        else:
            self.on_show(calls[depth])
            self.focus.calls = calls[:depth]

    def on_centre(self, function: int) -> None:
        self.focus.centre = function

    def on_select_call(self, caller: int, callee: int) -> None:
        module, source = self.program.module, self.program.op(caller)
        assert isinstance(source, Symbol)
        uses = (r.first_op.id for r in references(module, source) if r.target.id == callee)
        self.focus.selection = next(uses, 0)

    def on_show_source(self, op: int) -> None:
        """Show the source node that an op is, or is a clone of."""
        with self.program._timeline.at(*self.screen.transform.points[0]) as before:
            found = before.ops.get(op)
        self.focus.tab = "import"
        self.focus.source_node = self.screen.imports.node_at(
            (found or self.program.op(op)).location
        )

    def on_search(self, query: str) -> None:
        self.focus.query, self.focus.tab = query, "transform"

    def on_list_problems(self, shown: bool) -> None:
        self.focus.query, self.focus.lists_problems = "", shown
        if shown:
            self.screen.diagnose()
            self.focus.tab = "transform"

    def on_show_problem(self, index: int) -> None:
        self.on_go(0)
        problem = self.screen.transform.problems[index]
        self.on_show(problem.op.id)
        self.focus.calls = [call.id for call in self.screen.calls_to(problem)]

    def _open(self, function: int) -> None:
        if function not in self.program.module.ops:
            raise ExplorerError("that function does not exist at this position")
        self.focus.follow_timeline()
        self.focus.function = function
        if self.focus.view == "calls":
            self.focus.view = "text"

    # Changing

    def on_apply(self, name: str, options: dict[str, str]) -> None:
        given = {option: _OPTIONS[option](text) for option, text in options.items() if text.strip()}
        self._kept = given.get("keep", []) if name == "inline" else self._kept
        self._record(lambda: getattr(self.program, name)(**given))

    def on_inline_call(self, op: int) -> None:
        self._record(lambda: self.program.inline_call(op))

    def on_keep(self, op: int) -> None:
        callee = self.program.module.callee(self.program.op(op))
        assert callee is not None
        existing = {function.label for function in self.program.module.functions}
        self._kept = [
            name for name in dict.fromkeys([*self._kept, callee.label]) if name in existing
        ]
        self._record(lambda: self.program.inline(keep=self._kept).remove_dead_functions())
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

    def _finish_step(self) -> None:
        if self.program._timeline.edit:
            self.program.step()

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

    # The Import and Run tabs

    def on_import_go(self, node: int) -> None:
        self.focus.source_node = node

    def on_run_move(self, how: str) -> None:
        getattr(self._moving(), how)()

    def on_run_seek(self, moment: int) -> None:
        self._moving().seek(max(moment, 0))

    def on_run_restart(self) -> None:
        self.screen.restart()

    def on_run_frame(self, index: int) -> None:
        self.focus.stack_frame, self.focus.value, self.focus.anchor = index, "", 0

    def on_run_value(self, key: str) -> None:
        self.focus.value = key

    def on_run_break(self, op: int) -> None:
        """Set a breakpoint on an op, or clear the one that is there."""
        debugger = self._debugger()
        before = len(debugger.breakpoints)
        if len(debugger.clear(op).breakpoints) == before:
            debugger.break_at(op)

    def on_run_break_nan(self) -> None:
        debugger = self._debugger()
        existing = next((point for point in debugger.breakpoints if point.nan), None)
        debugger.clear(existing) if existing else debugger.break_at(nan=True)

    def _debugger(self) -> Debugger:
        return self.screen.debugger or self.screen.restart()

    def _moving(self) -> Debugger:
        self.focus.stack_frame, self.focus.value, self.focus.anchor = None, "", 0
        return self._debugger()


_FILE_NAMES = {
    "python": "",
    "text": "code.svg",
    "flow": "dataflow.svg",
    "calls": "calls.svg",
    "html": "steps.html",
}
