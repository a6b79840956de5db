"""The structural rules of ONNX ops."""

from __future__ import annotations

from collections.abc import Iterator

from explorer.dialects.onnx.ops import MODEL, RETURN
from explorer.ir import Op, Symbol
from explorer.ir.verification import Verification
from explorer.ir.words import count


class OnnxVerification(Verification):
    def verify(self, op: Op) -> Iterator[str]:
        if op.kind is MODEL:
            return
        for region in op.regions:
            last = region.entry.ops.last
            if last is None or last.kind is not RETURN:
                yield f"the graph `{region.name}` of `{op.name}` does not end in a return"

    def verify_call(self, call: Op, callee: Symbol) -> Iterator[str]:
        # A call may leave off trailing inputs and outputs, but never add any.
        block, name = callee.regions[0].entry, f"`{callee.label}`"
        if (given := len(call.operands)) > (taken := len(block.args)):
            yield f"{name} takes {count(taken, 'input')}, but this call passes {given}"
        if (wanted := len(call.results)) > (made := len(block.terminator.operands)):
            yield f"{name} has {count(made, 'output')}, but this call expects {wanted}"


hooks = [OnnxVerification()]
