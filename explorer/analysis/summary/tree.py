"""The figures of each group."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from explorer.analysis import weights
from explorer.analysis.groups import Group, GroupTree
from explorer.analysis.inference.instances import Instance
from explorer.analysis.summary.census import Census, body_ops, parameters_of
from explorer.ir import Op, Value

_OPENED_OPS = 100_000
_LEAST_CALL_COST = 50
"""Calls are opened, outermost first, until they have cost that many ops."""


@dataclass
class GroupSummary:
    """A group's figures, which include those of the groups inside it."""

    name: str
    path: str
    class_name: str
    copies: int
    """How many equal layers it stands for."""
    parameters: int
    bytes: int
    macs: int | None
    macs_are_partial: bool
    shares_weights: bool = False
    """A group beside it reads over 1% of its parameters too. Less is mostly axes and factors."""
    is_cut: bool = False
    """The groups inside it are not listed, as the program has too many."""
    children: list[GroupSummary] = field(default_factory=list, repr=False)


def group_summaries(census: Census) -> list[GroupSummary]:
    """The outermost groups; of a program with several entry functions, those functions."""
    roots = [GroupTree(census.module, entry).root for entry in census.entries]
    counter = _Counter(census)
    summaries = [counter.summary(root)[0] for root in roots]
    pending, budget = list(zip(roots, summaries)), _OPENED_OPS
    for group, summary in pending:  # grows, level by level
        if group.kind == "call" and group.function:
            budget -= max(group.function.size, _LEAST_CALL_COST)
            if budget < 0:
                summary.is_cut = True
                continue
        children = [child for child in _children(group) if counter.is_counted(child)]
        counted = [counter.summary(child) for child in children]
        readers = Counter(weight for _, read in counted for weight in read)
        for child, read in counted:
            shared = weights.parameters(weight for weight in read if readers[weight] > 1)
            child.shares_weights = shared > child.parameters / 100
            summary.children.append(child)
        pending += zip(children, summary.children)
    return summaries[0].children if len(summaries) == 1 else summaries


def group_summary(census: Census, group: Group) -> GroupSummary | None:
    """Without its children. `None` if no entry function leads to it, or only by recursion."""
    root, *inward = reversed([group, *group.ancestors()])
    counter = _Counter(census)
    if root.function not in census.entries or not all(map(counter.is_counted, inward)):
        return None
    for site in (root, *(each for each in inward if each.kind == "call")):
        counter.summary(site)
    return counter.summary(group)[0]


def _children(group: Group) -> Iterator[Group]:
    """A range only keeps a picture small, and means nothing."""
    for child in group.children:
        yield from _children(child) if child.kind == "range" else [child]


class _Counter:
    def __init__(self, census: Census) -> None:
        self.census = census
        self._instances: dict[Group, Instance] = {}
        self._arguments: dict[Group, dict[Value, Op]] = {}
        """For the root and each call: the weights that its parameters are."""

    def is_counted(self, group: Group) -> bool:
        return group.kind != "call" or group.op in self.census.callees

    def summary(self, group: Group) -> tuple[GroupSummary, set[Op]]:
        """Also gives the weights that it reads. Its parent must have had its turn."""
        census = self.census
        if group.parent is None:
            assert group.function is not None
            self._instances[group] = census.root_instance(group.function)
            self._arguments[group] = {}
            site, ops = group, list(body_ops(group.function))
        else:
            site, ops = group.parent.site, group.ops
        if group.kind == "call" and group.op:
            self._enter(group, group.op, site)

        inside = set(ops)
        work = census.work_of((op for op in ops if op.parent not in inside), self._instances[site])
        read = {weight for op in ops for weight in self._weights(op, site)}
        summary = GroupSummary(
            group.title,
            self._path(group),
            group.class_name,
            group.copies,
            weights.parameters(read),
            weights.stored_bytes(read),
            work.known_macs,
            bool(work.gaps),
        )
        return summary, read

    def _path(self, group: Group) -> str:
        if len(self.census.entries) == 1:
            return group.path
        root = [group, *group.ancestors()][-1]
        return f"{root.name}/{group.path}".removesuffix("/")

    def _enter(self, group: Group, call: Op, caller: Group) -> None:
        self._instances[group] = self.census.callee_instance(call, self._instances[caller])
        pairs = zip(parameters_of(self.census.callees[call]), call.operands)
        passed = ((parameter, self._weight(operand, caller)) for parameter, operand in pairs)
        self._arguments[group] = {parameter: weight for parameter, weight in passed if weight}

    def _weights(self, op: Op, site: Group) -> Iterator[Op]:
        if weights.is_parameter(op):
            yield op
        if op in self.census.callees:
            yield from self.census.held[self.census.callees[op]]
        yield from filter(None, (self._weight(operand, site) for operand in op.operands))

    def _weight(self, value: Value, site: Group) -> Op | None:
        source = self.census.source(value)
        return self._arguments[site].get(source) if isinstance(source, Value) else source
