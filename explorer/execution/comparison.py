"""Does a program still compute what it did before the passes?"""

from __future__ import annotations

import dataclasses
from bisect import bisect_left
from collections.abc import Callable
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from explorer.dialects.onnx import is_onnx
from explorer.execution.agreement import BY_DTYPE, Tolerance, difference
from explorer.execution.custom import CustomOps
from explorer.execution.divergence import first_divergence
from explorer.execution.inputs import Dims, Inputs, find_entry, parameters, required_inputs
from explorer.execution.interpreter import make_job, run_to_end
from explorer.execution.machine import Job, RunError, name_of
from explorer.execution.report import Report
from explorer.ir import ExplorerError, Module, Op, Timeline
from explorer.ir.copying import copy_module, copy_timeline
from explorer.ir.words import count

_RUNTIMES = ("onnxruntime",)
_TRIED_IN_TURN = 16
"""A later step may undo an earlier one's harm, so halving is left for long timelines."""


class _Outcome(NamedTuple):
    results: list[Any]
    printed: list[str]
    error: ExplorerError | None = None
    random_op: Op | None = None


def check(
    timeline: Timeline,
    inputs: Inputs = None,
    against: str | None = None,
    entry: str | None = None,
    dims: Dims = None,
    ops: CustomOps = None,
    tolerance: Tolerance = BY_DTYPE,
) -> Report:
    """Compare the current position with position 0, or with the runtime named `against`."""
    timeline.require_whole("check")
    if isinstance(inputs, str) and inputs in _RUNTIMES:
        raise ExplorerError(f"the inputs come first: write check(against={inputs!r})")
    if against is not None and against not in _RUNTIMES:
        raise ExplorerError(f"cannot check against {against!r}: the choice is {_RUNTIMES[0]!r}")
    copy = copy_timeline(timeline)
    job = make_job(copy.module, inputs, entry, dims, ops)
    with np.errstate(all="ignore"):
        if against:
            report = _with_runtime(job, against, tolerance)
        else:
            report = _with_start(copy, job, tolerance)
    return dataclasses.replace(report, made_up=tuple(job.feed.made_up))


def _with_runtime(job: Job, name: str, tolerance: Tolerance) -> Report:
    if not is_onnx(job.module):
        return Report("cannot judge", f"{name} does not run programs of this format.")
    from explorer.execution.second_opinion import compare_with_runtime

    return compare_with_runtime(job, tolerance)


def _with_start(timeline: Timeline, job: Job, tolerance: Tolerance) -> Report:
    position = timeline.position

    def outcome_at(when: int) -> _Outcome:
        timeline.seek(when)
        return _outcome(job, timeline.module)

    now, start = outcome_at(position), outcome_at(0)
    if start.error is not None:
        return _undecided("position 0 does not run", start.error)
    if now.error is not None and not (isinstance(now.error, RunError) and not now.error.unknown):
        return _undecided(f"position {position} does not run", now.error)
    if random_op := start.random_op or now.random_op:
        return Report("cannot judge", f"{name_of(random_op)} is random.", op=random_op)
    if (symptom := _symptom(now, start, tolerance)) is None:
        return _same(now, position)
    if not position or _symptom(outcome_at(0), start, tolerance):
        return Report("cannot judge", "two runs of position 0 differ from each other.")

    changing = [index for index in range(position) if timeline.steps[index].edits]
    step = _first(
        changing, lambda index: _symptom(outcome_at(index + 1), start, tolerance) is not None
    )
    return _blame(timeline, job, step, f"at position {position}, {symptom}", tolerance)


def _job_on(module: Module, job: Job) -> Job:
    entry = find_entry(module, job.entry.path)
    fed = {*job.feed.values, *job.feed.unavailable}
    if not set(required_inputs(entry)) <= fed <= set(parameters(entry)):
        raise ExplorerError(f"`{entry.label}` takes other inputs there")
    return Job(module, entry, job.feed, job.custom)


def _outcome(job: Job, module: Module) -> _Outcome:
    try:
        machine = run_to_end(_job_on(module, job))
    except ExplorerError as error:
        return _Outcome([], [], error)
    return _Outcome(machine.results, machine.printed, None, next(iter(machine.random_ops), None))


def _undecided(what: str, error: ExplorerError) -> Report:
    return Report("cannot judge", f"{what}. {error}", op=getattr(error, "op", None))


def _same(outcome: _Outcome, position: int) -> Report:
    amounts = [(len(outcome.results), "result"), (len(outcome.printed), "printed line")]
    if not (compared := " and ".join(count(*amount) for amount in amounts if amount[0])):
        return Report("cannot judge", "the program neither returns nor prints anything.")
    if not position:
        return Report("same", f"no step is applied, and two runs agree on {compared}.")
    return Report("same", f"positions 0 and {position} agree on {compared}.")


def _symptom(actual: _Outcome, expected: _Outcome, tolerance: Tolerance) -> str | None:
    if actual.error is not None:
        return f"the run fails. {actual.error}"
    if len(actual.results) != len(expected.results):
        return f"there are {len(actual.results)} results instead of {len(expected.results)}"
    for index, (new, old) in enumerate(zip(actual.results, expected.results)):
        if found := difference(new, old, tolerance):
            return f"result {index} {found}"
    for number, (new, old) in enumerate(zip_longest(actual.printed, expected.printed), 1):
        if new != old:
            return f"printed line {number} is {_quoted(new)} instead of {_quoted(old)}"
    return None


def _quoted(line: str | None) -> str:
    return "missing" if line is None else repr(line[:200])


def _first(steps: list[int], is_bad: Callable[[int], bool]) -> int:
    """The last step is known to be bad."""
    for step in steps[:-1][:_TRIED_IN_TURN]:
        if is_bad(step):
            return step
    last = len(steps) - 1
    return steps[bisect_left(steps, True, min(_TRIED_IN_TURN, last), last, key=is_bad)]


def _blame(timeline: Timeline, job: Job, step: int, symptom: str, tolerance: Tolerance) -> Report:
    timeline.seek(step)
    before = _job_on(copy_module(timeline.module), job)
    timeline.seek(step + 1)
    cause = f"The first step to change the outcome is step {step + 1}"
    lines = [symptom, f"{cause} (steps[{step}]): {timeline.steps[step].caption}"]
    try:
        found = first_divergence(before, _job_on(timeline.module, job), tolerance)
    except ExplorerError:  # the step has removed the entry function, or changed its inputs
        found = None
    if found is None:
        return Report("differs", "\n".join(lines), step)
    lines.append(f"The first difference after it: {found.message}.")
    return Report("differs", "\n".join(lines), step, found.value.name, found.op)
