"""How the import view relates ops to the file that they were read from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from explorer.ir import Module, Op, Symbol

How = Literal["literal", "reference", "default", "absent", "graph"]


class Bound(NamedTuple):
    """How an attribute got its value. `note` says more, as the end of a sentence."""

    name: str
    how: How
    value: str = ""
    note: str = ""


class Sources:
    """For a text in which each op is written out. `OnnxSources` is for protobuf."""

    def is_node(self, op: Op) -> bool:
        """Does the op stand for a node or a statement of the file?"""
        return not isinstance(op, Symbol) and op.location.line > 0

    def node_text(self, op: Op) -> str:
        """The node as the file has it. Asked only where there is no text to quote."""
        return op.name

    def bindings(self, op: Op, module: Module) -> Iterator[Bound]:
        for name, value in op.attrs.items():
            yield Bound(name, "literal", str(value))
