"""Sorting the ops of one function into groups."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from explorer.analysis.calls import defined_callee, sole_return
from explorer.analysis.groups import ranges
from explorer.analysis.groups.folding import Folding
from explorer.analysis.groups.group import Group, Member, ops_of
from explorer.analysis.scopes import Scope, ScopeReader
from explorer.hooks.network import network_of
from explorer.ir import Block, InlinedCall, Module, Op, Region

MOST_DEPTH = 100
"""A call that lies deeper in the tree than this is a plain op."""
_LARGE_MODEL = 100
_MANY_GROUPS, _FEW_LOOSE_OPS = 5, 10


class Sorter:
    """Fills `site`, the root or a call. `fill` is what will fill the calls that it finds."""

    def __init__(
        self, module: Module, site: Group, folding: Folding, fill: Callable[[Group], None]
    ) -> None:
        assert site.function is not None
        self.module = module
        self.fill = fill
        self.site = site
        self.function = function = site.function
        self.folding = folding
        self.shown_as_outputs = sole_return(function)
        self.depth = sum(1 for _ in site.ancestors())
        # In a function that is called, a node's name tells only of the first of its calls.
        reads_names = network_of(function).names_modules(function)
        self.scopes = _scopes(function.regions[0], ScopeReader(reads_names=reads_names))
        self.shown = [op for op in self.scopes if op not in self.folding.folded]
        if reads_names and not self._names_tell_much():
            self.scopes = _scopes(function.regions[0], ScopeReader(reads_names=False))

    def _names_tell_much(self) -> bool:
        """An optimiser may leave a stray slash in a few names, which makes no hierarchy."""
        named = [op for op in self.shown if (scope := self.scopes[op]) and scope.chain]
        return len(named) >= len(self.shown) / 4

    def sort(self) -> None:
        self._add_region(self.site, self.function.regions[0], ())
        self._finish(self.site)

    def _add_region(self, group: Group, region: Region, outer: Sequence[Scope]) -> None:
        for block in region.blocks:
            inner = group
            if block.prev is not None:
                inner = Group("block", repr(block), block=block)
                group.found.append(inner)
            self._add_block(inner, block, outer)

    def _add_block(self, group: Group, block: Block, outer: Sequence[Scope]) -> None:
        """`outer` are the scopes of the op around the block, which are groups already."""
        of_scope: dict[Scope, Group] = {}
        for op in block.ops:
            if op in self.folding.folded or op is self.shown_as_outputs:
                continue
            scopes = scope.chain if (scope := self.scopes.get(op)) else ()
            home = group
            for each in scopes:
                if each in outer:
                    continue
                if each not in of_scope:
                    of_scope[each] = _scope_group(each)
                    home.found.append(of_scope[each])
                home = of_scope[each]
            home.found.append(self._member(op, (*outer, *scopes)))

    def _member(self, op: Op, scopes: Sequence[Scope]) -> Member:
        if not (op.kind.call or op.regions):
            return op
        callee = defined_callee(self.module, op)
        if callee is not None and self.depth < MOST_DEPTH:
            name, class_name = _call_names(InlinedCall(callee.symbol, op.label))
            return Group(
                "call", name, class_name, op, callee, call_id=op.id, find_members=self.fill
            )
        regions = [region for region in op.regions if region.blocks]
        if not regions or op.kind.call:
            return op
        group = Group("op", op.op_type, op=op, found=[op])
        for number, region in enumerate(regions, 1):
            inner = group
            if len(regions) > 1:
                inner = Group("region", region.name or f"region {number}", region=region)
                group.found.append(inner)
            self._add_region(inner, region, scopes)
        return group

    def _finish(self, group: Group) -> None:
        """Number namesakes, and cut long lists down. Inner groups come first."""
        inner = [member for member in group.found if isinstance(member, Group)]
        for each in inner:
            if each.kind != "call":
                self._finish(each)
        _number(inner)
        members = ranges.fold_repeats(group.found, self._signature)
        if len(members) > ranges.MOST_MEMBERS or self._is_overview(group):
            members = ranges.gather_loose_ops(members)
        group.found = ranges.cut_ranges(members)
        _number([each for each in group.within_names() if not each.is_named])
        _adopt(group)

    def _is_overview(self, group: Group) -> bool:
        """Are its inner groups the architecture, which the ops between them would bury?"""
        inner_groups = sum(isinstance(member, Group) for member in group.found)
        if inner_groups >= _MANY_GROUPS and len(group.found) - inner_groups > _FEW_LOOSE_OPS:
            return True
        if not inner_groups or self.site.parent is not None or self.function.size < _LARGE_MODEL:
            return False
        holds_most = len(group.ops) > 0.8 * len(self.shown)
        return group.kind in ("function", "scope") and holds_most

    def _signature(self, member: Member) -> Hashable:
        """Layers are equal if they have the same operators, callees and sizes of weights."""
        sizes = self.folding.weight_sizes
        parts: list[Hashable] = []
        for op in ops_of(member):
            parts += op.kind.name, *op.refs, *map(sizes.get, op.operands)
        return hash(tuple(filter(None, parts))), isinstance(member, Op)


def _scopes(body: Region, reader: ScopeReader) -> dict[Op, Scope | None]:
    """An op that names no scope joins the one that its neighbours share."""
    scopes = reader.scopes(body, with_calls=False)
    scopes.update((op, reader.scope_of_call(op)) for op in body.walk() if op.kind.call)
    if not reader.root.children:
        return scopes
    for op in reversed([op for op, scope in scopes.items() if scope is None]):
        users = [scopes.get(user) for result in op.results for user in result.users]
        makers = [scopes.get(v.owner) for v in op.operands if isinstance(v.owner, Op)]
        neighbours = [scope for scope in (*users, *makers) if scope and scope.call is None]
        if neighbours and all(users):
            shared = neighbours[0]
            for other in neighbours:
                shared = shared.around(other)
            scopes[op] = shared
    return scopes


def _scope_group(scope: Scope) -> Group:
    if scope.call is None:
        return Group("scope", scope.name, scope.class_name)
    return Group("inlined", *_call_names(scope.call), call_id=scope.call.call_id)


def _call_names(call: InlinedCall) -> tuple[str, str]:
    """A call goes by its own name, such as layer.1, unless that only numbers its function's."""
    own = call.label.rpartition("/")[2]
    is_numbered = re.fullmatch(rf"(n|node_|{re.escape(call.name)}_)\d[_.\d]*", own)
    if own in ("", call.name) or is_numbered:
        return call.name, ""
    return own, call.name


def _number(groups: list[Group]) -> None:
    seen: Counter[str] = Counter()
    for group in groups:
        seen[group.name] += 1
        group.number = seen[group.name]


def _adopt(group: Group) -> None:
    for member in group.found:
        if isinstance(member, Group):
            member.parent = group
            if not member.is_named:
                _adopt(member)
