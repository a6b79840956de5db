"""The attribute arguments of a running call."""

from __future__ import annotations

from typing import Any

from explorer.dialects.onnx.binding import Argument, bind, has_references, own_attributes, resolve
from explorer.hooks.evaluation import NoRuleError, RunContext
from explorer.ir import Op, Region, Symbol


class Environment:
    """A graph that is passed in keeps meaning what it meant at its `home`, where it was written."""

    __slots__ = ("arguments", "homes")

    def __init__(self, call: Op | None, callee: Symbol, outer: Environment | None) -> None:
        self.arguments: dict[str, Argument] = {}
        self.homes: dict[Region, Environment] = {}
        if call is None or outer is None:
            self.arguments = own_attributes(callee)
        elif call.attrs or callee.attrs:
            self.arguments = bind(call, callee, outer.arguments)
            for argument in self.arguments.values():
                for region in argument.regions:
                    if region.op is not callee:
                        self.homes[region] = outer.homes.get(region, outer)


def attributes_of(op: Op, context: RunContext) -> dict[str, Argument]:
    if not op.attrs:
        return {}
    if context.environment is not None:
        return resolve(op, context.environment.arguments)
    if has_references(op):
        raise NoRuleError("it has an attribute that each call chooses")
    return own_attributes(op)


def attribute_values(op: Op, context: RunContext) -> dict[str, Any]:
    """As numbers, text, arrays and lists of them. Graphs are left out."""
    attributes = attributes_of(op, context).items()
    return {name: each.attribute.plain() for name, each in attributes if not each.regions}
