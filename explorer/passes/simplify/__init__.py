"""The clean-up passes, which are what makes inlining pay. Each can be read alone.

`dead_ops` removes what nothing uses, and `cse` merges what is computed twice.
`fold` replaces what is constant, with `branches` for decided branches and `blocks` to tidy up.
`rewrite` applies patterns, which the dialects or a user supply.

`driver` repeats them, `cleanup` is what they share, and `captions` words the steps.
"""
