"""The Run tab steps over weights and their copies, of which a model may begin with hundreds."""

from __future__ import annotations

from explorer.execution.debugger import Debugger
from explorer.views.running.run_state import is_stepped_over


def pass_weights(debugger: Debugger) -> None:
    """Go on to the next op that computes something, unless there is a reason to stop before."""
    while debugger.reason == "step" and is_stepped_over(debugger.op):
        debugger.step()


def step_back(debugger: Debugger) -> None:
    moment = max(debugger.moment - 1, 0)
    while moment and is_stepped_over(debugger.history.ops[moment]):
        moment -= 1
    debugger.seek(moment)
