"""How much a group holds, with all that its calls lead to."""

from __future__ import annotations

from explorer.analysis.calls import defined_callee, references
from explorer.analysis.groups.group import Group
from explorer.analysis.groups.tree import GroupTree
from explorer.analysis.semantics import is_weight
from explorer.analysis.weights import holds_weights, parameters
from explorer.ir import Block, Op, Symbol


class Measures:
    def __init__(self, tree: GroupTree) -> None:
        self._tree = tree
        self._module = tree.module
        self._ops: dict[Group, int] = {}
        self._parameters: dict[Group, int] = {}
        self._expanded: dict[Symbol, int] = {}
        self._own_weights: dict[Symbol, list[Op]] = {}

    def ops(self, group: Group) -> int:
        """As many as it would have with its calls inlined. A recursive call counts as one."""
        if group not in self._ops:
            ops = self._tree.all_ops(group, group.parent or group)
            growth = sum(self._expanded_size(callee) - 1 for callee in self._called(group))
            self._ops[group] = len([op for op in ops if not op.kind.bookkeeping]) + growth
        return self._ops[group]

    def parameters(self, group: Group) -> int:
        """The elements of the weights that it reads. A shared weight counts once."""
        if group not in self._parameters:
            self._parameters[group] = parameters(self._weights(group))
        return self._parameters[group]

    def _called(self, group: Group) -> list[Symbol]:
        """A function for each of its calls."""
        callees = (defined_callee(self._module, op) for op in group.ops if op.kind.call)
        return list(filter(None, callees))

    def _weights(self, group: Group) -> set[Op]:
        weights = self._read_weights(group)
        weights.update(op for op in group.ops if not op.operands and is_weight(op))
        callees = list(dict.fromkeys(self._called(group)))
        seen = set(callees)
        for function in callees:  # grows as further callees are found
            weights.update(self._weights_in(function))
            further = [callee for callee, _ in self._callees(function) if callee not in seen]
            seen.update(further)
            callees += further
        return weights

    def _read_weights(self, group: Group) -> set[Op]:
        """Those of its own function, and those that the calls to that hand down."""
        parent = group.parent or group
        folding = self._tree.folding(parent)
        read = group.inputs
        own = {folding.constants[value] for value in read if value in folding.weight_sizes}
        handed = (self._tree.constant(v, parent) for v in read if isinstance(v.owner, Block))
        return own | {op for op in handed if op and holds_weights(op)}

    def _callees(self, function: Symbol) -> list[tuple[Symbol, int]]:
        """Each with its number of calls."""
        calls = (each for each in references(self._module, function) if each.is_call)
        return [(each.target, len(each.ops)) for each in calls if each.target.body is not None]

    def _weights_in(self, function: Symbol) -> list[Op]:
        if function not in self._own_weights:
            constants = (op for op in function.walk() if not op.operands and op is not function)
            self._own_weights[function] = list(filter(holds_weights, constants))
        return self._own_weights[function]

    def _expanded_size(self, function: Symbol) -> int:
        """Callees are sized first, on a stack of our own, as chains of calls may be long."""
        sizes, entered, stack = self._expanded, set[Symbol](), [function]
        while stack:
            current = stack[-1]
            if current in sizes:
                stack.pop()
            elif current not in entered:
                entered.add(current)
                stack += [callee for callee, _ in self._callees(current) if callee not in entered]
            else:
                growth = (n * (sizes.get(callee, 1) - 1) for callee, n in self._callees(current))
                sizes[current] = current.size + sum(growth)
        return sizes[function]
