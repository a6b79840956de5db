"""Putting the code of a region in the place of one op.

The inliner does this to a call, with a clone of the callee's body. Region flattening does it to an
op, with the op's own region. So code that is new is inserted, and code that exists is moved.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Protocol

from explorer.ir import Block, Op, Rewriter, Value


class Exits(Protocol):
    """How to treat the terminators that leave the region: a body's returns, a region's yields."""

    word: str
    """What captions call such a terminator."""

    def is_exit(self, terminator: Op) -> bool: ...

    def results(self, terminator: Op) -> Sequence[Value]:
        """For the exit of straight-line code: the values that replace the op's results."""

    def branch(self, terminator: Op, block: Block, continuation: Block) -> Op:
        """For an exit at the end of `block`: a new branch that passes its values on."""


def inline_region(
    rewriter: Rewriter,
    op: Op,
    entry_ops: Sequence[Op],
    other_blocks: Mapping[Block, Sequence[Op]],
    exits: Exits,
) -> Sequence[Value]:
    """Replace `op` by a region's code, and return the values that now stand for its results.

    The code is given as the ops of the entry block, and each other block with the ops that it is
    to hold. Unless that is one block with an exit, the region around `op` must allow several.
    """
    if not other_blocks and exits.is_exit(entry_ops[-1]):
        return _inline_straight_line(rewriter, op, entry_ops, exits)
    return _inline_blocks(rewriter, op, entry_ops, other_blocks, exits)


def _inline_straight_line(
    rewriter: Rewriter, op: Op, ops: Sequence[Op], exits: Exits
) -> Sequence[Value]:
    """One block: its ops go where `op` is, and the values of its exit replace the results."""
    *work, terminator = ops
    block = op.block
    if _is_new(terminator):
        for inner in work:
            rewriter.insert_as_is(inner, block, op)
    else:
        for inner in work:
            rewriter.move(inner, block, op)
    values = exits.results(terminator)
    rewriter.replace(op, values)
    return values


def _inline_blocks(
    rewriter: Rewriter,
    op: Op,
    entry_ops: Sequence[Op],
    other_blocks: Mapping[Block, Sequence[Op]],
    exits: Exits,
) -> Sequence[Value]:
    """Several blocks: each exit becomes a branch to the code that followed `op`.

    before            before
    r = op            (the entry block's ops)
    after       =>  ^other:
                      branch ^continue(x)      in the place of: return x
                    ^continue(r):
                      after
    """
    # What follows the op becomes a block of its own, which takes the results as arguments.
    names = rewriter.module.names
    arguments = [Value(names.fresh(result.name), result.type) for result in op.results]
    continuation = Block(arguments, name=names.fresh("continue"))
    rewriter.split_after(op, continuation)

    # Nothing can branch to an entry block, so its ops simply follow the op.
    _fill_block(rewriter, op.block, entry_ops, continuation, exits)
    for block, ops in other_blocks.items():
        if _is_new(block):
            rewriter.insert_as_is(block, continuation.region, continuation)
        else:
            rewriter.move(block, continuation.region, continuation)
        _fill_block(rewriter, block, ops, continuation, exits)

    rewriter.replace(op, arguments)
    return arguments


def _fill_block(
    rewriter: Rewriter, block: Block, ops: Sequence[Op], continuation: Block, exits: Exits
) -> None:
    """Put `ops` at the end of `block`, with a branch to `continuation` in the place of an exit."""
    *work, terminator = ops
    for op in work:
        _append(rewriter, op, block)
    if not exits.is_exit(terminator):
        _append(rewriter, terminator, block)
        return

    # The branch stands for the exit: it has its origin, and like a clone it needs no checking.
    branch = exits.branch(terminator, block, continuation)
    branch.location, branch.inlined_at = terminator.location, terminator.inlined_at
    rewriter.insert_as_is(branch, block, verb=f"Turn the {exits.word} into")
    if not _is_new(terminator):
        rewriter.erase(terminator)


def _append(rewriter: Rewriter, op: Op, block: Block) -> None:
    if _is_new(op):
        rewriter.insert_as_is(op, block)
    elif op.block is not block:  # a block that was moved has brought its ops along
        rewriter.move(op, block)


def _is_new(node: Op | Block) -> bool:
    return node.chain is None
