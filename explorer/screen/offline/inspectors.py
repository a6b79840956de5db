"""The inspectors of the offline page."""

from __future__ import annotations

from collections.abc import Iterable

from explorer.ir import Block, Op, Step
from explorer.ir.privacy import without_folders
from explorer.ir.timeline import FOLLOW
from explorer.screen.offline.pool import Json, Pool
from explorer.screen.transform import TransformTab
from explorer.views.frames.inspector import inspect

_SMALL_WEIGHT = 128


class StoredInspectors:
    """Of each op on show, one for each step that changes it. Steps must come in order."""

    def __init__(self, transform: TransformTab, pool: Pool) -> None:
        self.versions: dict[int, list[tuple[int, Json | None]]] = {}
        """By op: each inspector with the step that it holds from; `None` once the op is gone."""
        self._transform, self._pool = transform, pool
        self._timeline = transform.timeline
        self._present: dict[int, tuple[Op, object]] = {}
        self._near_next_step: set[int] = set()

    def add(self, ids: Iterable[int]) -> None:
        for id in ids:
            if id not in self._present and (op := self._timeline.module.ops.get(id)):
                self._store(op)

    def follow_step(self) -> None:
        """Catch up with the step that was just applied."""
        timeline = self._timeline
        number = timeline.position
        if number and timeline.steps[number - 1].edits:
            near = self._near_next_step | self._near(timeline.steps[number - 1])
            for op, state in [self._present[id] for id in near if id in self._present]:
                if op.id not in timeline.module.ops:
                    del self._present[op.id]
                    versions = self.versions[op.id]
                    _, last = versions[-1]
                    assert last is not None
                    versions += [(number, {**last, "present": False}), (number + 1, None)]
                elif _state(op) != state:
                    self._store(op)
        for step in timeline.steps[number : number + 1]:
            self._near_next_step = self._near(step)
            self.add([step.op_id])  # it may go

    def _near(self, step: Step) -> set[int]:
        """The ops that the step touches, and their neighbours as the program stands."""
        if step.kind == FOLLOW:  # another tool may rename any value
            return set(self._present) | set(self._timeline.module.ops)
        outermost = {op for edit in step.edits for op in edit.touched}
        touched = {op for outer in outermost for op in outer.walk()}
        owners = {value.owner for op in touched for value in op.operands}
        makers = {each.region.op for each in owners if isinstance(each, Block) and each.chain}
        users = {user for op in touched for value in op.results for user in value.users}
        return {each.id for each in (*touched, *owners, *makers, *users) if each}

    def _store(self, op: Op) -> None:
        self._present[op.id] = op, _state(op)
        versions = self.versions.setdefault(op.id, [])
        versions.append((self._timeline.position, self._inspector(op)))

    def _inspector(self, op: Op) -> Json:
        transform = self._transform
        inspector = inspect(op, transform.history, transform.problems, most_elements=_SMALL_WEIGHT)
        inspector["documentation"] = without_folders(inspector["documentation"], is_prose=True)
        return self._pool.pack(inspector)


def _state(op: Op) -> object:
    """All that a step can change of what the inspector shows."""
    state: list[object] = [id(op.attrs), op.refs, op.chain, op.label]
    for value in op.operands:
        state += value, value.name, value.type
    arguments = op.regions[0].entry.args if op.regions and op.regions[0].blocks.first else ()
    for value in (*op.results, *arguments):
        state += value, value.name, value.type, *value.users
    return state
