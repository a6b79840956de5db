"""Attribute arguments: what the references in a function's body mean at one call."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from explorer.dialects.onnx.attributes import Attribute
from explorer.ir import Op, Region, Symbol


class Argument(NamedTuple):
    """The value of an attribute, with its regions if it is a graph."""

    attribute: Attribute
    regions: Sequence[Region] = ()


Arguments = Mapping[str, Argument]


@dataclass(slots=True)
class BoundNode:
    """A node as one call sees it: at its opset's version, and with its references resolved."""

    version: int
    attributes: Arguments

    def attribute(self, name: str, default: Any = None) -> Any:
        return self.attributes[name].attribute.value if name in self.attributes else default


def own_attributes(op: Op) -> dict[str, Argument]:
    """The attributes of a node, or the defaults of a function."""
    return {
        name: Argument(attribute, [r for r in op.regions if r.name == name])
        for name, attribute in op.attrs.items()
        if isinstance(attribute, Attribute)
    }


def has_references(op: Op) -> bool:
    return any(getattr(attribute, "reference", "") for attribute in op.attrs.values())


def resolve(op: Op, arguments: Arguments) -> dict[str, Argument]:
    """The op's attributes, with references replaced. One to an absent argument is dropped."""
    resolved = {}
    for name, own in own_attributes(op).items():
        if not own.attribute.reference:
            resolved[name] = own
        elif own.attribute.reference in arguments:
            resolved[name] = arguments[own.attribute.reference]
    return resolved


def bind(call: Op, callee: Symbol, outer: Arguments | None = None) -> dict[str, Argument]:
    """The callee's arguments at this call: what the call gives, else the default.

    `outer` are the arguments of the function that the call stands in. Without them, a
    reference that the call forwards stays a reference.
    """
    given = own_attributes(call) if outer is None else resolve(call, outer)
    return own_attributes(callee) | given
