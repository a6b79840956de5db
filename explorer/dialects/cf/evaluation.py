"""Running branches."""

from __future__ import annotations

from typing import Any

from explorer.dialects import cf
from explorer.dialects.elements import wrap
from explorer.hooks.evaluation import Evaluation, EvaluationError, Jump, Outcome, RunContext
from explorer.ir import Op


class CfEvaluation(Evaluation):
    def evaluate(self, op: Op, operands: list[Any], context: RunContext) -> Outcome:
        if op.kind is cf.ASSERT:
            if not operands[0]:
                raise EvaluationError(f"the assertion fails: {op.attrs['msg']}")
            return []
        if op.kind not in (cf.BR, cf.COND_BR, cf.SWITCH):
            return super().evaluate(op, operands, context)
        taken = 0 if op.kind is cf.BR else successor_taken(op, operands[0])
        return Jump(op.successors[taken], cf.passed_to(op, operands)[taken])


def successor_taken(op: Op, selector: Any) -> int:
    """Which successor a conditional branch or a switch goes to."""
    if op.kind is cf.COND_BR:
        return 0 if selector else 1
    cases = [wrap(case, str(op.operands[0].type)) for case in op.attrs["cases"]]
    return 1 + cases.index(selector) if selector in cases else 0


hooks = [CfEvaluation()]
