"""An alloca holds its memory until its function returns. Inlined into a loop, it would take more
in each round, until the stack overflows. So it is hoisted to the caller's entry, or the call stays.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from explorer.dialects.placement.text import text_of
from explorer.hooks.inlining import Binding, CallSite
from explorer.ir import Block, Op, Rewriter, Symbol
from explorer.ir.names import Names

ALLOCAS = frozenset(("memref.alloca", "llvm.alloca", "fir.alloca"))
_CONSTANTS = ("arith.constant", "llvm.mlir.constant")
_SCOPE = "memref.alloca_scope"
"""It frees the allocas in its region at the end."""
_RUN_ONCE = ("scf.if", "scf.execute_region", "scf.index_switch", "affine.if", "fir.if", _SCOPE)
_SEQUENTIAL_LOOPS = ("scf.for", "scf.while", "affine.for", "fir.do_loop", "fir.iterate_while")
_SIZES = re.compile(r"(?<![\w.])((?:\d{1,19} ?x ?)+)")
_MOST_ELEMENTS_IN_RECURSION = 256


class StackBinding(Binding):
    """Hoists the allocas that the callee makes on entry to the entry of the caller."""

    def __init__(self, site: CallSite, names: Names) -> None:
        super().__init__(site, names)
        self._block = site.op.block

    def finish(self, rewriter: Rewriter, entry_ops: Sequence[Op]) -> None:
        allocas = [op for op in entry_ops if op.kind.name in ALLOCAS]
        if not allocas or not _can_hoist_from(self._block):
            return
        entry = self.site.caller.regions[0].entry
        if self._block is entry:
            return
        cloned, start = set(entry_ops), entry.ops.first
        for alloca in allocas:
            sizes = _constant_sizes(alloca)
            if sizes is None or not cloned.issuperset(sizes):
                continue
            rewriter.note(f"Hoist `{alloca.name}` to the entry, where it runs only once", alloca)
            for op in (*sizes, alloca):
                if op.block is not entry:
                    rewriter.move(op, entry, start)


def refusal(alloca: Op, site: CallSite) -> str | None:
    if any(op.name == _SCOPE for op in _within_function(alloca)):
        return None
    subject = f"`{site.callee.label}` holds a `{alloca.name}`"
    sizes = _constant_sizes(alloca)
    is_large = sizes is None or _elements(alloca, sizes) > _MOST_ELEMENTS_IN_RECURSION
    if is_large and _is_recursive(site.caller):
        return f"{subject}, which would add to the stack at each level of `{site.caller.label}`"

    is_on_entry = alloca.block is site.callee.regions[0].entry
    if sizes is not None and is_on_entry and _can_hoist_from(site.op.block):
        return None
    loop = _loop_around(site.op)
    if loop is None:
        return None
    if sizes is None:
        obstacle = "its size is not fixed"
    elif not is_on_entry:
        obstacle = "it is not in the entry block"
    else:
        obstacle = "the rounds may run at the same time"
    return (
        f"{subject}, which would take more stack in each round of {loop}, "
        f"and cannot be hoisted as {obstacle}"
    )


def _constant_sizes(alloca: Op) -> list[Op] | None:
    """The constants that are its operands; `None` if it has other operands."""
    owners = [value.owner for value in alloca.operands]
    constants = [op for op in owners if isinstance(op, Op) and op.name in _CONSTANTS]
    return constants if len(constants) == len(owners) else None


def _elements(alloca: Op, constants: Sequence[Op]) -> int:
    """Roughly how many it makes room for, by the sizes in its type and its operands."""
    sizes = re.findall(r"\d+", " ".join(_SIZES.findall(text_of(alloca).replace("%", "%v"))))
    for constant in constants:
        sizes += re.findall(r"(\d{1,19}) : ", text_of(constant))[:1]
    return math.prod(map(int, sizes))


def _within_function(op: Op) -> Iterator[Op]:
    """The ops around this one, up to its function."""
    return takewhile(lambda outer: not isinstance(outer, Symbol), op.ancestors())


def _can_hoist_from(block: Block) -> bool:
    """Rounds that run at the same time need memory of their own, and an unknown op may do that."""
    parent = block.region.op
    around = [] if isinstance(parent, Symbol) else [parent, *_within_function(parent)]
    is_sequential = all(op.name in (*_RUN_ONCE, *_SEQUENTIAL_LOOPS) for op in around)
    return is_sequential and block.owner.kind.function


def _loop_around(call: Op) -> str | None:
    """What may run the call again before its stack memory is freed."""
    for op in (call, *_within_function(call)):
        if _is_on_cycle(op.block):
            return f"the loop through {op.block!r}"
        parent = op.block.region.op
        if parent.name == _SCOPE or isinstance(parent, Symbol):
            break
        if parent.name not in _RUN_ONCE:
            return f"`{parent.name}`"
    return None


def _is_on_cycle(start: Block) -> bool:
    reached, pending = set[Block](), [start]
    while pending:
        last = pending.pop().ops.last
        successors = set(last.successors if last else ()) - reached
        reached |= successors
        pending += successors
    return start in reached


def _is_recursive(function: Symbol) -> bool:
    symbols = function.owner.members if function.kind.function else {}
    reached, pending = set[Symbol](), [function]
    while pending:
        names = [path[0] for path, is_call in pending.pop().mentions if is_call]
        callees = {symbols[name] for name in names if name in symbols} - reached
        reached |= callees
        pending += callees
    return function in reached
