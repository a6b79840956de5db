"""All that the graph needs to know of one function at one position, whichever groups are open."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from explorer.analysis.calls import entry_candidates, first_calls, shortest_calls
from explorer.analysis.groups import Group, GroupTree
from explorer.analysis.groups.measures import Measures
from explorer.analysis.inference import Inferred, Recall, infer
from explorer.analysis.summary import Census
from explorer.ir import Module, Op, Symbol, Type, Value
from explorer.shapes import sizes_of
from explorer.shapes.sizes import symbols_in

_NUMBERED_NAME = re.compile(r"\b\w+_\d+\b")


class Stage:
    """Its parts are worked out when first used, which must be at the position where it was made.

    It outlasts the removal of dead functions.
    """

    def __init__(
        self,
        module: Module,
        function: Symbol,
        folds_sizes: bool = True,
        infers: bool = True,
        recall: Recall | None = None,
    ) -> None:
        self.module = module
        self.function = function
        self.tree = GroupTree(module, function, folds_sizes)
        self.measures = Measures(self.tree)
        self.infers = infers
        """Without it, values have only the types that the program states."""
        self._recall = recall
        self._censuses: dict[object, Census] = {}

    @cached_property
    def inferred(self) -> Inferred:
        return infer(self.module, skip=self.module.faults, recall=self._recall)

    @property
    def inputs(self) -> tuple[Value, ...]:
        return self.function.body.entry.args if self.function.body else ()

    def census(self, dims: Mapping[str, int]) -> Census:
        """With those of the sizes that the inputs have."""
        fixed = tuple(self.own_sizes(dims).items())
        if fixed not in self._censuses:
            faults = self.module.faults
            inferred = infer(self.module, dims=dict(fixed), skip=faults) if fixed else self.inferred
            self._censuses[fixed] = Census(inferred)
        return self._censuses[fixed]

    def own_sizes(self, dims: Mapping[str, int]) -> dict[str, int]:
        names = (name for value in self.inputs for name in symbols_of(value.type))
        return {name: dims[name] for name in names if name in dims}

    def type_of(self, value: Value, site: Group) -> Type | None:
        if not self.infers or value.owner is None:
            return value.type
        return self.inferred.type_of(value, site.calls) or value.type

    def explain_sizes(self, text: str) -> list[str]:
        """A note for each name of a size in the text that inference has invented."""
        symbols = set(_NUMBERED_NAME.findall(text))
        if not symbols or not self.infers:
            return []
        return [
            f"{name} = a size that depends on the data, from {op.op_type}"
            + (f" (node {op.label})" if op.label else "")
            for name, op in self._invented_sizes.items()
            if name in symbols
        ]

    @cached_property
    def _invented_sizes(self) -> dict[str, Op]:
        """The names that the program does not state, each with the op that first has it."""
        entry = self.function.regions[0].entry if self.function.body else None
        if entry is None or not self.function.kind.entry:
            return {}
        stated = {name for value in entry.values for name in symbols_of(value.type)}
        invented: dict[str, Op] = {}
        for op in entry.ops:
            for result in op.results:
                for name in symbols_of(self.inferred.type_of(result)):
                    if name not in stated:
                        invented.setdefault(name, op)
        return invented

    def calls_to(self, op: Op, hint: Sequence[int] = ()) -> Sequence[Op] | None:
        """The calls from the stage's function to the op's: those of `hint`, or else the fewest."""
        module, function = self.module, op.home
        calls = [module.ops[call] for call in hint if call in module.ops]
        callers = [self.function, *(module.callee(c) if c.kind.call else None for c in calls)]
        if callers == [*(call.owner for call in calls), function]:
            return calls
        return shortest_calls(self._callers, function)

    @cached_property
    def _callers(self) -> dict[Symbol, Op | None]:
        return first_calls(self.module, self.function)

    @property
    def unreached(self) -> list[Symbol]:
        """The functions with a body that no call from here leads to."""
        functions = self.module.functions
        return [f for f in functions if f.body is not None and f not in self._callers]


def symbols_of(type: Type | None) -> list[str]:
    return [name for size in sizes_of(type) for name in symbols_in(size)]


def root_for(module: Module, wanted: Symbol | None = None) -> Symbol | None:
    """The function to draw: the entry, unless no call leads from there to the `wanted` one."""
    entries = entry_candidates(module)
    if wanted is None or not wanted.kind.function or wanted.body is None:
        return next(iter(entries), None)
    if wanted in entries:
        return wanted
    return next((entry for entry in entries[:8] if wanted in first_calls(module, entry)), wanted)
