"""The clean-up passes, which are what makes inlining pay. Each can be read alone.

`dead_ops` removes what nothing uses, and `cse` merges what is computed twice.
`fold` replaces what is constant, with `branches` for decided branches and `blocks` to tidy up.
`rewrite` applies patterns, which the dialects or a user supply.

`driver` repeats them, `cleanup` is what they share, and `captions` words the steps.
"""

FOLD, CSE, DEAD_OP, REWRITE = "fold", "cse", "dead-op", "rewrite"
PASS_OF_KIND = {FOLD: "fold_constants", CSE: "cse", DEAD_OP: "remove_dead_ops", REWRITE: "rewrite"}
"""The kinds of step, each with the pass that makes it."""
