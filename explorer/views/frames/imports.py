"""The frames of the Import tab."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

from explorer.ir import Diagnostic, Location, Module
from explorer.ir.edits import describe
from explorer.views.diff import Row
from explorer.views.frames.code import Code, code_around, rows_around
from explorer.views.importing.import_walk import ImportWalk, SourceNode


class Imported(TypedDict):
    node: SourceNode
    what: str
    """How captions refer to the op that it became."""
    code: Code


class ImportFrame(TypedDict):
    count: int
    current: Imported | None
    """`None` if the file has no nodes."""


class ImportFrames:
    """`module` is a copy that stays at position 0."""

    def __init__(self, module: Module, problems: Sequence[Diagnostic]) -> None:
        self._module = module
        self._walk = ImportWalk(module, problems)
        self._faulty = {problem.op.id for problem in problems if problem.severity == "error"}

    def node_of(self, op_id: int, default: int) -> int:
        index = self._walk.index_of(op_id)
        return default if index is None else index

    def node_at(self, location: Location) -> int:
        ops = self._module.ops.values()
        return self.node_of(next((op.id for op in ops if op.location == location), 0), 0)

    def rows(self, node: int) -> list[Row]:
        current = self.frame(node)["current"]
        op = self._module.ops[current["node"]["op_id"]] if current else self._module.root
        return rows_around(self._module, op, frozen=True)

    def frame(self, node: int) -> ImportFrame:
        if not (count := len(self._walk)):
            return ImportFrame(count=0, current=None)
        frame = self._walk.frame(max(0, min(node, count - 1)))
        op = self._module.ops[frame["op_id"]]
        code = code_around(self._module, op, self._faulty, frozen=True)
        # What lies below the cursor has not been imported yet.
        ahead = False
        for index, row in enumerate(code["rows"]):
            code["rows"][index] = {**row, "dim": ahead}
            ahead = ahead or row.get("focus", False)
        return ImportFrame(count=count, current=Imported(node=frame, what=describe(op), code=code))
