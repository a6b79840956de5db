"""What runs each op. That is decided when a run first comes to the op."""

from __future__ import annotations

import functools
from typing import Any

from explorer.dialects.elements import require_room_for
from explorer.execution.interpreter.custom import find_custom, run_custom
from explorer.execution.interpreter.job import Job
from explorer.execution.interpreter.poison import Rule
from explorer.execution.interpreter.stretches import Stretch, plan
from explorer.hooks.evaluation import (
    Call,
    Evaluation,
    EvaluationError,
    Kernel,
    RunContext,
    outcome_of,
)
from explorer.ir import Op, Symbol


class Dispatch:
    """Kernels hold on to the memory of their run, so each machine has its own."""

    def __init__(self, job: Job, context: RunContext) -> None:
        self.job = job
        self.context = context
        self.rules: dict[Op, Rule] = {}
        self.stretches: dict[Op | None, Stretch] = {}
        self._kernels: dict[Op, Kernel] = {}
        self._inner_kernels: dict[tuple[Op, bool], Kernel | None] = {}
        self._library: dict[tuple[Symbol, Op], Kernel | None] = {}
        self._stand_ins: dict[str, Rule | None] = {}

    @property
    def visited(self) -> set[Op]:
        inner = (op for (op, _), kernel in self._inner_kernels.items() if kernel)
        return {*self.rules, *inner}

    def require_sound(self, op: Op) -> None:
        if fault := self.job.module.faults.get(op.id):
            raise EvaluationError(fault.message)
        if op.kind.function:
            raise EvaluationError("a function inside a function cannot run")

    def first_visit(self, op: Op) -> Rule:
        if not op.kind.bookkeeping:
            for result in op.results:
                require_room_for(result.type, self.job.module.limits)
        rule = self.rules[op] = self._stand_in(op) or self._own_rule(op)
        return rule

    def stretch_from(self, op: Op | None) -> Stretch | None:
        """`None` unless the op has run before, by a kernel."""
        if op is None or op not in self._kernels:
            return None
        self.stretches[op] = plan(op, self._kernels)
        return self.stretches[op]

    def inner_kernel(self, op: Op, on_arrays: bool) -> Kernel | None:
        if (op, on_arrays) not in self._inner_kernels:
            hooks = Evaluation.of(op) or Evaluation()
            make = hooks.array_kernel if on_arrays else hooks.kernel
            is_own = not self._stand_in(op) and op.id not in self.job.module.faults
            self._inner_kernels[op, on_arrays] = make(op, self.context) if is_own else None
        return self._inner_kernels[op, on_arrays]

    def library_function(self, function: Symbol, call: Op) -> Kernel | None:
        if (function, call) not in self._library:
            hooks = Evaluation.of(function) or Evaluation()
            self._library[function, call] = hooks.library_function(function, call, self.context)
        return self._library[function, call]

    def _stand_in(self, op: Op) -> Rule | None:
        """What runs in the place of the dialect's rule: a call, or a function of the user's."""
        if op.kind.call:
            return self._call
        if not self.job.custom:
            return None
        if op.name not in self._stand_ins:
            function = find_custom(self.job.custom, op.name)
            self._stand_ins[op.name] = functools.partial(run_custom, function) if function else None
        return self._stand_ins[op.name]

    def _own_rule(self, op: Op) -> Rule:
        hooks = Evaluation.of(op) or Evaluation()
        if (kernel := hooks.kernel(op, self.context)) is None:
            return hooks.evaluate
        if op.next is not None or op.kind.terminator:
            self._kernels[op] = kernel
        return lambda op, operands, context: outcome_of(op, kernel(*operands))

    def _call(self, op: Op, operands: list[Any], context: RunContext) -> Call:
        if op not in self.job.cache:
            if (callee := self.job.module.callee(op)) is None:
                raise EvaluationError(f"there is no function `{op.refs[0][-1]}`")
            if self.job.analyses.is_forbidden_recursion(op, callee):
                raise EvaluationError(
                    f"`{callee.label}` calls itself, and this format forbids recursion"
                )
            self.job.cache[op] = callee
        return Call(self.job.cache[op], operands)
