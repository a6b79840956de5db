"""Warns of unknown ops in the dialects whose every op we know by name."""

from __future__ import annotations

from collections.abc import Iterator

from explorer.ir import Diagnostic, Module
from explorer.ir.errors import Hints
from explorer.syntax.hooks import Syntax

_KEPT_OPAQUE = {
    "arith": ("scaling_extf", "scaling_truncf"),
    "builtin": (),
    "cf": (),
    "func": (),
    "scf": ("forall", "forall.in_parallel", "parallel", "reduce", "reduce.return"),
    "toy": ("struct_access", "struct_constant"),
}
"""For each such dialect, the ops that it may have besides those that its `Syntax` reads."""


def misspelt_ops(module: Module) -> Iterator[Diagnostic]:
    hint = Hints()
    for op in module.ops.values():
        if op.kind.dialect != "opaque":
            continue
        dialect, _, name = op.name.partition(".")
        syntax = Syntax.of_dialect(dialect) if dialect in _KEPT_OPAQUE else None
        if syntax is None or syntax.find(op.name) or name in _KEPT_OPAQUE[dialect]:
            continue
        known = [*syntax.by_name, *(f"{dialect}.{other}" for other in _KEPT_OPAQUE[dialect])]
        message = f"the dialect `{dialect}` has no op `{op.name}`{hint(op.name, known)}"
        yield Diagnostic("warning", message, op)
