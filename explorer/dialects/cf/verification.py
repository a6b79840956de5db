"""The rules of cf."""

from __future__ import annotations

from collections.abc import Iterator

from explorer.dialects.cf import ASSERT, COND_BR, passed_to
from explorer.dialects.rules import mismatch, types_of
from explorer.ir import Op
from explorer.ir.verification import Verification
from explorer.syntax.types import I1


class CfVerification(Verification):
    def verify(self, op: Op) -> Iterator[str]:
        if op.kind in (COND_BR, ASSERT):
            yield from mismatch("the condition is", types_of(op.operands[:1]), "must be", [I1])
        if op.successors:
            for block, values in zip(op.successors, passed_to(op, op.operands)):
                if block.chain is not None:
                    passes, takes = f"`{op.name}` passes", f"{block!r} takes"
                    yield from mismatch(passes, types_of(values), takes, types_of(block.args))


hooks = [CfVerification()]
