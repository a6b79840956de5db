"""The limit on what inlining may make. Forty functions that each call the next twice make 2**40."""

from __future__ import annotations

from collections.abc import Callable

from explorer.analysis.calls import Reference
from explorer.analysis.size import size_after_inlining
from explorer.ir import LimitError, Module, Op, Symbol
from explorer.passes.inline.advisor import Advisor


def check_one_call(module: Module, callee: Symbol) -> None:
    limit = module.limits.inlined_ops
    if len(module.ops) + callee.size > limit:
        raise LimitError(f"inlining `{callee.label}` makes too many ops", "inlined_ops", limit)


def check_whole_program(
    module: Module, advisor: Advisor, is_legal: Callable[[Op, Symbol], bool]
) -> None:
    """Raise at once where the limit would otherwise be reached after long work."""
    if advisor.policy != "all":  # what another policy will pick is not known ahead
        return

    def is_advised(calls: Reference) -> bool:
        return not advisor.always_refuses(calls.target)

    def is_advised_and_legal(calls: Reference) -> bool:
        return is_advised(calls) and any(is_legal(call, calls.target) for call in calls.ops)

    # Asking the dialects about every callee takes longer, so try an upper bound first.
    limit = module.limits.inlined_ops
    upper_bound = size_after_inlining(module, is_advised)
    if max(upper_bound) <= limit:
        return
    ops, calls = size_after_inlining(module, is_advised_and_legal)
    if max(ops, calls) > limit:
        cause = f"inlining {_amount(calls)} calls would make {_amount(ops)} ops"
        raise LimitError(cause, "inlined_ops", limit)


def _amount(number: int) -> str:
    if number < 10**24:
        return f"{number:,}"
    return f"over 2**{number.bit_length() - 1}"
