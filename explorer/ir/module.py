"""A whole program: the tree of ops, and the indexes that are kept true as it changes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from explorer.ir.core import ABSENT, Block, Op, Region, Symbol, SymbolRef, Value
from explorer.ir.diagnostics import Diagnostic
from explorer.ir.errors import ExplorerError, Limits, did_you_mean, reserve_stack
from explorer.ir.names import Names

_MANY_OPERANDS = 64


class Totals(NamedTuple):
    ops: int
    functions: int


class Module:
    """`problems` are those that the reader found; `text` is the source, if it was text."""

    def __init__(
        self,
        root: Symbol,
        limits: Limits,
        problems: Iterable[Diagnostic] = (),
        text: str = "",
    ) -> None:
        self.root = root
        self.limits = limits
        self.text = text
        self.ops: dict[int, Op] = {}
        self.symbols: dict[Symbol, None] = {}
        self.names = Names()
        self.problems: list[Diagnostic] = []
        self.faults: dict[int, Diagnostic] = {}
        """The first structural problem of each op, by the op's id."""
        self.size = 0
        """The sum of its symbols' sizes."""
        self._function_count = 0
        self.last_id = 0
        """An op with a higher id will be newer than any so far."""
        self._index(root, None, 0)
        self._reserve_names()
        self.report(problems)

    def report(self, problems: Iterable[Diagnostic]) -> None:
        for problem in problems:
            self.problems.append(problem)
            if problem.structural:
                self.faults.setdefault(problem.op.id, problem)

    def require_sound(self, action: str) -> None:
        for op_id, problem in self.faults.items():
            if op_id in self.ops:
                raise ExplorerError(f"cannot {action} a malformed program: {problem}")

    def fault_in(self, op: Op) -> str | None:
        """What is structurally wrong with the op, or with the first such op inside it."""
        faults = (self.faults.get(inner.id) for inner in op.walk()) if self.faults else ()
        return next((fault.message for fault in faults if fault), None)

    def __contains__(self, op: Op) -> bool:
        return self.ops.get(op.id) is op

    def walk(self) -> Iterator[Op]:
        return self.root.walk()

    @property
    def functions(self) -> list[Symbol]:
        """In order of creation, which for those that were read is the order of the file."""
        return sorted((s for s in self.symbols if s.kind.function), key=lambda s: s.id)

    @property
    def entry(self) -> Symbol | None:
        """The function that the module cannot be without, if its format has one."""
        return next((member for member in self.root.members.values() if member.kind.entry), None)

    @property
    def totals(self) -> Totals:
        return Totals(self.size, self._function_count)

    # Symbols

    def resolve_path(self, user: Op, ref: SymbolRef) -> list[Symbol]:
        """The symbols that `ref` passes through and ends at; empty if there is no such symbol."""
        scope = user.home
        while not scope.kind.table and scope is not self.root:
            scope = scope.owner
        path = []
        for name in ref:
            if name not in scope.members:
                return []
            scope = scope.members[name]
            path.append(scope)
        return path

    def resolve(self, user: Op, ref: SymbolRef) -> Symbol | None:
        path = self.resolve_path(user, ref)
        return path[-1] if path else None

    def callee(self, call: Op) -> Symbol | None:
        target = self.resolve(call, call.refs[0])
        return target if target is not None and target.kind.function else None

    def functions_named(self, name: str | Symbol) -> list[Symbol]:
        """The functions that a user means by `name`; it is an error if there is none."""
        if isinstance(name, Symbol):  # it may be from a copy, whose ops have the same ids
            namesakes = self.functions_named(name.symbol)
            return [function for function in namesakes if function.id == name.id] or namesakes
        if not isinstance(name, str):
            raise ExplorerError(f"a function is given by its name, not as {name!r:.60}")
        functions = self.functions
        found = [f for f in functions if f.answers_to(name) or f.answers_to(name.lstrip("@"))]
        if not found:
            hint = did_you_mean(name, (f.label for f in functions))
            raise ExplorerError(f"there is no function `{name}`{hint}")
        return found

    # The primitive mutations. Only edits call them.

    def link(self, node: Op | Block, parent: Block | Region, before: Op | Block | None) -> None:
        if isinstance(node, Op):
            assert isinstance(parent, Block) and not isinstance(before, Block)
            parent.ops.insert(node, before)
            self._index(node, parent.owner, _depth(node) if node.regions else 0)
        else:
            assert isinstance(parent, Region) and not isinstance(before, Op)
            parent.blocks.insert(node, before)
            self._index_block(node, node.owner, _depth(parent.op) + 1)

    def unlink(self, node: Op | Block) -> None:
        assert node.chain is not None
        owner = node.owner
        for op in [node] if isinstance(node, Op) else node.ops:
            self._forget(op, owner)
        node.chain.remove(node)

    def move(self, node: Op | Block, parent: Block | Region, before: Op | Block | None) -> None:
        assert node.chain is not None
        if isinstance(node, Op) and isinstance(parent, Block) and parent.owner is node.owner:
            # Within one function no index changes, however much the op holds.
            assert not isinstance(before, Block)
            sinks = node.regions and _depth(parent.region.op) >= _depth(node)
            node.chain.remove(node)
            parent.ops.insert(node, before)
            if sinks:
                reserve_stack(max(_depth(op) for op in node.walk() if op.regions))
        else:
            self.unlink(node)
            self.link(node, parent, before)

    def rewire(self, op: Op, operands: list[Value], refs: Sequence[SymbolRef]) -> None:
        owner = op.home
        _drop_uses(op, owner)
        op.operands, op.refs = operands, refs
        _add_uses(op, owner)

    def _index(self, op: Op, owner: Symbol | None, depth: int) -> None:
        """`depth` counts the ops around `op`. It matters only if the op has regions."""
        if not op.id:
            op.id = self.last_id = self.last_id + 1
        self.ops[op.id] = op
        if isinstance(op, Symbol):
            self.symbols[op] = None
            self._function_count += op.kind.function
            if owner is not None and op.symbol:
                owner.members.setdefault(op.symbol, op)
            owner = op
        elif not op.kind.bookkeeping:
            assert owner is not None
            owner.size += 1
            self.size += 1
        assert owner is not None
        _add_uses(op, owner)
        if op.regions:
            reserve_stack(depth)
        for region in op.regions:
            for block in region.blocks:
                self._index_block(block, owner, depth + 1)

    def _index_block(self, block: Block, owner: Symbol, depth: int) -> None:
        if not block.id:
            block.id = self.last_id = self.last_id + 1
        for op in block.ops:
            self._index(op, owner, depth)

    def _forget(self, op: Op, owner: Symbol) -> None:
        del self.ops[op.id]
        if isinstance(op, Symbol):
            del self.symbols[op]
            self._function_count -= op.kind.function
            if owner.members.get(op.symbol) is op:
                del owner.members[op.symbol]
            owner = op
        elif not op.kind.bookkeeping:
            owner.size -= 1
            self.size -= 1
        _drop_uses(op, owner)
        for region in op.regions:
            for block in region.blocks:
                for inner in block.ops:
                    self._forget(inner, owner)

    def _reserve_names(self) -> None:
        reserved = self.names.reserved
        for op in self.ops.values():
            for result in op.results:
                reserved.add(result.name)
            for region in op.regions:
                for block in region.blocks:
                    reserved.add(block.name)
                    reserved.update(arg.name for arg in block.args)


def _depth(op: Op) -> int:
    return len(list(op.ancestors()))


def _add_uses(op: Op, owner: Symbol) -> None:
    for operand in op.operands:
        if operand is not ABSENT:
            operand.users[op] = None
    if len(op.operands) > _MANY_OPERANDS:
        _note_places(op)
    for ref in op.refs:
        owner.mentions.setdefault((ref, _calls(op, ref)), {})[op] = None


def _note_places(op: Op) -> None:
    """Without this, redirecting each operand in turn would search them all each time."""
    places: dict[Value, list[int]] = {}
    for index, operand in enumerate(op.operands):
        places.setdefault(operand, []).append(index)
    places.pop(ABSENT, None)
    for operand, indexes in places.items():
        operand.users[op] = tuple(indexes)


def _drop_uses(op: Op, owner: Symbol) -> None:
    for operand in op.operands:
        operand.users.pop(op, None)
    for ref in set(op.refs):
        key = ref, _calls(op, ref)
        del owner.mentions[key][op]
        if not owner.mentions[key]:
            del owner.mentions[key]


def _calls(op: Op, ref: SymbolRef) -> bool:
    return op.kind.call and ref == op.refs[0]
