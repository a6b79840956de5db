"""A return leaves its function, and an indirect call may turn out to have one callee."""

from __future__ import annotations

from collections.abc import Sequence

from explorer.dialects import func
from explorer.hooks.branching import Branching, Known, Route
from explorer.ir import Op, Symbol, Value


class FuncBranching(Branching):
    def routes(self, op: Op, known: Known) -> Sequence[Route] | None:
        return [Route(op.owner, op.operands)] if op.kind is func.RETURN else None

    def direct_call(self, op: Op, known: Known) -> Op | None:
        callee = known(op.operands[0]) if op.kind is func.CALL_INDIRECT else None
        if not isinstance(callee, Symbol):
            return None
        results = [Value(result.name, result.type) for result in op.results]
        return Op(func.CALL, op.operands[1:], results, op.attrs, refs=[(callee.symbol,)])


hooks = [FuncBranching()]
