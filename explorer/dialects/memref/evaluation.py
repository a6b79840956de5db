"""Running the ops of memref. Layouts and memory spaces change no result, and are ignored."""

from __future__ import annotations

from typing import Any, NamedTuple

from explorer.dialects.constants import constant_value
from explorer.dialects.elements import (
    array_layout,
    dtype_of,
    full_shape,
    known_element,
    require_shape,
    size_of_axis,
)
from explorer.dialects.memref.memory import Memory, Memref
from explorer.dialects.opaque.evaluation import Rules, leave
from explorer.dialects.opaque.text import OpText, read_once
from explorer.hooks.evaluation import Control, Enter, EvaluationError, NoRuleError, RunContext
from explorer.ir import Op


class _Global(NamedTuple):
    initial: str | None
    """A constant, "uninitialized", or `None` for a global that another module defines."""
    is_constant: bool


def _allocate(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    type = op.results[0].type
    open_sizes = (array_layout(type)[0] or ()).count(None)  # further operands are the layout's
    shape, dtype = full_shape(type, operands[:open_sizes]), dtype_of(known_element(type))
    return [context.memory.allocate(shape, dtype, "stack" if op.op_type == "alloca" else "heap")]


def _dealloc(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    storage = context.memory.buffer(operands[0]).storage
    if storage != "heap":
        place = "on the stack" if storage == "stack" else "a global"
        raise EvaluationError(f"the memref is {place}, so it cannot be freed")
    context.memory.free(operands[0], f"was freed at {op.location}".removesuffix(" at "))
    return []


def _load(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    return [context.memory.load(operands[0], operands[1:])]


def _store(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    value, memref, *indices = operands
    context.memory.store(memref, indices, value)
    return []


def _copy(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    source, target = operands
    context.memory.buffer(source)
    context.memory.writable(target)
    if source.shape != target.shape:
        raise EvaluationError(f"the shapes {list(source.shape)} and {list(target.shape)} differ")
    context.memory.fill(target, context.memory.contents(source))
    return []


def _cast(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    require_shape(operands[0].shape, op.results[0].type)
    return operands


def _get_global(op: Op, operands: list[Any], context: RunContext) -> list[Any]:
    symbol = context.module.resolve(op, op.refs[0])
    if symbol is None or symbol.name != "memref.global":
        raise EvaluationError(f"there is no global `{op.refs[0][-1]}`")
    if symbol not in context.memory.globals:
        context.memory.globals[symbol] = _initialized(symbol, op, context)
    return [context.memory.globals[symbol]]


def _initialized(symbol: Op, user: Op, context: RunContext) -> Memref:
    initial, is_constant = _global(symbol, context)
    type = user.results[0].type
    storage = "constant global" if is_constant else "global"
    if initial is None:
        raise NoRuleError(f"the global `{symbol.label}` is only declared")
    memory: Memory = context.memory
    if initial in ("uninitialized", "unit"):
        return memory.allocate(full_shape(type), dtype_of(known_element(type)), storage)
    return memory.holding(constant_value(initial, type, context.module), storage)


@read_once
def _global(text: OpText) -> _Global:
    if text.is_generic:
        attrs = text.op.attrs
        initial = text.named("initial_value").constant() if "initial_value" in attrs else None
        return _Global(initial, "constant" in attrs)
    is_constant = text.find("constant")
    return _Global(text.constant() if text.find("=") else None, is_constant)


def _alloca_scope(op: Op, operands: list[Any], context: RunContext) -> Control:
    context.memory.open_scope()
    results = yield Enter(op.regions[0], note="alloca_scope")
    context.memory.close_scope(op.name)
    return results


hooks = [
    Rules(
        {
            "alloc": _allocate,
            "alloca": _allocate,
            "dealloc": _dealloc,
            "load": _load,
            "store": _store,
            "copy": _copy,
            "cast": _cast,
            "dim": lambda op, operands, _: [size_of_axis(operands[0].shape, operands[1])],
            "rank": lambda op, operands, _: [len(operands[0].shape)],
            "get_global": _get_global,
            "alloca_scope": _alloca_scope,
            "alloca_scope.return": leave,
        }
    )
]
