"""The groups of a function and of all that it calls, to look up by path or by op."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence

from explorer.analysis.groups.folding import Folding
from explorer.analysis.groups.group import Group, Member, ops_of
from explorer.analysis.groups.sorting import Sorter
from explorer.ir import ExplorerError, Module, Op, Symbol, Value
from explorer.ir.errors import did_you_mean
from explorer.ir.words import listing

_MOST_VISITED_OPS = 100_000
_LEAST_CALL_COST = 50


class GroupTree:
    """It describes the module as it is now, and must not be used at another position."""

    def __init__(self, module: Module, function: Symbol, folds_sizes: bool = True) -> None:
        self.module = module
        self.root = Group("function", function.label, function=function, find_members=self._fill)
        self._folds_sizes = folds_sizes
        self._foldings: dict[Symbol, Folding] = {}
        self._all_ops: dict[tuple[Member, Group], list[Op]] = {}
        self._homes: dict[Group, dict[Op, Group]] = {}
        """For the root and each call that was looked into: the innermost group of each op."""

    def folding(self, group: Group) -> Folding:
        """What is folded among the group's members."""
        function = group.site.function
        assert function is not None
        if function not in self._foldings:
            self._foldings[function] = Folding(function, self._folds_sizes)
        return self._foldings[function]

    def all_ops(self, member: Member, parent: Group) -> list[Op]:
        """The member's ops, and then the constants and the size arithmetic folded into them."""
        if (member, parent) not in self._all_ops:
            ops, folded_into = ops_of(member), self.folding(parent).folded_into
            folded = [each for op in ops if op in folded_into for each in folded_into[op]]
            self._all_ops[member, parent] = ops + folded
        return self._all_ops[member, parent]

    def constant(self, value: Value, parent: Group) -> Op | None:
        """The constant that a value is at this call site, however many calls hand it down."""
        site = parent.site
        while (constant := self.folding(site).constants.get(value)) is None:
            passed = site.argument_for(value)
            if passed is None:
                return None
            value, site = passed
        return constant

    def home(self, op: Op, calls: Sequence[Op] = ()) -> Group | None:
        """The innermost group of an op that is reached through `calls`. A call's is its own."""
        site = self.root
        for call in calls:
            group = self._homes_in(site).get(call)
            if group is None or group.op is not call:
                return group
            site = group
        return self._homes_in(site).get(op)

    def named(self, path: str) -> list[Group]:
        """The groups at a path, which may leave out the groups that it begins in."""
        if found := self._find(path):
            return found
        raise ExplorerError(f"there is no group `{path}`{self._hint(path)}")

    def _find(self, path: str) -> list[Group]:
        wrappers = (group.path for group in self.groups() if group.is_named)
        whole = whole_path(path.strip("/"), wrappers, lambda each: bool(self.at(each)))
        return [] if whole is None else self.at(whole)

    def groups(self) -> Iterator[Group]:
        """Outermost first. Calls may multiply without end, so only so many are looked into."""
        pending, budget = [self.root], _MOST_VISITED_OPS
        for group in pending:  # grows
            yield group
            if group.kind == "call" and group.function:
                budget -= max(group.function.size, _LEAST_CALL_COST)
                if budget < 0:
                    continue
            if group.is_named:
                pending += group.within_names()

    def homes(self) -> dict[Op, list[Group]]:
        """The innermost group of each op, at each of the call sites that `groups` looks into."""
        groups = list(self.groups())
        sites = [group for group in groups if group.site is group and group.find_members is None]
        homes: dict[Op, list[Group]] = {}
        for site in sites:
            for op, home in self._homes_in(site).items():
                homes.setdefault(op, []).append(home)
        return homes

    def at(self, path: str) -> list[Group]:
        """The groups at a whole path. A function's name stands for each call to it."""
        found, rest = [self.root], path
        while rest:
            inside = [each for group in found for each in group.within_names()]
            if (name := _first_name(rest, inside)) is None:
                return []
            exact = [group for group in inside if group.title == name]
            found = exact or [group for group in inside if group.class_name == name]
            rest = rest[len(name) + 1 :]
        return found

    def _hint(self, path: str) -> str:
        """What there is, at the place where the path goes wrong."""
        start, _, name = path.strip("/").rpartition("/")
        while not (found := self._find(start)):
            start, _, name = start.rpartition("/")
        outer = found[0]
        inside = [group for group in outer.within_names() if group.is_named]
        while len(inside) == 1 and not start:
            outer = inside[0]
            inside = [group for group in outer.within_names() if group.is_named]
        titles = [group.title for group in inside]
        there = f"; `{outer.path or outer.name}` has {', '.join(titles[:12]) or 'no groups'}"
        return did_you_mean(name, titles) or there

    def _homes_in(self, site: Group) -> dict[Op, Group]:
        if site not in self._homes:
            homes = self._homes[site] = {}
            folded_into = self.folding(site).folded_into if site.members else {}
            pending = [site]
            for group in pending:
                for member in group.members:
                    if isinstance(member, Op):
                        homes[member] = group
                    elif member.kind == "call" and member.op:
                        homes[member.op] = member
                    else:
                        pending.append(member)
            for host, folded in folded_into.items():
                if host in homes:
                    homes.update(dict.fromkeys(folded, homes[host]))
        return self._homes[site]

    def _fill(self, site: Group) -> None:
        assert site.function is not None
        if site.function.body is not None:
            Sorter(self.module, site, self.folding(site), self._fill).sort()


def whole_path(path: str, wrappers: Iterable[str], exists: Callable[[str], bool]) -> str | None:
    """The path, behind the fewest groups that make it exist. Outer `wrappers` come first."""
    if exists(path):
        return path
    for _, equally_deep in itertools.groupby(filter(None, wrappers), lambda each: each.count("/")):
        fitting = [f"{each}/{path}" for each in equally_deep if exists(f"{each}/{path}")]
        if len(fitting) > 1:
            choices = listing(f"`{each}`" for each in fitting)
            raise ExplorerError(f"say which group `{path}` is: there are {choices}")
        if fitting:
            return fitting[0]
    return None


def _first_name(path: str, groups: list[Group]) -> str | None:
    """A name may hold a slash itself, so the longest that fits is taken."""
    names = {name for group in groups for name in (group.title, group.class_name) if name}
    fitting = [name for name in names if f"{path}/".startswith(f"{name}/")]
    return max(fitting, key=len, default=None)
