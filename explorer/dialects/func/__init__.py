"""Functions, returns, and the call op that every format shares.

FUNC           a `Symbol` with a `signature` and one region, which has no blocks in a declaration
CALL           calls `refs[0]` with its operands
RETURN         its operands are the function's results
CONSTANT       its result is the function `refs[0]`, as a value
CALL_INDIRECT  calls its first operand with the others

A function or a call that must not be inlined has `attrs["no_inline"] is True`.
"""

from explorer.ir import OpKind

FUNC = OpKind("func", "func.func", function=True, many_blocks=True)
CALL = OpKind("func", "func.call", call=True)
RETURN = OpKind("func", "func.return", terminator=True, bookkeeping=True)
CONSTANT = OpKind("func", "func.constant")
CALL_INDIRECT = OpKind("func", "func.call_indirect")
