"""What a run gave to some ops of one block, and what they made of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from explorer.analysis.semantics import is_constant
from explorer.execution.failures import name_of
from explorer.execution.interpreter import out_of_steps
from explorer.execution.machine import Job, Machine
from explorer.hooks.evaluation import Call
from explorer.ir import ABSENT, ExplorerError, Op, Value


@dataclass
class Capture:
    environment: Any
    """That of the call in which the ops ran."""
    given: dict[Value, Any] = field(default_factory=dict)
    """The values from outside the ops."""
    weights: set[Value] = field(default_factory=set)
    """Those of them that are constants, however many calls have handed them down."""
    made: dict[Value, Any] = field(default_factory=dict)
    has_failed: bool = False


def capture(job: Job, ops: Sequence[Op], calls: Sequence[Op] | None = None) -> Capture:
    """At the turn on which the ops fail, or else at their first. `calls` must lead to them."""
    watcher = _Watcher(Machine(job), ops, calls)
    try:
        with np.errstate(all="ignore"):
            watcher.run()
    except ExplorerError as error:
        if failed := watcher.failed_turn():
            return failed
        if watcher.first is None:
            raise ExplorerError(f"the run stops before {name_of(ops[-1])}. {error}") from None
    if watcher.first is None:
        raise ExplorerError(f"these inputs do not lead to {name_of(ops[0])}: give some that do")
    return watcher.first


class _Watcher:
    def __init__(self, machine: Machine, ops: Sequence[Op], calls: Sequence[Op] | None) -> None:
        self.machine, self.ops, self.calls = machine, ops, calls
        self.results = {result for op in ops for result in op.results}
        self.needs = {op: [v for v in _reads(op) if v not in self.results] for op in ops}
        self.first: Capture | None = None
        self.turn: Capture | None = None
        """The one that is under way."""
        self.constants: dict[int, Any] = {}
        """By `id`."""

    def run(self) -> None:
        machine = self.machine
        self._note_defined()
        while (op := machine.op) is not None:
            if machine.steps >= machine.module.limits.interpreter_steps:
                raise out_of_steps(machine)
            if op is self.ops[0] and (self.calls is None or self._calls() == list(self.calls)):
                self.turn = Capture(machine.environment)
            if op in self.needs:
                self._note_given(self.needs[op])
            machine.step()
            self._note_defined()

    def failed_turn(self) -> Capture | None:
        """The turn under way, if one of the ops is what fails. Later ones lend their inputs too."""
        if self.turn is None or self.needs.keys().isdisjoint([self.machine.op, *self._sites()]):
            return None
        needed = [value for values in self.needs.values() for value in values]
        self._note_given(needed)
        if missing := [value for value in needed if value not in self.turn.given]:
            raise ExplorerError(
                f"the run fails before it computes `{missing[0].name}`: take fewer ops"
            )
        self.turn.has_failed = True
        return self.turn

    def _note_given(self, values: list[Value]) -> None:
        frame = self.machine.frame
        while frame.parent and not frame.region.defines(self.ops[0].results[0]):
            frame = frame.parent
        if not self.turn:
            return
        for value in values:
            if value in frame.values and value not in self.turn.given:
                data = self.turn.given[value] = frame.values[value]
                if id(data) in self.constants:
                    self.turn.weights.add(value)

    def _note_defined(self) -> None:
        job = self.machine.job
        for values, data in self.machine.defined:
            for value, held in zip(values, data):
                owner = value.owner
                is_default = (
                    owner is job.entry.regions[0].entry and value.name not in job.feed.values
                )
                if is_default or (isinstance(owner, Op) and is_constant(owner)):
                    self.constants[id(held)] = held
                if self.turn and value in self.results:
                    self.turn.made[value] = held
            if self.turn and values is self.ops[-1].results:
                self.first, self.turn = self.first or self.turn, None

    def _sites(self, only_calls: bool = False) -> list[Op]:
        sites, frame = [], self.machine.frame
        while frame.parent:
            if isinstance(frame.request, Call) or not only_calls:
                sites.append(frame.site)
            frame = frame.parent
        return sites[::-1]

    def _calls(self) -> list[Op]:
        return self._sites(only_calls=True)


def _reads(op: Op) -> list[Value]:
    captured = [value for region in op.regions for value in region.captures()]
    return [value for value in (*op.operands, *captured) if value is not ABSENT]
