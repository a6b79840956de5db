"""Which calls are inlined, and in what order.

The order is outside-in: first the roots, with every call that a clone brings along, then the
functions that are still needed after that. So nothing is cloned twice on its way to a root, no
work goes into dead functions, and a call's attributes are known by the time it is inlined.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Iterable

from explorer.analysis.calls import Reference, call_cycles, call_graph, reach, references
from explorer.analysis.size import size_after_inlining
from explorer.analysis.usage import Usage
from explorer.ir import ExplorerError, LimitError, Op, Symbol, Timeline
from explorer.ir.hooks.inlining import CallSite
from explorer.ir.words import count, listing
from explorer.passes.inline.legality import refusal
from explorer.passes.inline.splice import splice

Policy = str | Callable[[CallSite], bool]


def inline(
    timeline: Timeline,
    policy: Policy = "all",
    keep: Collection[Symbol] = (),
    decided: set[Op] | None = None,
) -> None:
    """Inline what `policy` picks. Calls in `decided` are passed over; refused ones join it."""
    if not callable(policy) and policy not in ("all", "single-use"):
        raise ExplorerError(f'no policy {policy!r}: use "all", "single-use" or a function')
    inliner = _Inliner(timeline, policy, keep, set() if decided is None else decided)
    if policy == "all":
        inliner.check_size()

    pending = deque(symbol for symbol, through in reach(timeline.module) if through is None)
    seen = set(pending)
    while pending:
        function = pending.popleft()
        inliner.inline_calls_in(function)
        still_needed = {reference.target for reference in references(timeline.module, function)}
        pending += sorted(still_needed - seen, key=lambda symbol: symbol.id)
        seen |= still_needed


def inline_call(timeline: Timeline, call: Op) -> None:
    """Inline one call, wherever it stands. This may unroll a recursive function once."""
    if not call.kind.call:
        raise ExplorerError(f"{call!r} is not a call")
    inliner = _Inliner(timeline, "all", (), set())
    inliner.cycles = {}
    inliner.decide(call)


class _Inliner:
    def __init__(
        self, timeline: Timeline, policy: Policy, keep: Collection[Symbol], decided: set[Op]
    ) -> None:
        self.timeline = timeline
        self.module = timeline.module
        self.policy = policy
        self.keep = keep
        self.decided = decided
        self.usage = Usage(self.module)
        self.cycles = call_cycles(call_graph(self.module))

    def inline_calls_in(self, function: Symbol) -> None:
        if not any(is_call for _, is_call in function.mentions):
            return
        # A stack keeps program order: the calls that a clone brings are looked at next.
        calls = [op for op in function.walk() if op.kind.call and op.owner is function][::-1]
        while calls:
            call = calls.pop()
            if call in self.module and call not in self.decided:
                calls += reversed(self.decide(call))

    def decide(self, call: Op) -> list[Op]:
        """Inline the call or refuse to, in one step. Returns the calls that came with the body."""
        caller, callee = call.owner, self.module.callee(call)
        if callee is None:
            name = call.refs[0][-1]
            return self._refuse(call, name, None, f"there is no function `{name}`")
        site = self._site(call, callee)
        if reason := self._unwanted(site) or refusal(site, self.module):
            return self._refuse(call, callee.label, callee, reason)
        if len(self.module.ops) + callee.size > (limit := self.module.limits.inlined_ops):
            raise LimitError(f"inlining `{callee.label}` makes too many ops", "inlined_ops", limit)

        with self.timeline.step("inline", _caption(site), call, callee) as rewriter:
            clones = splice(rewriter, site)
        arrived = _naming_symbols(clones)
        self.usage.update(caller, _naming_symbols([call]), arrived)
        return [op for op in arrived if op.kind.call]

    def check_size(self) -> None:
        """Refuse at once what would take hours: forty functions can make 2**40 ops."""
        limit = self.module.limits.inlined_ops
        # Asking the dialects about every callee takes longer, so try a rough count first.
        if max(size_after_inlining(self.module, self._is_wanted)) <= limit:
            return
        ops, calls = size_after_inlining(self.module, self._is_wanted_and_legal)
        if max(ops, calls) > limit:
            cause = f"inlining {_amount(calls)} calls would make {_amount(ops)} ops"
            raise LimitError(cause, "inlined_ops", limit)

    def _is_wanted(self, calls: Reference) -> bool:
        return calls.target not in self.cycles and calls.target not in self.keep

    def _is_wanted_and_legal(self, calls: Reference) -> bool:
        sites = (self._site(call, calls.target) for call in calls.ops)
        return self._is_wanted(calls) and any(not refusal(site, self.module) for site in sites)

    def _site(self, call: Op, callee: Symbol) -> CallSite:
        used_elsewhere = self.usage.is_used_beyond(call, callee)
        return CallSite(call, call.owner, callee, self.usage.calls[callee], used_elsewhere)

    def _unwanted(self, site: CallSite) -> str | None:
        name = f"`{site.callee.label}`"
        if cycle := self.cycles.get(site.callee):
            labels = (f"`{f.label}`" for f in cycle if f is not site.callee)
            others = listing(labels, total=len(cycle) - 1)
            return f"{name} calls itself" + (f" through {others}" if others else "")
        if site.callee in self.keep:
            return f"{name} is to be kept"
        if self.policy == "single-use" and site.live_calls > 1:
            return f"{name} has {site.live_calls:,} call sites, and the policy is single-use"
        if callable(self.policy) and not self.policy(site):
            return "the policy said no"
        return None

    def _refuse(self, call: Op, name: str, callee: Symbol | None, reason: str) -> list[Op]:
        self.decided.add(call)
        subject = f"Leave the call to `{name}` in `{call.owner.label}`"
        self.timeline.refuse("inline", subject, reason, call, callee)
        return []


def _caption(site: CallSite) -> str:
    callee, body, parent = site.callee, site.callee.regions[0], site.op.block.region.op
    caption = f"Inline `{callee.label}` into `{site.caller.label}`: "
    caption += f"the call becomes {count(callee.size, 'op')}" if callee.size else "it only returns"
    if body.has_many_blocks:
        caption += f" in {count(len(list(body.blocks)), 'block')}"
        if not parent.kind.many_blocks:
            caption += f", in a region of their own as `{parent.name}` allows only one"
    return caption if site.used_elsewhere else f"{caption}; `{callee.label}` is no longer needed"


def _naming_symbols(ops: Iterable[Op]) -> list[Op]:
    return [inner for op in ops if op.refs or op.regions for inner in op.walk() if inner.refs]


def _amount(number: int) -> str:
    return f"{number:,}" if number < 10**24 else f"over 2**{number.bit_length() - 1}"
