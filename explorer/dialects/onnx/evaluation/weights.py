"""Initializers, decoded once in a run."""

from __future__ import annotations

from typing import Any

from explorer.dialects.onnx import ops
from explorer.ir import Module, Op
from explorer.ir.hooks.evaluation import NoRuleError, RunContext
from explorer.ir.words import listing


def weight(op: Op, context: RunContext) -> Any:
    tensor = op.attrs["value"]
    if tensor.missing:
        raise NoRuleError(
            f"there is no data for {listing(_missing(context.module), most=100)}: "
            "load with initializers={name: array}"
        )
    if tensor not in context.cache:
        context.cache[tensor] = tensor.array()
        context.cache[tensor].setflags(write=False)
    return context.cache[tensor]


def _missing(module: Module) -> list[str]:
    tensors = (op.attrs["value"] for op in module.walk() if op.kind is ops.INITIALIZER)
    return list(dict.fromkeys(f"`{tensor.values.name}`" for tensor in tensors if tensor.missing))
