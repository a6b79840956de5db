"""Should a call be inlined? That is a choice; whether it can be is for `legality` to say."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, NamedTuple

from explorer.hooks.inlining import CallSite, Refusal
from explorer.ir import ExplorerError, Module, Symbol
from explorer.ir.words import count, listing

if TYPE_CHECKING:
    from explorer.analysis.constants.savings import Savings

Policy = str | Callable[[CallSite], object]
POLICIES = ("all", "single-use", "cost")
DEFAULT_THRESHOLD = 25


class Advice(NamedTuple):
    should_inline: bool
    reason: str = ""
    """Always given for a no. For a yes, only if there was something to weigh."""


_YES = Advice(True)


class Advisor:
    """Follows the user's policy, and never advises inlining a kept or a recursive function."""

    def __init__(
        self,
        module: Module,
        policy: Policy = "all",
        threshold: float = DEFAULT_THRESHOLD,
        kept: Collection[Symbol] = (),
    ) -> None:
        if not callable(policy) and policy not in POLICIES:
            choices = '"all", "single-use", "cost" or a function'
            raise ExplorerError(f"no policy {policy!r}: use {choices}")
        if policy != "cost" and threshold != DEFAULT_THRESHOLD:
            raise ExplorerError('a threshold has no effect without the policy "cost"')
        self.module = module
        self.policy = policy
        self.threshold = threshold
        self.kept = kept
        self.cycles: Mapping[Symbol, Collection[Symbol]] = {}
        """For each recursive function, the functions of its call cycle."""
        self._savings: Savings | None = None

    def advise(self, site: CallSite) -> Advice:
        callee = site.callee
        if callee in self.cycles:  # each clone would bring another call, without end
            return Advice(False, self._describe_cycle(callee))
        if callee in self.kept:
            return Advice(False, f"`{callee.label}` is to be kept")
        if self.policy == "single-use" and site.live_calls > 1:
            call_sites = f"{site.live_calls:,} call sites"
            return Advice(False, f"`{callee.label}` has {call_sites}, and the policy is single-use")
        if self.policy == "cost":
            return self._weigh(site)
        if callable(self.policy) and not (answer := self.policy(site)):
            has_reason = isinstance(answer, Refusal) and answer.reason
            return Advice(False, str(answer) if has_reason else "the policy said no")
        return _YES

    def always_refuses(self, callee: Symbol) -> bool:
        return callee in self.cycles or callee in self.kept

    def forget_costs(self) -> None:
        """A function that was weighed may have changed since."""
        self._savings = None

    def _weigh(self, site: CallSite) -> Advice:
        """A call costs the ops that its clone would keep, once constants have been folded."""
        from explorer.analysis.constants.savings import Savings  # other policies need no numpy

        self._savings = self._savings or Savings(self.module)
        size = site.callee.size
        saved = self._savings.of_call(site.op, site.callee)
        cost = size - saved

        is_cheap = cost <= self.threshold
        reckoning = count(size, "op")
        if saved:
            reckoning += f", less {saved:,} that constant arguments fold away"
        verdict = f"{'within' if is_cheap else 'over'} the threshold of {self.threshold:,}"
        return Advice(is_cheap, f"its cost is {cost:,} ({reckoning}), {verdict}")

    def _describe_cycle(self, callee: Symbol) -> str:
        cycle = self.cycles[callee]
        if len(cycle) == 1:
            return f"`{callee.label}` calls itself"
        others = (f"`{function.label}`" for function in cycle if function is not callee)
        return f"`{callee.label}` calls itself through {listing(others, total=len(cycle) - 1)}"
