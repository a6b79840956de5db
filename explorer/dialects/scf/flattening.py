"""`scf.execute_region` is the op that flattening dissolves."""

from __future__ import annotations

from collections.abc import Sequence

from explorer.dialects import cf
from explorer.dialects.scf import EXECUTE_REGION, YIELD
from explorer.hooks.flattening import Flattening
from explorer.ir import Block, Op, Value


class ScfFlattening(Flattening):
    depends_on = ("cf",)

    def runs_once(self, op: Op) -> bool:
        return op.kind is EXECUTE_REGION

    def why_kept(self, op: Op) -> str | None:
        return "it is marked no_inline" if op.attrs.get("no_inline") is True else None

    def yielded_values(self, terminator: Op) -> Sequence[Value] | None:
        return terminator.operands if terminator.kind is YIELD else None

    def branch_to(self, continuation: Block, values: Sequence[Value]) -> Op:
        return cf.branch(continuation, values)


hooks = [ScfFlattening()]
