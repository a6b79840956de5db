"""Finds the constants that do not fit their types in opaque ops. Others check their own."""

from __future__ import annotations

import re
from collections.abc import Iterator

from explorer.dialects.opaque.known import Reading
from explorer.dialects.opaque.template import Template
from explorer.dialects.opaque.text import words_of
from explorer.ir import Diagnostic, Module, Op
from explorer.ir.diagnostics import fault
from explorer.syntax.attributes import Literal
from explorer.syntax.literals import literal_misfit
from explorer.syntax.types import simple_type

_VALUE = r"(?P<value>(?:dense|sparse) ?<[^<>]*+>|-?\d[\w.+-]*+)"
_TYPED = re.compile(rf"[ (]*{_VALUE} ?: ?(?P<type>tensor<[^<>]*>|\w++(?!<))")
_GLOBAL = re.compile(rf"[^:]*: ?(?P<type>memref<[^<>]*>) ?= ?{_VALUE}")


def misfit_constants(module: Module) -> Iterator[Diagnostic]:
    for op in module.ops.values():
        if op.kind.dialect != "opaque":
            continue
        for found in filter(None, _constants(op)):
            type = simple_type(found["type"].replace("memref", "tensor").replace(" ", ""))
            if type and (reason := literal_misfit(Literal(found["value"], type))):
                is_guess = isinstance(op.info, Template) and Reading.of(op) is None
                yield Diagnostic("warning", reason, op) if is_guess else fault(op, reason)


def _constants(op: Op) -> list[re.Match[str] | None]:
    if not isinstance(op.info, Template):
        return [_TYPED.fullmatch(str(value)) for value in op.attrs.values()]
    if op.name == "memref.global":
        return [_GLOBAL.match("".join(words_of(op)))]
    if op.op_type.lower() == "constant":
        return [_TYPED.match("".join(words_of(op)))]
    return []
