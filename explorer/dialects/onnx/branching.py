"""Where control goes in an If. Of the other operators with graphs, nothing is promised."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from explorer.dialects.onnx import ops
from explorer.hooks.branching import Branching, Known, Route
from explorer.ir import Op

_IF = ops.operator("If")
_BRANCHES = ("then_branch", "else_branch")


class OnnxBranching(Branching):
    def routes(self, op: Op, known: Known) -> Sequence[Route] | None:
        if op.kind is ops.RETURN:
            parent = op.block.region.op
            return [Route(parent, op.operands)] if _is_sound_if(parent) else None
        if not _is_sound_if(op):
            return None
        entries = {region.name: region.entry for region in op.regions}
        then, otherwise = (Route(entries[name]) for name in _BRANCHES)
        condition = known(op.operands[0])
        if not isinstance(condition, np.ndarray) or condition.size != 1 or condition.dtype != bool:
            return [then, otherwise]
        return [then if condition.item() else otherwise]


def _is_sound_if(op: Op) -> bool:
    """A branch may also be an attribute that a call gives, or be wrong in its ports."""
    if op.kind is not _IF or len(op.operands) != 1:
        return False
    if sorted(region.name for region in op.regions) != sorted(_BRANCHES):
        return False
    blocks = [region.entry for region in op.regions]
    return all(not b.args and len(b.terminator.operands) == len(op.results) for b in blocks)


hooks = [OnnxBranching()]
