"""Comparing a run of an ONNX model with that of onnxruntime.

Each op is given to the runtime alone, with our operands. That reaches into functions and loops,
and rounding errors cannot add up to a false alarm. Then the runtime runs the whole program, which
tests the calls and the control flow.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.dialects.elements import HALF_FLOATS
from explorer.dialects.onnx import runtime
from explorer.execution.agreement import Tolerance, difference
from explorer.execution.interpreter import out_of_steps
from explorer.execution.machine import Job, Machine, RunError, name_of
from explorer.execution.report import Report
from explorer.ir import ExplorerError, Op, Value
from explorer.ir.words import count, quoted

_FLOOR = 0.01
"""Another algorithm may round a tiny result to zero."""


def compare_with_runtime(job: Job, tolerance: Tolerance) -> Report:
    if not job.entry.kind.entry:
        return Report("cannot judge", f"{runtime.NAME} can start only at the main graph.")
    try:
        return _Comparison(job, tolerance).report()
    except RunError as error:
        return Report("cannot judge", f"the program does not run here. {error}", op=error.op)
    except ExplorerError as error:
        return Report("cannot judge", f"{error}")


class _Comparison:
    def __init__(self, job: Job, tolerance: Tolerance) -> None:
        self.tolerance = dataclasses.replace(tolerance, floor=_FLOOR)
        self.job = job
        self.machine = Machine(job)
        self.compared = 0
        self.passed_over = 0
        self.half: np.dtype[Any] | None = None
        """The type of 16-bit floats, if the run has had any."""
        self.watched: dict[Value, Any] = {}
        """The results of the entry function's ops that could not be compared one by one."""

    def report(self) -> Report:
        machine, name = self.machine, runtime.NAME
        while (op := machine.op) is not None:
            if machine.steps >= self.job.module.limits.interpreter_steps:
                raise out_of_steps(machine)
            if (found := self._step(op)) is not None:
                return found
        if machine.random_ops:
            op = machine.random_ops[0]
            return Report("cannot judge", f"{name_of(op)} is random.", op=op)

        job, watched = self.job, list(self.watched)
        results, values = runtime.run_program(job.module, job.feed.values, watched)
        returned = job.entry.regions[0].entry.terminator.operands
        for value, ours, theirs in (
            *zip(watched, self.watched.values(), values),
            *zip(returned, machine.results, results),
        ):
            if (found := self._differing(value, *self._coarsened(ours, theirs))) is not None:
                cause = (
                    "No op differs by itself, so rounding has added up, or the way through differs."
                )
                return dataclasses.replace(found, message=f"{found.message} {cause}")
        if not results:
            return Report("cannot judge", "there are no results to compare.")
        inner = count(self.compared + len(watched), "intermediate value")
        message = f"{count(len(results), 'result')} and {inner} agree with {name}."
        if self.passed_over:
            message += f" It could not run {count(self.passed_over, 'op')} alone."
        return Report("same", message)

    def _step(self, op: Op) -> Report | None:
        machine = self.machine
        operands, draws = machine.operands(), len(machine.random_ops)
        machine.step()
        halves = (
            v.dtype for v in operands if isinstance(v, np.ndarray) and v.dtype.name in HALF_FLOATS
        )
        self.half = next(halves, self.half)
        if machine.entered or op.kind.call or len(machine.random_ops) > draws:
            return None
        if op.kind.terminator or (theirs := runtime.run_op(op, operands, machine)) is None:
            self.passed_over += bool(operands) and not op.kind.terminator
            if operands and machine.defined and not machine.frame.depth:
                self.watched.update(each for each in zip(*machine.defined[0]) if each[0].name)
            return None
        for value, ours, other in zip(*machine.defined[0], theirs):
            self.compared += bool(value.name)
            if value.name and (found := self._differing(value, ours, other)) is not None:
                cause = (
                    "Both had the same operands, so it is their kernels for this op that differ."
                )
                return dataclasses.replace(found, message=f"{found.message} {cause}")
        return None

    def _coarsened(self, *values: Any) -> Sequence[Any]:
        """What was computed by way of 16-bit floats is no more precise, whatever its own type."""
        if self.half is None or not all(getattr(v, "dtype", "") == "float32" for v in values):
            return values
        coarse = [value.astype(self.half) for value in values]
        return coarse if all(np.isfinite(value).all() for value in coarse) else values

    def _differing(self, value: Value, ours: Any, theirs: Any) -> Report | None:
        if (found := difference(ours, runtime.adopt(theirs, ours), self.tolerance)) is None:
            return None
        op = value.owner if isinstance(value.owner, Op) else None
        path = self.machine.call_path() or self.job.entry.label
        source = f", a result of {name_of(op)} in {path}," if op else ""
        message = f"{quoted(value)}{source} {found}, which {runtime.NAME} gives."
        return Report("differs", message, value=value.name, op=op)
