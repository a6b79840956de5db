"""The edits of outlining: ops move into a new function, or give way to a call of one."""

from __future__ import annotations

from collections.abc import Sequence

from explorer.analysis.scopes import Scope
from explorer.dialects.onnx import outlining
from explorer.dialects.onnx.ops import RETURN
from explorer.ir import ABSENT, Block, Module, Op, Rewriter, Symbol, Value
from explorer.ir.edits import describe
from explorer.passes.outline.interface import Interface, attribute_at, is_data
from explorer.passes.outline.matching import Structure
from explorer.passes.outline.naming import Distinct, FunctionName, local_name, parameter_name
from explorer.shapes import common, map_sizes


class Extraction:
    """Turns places of one structure into calls. The first place gives its ops to the function."""

    def __init__(self, places: Sequence[Structure], interface: Interface) -> None:
        self.places = places
        self.interface = interface

    def new_function(self, name: FunctionName, scope: Scope, module: Module) -> Symbol:
        """It has parameters, and is empty until `move_into` fills it."""
        distinct, interface, path = Distinct(), self.interface, scope.path
        names = [distinct(self._parameter(uses, path, module)) for uses in interface.parameters]
        body, members = Block(map(Value, names)), self.places[0].ops
        return outlining.new_function(
            name.symbol, name.label, body, members, [*interface.attributes]
        )

    def _parameter(self, uses: Sequence[int], path: str, module: Module) -> str:
        given = [value for place in self.places if (value := place.used(uses[0])) is not ABSENT]
        user, position = self.places[0].uses[uses[0]]
        data = is_data(given[0])
        callee = module.callee(user) if user.kind.call and user.label else None
        if data and callee is not None and len(uses) == 1:  # `query.weight`, as PyTorch has it
            inner = callee.regions[0].entry.args[position].name
            return f"{local_name(user.label, path)}.{inner}".replace("/", ".")
        return parameter_name([str(value.name) for value in given], path, data)

    def move_into(self, rewriter: Rewriter, function: Symbol, scope: Scope, label: str) -> Op:
        first, body = self.places[0], function.regions[0].entry
        constants = list(zip(*map(self._constants, self.places)))
        rows = [*constants, *zip(*(place.ops for place in self.places))]
        rewriter.append(function, rewriter.module.root.regions[0].entry, "Add the function")
        end = Op(RETURN)
        end.location = function.location
        rewriter.append(end, body)
        call = self._insert_call(rewriter, function, first, label)
        outlining.generalize(rewriter, rows)

        moving = [*(row[0] for row in constants), *first.members]
        for op in moving:
            rewriter.move(op, body, end)
        self._use_parameters(rewriter, body.args)
        self._use_attribute_parameters(rewriter)
        returned = [first.results[index] for index in self.interface.results]
        rewriter.set_operands(end, returned, "Return what is used outside")
        _localize(rewriter, body, "" if scope.call else scope.path)
        return call

    def replace(self, rewriter: Rewriter, function: Symbol, place: Structure, label: str) -> Op:
        constants = self._constants(place)
        call = self._insert_call(rewriter, function, place, label)
        for op in reversed([*constants, *place.members]):
            rewriter.erase(op)
        return call

    def _constants(self, place: Structure) -> list[Op]:
        makers = (place.used(use).owner for use in self.interface.constants)
        return [maker for maker in makers if isinstance(maker, Op)]

    def _insert_call(self, rewriter: Rewriter, callee: Symbol, place: Structure, label: str) -> Op:
        """The call's results take over the names, the types and the outside users of the ops'."""
        interface, last = self.interface, place.members[-1]
        values = [place.results[index] for index in interface.results]
        given = {name: attribute_at(place, at[0]) for name, at in interface.attributes.items()}
        call = outlining.new_call(
            callee,
            [place.used(uses[0]) if uses else ABSENT for uses in interface.parameters],
            [Value(value.name, value.type) for value in values],
            {name: attribute for name, attribute in given.items() if attribute is not None},
        )
        call.label, call.location = label, place.members[0].location
        outlining.allow_call(rewriter, last.owner, callee)
        assert last.next is not None
        rewriter.insert(call, last.next)
        inside = set(place.ops)
        for value, result in zip(values, call.results):
            rewriter.redirect(value, result, [user for user in value.users if user not in inside])
        return call

    def _use_parameters(self, rewriter: Rewriter, parameters: Sequence[Value]) -> None:
        first = self.places[0]
        operands: dict[Op, list[Value]] = {}
        for parameter, uses in zip(parameters, self.interface.parameters):
            for op, position in map(first.uses.__getitem__, uses):
                if op not in operands:
                    operands[op] = list(op.operands)
                operands[op][position] = parameter
        for op, values in operands.items():
            rewriter.set_operands(op, values, f"Let {describe(op)} use the function's parameters")

    def _use_attribute_parameters(self, rewriter: Rewriter) -> None:
        for parameter, slots in self.interface.attributes.items():
            for index, name in slots:
                op = self.places[0].ops[index]
                like = next(filter(None, (attribute_at(p, (index, name)) for p in self.places)))
                attrs = {**op.attrs, name: outlining.refer(like, parameter)}
                rewriter.set(op, "attrs", attrs, f"Let each call choose `{name}` of {describe(op)}")


def widen(rewriter: Rewriter, body: Structure, place: Structure) -> None:
    """Make a function's types true of a place that was no caller when they were inferred."""
    pairs = [(body.used(index), place.used(index)) for index in range(len(body.uses))]
    for op, twin in zip(body.ops, place.ops):
        pairs += zip(op.results, twin.results)
    for own, other in pairs:
        # Inlining forgets the names of sizes, which is no sign that they differ.
        unnamed = map_sizes(own.type, lambda size: None if isinstance(size, str) else size)
        shared = common(own.type, other.type)
        if other is not ABSENT and other.type != unnamed and shared != own.type:
            text = f"Widen the type of {own!r}, which is {other.type or 'unknown'} at this call"
            rewriter.set(own, "type", shared, text)


def _localize(rewriter: Rewriter, body: Block, path: str) -> None:
    """Take the place that the ops came from out of their names and origins."""
    values, labels = Distinct(arg.name for arg in body.args), Distinct()
    for op in body.region.walk():
        if op.inlined_at is not None:
            rewriter.set(op, "inlined_at", None, f"Forget the call path of {describe(op)}")
        if op.label:
            label = labels(local_name(op.label, path) if path else op.label)
            if label != op.label:
                rewriter.set(op, "label", label, f"Rename the node `{op.label}` to `{label}`")
        for value in (*op.results, *(arg for region in op.regions for arg in region.entry.args)):
            if value.name:
                name = values(local_name(value.name, path) if path else value.name)
                if name != value.name:
                    rewriter.rename(value, name)
