"""The rules of arith."""

from __future__ import annotations

from collections.abc import Iterator

from explorer.dialects import arith
from explorer.ir import Op
from explorer.ir.verification import Verification
from explorer.syntax.literals import literal_misfit
from explorer.syntax.types import differ, format_type, format_types, shape_and_element

_ON_FLOATS = {kind.name for kind in (*arith.FLOAT_BINARY, arith.NEGF, arith.CMPF)}
_CASTS = {kind.name for kind in arith.CASTS}


class ArithVerification(Verification):
    def verify(self, op: Op) -> Iterator[str]:
        if op.kind is arith.CONSTANT:
            if reason := literal_misfit(op.attrs["value"]):
                yield reason
            return
        if op.name in _CASTS:
            return
        values = op.operands[1:] if op.kind is arith.SELECT else op.operands
        if "predicate" not in op.attrs:
            values = [*values, op.results[0]]
        type = values[0].type
        for value in values:
            if value.type is not type and differ(value.type, type):
                yield f"`{op.name}` needs one type, but has {format_types(v.type for v in values)}"
                return
        element = shape_and_element(type)[1]
        if element and op.kind is not arith.SELECT and ("f" in element) != (op.name in _ON_FLOATS):
            wanted = "floats" if op.name in _ON_FLOATS else "integers"
            yield f"`{op.name}` works on {wanted}, not on {format_type(type)}"


hooks = [ArithVerification()]
