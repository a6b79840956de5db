"""Lifting the constants of functions into initializers of the entry function.

A function sees only its parameters. So the constant becomes a parameter of its function, and of
every function on the way there from the entry; all other functions stay as they are.
"""

from explorer.dialects.onnx import is_onnx
from explorer.ir import Timeline


def lift_initializers(timeline: Timeline) -> None:
    module = timeline.module
    if not is_onnx(module):
        timeline.remark("lift", "Lift nothing: this format has no initializers", module.root)
        return
    from explorer.passes.lift_initializers.driver import lift_constants

    lift_constants(timeline)
