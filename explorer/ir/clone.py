"""Cloning code under fresh names, for use elsewhere in the same module."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from explorer.ir.core import Block, Op, Region, Symbol, Value
from explorer.ir.names import Names
from explorer.ir.origin import InlinedCall


class Cloner:
    """Clones ops of the region `source`. `values` maps each original to what stands for it.

    Seed `values` to substitute arguments for parameters. With `names`, clones get fresh ones.
    With `through`, their origins say that they were inlined through that call. `adapt` may
    change each new op before it is used.
    """

    def __init__(
        self,
        source: Region,
        names: Names | None = None,
        through: InlinedCall | None = None,
        adapt: Callable[[Op], None] | None = None,
    ) -> None:
        self.source = source
        self.values: dict[Value, Value] = {}
        self.blocks: dict[Block, Block] = {}
        self._names = names
        self._through = through
        self._adapt = adapt
        self._calls: dict[InlinedCall | None, InlinedCall | None] = {None: through}
        """Each call on the originals' call paths, with the one on the clones'."""

    def ops(self, block: Block) -> list[Op]:
        """Clones of the block's ops. They are in no block until the caller places them."""
        return [self.op(op) for op in block.ops]

    def op(self, op: Op) -> Op:
        operands = []
        for operand in op.operands:
            operands.append(self.values.get(operand) or self._unseen(operand))
        results = []
        for result in op.results:
            results.append(self.values.get(result) or self._define(result))
        regions: Sequence[Region] = ()
        if op.regions:
            regions = [self.region(region) for region in op.regions]
        successors: Sequence[Block] = ()
        if op.successors:
            successors = [self.block(block) for block in op.successors]
        inlined_at = self._through
        if op.inlined_at is not None:
            inlined_at = self._extend_path(op.inlined_at)

        clone = Op(
            op.kind,
            operands,
            results,
            op.attrs,
            regions,
            successors,
            op.refs,
            op.label,
            op.info,
            op.location,
            inlined_at,
        )
        if isinstance(op, Symbol):
            clone = _as_symbol(clone, op)
        if self._adapt is not None:
            self._adapt(clone)
        return clone

    def block(self, block: Block) -> Block:
        """The clone of `block`, with its arguments. It is empty until the caller fills it."""
        if block not in self.blocks:
            args = [self.values.get(arg) or self._define(arg) for arg in block.args]
            name = block.name
            if name and self._names:
                name = self._names.fresh(name)
            self.blocks[block] = Block(args, name=name)
        return self.blocks[block]

    def region(self, region: Region) -> Region:
        clone = Region([self.block(block) for block in region.blocks], region.name, region.info)
        for block, empty in zip(region.blocks, clone.blocks):
            for op in block.ops:
                empty.ops.insert(self.op(op))
        return clone

    def _unseen(self, value: Value) -> Value:
        if self.source.defines(value):  # among several blocks, a use may stand above its definition
            return self._define(value)
        return value

    def _define(self, value: Value) -> Value:
        name = value.name
        if name and self._names:
            name = self._names.fresh(name)
        clone = self.values[value] = Value(name, value.type)
        return clone

    def _extend_path(self, call: InlinedCall) -> InlinedCall | None:
        """`call`'s path, continued outwards through the call that is being inlined now."""
        if self._through is None:
            return call
        missing = []
        outer: InlinedCall | None = call
        while outer is not None and outer not in self._calls:
            missing.append(outer)
            outer = outer.outer
        for old in reversed(missing):
            self._calls[old] = InlinedCall(
                old.function, old.label, old.location, self._calls[old.outer], old.call_id
            )
        return self._calls[call]


def _as_symbol(clone: Op, original: Symbol) -> Symbol:
    parts = {name: getattr(clone, name) for name in Op.__slots__ if name not in ("id", "kind")}
    return Symbol(
        clone.kind,
        original.symbol,
        original.visibility,
        original.signature,
        original.aliases,
        **parts,
    )
