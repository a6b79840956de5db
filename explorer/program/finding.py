"""Finding ops by type, callee or name, and the function that a user means."""

from __future__ import annotations

from explorer.ir import ExplorerError, Module, Op, Symbol
from explorer.ir.words import listing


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


def one_function(module: Module, given: str | Symbol | None) -> Symbol:
    """The function with a body that a user means; with none given, the one where runs start."""
    from explorer.analysis.calls import entry_candidates

    if isinstance(given, Symbol) and given in module:
        found = [given]
    elif given is None:
        found = entry_candidates(module)
    else:
        name = given.symbol if isinstance(given, Symbol) else given
        found = module.functions_named(name)
        found = [function for function in found if function.path == name.lstrip("@")] or found
    if not found:
        raise ExplorerError("the program defines no function")
    if len(found) > 1:
        names = listing((f"`{function.path}`" for function in found), most=8)
        raise ExplorerError(f"name the function that you mean: there are {names}")
    if found[0].body is None:
        raise ExplorerError(f"`{found[0].label}` is only declared: it has no body to draw")
    return found[0]
