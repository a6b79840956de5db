"""Running a program from start to end."""

from __future__ import annotations

from typing import Any

import numpy as np

from explorer.execution.custom import CustomOps, check_custom_ops
from explorer.execution.inputs import Dims, Inputs, find_entry, prepare_inputs
from explorer.execution.machine import Job, Machine
from explorer.execution.values import handed_over
from explorer.ir import ExplorerError, LimitError, Module, Symbol


class Results(list[Any]):
    """What a run gives, and the work that it took. Returns, jumps and weights are no work."""

    ops_executed = 0
    calls_executed = 0


def run(
    module: Module,
    inputs: Inputs = None,
    entry: str | Symbol | None = None,
    dims: Dims = None,
    ops: CustomOps = None,
) -> Results:
    """The results of `entry`. What the program prints goes to stdout."""
    machine = Machine(make_job(module, inputs, entry, dims, ops, borrow=True), echo=print)
    run_to_end(machine)
    try:
        results = Results(handed_over(machine.results))
    except MemoryError:  # a constant of equal elements takes no room until it is copied
        raise ExplorerError("there is not enough memory for the results") from None
    results.ops_executed, results.calls_executed = machine.ops_executed, machine.calls_executed
    return results


def make_job(
    module: Module,
    inputs: Inputs,
    entry: str | Symbol | None,
    dims: Dims,
    ops: CustomOps,
    borrow: bool = False,
) -> Job:
    """With `borrow`, the user's arrays are not copied, so the job must not outlive the call."""
    function = find_entry(module, entry)
    feed = prepare_inputs(module, function, inputs, dims, borrow)
    return Job(module, function, feed, check_custom_ops(ops, module))


def run_to_end(machine: Machine) -> None:
    limit = machine.module.limits.interpreter_steps
    with np.errstate(all="ignore"):  # a NaN is a result like any other
        while machine.op is not None:
            if machine.steps >= limit:
                raise out_of_steps(machine)
            machine.step()


def out_of_steps(machine: Machine) -> LimitError:
    cause = f"the run has not ended after {machine.steps:,} steps, in {machine.call_path()}"
    return LimitError(cause, "interpreter_steps", machine.module.limits.interpreter_steps)
