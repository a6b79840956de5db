"""Runs the program on facts instead of data, asking each op's dialect what its results are.

A function is inferred once for each signature. Calls and regions nest through generators that
one loop drives, so the depth of a program costs no Python stack.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Hashable, Iterable, Mapping, Sequence
from types import GeneratorType
from typing import Any

from explorer.analysis.inference.constants import needed_constants
from explorer.analysis.inference.inputs import Fixed
from explorer.analysis.inference.instances import Instance, Signature, Site, named, numbered
from explorer.analysis.inference.recall import Answer, Recall
from explorer.analysis.inference.recorder import Recorder
from explorer.hooks.inference import (
    LEFT_OUT,
    UNKNOWN,
    CannotInfer,
    Descent,
    Fact,
    Inference,
    InferenceContext,
    InferenceError,
)
from explorer.ir import Module, Op, Region, Symbol, Value

Task = Generator["Task", Any, Any]
"""It yields the tasks that it waits for, and is sent their results."""

_FREE_SIGNATURES = 8
"""A function's first few signatures are not charged to the budget."""
_SIGNATURE_COST = 50
_LEAST_BUDGET = 300_000
_LIMIT_SHARE = 16


def is_polymorphic(call: Op, callee: Symbol) -> bool:
    """Does the callee take its types from the call? A `func.func` takes only those it declares."""
    return callee.body is not None and bool(Inference.of(callee) or Inference.of(call))


class Engine:
    def __init__(
        self,
        module: Module,
        fixed: Fixed,
        skip: set[int],
        reached: Iterable[Symbol],
        wanted: Iterable[Value] = (),
        must_be_certain: bool = False,
        recall: Recall | None = None,
    ) -> None:
        """`reached` are all the functions that a run may come to."""
        self.module = module
        self.fixed = fixed
        self.skip = skip
        self.gave_up_at: Op | None = None
        """The first call that was not followed, as there were too many signatures."""
        self._needed = needed_constants(module, reached, wanted)
        self._must_be_certain = must_be_certain
        self._recall = recall
        self._conflicted: set[Op] = set()
        self._memo: dict[Hashable, Any] = {}
        self._instances: dict[tuple[Symbol, Signature | None], Instance] = {}
        self._active: Counter[Symbol] = Counter()
        self._signatures: Counter[Symbol] = Counter()
        # Forty functions can have 2**40 signatures.
        budget = max(_LEAST_BUDGET, module.limits.inlined_ops // _LIMIT_SHARE)
        self._budget = budget + 5 * len(module.ops)

    def run(self, roots: Iterable[Symbol]) -> list[Instance]:
        """An instance for each of these functions, of which only what it declares is known."""
        return [_finish(self._instance(function, None)) for function in roots]

    def infer_again(self, op: Op, known: Mapping[Value, Fact]) -> list[Fact]:
        """The facts of one op's results, with their contents, from what is `known` by now."""
        inputs = [*op.operands, *(value for region in op.regions for value in region.captures())]
        instance = Instance(op.owner, None, {v: known[v] for v in inputs if v in known})
        self._needed.update(op.results)
        _finish(self._op(self._recorder(instance), op, runs=True))
        return [instance.facts[value] for value in op.results]

    def _instance(self, function: Symbol, signature: Signature | None) -> Task:
        if (function, signature) in self._instances:
            return self._instances[function, signature]
        instance = self._instances[function, signature] = Instance(function, signature)
        self._signatures[function] += 1
        if self._signatures[function] > _FREE_SIGNATURES:
            self._budget -= function.size + _SIGNATURE_COST
        if (body := function.body) is None:
            return instance

        recorder = self._recorder(instance)
        arguments = signature.arguments if signature else self._inputs(body, recorder.context)
        self._active[function] += 1
        instance.results = yield self._region(recorder, body, arguments, runs=True)
        self._active[function] -= 1
        return instance

    def _recorder(self, instance: Instance) -> Recorder:
        bound = instance.signature and instance.signature.bound
        context = InferenceContext(
            instance.function, bound, self._needed, self._memo, self._must_be_certain
        )
        return Recorder(instance, context, self.fixed.dims)

    def _inputs(self, body: Region, context: InferenceContext) -> list[Fact]:
        hooks = Inference.of(context.function)
        known = dict(hooks.constant_parameters(context.function, context)) if hooks else {}
        known = {arg: Fact(type) for arg, type in self.fixed.inputs.items()} | known
        return [known.get(arg, UNKNOWN) for arg in body.entry.args]

    def _region(
        self, recorder: Recorder, region: Region, arguments: Sequence[Fact], runs: bool
    ) -> Task:
        """The facts of the values that the region returns."""
        if not region.blocks:
            return []
        recorder.enter(region, arguments, runs)
        instance = recorder.instance
        recall = self._recall if runs else None
        answers = recall.answers(instance.function, instance.signature) if recall else None
        for block in region.blocks:
            for op in block.ops:
                if answers is not None and not (op.regions or op.kind.call):
                    self._recall_or_infer(recorder, op, answers)
                elif not isinstance(op, Symbol):
                    yield from self._op(recorder, op, runs)
        end = region.entry.ops.last
        if region.has_many_blocks or end is None or not end.kind.terminator:
            return []
        return [UNKNOWN if fact.absent else fact for fact in recorder.operands(end)]

    def _recall_or_infer(self, recorder: Recorder, op: Op, answers: dict[Op, Answer]) -> None:
        """For an op that waits for no task."""
        instance = recorder.instance
        results = [(each, each.name, each.type, each in self._needed) for each in op.results]
        is_suspect = op.id in self.skip or op in self._conflicted
        grounds = op.kind, op.attrs, recorder.operands(op), results, is_suspect
        if (answer := answers.get(op)) and answer.grounds == grounds:
            instance.facts.update(answer.facts)
            return
        _finish(self._op(recorder, op, runs=True))
        hooks = Inference.of(op)
        is_flawless = op not in instance.complaints and op not in instance.obstacles
        if is_flawless and hooks and hooks.is_repeatable(op):
            answers[op] = Answer(grounds, {each: instance.facts[each] for each in op.results})

    def _op(self, recorder: Recorder, op: Op, runs: bool) -> Task:
        if op.kind.call:
            results = yield from self._call(recorder, op, runs)
        else:
            results = () if op.kind.terminator else self._ask(recorder, op, runs)
            if op.regions or isinstance(results, GeneratorType):
                results = yield from self._descend(recorder, op, results, runs)
            if recorder.context.warnings:
                recorder.warn(op, runs)
        recorder.define(op, op.results, results, runs)

    def _ask(self, recorder: Recorder, op: Op, runs: bool) -> Any:
        hooks = Inference.of(op)
        try:
            self._require_sound(op)
            if hooks is None:
                raise CannotInfer("it has no shape rule")
            operands = recorder.operands(op)
            # It would go by its other operands, one of which may be the wrong one.
            if op in self._conflicted and UNKNOWN in operands:
                raise CannotInfer("it has a conflict at another call")
            return hooks.infer(op, operands, recorder.context)
        except (CannotInfer, InferenceError) as error:
            if runs and isinstance(error, InferenceError):
                self._conflicted.add(op)
            recorder.fail(op, error, runs)
            return ()

    def _descend(self, recorder: Recorder, op: Op, results: Any, runs: bool) -> Task:
        """Infer an op with regions. Those that its rule leaves out are inferred all the same."""
        unvisited = dict.fromkeys(op.regions)
        if isinstance(results, GeneratorType):
            descent: Descent = results
            try:
                request = next(descent)
                while True:
                    region, arguments, taken = request
                    unvisited.pop(region, None)
                    returned = yield self._region(recorder, region, arguments, runs and taken)
                    request = descent.send(returned)
            except StopIteration as stop:
                results = stop.value
            except (CannotInfer, InferenceError) as error:
                recorder.fail(op, error, runs)
                results = ()
        for region in unvisited:
            yield self._region(recorder, region, (), runs)
        return results

    def _call(self, recorder: Recorder, call: Op, runs: bool) -> Task:
        callee = self.module.callee(call)
        if callee is None:
            recorder.fail(call, CannotInfer(f"there is no function `{call.refs[0][-1]}`"), runs)
            return ()
        try:
            signature, names = self._signature(recorder, call, callee)
        except CannotInfer as error:
            recorder.fail(call, error, runs)
            signature, names = None, ()
        instance = yield self._instance(callee, signature)
        site = recorder.instance.sites[call] = Site(instance, names)
        if runs:
            recorder.instance.running_calls[call, site] = None
        return [named(fact, names) for fact in instance.results]

    def _signature(self, recorder: Recorder, call: Op, callee: Symbol) -> tuple[Signature, Any]:
        self._require_sound(call)
        if callee.body is None or not is_polymorphic(call, callee):
            raise CannotInfer(f"`{callee.label}` has only the types that it declares")
        if self._active[callee]:
            raise CannotInfer(f"`{callee.label}` calls itself")
        parameters = callee.body.entry.args
        given = recorder.operands(call) + [LEFT_OUT] * (len(parameters) - len(call.operands))
        for index, (parameter, fact) in enumerate(zip(parameters, given)):
            if fact.constant is not None and parameter not in self._needed:
                given[index] = Fact(fact.type, None, fact.absent)
        arguments, names = numbered(given[: len(parameters)])
        hooks = Inference.of(callee)
        signature = Signature(arguments, hooks and hooks.bind(call, callee, recorder.context))
        is_costly = self._signatures[callee] >= _FREE_SIGNATURES
        if self._budget < 0 and is_costly and (callee, signature) not in self._instances:
            self.gave_up_at = self.gave_up_at or call
            raise CannotInfer(f"`{callee.label}` is called with too many different signatures")
        return signature, names

    def _require_sound(self, op: Op) -> None:
        if op.id in self.module.faults:
            raise CannotInfer(self.module.faults[op.id].message)
        if op.id in self.skip:
            raise CannotInfer("it has an error of its own")


def _finish(task: Task) -> Any:
    stack, result = [task], None
    while stack:
        try:
            stack.append(stack[-1].send(result))
            result = None
        except StopIteration as stop:
            stack.pop()
            result = stop.value
    return result
