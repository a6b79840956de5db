"""Should a call be inlined? That is a choice; whether it can be is for `legality` to say."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping

from explorer.ir import ExplorerError, Symbol
from explorer.ir.hooks.inlining import CallSite
from explorer.ir.words import listing

Policy = str | Callable[[CallSite], bool]


class Advisor:
    """Follows the user's policy, and never advises inlining a kept or a recursive function."""

    def __init__(
        self, policy: Policy, kept: Collection[Symbol], cycles: Mapping[Symbol, Collection[Symbol]]
    ) -> None:
        if not callable(policy) and policy not in ("all", "single-use"):
            raise ExplorerError(f'no policy {policy!r}: use "all", "single-use" or a function')
        self.policy = policy
        self.kept = kept
        self.cycles = cycles
        """For each recursive function, the functions of its call cycle."""

    def refusal(self, site: CallSite) -> str | None:
        """The reason to leave the call alone, or `None` if there is none."""
        callee = site.callee
        if callee in self.cycles:  # each clone would bring another call, without end
            return self._describe_cycle(callee)
        if callee in self.kept:
            return f"`{callee.label}` is to be kept"
        if self.policy == "single-use" and site.live_calls > 1:
            call_sites = f"{site.live_calls:,} call sites"
            return f"`{callee.label}` has {call_sites}, and the policy is single-use"
        if callable(self.policy) and not self.policy(site):
            return "the policy said no"
        return None

    def always_refuses(self, callee: Symbol) -> bool:
        return callee in self.cycles or callee in self.kept

    def _describe_cycle(self, callee: Symbol) -> str:
        cycle = self.cycles[callee]
        if len(cycle) == 1:
            return f"`{callee.label}` calls itself"
        others = (f"`{function.label}`" for function in cycle if function is not callee)
        return f"`{callee.label}` calls itself through {listing(others, total=len(cycle) - 1)}"
