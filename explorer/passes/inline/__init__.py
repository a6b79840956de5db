"""Inlining. Read it in the order in which a call passes through it:

`driver` visits the calls, and makes one step of each.
`advisor` says whether a call should be inlined, and `legality` whether it can be.
`splice` clones the callee's body, and `passes.inline_region` puts the clone in the call's place.

`captions` words the steps, and `growth` stops a program from growing past its limit.
"""

STEP_KIND = "inline"
