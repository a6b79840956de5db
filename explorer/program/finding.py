"""Finding ops by type, callee or name."""

from __future__ import annotations

from explorer.ir import Module, Op


def find_ops(
    module: Module, op_type: str | None = None, callee: str | None = None, name: str | None = None
) -> list[Op]:
    ops = [op for op in module.walk() if op is not module.root]
    if op_type is not None:
        ops = [op for op in ops if op.has_type(op_type)]
    if callee is not None:
        ops = [op for op in ops if _calls(module, op, callee)]
    if name is not None:
        ops = [op for op in ops if _is_named(op, name)]
    return ops


def _calls(module: Module, op: Op, name: str) -> bool:
    callee = module.callee(op) if op.kind.call else None
    return callee is not None and callee.answers_to(name)


def _is_named(op: Op, name: str) -> bool:
    names = (op.label, *(result.name for result in op.results))
    return name in names or name.removeprefix("%") in names
