"""Runs a function one op at a time. Calls and regions go on a stack of our own, not Python's."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from explorer.dialects.elements import require_room
from explorer.dialects.memory.buffers import Memory
from explorer.dialects.poison import Poison
from explorer.execution.interpreter.custom import run_custom
from explorer.execution.interpreter.dispatch import Dispatch
from explorer.execution.interpreter.failures import failure
from explorer.execution.interpreter.inputs import parameters
from explorer.execution.interpreter.job import Job
from explorer.execution.interpreter.listener import CallPath, Listener
from explorer.execution.interpreter.poison import run_on_poison
from explorer.execution.interpreter.stretches import OUTCOME
from explorer.execution.interpreter.values import brought_in, taken_out
from explorer.hooks.evaluation import (
    Call,
    Control,
    Enter,
    Evaluation,
    EvaluationError,
    Jump,
    Kernel,
    Leave,
    NoRuleError,
    Outcome,
)
from explorer.ir import (
    ABSENT,
    Block,
    ExplorerError,
    LimitError,
    Op,
    Region,
    Type,
    Value,
)
from explorer.ir.interrupts import report_progress
from explorer.ir.words import count, quoted

STEPS_PER_REPORT = 16
STRETCHES_PER_REPORT = 256


class ExternalCall(NamedTuple):
    """A call of a function that the program only declares."""

    function: str
    arguments: list[Any]


@dataclass(slots=True, eq=False)
class Activation:
    """One run of one region. The regions of one call of a function share their `values`."""

    parent: Activation | None
    site: Op
    """The op that asked for it."""
    control: Control | None
    """What is left of the site's evaluation."""
    request: Enter | Call
    region: Region
    values: dict[Value, Any]
    environment: Any
    expiring: Mapping[Op, list[Value]]
    depth: int
    path: CallPath | None = None
    """Worked out when it is first asked for."""


class Machine:
    """Stands before `op`, which is `None` at the end."""

    def __init__(
        self,
        job: Job,
        listener: Listener | None = None,
        echo: Callable[[str], None] | None = None,
        is_debugged: bool = False,
    ) -> None:
        self.job = job
        self.listener = listener
        self.module = job.module
        self.heeds_flags = job.is_judged
        self.cache = job.cache
        self.environment: Any = None
        self.is_debugged = is_debugged
        self.memory = Memory(job.module.limits, keeps_events=is_debugged)
        self.inputs: dict[str, Any] = {}
        """As the run holds them, so a memref is a reference into `memory`."""
        self.printed: list[str] = []
        self.external_calls: list[ExternalCall] = []
        self.tensors = self.tensor_bytes = 0
        """How many tensors ops have given, and their size."""
        self.dtypes: set[np.dtype[Any]] = set()
        """Those of these tensors."""
        self.random_ops: list[Op] = []
        self.results: list[Any] = []
        self.steps = 0
        self.ops_executed = 0
        self.calls_executed = 0
        self.defined: list[tuple[Sequence[Value], Sequence[Any]]] = []
        """For the debugger: the values that the last step gave, all in the present `frame`."""
        self.entered = False
        """Did the last step enter the present `frame`?"""
        self.broken = False
        """A step failed or was interrupted half-way, so the machine cannot go on."""
        self.op: Op | None = job.entry
        self.frame: Activation = None  # type: ignore[assignment]  # until `_start`
        self._echo = echo
        self._has_poison = False
        self._open_line = ""
        self._next_report = 0
        self._cost = 0
        """What counts towards the limit: calls, runs of regions, jumps back, and tensors made."""
        self._dispatch = Dispatch(job, self)
        self._expiring: dict[Region, dict[Op, list[Value]]] = {}
        self._unavailable: dict[Value, str] = {}
        self._start()

    # What dialects may ask of a run

    def print(self, text: str, end: str = "\n") -> None:
        *lines, self._open_line = (self._open_line + text + end).split("\n")
        self.printed += lines
        for line in lines if self._echo else ():
            self._echo(line)  # type: ignore[misc]

    def kernel(self, op: Op, on_arrays: bool = False) -> Kernel | None:
        return self._dispatch.inner_kernel(op, on_arrays)

    def value_of(self, value: Value) -> Any:
        if value not in self.frame.values:
            raise self._lack_of(value)
        return self.frame.values[value]

    def poison(self, op: Op, reason: str, value: Any, mask: Any = True) -> Poison:
        self._has_poison = True
        return Poison(op, reason, value, np.broadcast_to(mask, np.shape(value)))

    def random_seed(self, op: Op) -> int:
        self.random_ops.append(op)
        return len(self.random_ops)

    def inferred_type(self, value: Value) -> Type | None:
        return self.job.analyses.type_of(value, self.path.calls)

    # Running

    def run(self, until: Callable[[], bool] | None = None) -> None:
        """To the end, or as far as it takes for `until` to hold."""
        limit = self.module.limits.interpreter_steps
        with np.errstate(all="ignore"):  # a NaN is a result like any other
            while self.op is not None and not (until and until()):
                if self._cost >= limit:
                    place = self.path.leading_to(self.op)
                    cause = f"the run has not ended after {self.steps:,} steps, in {place}"
                    raise LimitError(cause, "interpreter_steps", limit)
                is_watched = self.listener or until
                if is_watched or not self._run_ahead(limit):
                    self.step()

    def _run_ahead(self, limit: int) -> bool:
        """Run stretches of ops that have run before. False if it stops at one that needs a step.

        A kernel that fails or meets poison has changed nothing, so a step can take it from there.
        """
        stretches = self._dispatch.stretches
        for _ in range(STRETCHES_PER_REPORT):
            stretch = stretches.get(self.op) or self._dispatch.stretch_from(self.op)
            if stretch is None:
                return self.op is None
            ops, runs, work, following = stretch
            values = self.frame.values
            try:
                for run in runs:
                    run(values)
            except Exception:
                done = runs.index(run)
                self.op = ops[done]
                self.steps += done
                self.ops_executed += done
                return False
            self.steps += len(ops)
            self.ops_executed += work
            if following is not None:
                self.op = following
                return False
            self.op = last = ops[-1]
            try:
                self._follow(last, values[OUTCOME])
            except Exception as error:
                raise failure(self, error) from error
            if self._cost >= limit:
                break
        report_progress(self.steps, "ops run")
        return True

    def run_alone(
        self, op: Op, given: Mapping[Value, Any], path: CallPath, environment: Any
    ) -> list[Any]:
        """The results of one op, with all that is inside it. This ends the run that was going."""
        values, call = {ABSENT: None, **given}, Call(op.owner, ())
        region = op.block.region
        self.frame = Activation(
            None, op.owner, None, call, region, values, environment, {}, 0, path
        )
        self.op, self.environment, self.steps, self._cost = op, environment, 0, 0
        self._dispatch = Dispatch(self.job, self)  # the caller may have replaced the memory
        self._has_poison |= any(isinstance(value, Poison) for value in given.values())
        self.run(until=lambda: op.results[0] in values)
        return [values[result] for result in op.results]

    def step(self) -> None:
        """Run one op. A call, or an op with regions, runs only as far as the first op inside."""
        op = self.op
        assert op is not None
        if self.steps >= self._next_report:
            report_progress(self.steps, "ops run")
            self._next_report = self.steps + STEPS_PER_REPORT
        self.defined, self.entered, self.broken = [], False, True
        try:
            self._run(op)
        except Exception as error:  # a rule may fail in any way on operands that do not fit
            raise failure(self, error) from error
        self._pass_bookkeeping()
        self.steps += 1
        self.ops_executed += not op.kind.bookkeeping
        self.broken = False

    def abandon(self) -> None:
        """Let go of the values of a run that will not go on. Its kernels refer to the machine, so
        only the garbage collector would free them."""
        frame: Activation | None = self.frame
        while frame is not None:
            frame.values.clear()
            frame = frame.parent
        self.broken = True

    def operands(self) -> list[Any]:
        """Those of `op`, with `None` for any that has no value."""
        return list(map(self.frame.values.get, self.op.operands)) if self.op else []

    @property
    def visited(self) -> set[Op]:
        """The ops that have run, or have begun to."""
        return self._dispatch.visited

    @property
    def path(self) -> CallPath:
        """The calls that lead to the present frame."""
        unknown, frame = [], self.frame
        while frame.path is None:
            unknown.append(frame)
            assert frame.parent is not None
            frame = frame.parent
        path = frame.path
        for frame in reversed(unknown):
            if isinstance(frame.request, Call):
                path = path.through(frame.site, frame.request.function.label)
            frame.path = path
        return path

    def _start(self) -> None:
        entry, feed = self.job.entry, self.job.feed
        hooks = Evaluation.of(entry) or Evaluation()
        defaults, known = hooks.defaults(entry), parameters(entry)
        for name, value in feed.values.items():
            self.inputs[name] = brought_in(value, known[name].type, self.memory)
        values = {known[name]: value for name, value in self.inputs.items()}
        self._unavailable = {known[name]: why for name, why in feed.unavailable.items()}
        for parameter in [each for each in defaults if each not in values]:
            try:
                default = hooks.evaluate(defaults[parameter], [], self)
                assert isinstance(default, list)
                values[parameter] = default[0]
            except ExplorerError as error:
                self._unavailable[parameter] = str(error)
        self._enter(entry, None, Call(entry, list(map(values.get, known.values()))))
        for parameter in self._unavailable:
            self.frame.values.pop(parameter, None)
        bound = {
            v: self.frame.values[v] for v in self.frame.region.entry.args if v in self.frame.values
        }
        self.defined = [(list(bound), list(bound.values()))]
        self._pass_bookkeeping()

    def _pass_bookkeeping(self) -> None:
        """Fetching a weight is no step of its own, unless it fails."""
        while (op := self.op) and op.kind.bookkeeping and not (op.kind.terminator or op.regions):
            try:
                self._run(op)
            except (ExplorerError, MemoryError):
                break

    def _run(self, op: Op) -> None:
        rule, values = self._dispatch.rules.get(op), self.frame.values
        if rule is None:
            self._dispatch.require_sound(op)
        try:
            operands = [values[value] for value in op.operands]
        except KeyError as error:
            raise self._lack_of(error.args[0]) from None
        rule = rule or self._dispatch.first_visit(op)
        outcome: Outcome
        if self.listener and (given := self.listener.before(self, op, operands)) is not None:
            outcome = given
        elif self._has_poison and any(isinstance(operand, Poison) for operand in operands):
            outcome = run_on_poison(rule, op, operands, self)
        else:
            outcome = rule(op, operands, self)
        self._follow(op, outcome)

    def _follow(self, op: Op, outcome: Outcome) -> None:
        if isinstance(outcome, list):
            self._finish(op, outcome)
        elif isinstance(outcome, Jump):
            self._cost += outcome.block.id <= op.block.id  # as some jump of each loop does
            self._go_to(outcome.block, outcome.values)
        elif isinstance(outcome, Leave):
            self._leave(list(outcome.values))
        elif isinstance(outcome, Enter | Call):
            self._enter(op, None, outcome)
        elif isinstance(outcome, Generator):
            self._deliver(op, outcome, None)
        else:
            self._finish(op, outcome)

    def _lack_of(self, value: Value) -> EvaluationError:
        if value in self._unavailable:
            return NoRuleError(self._unavailable[value])
        return EvaluationError(f"{quoted(value)} has no value here")

    def _finish(self, op: Op, results: Sequence[Any]) -> None:
        if len(results) < len(op.results):
            raise EvaluationError(f"it gave {count(len(results), 'result')}, not {len(op.results)}")
        if op.next is None:
            raise EvaluationError("its block ends without a terminator")
        for result in results:
            if isinstance(result, np.ndarray) and not op.kind.bookkeeping:
                self._weigh(result)
        self._define(op.results, results)
        for value in self.frame.expiring.get(op, ()):
            del self.frame.values[value]
        self.op = op.next

    def _define(self, values: Sequence[Value], data: Sequence[Any]) -> None:
        if self.listener:
            data = list(data)
            self.listener.defined(self, values, data)
        if len(values) == 1:
            self.frame.values[values[0]] = data[0]
        else:
            self.frame.values.update(zip(values, data))
        if self.is_debugged:
            self.defined.append((values, data))

    def _weigh(self, array: np.ndarray[Any, Any]) -> None:
        self._cost += 1
        self.tensors += 1
        self.tensor_bytes += array.nbytes
        self.dtypes.add(array.dtype)
        if array.nbytes > self.module.limits.value_bytes:
            require_room(array.shape, array.dtype, self.module.limits)

    def _go_to(self, block: Block, arguments: Sequence[Any]) -> None:
        if len(arguments) != len(block.args):
            taken = count(len(block.args), "argument")
            raise EvaluationError(f"it passes {len(arguments)} to a block that takes {taken}")
        if block.ops.first is None:
            raise EvaluationError("it leads to an empty block")
        if arguments or self.listener or self.is_debugged:
            self._define(block.args, arguments)
        self.op = block.ops.first

    def _deliver(
        self, site: Op, control: Control | None, values: Any, ended: Activation | None = None
    ) -> None:
        """Give the site what it has asked for, and do what it asks next."""
        try:
            request = control.send(values) if control else None
        except StopIteration as stop:
            request, values = None, stop.value
        if request is None:
            self._finish(site, values)
        elif ended and type(request) is Enter and request.region is ended.region:
            self._repeat(ended, request)
        else:
            self._enter(site, control, request)

    def _repeat(self, frame: Activation, request: Enter) -> None:
        """The next turn of a loop takes over the frame of the last."""
        frame.request, frame.environment = request, request.environment or self.environment
        self.frame, self.environment, self.entered = frame, frame.environment, True
        self._cost += 1
        self._go_to(frame.region.entry, request.arguments)

    def _enter(self, site: Op, control: Control | None, request: Enter | Call) -> None:
        parent = self.frame
        if isinstance(request, Enter):
            region, arguments, values = request.region, request.arguments, parent.values
            environment = request.environment or parent.environment
        elif (body := request.function.body) is not None:
            hooks = Evaluation.of(request.function) or Evaluation()
            call = site if parent else None
            self.memory.open_scope()
            arguments, environment = hooks.bind(call, request.function, request.arguments, self)
            region, values = body, {ABSENT: None}
        else:
            self._deliver(site, control, self._call_declared(site, request))
            return
        if not region.blocks or not region.entry.ops:
            if parent is None:
                raise ExplorerError(f"`{site.label}` has no ops to run")
            raise EvaluationError("it leads to an empty region")
        if region not in self._expiring:
            self._expiring[region] = _last_uses(region)
        expiring, depth = self._expiring[region], parent.depth + 1 if parent else 0
        frame = Activation(
            parent, site, control, request, region, values, environment, expiring, depth
        )
        frame.path = None if parent else self.job.root
        if len(arguments) != len(region.entry.args):
            taken = count(len(region.entry.args), "argument")
            raise EvaluationError(f"it passes {len(arguments)} to a body that takes {taken}")
        self.frame, self.environment, self.entered = frame, environment, True
        self._cost += 1
        self.calls_executed += parent is not None and isinstance(request, Call)
        self._go_to(region.entry, arguments)

    def _call_declared(self, site: Op, call: Call) -> Sequence[Any]:
        function, name = call.function, call.function.label
        stand_in = self.job.custom.get(name)
        if not stand_in and (kernel := self._dispatch.library_function(function, site)):
            return [kernel(*call.arguments)]
        hooks = Evaluation.of(function) or Evaluation()
        arguments = list(hooks.arguments(site, call.arguments, self))
        if self.job.is_judged:
            taken = [taken_out(argument, self.memory) for argument in arguments]
            self.external_calls.append(ExternalCall(name, taken))
        if stand_in:
            return run_custom(stand_in, site, arguments, self)
        if site.results or not self.job.is_judged:
            raise NoRuleError(f"`{name}` is only declared; pass ops={{{name!r}: function}}")
        return []

    def _leave(self, values: list[Any]) -> None:
        frame = self.frame
        if frame.parent is None:
            self._end(values)
            return
        if type(frame.request) is Call:
            self.memory.close_scope(frame.request.function.label)
        self.frame, self.environment = frame.parent, frame.parent.environment
        self.op = frame.site  # whatever goes wrong from here on is its fault
        self._deliver(frame.site, frame.control, values, frame)

    def _end(self, returned: list[Any]) -> None:
        assert self.op is not None
        hooks = Evaluation.of(self.job.entry) or Evaluation()
        results = hooks.results(self.op, returned, self)
        for result in results:
            if isinstance(result, Poison) and not self.job.is_judged:
                raise result.misuse("it returns")
        if self._open_line:
            self.print("")
        self.results, self.op = [taken_out(result, self.memory) for result in results], None


def _last_uses(region: Region) -> dict[Op, list[Value]]:
    """For each op, the region's values that can be let go after it. With branches, none."""
    expiring: dict[Op, list[Value]] = {}
    if region.has_many_blocks:
        return expiring
    last: dict[Value, Op] = {}
    for op in region.entry.ops:
        for user in op.walk() if op.regions else (op,):
            for value in user.operands:
                if value in last:
                    last[value] = op
        for value in op.results:
            last[value] = op
    for value, op in last.items():
        expiring.setdefault(op, []).append(value)
    return expiring
