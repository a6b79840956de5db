"""Running branches."""

from __future__ import annotations

from typing import Any

from explorer.dialects import cf
from explorer.dialects.elements import wrap
from explorer.ir import Op
from explorer.ir.hooks.evaluation import Evaluation, EvaluationError, Jump, Outcome, RunContext


class CfEvaluation(Evaluation):
    def evaluate(self, op: Op, operands: list[Any], context: RunContext) -> Outcome:
        if op.kind is cf.ASSERT:
            if not operands[0]:
                raise EvaluationError(f"the assertion fails: {op.attrs['msg']}")
            return []
        if op.kind is cf.BR:
            taken = 0
        elif op.kind is cf.COND_BR:
            taken = 0 if operands[0] else 1
        elif op.kind is cf.SWITCH:
            cases = [wrap(case, str(op.operands[0].type)) for case in op.attrs["cases"]]
            taken = 1 + cases.index(operands[0]) if operands[0] in cases else 0
        else:
            return super().evaluate(op, operands, context)
        return Jump(op.successors[taken], cf.passed_to(op, operands)[taken])


hooks = [CfEvaluation()]
