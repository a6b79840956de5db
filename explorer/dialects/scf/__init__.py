"""Structured control flow. Every block ends in a terminator, even where the text leaves it out.

EXECUTE_REGION  runs its region, which may have several blocks, once. It has the property
                `attrs["no_inline"] is True` if it must not be flattened
IF              operands: the condition. Regions: then, and else, which may have no block
FOR             operands: lower bound, upper bound, step, then the initial loop-carried values.
                Block arguments: the counter, then the carried values. The bounds compare as
                signed numbers unless `attrs["unsignedCmp"] is True`
WHILE           operands: the arguments of the first region, which ends in CONDITION. The second
                region yields the first one's next arguments
CONDITION       operands: whether to go on, then the second region's arguments or else the results
INDEX_SWITCH    runs `regions[i]` if its operand equals `attrs["cases"][i]`, else the last region
YIELD           leaves a region with its operands
"""

from explorer.ir import OpKind

EXECUTE_REGION = OpKind("scf", "scf.execute_region", many_blocks=True)
IF = OpKind("scf", "scf.if")
FOR = OpKind("scf", "scf.for")
WHILE = OpKind("scf", "scf.while")
CONDITION = OpKind("scf", "scf.condition", terminator=True, bookkeeping=True)
INDEX_SWITCH = OpKind("scf", "scf.index_switch")
YIELD = OpKind("scf", "scf.yield", terminator=True, bookkeeping=True)
