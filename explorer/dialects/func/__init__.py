"""Functions, returns, and the call op that every format shares."""

from explorer.ir import OpKind

FUNC = OpKind("func", "func.func", function=True, many_blocks=True)
CALL = OpKind("func", "func.call", call=True)
RETURN = OpKind("func", "func.return", terminator=True, bookkeeping=True)
