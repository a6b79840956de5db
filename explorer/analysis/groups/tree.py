"""The groups of a function and of all that it calls, to look up by path or by op."""

from __future__ import annotations

from collections.abc import Sequence

from explorer.analysis.groups.folding import Folding
from explorer.analysis.groups.group import Group, Member, ops_of
from explorer.analysis.groups.sorting import Sorter
from explorer.ir import ExplorerError, Module, Op, Symbol
from explorer.ir.errors import did_you_mean


class GroupTree:
    """It describes the module as it is now, and must not be used at another position."""

    def __init__(self, module: Module, function: Symbol, folds_sizes: bool = True) -> None:
        self.module = module
        self.root = Group("function", function.label, function=function, find_members=self._fill)
        self._folds_sizes = folds_sizes
        self._foldings: dict[Symbol, Folding] = {}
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
        folded_into = self.folding(parent).folded_into
        ops = list(ops_of(member))
        return ops + [folded for op in ops for folded in folded_into.get(op, ())]

    def constant_operand(self, op: Op, index: int, parent: Group) -> Op | None:
        """The constant that an operand is at this call site, however many calls hand it down."""
        value, site = op.operands[index], parent.site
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
        """The groups at a path. A function's name stands for each call to it."""
        found, rest = [self.root], path.strip("/") if path != "/" else ""
        while rest:
            inside = [each for group in found for each in group.within_names()]
            name = _first_name(rest, inside)
            if name is None:
                return self._named_inside_wrapper(path, found, rest, inside)
            exact = [group for group in inside if group.title == name]
            found = exact or [group for group in inside if group.class_name == name]
            rest = rest[len(name) + 1 :]
        return found

    def _named_inside_wrapper(
        self, path: str, found: list[Group], rest: str, inside: list[Group]
    ) -> list[Group]:
        """A path may leave out the group that wraps the whole model."""
        named = [group for group in inside if group.is_named]
        if len(named) == 1:
            return self.named(f"{named[0].path}/{rest}")
        titles = [group.title for group in named]
        hint = did_you_mean(rest.partition("/")[0], titles)
        place = f"`{found[0].path or found[0].name}`"
        there = f"; {place} has {', '.join(titles[:12])}" if titles else f"; {place} has no groups"
        raise ExplorerError(f"there is no group `{path}`{hint or there}")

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


def _first_name(path: str, groups: list[Group]) -> str | None:
    """A name may hold a slash itself, so the longest that fits is taken."""
    names = {name for group in groups for name in (group.title, group.class_name) if name}
    fitting = [name for name in names if f"{path}/".startswith(f"{name}/")]
    return max(fitting, key=len, default=None)
