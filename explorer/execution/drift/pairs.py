"""Which value of the second run is which of the first.

The structure proposes candidates, and the samples choose among them. Where it proposes none, as
behind a fused op, the samples are searched near the values that are paired already.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from explorer.analysis.matching.pairing import pair_nodes
from explorer.dialects.elements import kind_of
from explorer.execution.drift.interface import Ports
from explorer.execution.drift.numbers import NO_ERROR, Error, error_of
from explorer.execution.drift.trace import Record, Step, Trace

FAR = 0.3
"""Values whose relative error is larger may well be different things."""
_NEAR = 0.1
_EQUAL = 1e-3
_TELLING_SIZE = 8
_SEARCHED = 48


@dataclass(slots=True, eq=False)
class Pair:
    old: Record
    new: Record
    error: Error = NO_ERROR
    differs: bool = False
    """By more than the tolerance."""
    added: float = 0.0
    """The relative error that is left when the ops behind `new` get the first run's operands."""
    adds: bool = False
    """That too is more than the tolerance."""

    @property
    def is_misshapen(self) -> bool:
        """A fused op may work on a flattened tensor, so another rank does not count."""
        old, new = self.old.shape, self.new.shape
        return math.prod(old) != math.prod(new) or (len(old) == len(new) and old != new)


Pairs = dict[Record, Pair]
"""By the second run's value, in the order of that run."""


def pair_values(a: Trace, b: Trace, ports: Ports) -> Pairs:
    inputs = {b.inputs[j]: a.inputs[i] for i, j in ports.inputs if i in a.inputs and j in b.inputs}
    outputs: dict[Record, Record] = {}
    if not (a.error or b.error):
        for i, j in ports.outputs:
            if (old := a.returned[i]) and (new := b.returned[j]):
                outputs.setdefault(new, old)
    _pair_steps(a, b, inputs, outputs)

    named = {record.step.names[-1]: record for record in a.records if record.step.names}
    pairs: Pairs = {}
    anchors = {new: [old] for new, old in inputs.items()}
    """For each value, the nearest values of the first run that it is known to come from."""
    for new in b.records:
        behind = [old for source in new.sources for old in anchors.get(source, ())]
        anchors.setdefault(new, list(dict.fromkeys(behind))[-4:])
        if new.sample is None or new.step.op is None:
            continue
        old = outputs.get(new)
        if old is None and not new.step.is_constant:
            namesake = named.get(new.step.names[-1]) if new.step.names else None
            old = _choose(new, [*_proposed(new), *filter(None, [namesake])], anchors[new])
        if old is not None and old.sample is not None:
            pairs[new], anchors[new] = Pair(old, new), [old]
    return pairs


def _pair_steps(
    a: Trace, b: Trace, inputs: dict[Record, Record], outputs: dict[Record, Record]
) -> None:
    old_end, new_end = Step(None, "end", None), Step(None, "end", None)
    for new, old in outputs.items():
        old_end.read(old.step)
        new_end.read(new.step)
    seeds = [(old.step, new.step) for new, old in inputs.items()]
    pair_nodes([*a.steps, old_end], [*b.steps, new_end], [*seeds, (old_end, new_end)])


def _proposed(new: Record) -> Iterator[Record]:
    """What the same op gave in the first run, and what the same readers read there."""
    if isinstance(partner := new.step.partner, Step):
        yield partner.results[new.step.results.index(new)]
    for reader in new.readers:
        if isinstance(partner := reader.partner, Step):
            yield from operands_in_place_of(new, reader, partner)


def operands_in_place_of(new: Record, reader: Step, partner: Step) -> list[Record]:
    """The one at the same position, unless the operands were swapped."""
    if len(reader.operands) > _SEARCHED:  # or the work would grow with their square
        return []
    others = {each.step.partner for each in reader.operands if each and each is not new}
    free = [each for each in partner.operands if each and each.step not in others]
    aligned = [old for old, each in zip(partner.operands, reader.operands) if each is new]
    return [old for old in aligned if old in free] or free[:1]


def _choose(new: Record, proposed: list[Record], anchors: list[Record]) -> Record | None:
    own = new.step.partner
    candidates = [
        old for old in proposed if _is_alike(old, new) and (old.step is own or _fits(old, new))
    ]
    distance, best = _nearest(new, candidates)
    if (best and distance <= FAR) or not _is_telling(new):
        return best
    nearby = (old for old in _downstream(anchors) if _is_alike(old, new) and _fits(old, new))
    distance, found = _nearest(new, nearby)
    if best is None:
        return found if distance <= _NEAR else None
    # An op that now hands its operand on unchanged is at fault, and no copy of that operand.
    return found if distance <= _EQUAL and found not in anchors else best


def _nearest(new: Record, candidates: Iterable[Record]) -> tuple[float, Record | None]:
    nearest: tuple[float, Record | None] = math.inf, None
    for old in dict.fromkeys(candidates):
        assert new.sample is not None and old.sample is not None
        distance = error_of(new.sample, old.sample).relative if _fits(old, new) else math.inf
        if nearest[1] is None or distance < nearest[0]:
            nearest = distance, old
    return nearest


def _downstream(anchors: list[Record]) -> list[Record]:
    reached = list(anchors)
    for record in reached:  # grows as values are found
        for reader in record.readers:
            if len(reached) >= _SEARCHED:
                return reached
            reached += [result for result in reader.results if result not in reached]
    return reached


def _is_alike(old: Record, new: Record) -> bool:
    """Quantised integers are not the floats that they stand for."""
    if old.dtype is None or new.dtype is None:
        return False
    return kind_of(old.dtype) == kind_of(new.dtype)


def _fits(old: Record, new: Record) -> bool:
    return math.prod(old.shape) == math.prod(new.shape)


def _is_telling(record: Record) -> bool:
    """Would a value that is near this one hardly be so by chance?"""
    assert record.sample is not None and record.dtype is not None
    is_varied = len(set(record.sample.tolist())) >= _TELLING_SIZE
    return is_varied and kind_of(record.dtype) == "float"
