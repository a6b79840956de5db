"""What goes into and comes out of a function, found by comparing all the places that it serves."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from explorer.analysis.semantics import is_constant, is_literal
from explorer.dialects.onnx.semantics import attribute_key, value_attributes
from explorer.ir import ABSENT, Op, Symbol, Value
from explorer.passes.outline.matching import Structure
from explorer.passes.outline.naming import Distinct

Slot = tuple[int, str]
"""An attribute: the index of its op in `Structure.ops`, and its name."""


@dataclass
class Interface:
    """Its numbers are indexes into the lists of a `Structure`, so it holds for every place."""

    parameters: list[list[int]] = field(default_factory=list)
    """The `uses` of each."""
    constants: list[int] = field(default_factory=list)
    """One of the `uses` of each constant that goes into the function."""
    attributes: dict[str, list[Slot]] = field(default_factory=dict)
    results: list[int] = field(default_factory=list)


def common_interface(places: Sequence[Structure], was_a_call: bool) -> Interface:
    first, interface = places[0], Interface()
    position = {op: n for n, op in enumerate(op for m in first.members for op in m.walk())}

    # Uses share a parameter only if they share a value everywhere: an exporter may have merged
    # two weights that happen to be equal in one layer.
    columns: dict[tuple[Value, ...], list[int]] = {}
    for index in sorted(range(len(first.uses)), key=lambda i: position[first.uses[i][0]]):
        columns.setdefault(tuple(place.used(index) for place in places), []).append(index)
    own = [] if was_a_call else [_own_constants(place) for place in places]
    for column, uses in columns.items():
        if own and _is_one_constant(column, len(uses), own):
            interface.constants.append(uses[0])
        elif any(value is not ABSENT for value in column):
            interface.parameters.append(uses)
    interface.parameters.sort(key=lambda uses: is_data(first.used(uses[0])))

    interface.attributes = _attribute_parameters(places, was_a_call)
    needed = {index for place in places for index in _escaping(place)}
    if not needed:  # dead code, but a function must return something
        needed = {index for index, value in enumerate(first.results) if not value.users}
    number = {first.results[index]: index for index in needed}
    interface.results = [
        number[v] for op in first.members for v in op.results if v in number and v.name
    ]
    return interface


def existing_interface(
    function: Symbol, body: Structure, places: Sequence[Structure]
) -> Interface | None:
    """How `function`, whose body has the places' key, serves them all; `None` if it cannot."""
    block = function.regions[0].entry
    parameters: dict[Value, list[int]] = {value: [] for value in (*block.args, ABSENT)}
    for index in range(len(body.uses)):
        parameters[body.used(index)].append(index)
    absent = parameters.pop(ABSENT)
    numbers = {value: index for index, value in enumerate(body.results)}
    results = [numbers.pop(value, -1) for value in block.terminator.operands]
    interface = Interface(list(parameters.values()), results=results)
    for index, op in enumerate(body.ops):
        for name, attribute in value_attributes(op).items():
            if reference := attribute.reference:
                interface.attributes.setdefault(reference, []).append((index, name))
    chosen = {slot for slots in interface.attributes.values() for slot in slots}

    def attributes_fit(place: Structure) -> bool:
        for name, slots in interface.attributes.items():
            given = {_content(place, slot) for slot in slots}
            if len(given) > 1 or (given == {None} and function.attrs.get(name) is not None):
                return False
        return all(
            _content(place, (index, name)) == _content(body, (index, name))
            for index, pair in enumerate(zip(place.ops, body.ops))
            for name in {name for op in pair for name in value_attributes(op)}
            if (index, name) not in chosen
        )

    def fits(place: Structure) -> bool:
        return (
            set(_escaping(place)) <= set(results)
            and all(place.used(index) is ABSENT for index in absent)
            and all(len(set(map(place.used, uses))) <= 1 for uses in interface.parameters)
            and attributes_fit(place)
        )

    return interface if -1 not in results and all(map(fits, places)) else None


def attribute_at(place: Structure, slot: Slot) -> Any:
    """`None` where the op lacks it."""
    return place.ops[slot[0]].attrs.get(slot[1])


def is_data(value: Value) -> bool:
    maker = value.owner
    return isinstance(maker, Op) and is_constant(maker)


def _escaping(place: Structure) -> list[int]:
    inside = set(place.ops)
    return [
        index
        for index, value in enumerate(place.results)
        if value.name in place.pinned or not inside.issuperset(value.users)
    ]


def _own_constants(place: Structure) -> dict[Value, int]:
    """The small constants that only this place uses, and how often it does."""
    uses: dict[Value, int] = {}
    for value in map(place.used, range(len(place.uses))):
        uses[value] = uses.get(value, 0) + 1
    inside = set(place.ops)
    return {
        value: number
        for value, number in uses.items()
        if isinstance(maker := value.owner, Op)
        and maker.inlined_at is None
        and is_literal(maker)
        and len(value.users) <= number
        and inside.issuperset(value.users)
        and value.name not in place.pinned
    }


def _is_one_constant(column: Sequence[Value], uses: int, own: Sequence[dict[Value, int]]) -> bool:
    if any(constants.get(value) != uses for value, constants in zip(column, own)):
        return False
    makers = [value.owner for value in column if isinstance(value.owner, Op)]
    return len({tuple((n, attribute_key(a)) for n, a in op.attrs.items()) for op in makers}) == 1


def _attribute_parameters(places: Sequence[Structure], may_differ: bool) -> dict[str, list[Slot]]:
    """Attributes that differ from place to place, or that the function around them is given."""
    parameters: dict[str, list[Slot]] = {}
    names: dict[Hashable, str] = {}
    distinct = Distinct()
    for index, row in enumerate(zip(*(place.ops for place in places))):
        compared = row if may_differ else row[:1]  # otherwise the key has said that they are equal
        seen = {name: a for op in compared for name, a in value_attributes(op).items()}
        for name, attribute in seen.items():
            reference = attribute.reference
            if not reference and len(compared) == 1:
                continue
            column = tuple(_content(place, (index, name)) for place in places)
            if reference or len(set(column)) > 1:
                if column not in names:
                    names[column] = distinct(reference or name)
                parameters.setdefault(names[column], []).append((index, name))
    return parameters


def _content(place: Structure, slot: Slot) -> Hashable:
    attribute = attribute_at(place, slot)
    return None if attribute is None else attribute_key(attribute)
