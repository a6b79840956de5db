"""What inference found, to ask by value and call site."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from functools import cached_property

from explorer.analysis.inference.instances import Instance, Names, compose, named, named_text
from explorer.hooks.inference import UNKNOWN, Fact
from explorer.ir import ABSENT, Diagnostic, InlinedCall, Module, Op, Symbol, Type, Value
from explorer.ir.words import listing, quoted
from explorer.shapes import has_shape, map_sizes

_PROBLEMS_PER_OP = 10
_VARIES = "…"
"""Stands for a symbolic size that the call sites have different names for."""


class Inferred:
    """It describes the module as it was when `infer` ran."""

    def __init__(self, module: Module, roots: list[Instance], gave_up_at: Op | None) -> None:
        self.module = module
        self.roots = roots
        self.gave_up_at = gave_up_at
        """The first call that was not followed, as there were too many signatures."""

    def type_of(self, value: Value, calls: Sequence[Op] = ()) -> Type | None:
        """The value's type when reached through `calls`, which lead from a root to its function.

        Without calls, or if they lead elsewhere, it is the type that all call sites agree on.
        """
        if calls and (found := self._follow(calls)) and value in found[0].facts:
            return _shown(found[0].facts[value], found[1])
        types = self.types_of(value)
        if not types:
            return value.type
        return types[0] if len(types) == 1 and value not in self._variously_named else None

    def types_of(self, value: Value) -> list[Type | None]:
        """The different types that the value has at its function's call sites."""
        found = ((each.facts[value], self.instances[each]) for each in self._holders.get(value, ()))
        return list({_shown(fact, names): None for fact, names in found if not fact.absent})

    def types_at(self, op: Op) -> Iterator[list[Type | None]]:
        """For each signature with which the op runs, the types of its operands and its results."""
        for instance, names in self._instances_of.get(op.home, ()):
            if instance.idle.isdisjoint(op.results):
                facts = (instance.facts.get(v, UNKNOWN) for v in (*op.operands, *op.results))
                yield [_shown(fact, names) for fact in facts]

    def is_solved(self, value: Value) -> bool:
        """Has the value a shape wherever it is computed, though perhaps not the same one?"""
        return value not in self._unsolved

    def may_be_absent(self, value: Value) -> bool:
        """Is it a parameter that some call leaves out?"""
        return value in self._left_out

    def obstacle(self, op: Op) -> str | None:
        """Why the op gave no answer, at one of the call sites where it gave none."""
        return self._obstacles.get(op)

    @cached_property
    def conflicts(self) -> dict[Op, Diagnostic]:
        return {p.op: p for p in reversed(self.problems) if p.severity == "error"}

    @cached_property
    def problems(self) -> list[Diagnostic]:
        """Each conflict, with the shortest call path that leads to it."""
        problems: list[Diagnostic] = []
        told: dict[Op, set[str]] = {}
        for instance, names, root, path in self._running():
            for op, (severity, text) in instance.complaints.items():
                message, earlier = named_text(text, names), told.setdefault(op, set())
                if message not in earlier and len(earlier) < _PROBLEMS_PER_OP:
                    earlier.add(message)
                    calls = inlined_into(path, op)
                    steps = (root.label, *map(str, calls.short_path() if calls else ()))
                    message += self._arguments_behind(op, path) if severity == "error" else ""
                    problems.append(Diagnostic(severity, message, op, steps))
        if self.gave_up_at is not None:
            message = "there are too many different call signatures: not all calls were inferred"
            problems.append(Diagnostic("warning", message, self.gave_up_at))
        return problems

    @cached_property
    def instances(self) -> dict[Instance, Names]:
        """Callers first, each with the roots' names for its symbols."""
        callers: Counter[Instance] = Counter()
        found, seen = list(self.roots), set(self.roots)
        for instance in found:
            for callee, _ in instance.sites.values():
                callers[callee] += 1
                if callee not in seen:
                    seen.add(callee)
                    found.append(callee)

        # An instance without a signature has no symbols to wait for, and every cycle has one.
        ready = [instance for instance in found if instance.signature is None]
        agreed: dict[Instance, Names] = dict.fromkeys(ready, ())
        for instance in ready:
            for callee, names in instance.sites.values():
                if callee.signature is not None:
                    names = compose(names, agreed[instance])
                    pairs = zip(names, agreed.get(callee, names))
                    agreed[callee] = tuple(a if a == b else _VARIES for a, b in pairs)
                    callers[callee] -= 1
                    if not callers[callee]:
                        ready.append(callee)
        return {instance: agreed[instance] for instance in ready}

    @cached_property
    def _instances_of(self) -> dict[Symbol, list[tuple[Instance, Names]]]:
        found: dict[Symbol, list[tuple[Instance, Names]]] = {}
        for instance, names, *_ in self._running():
            found.setdefault(instance.function, []).append((instance, names))
        return found

    @cached_property
    def _holders(self) -> dict[Value, list[Instance]]:
        holders: dict[Value, list[Instance]] = {}
        for instance in self.instances:
            for value in instance.facts:
                holders.setdefault(value, []).append(instance)
        return holders

    @cached_property
    def _variously_named(self) -> set[Value]:
        return {
            value
            for instance, names in self.instances.items()
            if _VARIES in names
            for value, fact in instance.facts.items()
            if _VARIES in str(_shown(fact, names))
        }

    @cached_property
    def _left_out(self) -> set[Value]:
        return {v for each in self.instances for v, fact in each.facts.items() if fact.absent}

    @cached_property
    def _unsolved(self) -> set[Value]:
        return {
            value
            for instance, *_ in self._running()
            for value, fact in instance.facts.items()
            if not (has_shape(fact.type) or fact.absent or value in instance.idle)
        }

    @cached_property
    def _obstacles(self) -> dict[Op, str]:
        return {
            op: named_text(text, names)
            for instance, names in reversed(self.instances.items())
            for op, text in instance.obstacles.items()
        }

    def _arguments_behind(self, op: Op, path: InlinedCall | None) -> str:
        """A parameter's name says little: tell which value the callers have handed down."""
        calls = [self.module.ops[c.call_id] for c in (path.path() if path else ()) if c.call_id]
        sources = []
        for operand in dict.fromkeys(op.operands):
            value, function = operand, op.home
            for call in reversed(calls):
                passed = dict(zip(function.regions[0].entry.args, call.operands))
                if not passed.get(value, ABSENT).name:
                    break
                value, function = passed[value], call.owner
            if value is not operand:
                sources.append(f"{quoted(operand)} is {quoted(value)} of `{function.label}`")
        return f". Here {listing(sources, most=6)}" if sources else ""

    def _follow(self, calls: Sequence[Op]) -> tuple[Instance, Names] | None:
        instance = next((root for root in self.roots if calls[0] in root.sites), None)
        names: Names = ()
        for call in calls:
            if instance is None or call not in instance.sites:
                return None
            instance, inner = instance.sites[call]
            names = compose(inner, names)
        return (instance, names) if instance else None

    def _running(self) -> Iterator[tuple[Instance, Names, Symbol, InlinedCall | None]]:
        pending: deque[tuple[Instance, Names, Symbol, InlinedCall | None]]
        pending = deque((root, (), root.function, None) for root in self.roots)
        seen = set(self.roots)
        while pending:
            yield (reached := pending.popleft())
            instance, outer, root, path = reached
            for call, (callee, names) in instance.running_calls:
                if callee not in seen:
                    seen.add(callee)
                    before = inlined_into(path, call)
                    step = InlinedCall(
                        callee.function.label, call.label, outer=before, call_id=call.id
                    )
                    pending.append((callee, compose(names, outer), root, step))


def inlined_into(path: InlinedCall | None, op: Op) -> InlinedCall | None:
    """`path`, continued by the calls that the op was inlined through."""
    if not op.inlined_at:
        return path
    for call in op.inlined_at.short_path():
        path = InlinedCall(call.function, call.label, outer=path)
    return path


def _shown(fact: Fact, names: Names) -> Type | None:
    if not names:
        return fact.type
    if _VARIES not in names:
        return named(Fact(fact.type), names).type
    # Two symbols that vary are not the same one, and must not cancel in a computed size.
    apart = tuple(f"{name}{i}" if name == _VARIES else name for i, name in enumerate(names))
    type = named(Fact(fact.type), apart).type
    return map_sizes(type, lambda size: _VARIES if _VARIES in str(size) else size)
