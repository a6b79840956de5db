"""Dead-op removal: an op that only computes or reads, and whose results nothing uses, can go.

Its operands then have a user fewer, so the ops that made them are looked at next.
"""

from __future__ import annotations

from explorer.analysis.constants.folder import why_impure
from explorer.analysis.semantics import only_reads
from explorer.ir import Op
from explorer.passes.simplify import DEAD_OP, captions
from explorer.passes.simplify.cleanup import Cleanup


def remove_dead_ops(cleanup: Cleanup) -> None:
    # The last op is on top of the stack: users go before the ops that they use.
    worklist = cleanup.ops(DEAD_OP)
    while worklist:
        op = worklist.pop()
        if op not in cleanup.module or op.kind.terminator or _is_used(op):
            continue

        why_needed = None if only_reads(op) else why_impure(op)
        if reason := why_needed or cleanup.why_pinned(op):
            if op.results:  # one without results is there for its effect, which is no news
                cleanup.refuse(DEAD_OP, op, f"nothing uses it, but {reason}")
            continue

        caption = f"Remove {captions.subject(op)}: nothing uses it"
        with cleanup.timeline.step(DEAD_OP, caption, op) as rewriter:
            rewriter.erase(op)
        worklist.extend(_makers_of_operands(op))


def _is_used(op: Op) -> bool:
    return any(result.users for result in op.results)


def _makers_of_operands(op: Op) -> list[Op]:
    """Those of the ops in its regions count too."""
    owners = (value.owner for inner in op.walk() for value in inner.operands)
    return [owner for owner in owners if isinstance(owner, Op)]
