"""The ops that are shown as part of the op that reads them: constants and size arithmetic."""

from __future__ import annotations

from functools import cached_property

from explorer.analysis.semantics import is_constant, is_copy
from explorer.analysis.weights import element_count, holds_weights, is_default
from explorer.hooks.network import SizeRole, network_of
from explorer.ir import ABSENT, Op, Symbol, Value

_PACKING = (SizeRole.PACKS, SizeRole.JOINS)
_MOST_SIZES = 8
"""A longer constant is data, and no list of sizes."""
_FEW_DEFAULTS = 3
"""Old models list every weight as an input with a default. More than this many are weights."""


class Folding:
    """What is folded in one function."""

    def __init__(self, function: Symbol, folds_sizes: bool = True) -> None:
        self.constants: dict[Value, Op] = {}
        """The folded values that are constants or copies of one, with the op that has the data."""
        self.sizes: set[Value] = set()
        """The folded values that are computed from shapes."""
        self.folded: set[Op] = set()
        self.folded_into: dict[Op, list[Op]] = {}
        """For an op on show, the folded ops that it is the first to read."""
        self._ops = ops = list(function.regions[0].walk())
        self._fold_defaults([op for op in ops if op.kind.bookkeeping and is_default(op)])
        self._fold(ops, self._candidates(ops, folds_sizes))

    @cached_property
    def measured(self) -> dict[Value, dict[Value, None]]:
        """For each of `sizes`, the values on show that it is computed from."""
        measured: dict[Value, dict[Value, None]] = {}
        for op in self._ops:
            if op.results and op.results[0] in self.sizes:
                shown: dict[Value, None] = {}
                for value in op.operands:
                    if value in measured:
                        shown |= measured[value]
                    elif value not in self.constants:
                        shown[value] = None
                for result in op.results:
                    measured[result] = shown
        return measured

    @cached_property
    def weight_sizes(self) -> dict[Value, int]:
        """For those of `constants` that are weights, how many elements each has."""
        return {
            value: element_count(op) for value, op in self.constants.items() if holds_weights(op)
        }

    def _fold_defaults(self, defaults: list[Op]) -> None:
        self.folded.update(defaults)
        if len(defaults) > _FEW_DEFAULTS:
            self.constants.update((default.operands[0], default) for default in defaults)

    def _candidates(self, ops: list[Op], folds_sizes: bool) -> set[Op]:
        candidates = set()
        for op in ops:
            if not op.results:
                continue
            if not op.operands and is_constant(op):
                self.constants[op.results[0]] = op
            elif op.operands and op.operands[0] in self.constants and is_copy(op):
                self.constants[op.results[0]] = self.constants[op.operands[0]]
            elif folds_sizes and self._computes_sizes(op):
                self.sizes.update(op.results)
            else:
                continue
            candidates.add(op)
        return candidates

    def _computes_sizes(self, op: Op) -> bool:
        role = _role(op)
        if role is None:
            return False
        if role is SizeRole.MEASURES:
            return True
        if role is SizeRole.FILLS:
            return self._fills_a_list_of_sizes(op)
        has_a_size = not self.sizes.isdisjoint(op.operands)
        if not has_a_size and role not in _PACKING:
            return False
        others = [value for value in op.operands if value is not ABSENT and value not in self.sizes]
        if not all(map(_is_small, map(self.constants.get, others))):
            return False
        return has_a_size or any(map(_feeds_a_shape, op.results))

    def _fills_a_list_of_sizes(self, op: Op) -> bool:
        """Exporters write Expand's -1 with a list of ones that is as long as the shape."""
        length = op.operands[0].owner if op.operands else None
        if not isinstance(length, Op) or _role(length) is not SizeRole.MEASURES:
            return False
        if not length.operands:
            return False
        measured = length.operands[0]
        return measured in self.sizes or _is_small(self.constants.get(measured))

    def _fold(self, ops: list[Op], candidates: set[Op]) -> None:
        """Readers come first here, so that a chain of folded ops ends at one op on show."""
        place = {op: index for index, op in enumerate(ops)}
        terminators = {op for op in ops if op.kind.terminator}
        hosts: dict[Op, Op] = {}
        for op in filter(candidates.__contains__, reversed(ops)):
            readers = [user for result in op.results for user in result.users if user in place]
            # What a function hands out stays on show, with the arithmetic that leads to it.
            is_size = op.results[0] in self.sizes
            feeds_shown_size = is_size and any(r in candidates and r not in hosts for r in readers)
            if not readers or feeds_shown_size or not terminators.isdisjoint(readers):
                self.sizes.difference_update(op.results)
                self.constants.pop(op.results[0], None)
                continue
            host = min([hosts.get(reader, reader) for reader in readers], key=place.__getitem__)
            hosts[op] = host
            self.folded.add(op)
            self.folded_into.setdefault(host, []).append(op)


def _role(op: Op) -> SizeRole | None:
    return network_of(op).size_role(op)


def _is_small(constant: Op | None) -> bool:
    return constant is not None and element_count(constant) <= _MOST_SIZES


def _feeds_a_shape(value: Value) -> bool:
    """Is this packed constant on its way into a list of sizes, or the list itself?"""
    users = value.users
    is_joined = all(_role(user) is SizeRole.JOINS for user in users)
    is_the_list = all(_role(user) in _PACKING and value in user.operands[1:] for user in users)
    return is_joined or is_the_list
