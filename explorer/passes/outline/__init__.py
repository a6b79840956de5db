"""Outlining, the inverse of inlining: each scope of a flat model becomes a function and a call.

`planning` divides the ops into parts that can each be one call, with help from `ordering`;
`matching` finds the parts that are alike, `interface` what differs between them, and
`extraction` makes the edits. `driver` runs them in turn, innermost parts first.
"""

from explorer.analysis.scopes import ScopeFunction
from explorer.dialects.onnx import is_onnx
from explorer.ir import Timeline


def outline(timeline: Timeline, scope: ScopeFunction | None = None) -> None:
    module = timeline.module
    if not is_onnx(module):
        timeline.remark("outline", "Outline nothing: this format has no scopes", module.root)
        return
    from explorer.passes.outline.driver import outline_scopes

    outline_scopes(timeline, scope)
