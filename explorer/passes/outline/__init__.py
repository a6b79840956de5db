"""Outlining, the inverse of inlining: each scope of a flat model becomes a function and a call.

`planning` divides the ops into parts that can each be one call, with help from `ordering`;
`matching` finds the parts that are alike, `interface` what differs between them, and
`extraction` makes the edits. `driver` runs them in turn, innermost parts first.
"""

from explorer.passes.outline.driver import outline

__all__ = ["outline"]
