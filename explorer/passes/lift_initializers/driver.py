"""The steps of lifting: a route to each function, then a decision on each of its constants."""

from __future__ import annotations

from typing import NamedTuple

from explorer.analysis.calls import users_by_symbol
from explorer.analysis.semantics import is_constant
from explorer.dialects.onnx import lifting
from explorer.dialects.onnx.conversion.scoping import is_attribute_value
from explorer.dialects.onnx.ops import CONSTANT, main_graph
from explorer.ir import ABSENT, LimitError, Op, Symbol, Timeline, Value
from explorer.ir.words import listing, quoted


class _Route(NamedTuple):
    """How a value gets from the entry into one function."""

    functions: list[Symbol]
    """That function, then all that lead to it but for the entry."""
    calls: list[tuple[Op, Symbol]]
    """Every call to one of `functions`, with its callee."""
    obstacle: str | None


def lift_constants(timeline: Timeline) -> None:
    module = timeline.module
    entry = main_graph(module)
    lifter = _Lifter(timeline, entry)
    constants = {
        function: found
        for function in module.functions
        if function is not entry and (found := list(filter(_is_candidate, function.walk())))
    }
    if not constants:
        timeline.remark("lift", "Lift nothing: no function holds a tensor constant", entry)
    routes = lifter.routes(constants)
    for function, found in constants.items():
        for constant in found:
            lifter.decide(constant, routes[function])


def _is_candidate(op: Op) -> bool:
    """A `Constant` node whose value each call chooses is no constant, but is owed a refusal."""
    return is_constant(op) or (op.kind is CONSTANT and len(op.results) == 1)


class _Lifter:
    def __init__(self, timeline: Timeline, entry: Symbol) -> None:
        self.timeline = timeline
        self.module = timeline.module
        self.entry = entry
        self.first_op = next(iter(entry.regions[0].entry.ops))
        self.names = {value.name for op in entry.walk() for value in op.results}
        self.names |= {arg.name for arg in entry.regions[0].entry.args}
        self.users = users_by_symbol(self.module)

    def routes(self, constants: dict[Symbol, list[Op]]) -> dict[Symbol, _Route]:
        """Refuses at once what would take hours: each new argument rewrites all those before."""
        routes, work, limit = {}, 0, self.module.limits.inlined_ops
        gained: dict[Op, int] = {}
        for function, found in constants.items():
            route = routes[function] = self._route(function)
            for call, _ in route.calls:
                before = gained.get(call, 0)
                gained[call] = before + (0 if route.obstacle else len(found))
                work += 1 + (gained[call] ** 2 - before**2) // 2
            if work > limit:
                cause = "passing every constant down would write too many arguments"
                raise LimitError(cause, "inlined_ops", limit)
        return routes

    def _route(self, function: Symbol) -> _Route:
        functions, seen = [function], {function}
        calls: list[tuple[Op, Symbol]] = []
        for callee in functions:  # grows as callers are found
            for user in self.users.get(callee, ()):
                if not user.kind.call:
                    return _Route([], calls, f"`{callee.label}` is also used outside any function")
                if obstacle := self._obstacle(user):
                    where = f"a call to `{callee.label}` in `{user.owner.label}`"
                    return _Route([], calls, f"{where} {obstacle}")
                calls.append((user, callee))
                if user.owner not in seen:
                    seen.add(user.owner)
                    functions += [user.owner] if user.owner is not self.entry else []
        dead = f"`{self.entry.label}` never calls `{function.label}`"
        return _Route(functions, calls, None if self.entry in seen else dead)

    def _obstacle(self, op: Op) -> str | None:
        if op.id in self.module.faults:
            return f"is malformed ({self.module.faults[op.id].message})"
        around = [op, *op.ancestors()][:-1]
        if any(is_attribute_value(each.block.region) for each in around):
            return "stands in a graph that is an attribute's value, where no parameter is in sight"
        return None

    def decide(self, constant: Op, route: _Route) -> None:
        function, value = constant.owner, constant.results[0]
        obstacle = self._obstacle(constant)
        reason = route.obstacle or (obstacle and f"it {obstacle}")
        reason = reason or lifting.refuse_constant(constant)
        if not reason and not value.users:
            reason = "nothing uses it"
        if reason:
            subject = f"Leave the constant {quoted(value)} in `{function.label}`"
            self.timeline.refuse("lift", subject, reason, constant)
        else:
            self._lift(constant, route)

    def _lift(self, constant: Op, route: _Route) -> None:
        function, value = constant.owner, constant.results[0]
        name = f"{function.label}/{value.name}"
        if name in self.names:
            name = self.module.names.fresh(name)
        self.names.add(name)
        initializer = lifting.initializer(constant, name)
        through = listing(f"`{each.label}`" for each in route.functions[1:])
        caption = (
            f"Lift the constant {quoted(value)} out of `{function.label}` into the initializer "
            f"`{name}`, and pass it down as a parameter{f' through {through}' if through else ''}"
        )
        with self.timeline.step("lift", caption, constant, function) as rewriter:
            lifting.allow_initializers(rewriter)
            rewriter.insert(initializer, self.first_op)
            values = {self.entry: initializer.results[0]}
            for each in route.functions:
                block, values[each] = each.regions[0].entry, Value(name, value.type)
                text = f"Give `{each.label}` the parameter %{name}"
                rewriter.set_arguments(block, [*block.args, values[each]], text)
            for call, callee in route.calls:
                # A call may have left off trailing operands; the new one must not take their place.
                gap = [ABSENT] * (len(callee.regions[0].entry.args) - 1 - len(call.operands))
                text = f"Pass %{name} from `{call.owner.label}` to `{callee.label}`"
                rewriter.set_operands(call, [*call.operands, *gap, values[call.owner]], text)
            rewriter.replace(constant, [values[function]])
