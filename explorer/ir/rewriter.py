"""What a pass changes a module with: each method makes one edit and records it in the step."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from explorer.ir.core import Block, Op, Region, SymbolRef, Value
from explorer.ir.edits import Edit, Erase, Insert, Move, Node, Note, Redirect, Rewire, Set, Split
from explorer.ir.module import Module
from explorer.ir.types import Type


class Rewriter:
    __slots__ = ("edits", "module")

    def __init__(self, module: Module, edits: list[Edit]) -> None:
        self.module = module
        self.edits = edits

    def _make(self, edit: Edit) -> None:
        edit.apply(self.module)
        self.edits.append(edit)

    def finish(self) -> None:
        """Called at the end of the step, which it may still undo by raising."""

    def note(self, text: str, op: Op) -> None:
        self._make(Note(text, op))

    def insert(self, node: Node, before: Node, verb: str = "Insert") -> None:
        """Put an op ahead of another op, or a block ahead of another block."""
        assert before.chain is not None
        self._make(Insert(node, before.chain.owner, before, verb))

    def append(self, node: Node, parent: Block | Region, verb: str = "Insert") -> None:
        self._make(Insert(node, parent, None, verb))

    def move(self, node: Node, parent: Block | Region, before: Node | None = None) -> None:
        self._make(Move(node, parent, before))

    def erase(self, node: Node) -> None:
        self._make(Erase(node))

    def redirect(self, old: Value, new: Value, users: Iterable[Op] | None = None) -> None:
        """Make the users of `old` (or only these `users`) use `new`."""
        chosen = sorted(old.users if users is None else users, key=lambda op: op.id)
        if chosen:
            self._make(Redirect(old, new, chosen))

    def replace(self, op: Op, values: Sequence[Value]) -> None:
        """Make the users of the op's results use `values`, and erase it."""
        for result, value in zip(op.results, values):
            self.redirect(result, value)
        self.erase(op)

    def split_after(self, op: Op, tail: Block) -> None:
        self._make(Split(op, tail))

    def set_type(self, value: Value, type: Type | None) -> None:
        self.set(value, "type", type, f"Set the type of {value!r} to {type}")

    def rename(self, value: Value, name: str) -> None:
        self.set(value, "name", name, f"Rename {value!r} to %{name}")

    def set_arguments(self, block: Block, args: Sequence[Value], caption: str) -> None:
        for arg in args:
            arg.owner = block
        self.set(block, "args", tuple(args), caption)

    def set_operands(self, op: Op, operands: Iterable[Value], caption: str) -> None:
        self._make(Rewire(op, list(operands), op.refs, caption))

    def set_refs(self, op: Op, refs: Sequence[SymbolRef], caption: str) -> None:
        self._make(Rewire(op, list(op.operands), refs, caption))

    def set(self, target: Value | Node | Region, field: str, value: Any, caption: str) -> None:
        """Replace a field that the module does not index, such as `attrs` or `info`."""
        self._make(Set(target, field, value, caption))
