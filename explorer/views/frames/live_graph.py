"""The call graph that follows a timeline.

Every function and call that exists at any position is laid out once. A frame then only says
how each looks now, so nothing jumps about.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Collection
from typing import TypedDict

import networkx as nx

from explorer.analysis.calls import call_cycles, call_graph, reach, references
from explorer.ir import Module, Step, Symbol
from explorer.passes.dead_functions import Phase
from explorer.views import layout, style
from explorer.views.changes import Cursor
from explorer.views.figures.calls.graph import signs, size_text
from explorer.views.history import History

SHOWN_WHOLE = 40
"""A graph of more functions is drawn around one of them, and so is laid out again and again."""
_NEIGHBOURHOOD, _MOST_PASSING_EDGES = 24, 60
_NAME_WIDTH = 26


class Look(TypedDict):
    marks: list[str]
    text: str
    """A function's name, or an edge's label."""


class CallGraphFrame(TypedDict):
    looks: dict[str, Look]
    """For the nodes and edges of the picture, by their ids in it."""
    sizes: dict[str, str]
    """The second line of each node. Most edits change nothing else."""
    note: str
    """Why there is no picture, or why it is a single box."""


class LiveGraph:
    def __init__(self, history: History) -> None:
        self.history = history
        self.timeline = history.timeline
        self.svg = ""
        self._shown: list[int] = []
        self._edges: set[tuple[int, int]] = set()
        self._all: nx.DiGraph[int] = nx.DiGraph()
        self._recursive: set[int] = set()
        self._looks: dict[str, Look] = {}
        self._grounds: object = None
        self._gather()

    def frame(self, cursor: Cursor, centre: int, faulty: Collection[int]) -> CallGraphFrame:
        """How each node and edge of `svg`, which this may redraw, looks at the cursor."""
        step = self.timeline.steps[cursor.step - 1] if cursor.step else None
        of_step = [step.target_id, step.function_id] if step else []
        wanted = [centre] if centre else of_step
        wanted = [symbol for symbol in wanted if symbol in self._all]
        if not self.svg or not set(wanted) <= set(self._shown):
            self._choose(wanted)
        module = self.timeline.module
        grounds = cursor.step, faulty, _call_structure(module)
        if not self.svg or grounds != self._grounds:
            self._looks, self._grounds = self._present_looks(cursor, step, faulty), grounds
        shown = map(self.history.symbols.__getitem__, self._shown)
        sizes = {f"f{each.id}": size_text(each) if each in module else "removed" for each in shown}
        return CallGraphFrame(looks=self._looks, sizes=sizes, note="")

    def _present_looks(
        self, cursor: Cursor, step: Step | None, faulty: Collection[int]
    ) -> dict[str, Look]:
        module, edges = self.timeline.module, self._present_edges()
        if not self.svg or not edges.keys() <= self._edges:
            self._draw(edges.keys())

        reached = dict(reach(module))
        active = (step.function_id, step.target_id) if step else None
        dead = {i for i in self._shown if self.history.symbols[i] not in reached}
        # Where a timeline starts by marking, showing the dead would give its answer away.
        if self.history.marks_at(1) and self.history.marks_at(cursor.step + 1):
            dead = set()
        subjects = {step.target_id or step.function_id} if step else set()
        if step and step.details is Phase.SWEEP:  # a cycle goes as a whole
            subjects.update(op.id for edit in step.edits for op in edit.touched)
        looks: dict[str, Look] = {}
        for symbol_id in self._shown:
            symbol = self.history.symbols[symbol_id]
            marks = {
                "root": symbol in reached and reached[symbol] is None,
                "kept": self.history.kept_from.get(symbol_id, cursor.step + 1) <= cursor.step,
                "recursive": symbol_id in self._recursive,
                "dead": symbol_id in dead,
                "faulty": symbol_id in faulty,
                "marked": self._is_marked(symbol_id, cursor, step),
                "gone": symbol not in module,
                "active": symbol_id in subjects,
            }
            marks["kept"] &= not marks["dead"]
            sign = "✓ " if marks["marked"] else signs(marks)
            looks[f"f{symbol_id}"] = {
                "marks": [name for name, holds in marks.items() if holds],
                "text": sign + self._name(symbol),
            }
        for edge in self._edges:
            calls = edges.get(edge)
            marks = {
                "gone": calls is None,
                "named": calls == 0,
                "dead": edge[0] in dead,
                "active": edge == active,
            }
            looks[f"e{edge[0]}_{edge[1]}"] = {
                "marks": [name for name, holds in marks.items() if holds],
                "text": f"×{calls:,}" if calls and calls > 1 else "",
            }
        return looks

    def _is_marked(self, symbol: int, cursor: Cursor, step: Step | None) -> bool:
        """Marks last while the dead-function pass that made them runs."""
        if step is None or not isinstance(step.details, Phase):
            return False
        start = max(run.start for run in self.timeline.runs if run.start < cursor.step)
        return any(start < at <= cursor.step for at in self.history.marked_at.get(symbol, ()))

    def _gather(self) -> None:
        symbols = self.history.symbols
        self._all.add_nodes_from(sorted(i for i, symbol in symbols.items() if symbol.symbol))
        self._all.remove_nodes_from([self.timeline.module.root.id])
        with self.timeline.at(0) as module:
            graph = call_graph(module)
        self._recursive = {symbol.id for symbol in call_cycles(graph)}
        original = [(source.id, target.id) for source, target in graph.edges]
        for edges, passing in ((self.history.passing_edges(), True), (original, False)):
            known = (edge for edge in edges if edge[0] in self._all and edge[1] in self._all)
            self._all.add_edges_from(known, passing=passing)

    def _choose(self, wanted: list[int]) -> None:
        """All functions if they are few; else those nearest to the wanted ones."""
        self.svg = ""
        if len(self._all) <= SHOWN_WHOLE:
            self._shown = list(self._all)
            return
        roots = [i for i in self._all if self.history.symbols[i].visibility == "public"]
        seeds = wanted or roots[:1] or list(self._all)[:1]
        shown, pending = dict.fromkeys(seeds), deque(seeds[:1])
        while pending and len(shown) < _NEIGHBOURHOOD:
            for other in self._neighbours(pending.popleft()):
                if other not in shown and len(shown) < _NEIGHBOURHOOD:
                    shown[other] = None
                    pending.append(other)
        self._shown = sorted(shown)

    def _neighbours(self, symbol: int) -> list[int]:
        """By the calls of the source, or failing those, by the calls that steps make."""
        around = [*self._all.succ[symbol].items(), *self._all.pred[symbol].items()]
        return [other for other, e in around if not e["passing"]] or [other for other, _ in around]

    def _present_edges(self) -> dict[tuple[int, int], int]:
        module, edges = self.timeline.module, dict[tuple[int, int], int]()
        for symbol in map(self.history.symbols.__getitem__, self._shown):
            if symbol not in module:
                continue
            for _, target, is_call, ops in references(module, symbol):
                if target.id in self._shown:
                    edge = (symbol.id, target.id)
                    edges[edge] = edges.get(edge, 0) + is_call * len(ops)
        return edges

    def _draw(self, needed: Collection[tuple[int, int]]) -> None:
        planned = self._all.subgraph(self._shown).edges
        passing = [edge for edge in planned if planned[edge]["passing"]]
        lasting = {edge for edge in planned if not planned[edge]["passing"]}
        self._edges = {*lasting, *needed, *passing[:_MOST_PASSING_EDGES]}
        placed = {symbol for edge in lasting for symbol in edge}

        dot = style.digraph("calls", 0, nodesep="0.2", ranksep="0.2", bgcolor="transparent")
        for symbol_id in self._shown:
            symbol = self.history.symbols[symbol_id]
            # The second line and the signs change from frame to frame: leave room for them.
            label = style.dot_text(f"W {self._name(symbol)}", "00,000 ops")
            tooltip = style.dot_tooltip(symbol.symbol)
            dot.node(f"f{symbol_id}", label, id=f"f{symbol_id}", tooltip=tooltip, margin="0.1,0.04")
            if hidden := [n for n in self._neighbours(symbol_id) if n not in self._shown]:
                more = f"more{hidden[0]}_{symbol_id}"
                dot.node(
                    more, f"+{len(hidden):,} more", id=more, shape="plain", **{"class": "more"}
                )
                is_callee = self._all.has_edge(symbol_id, hidden[0])
                ends = (f"f{symbol_id}", more) if is_callee else (more, f"f{symbol_id}")
                dot.edge(*ends, style="dotted", arrowhead="none")
        for source, target in sorted(self._edges):
            # A call that only passes through must not pull the source's functions out of place.
            shapes_layout = (source, target) in lasting or not {source, target} <= placed
            dot.edge(
                f"f{source}",
                f"f{target}",
                id=f"e{source}_{target}",
                label="×00",
                weight="8" if shapes_layout else "0",
                tooltip=" ",
            )
        self.svg = layout.draw_svgs([dot.source], self.timeline.module.limits.layout_seconds)[0]

    def _name(self, symbol: Symbol) -> str:
        return style.printable(style.shortened(symbol.path, _NAME_WIDTH))


def _call_structure(module: Module) -> list[object]:
    """While this stays the same, so do the functions and the calls between them."""
    return [
        (each, each.label, each.visibility, *each.mentions, *map(len, each.mentions.values()))
        for each in module.symbols
    ]
