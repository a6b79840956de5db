"""What the interpreter asks a dialect."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, Protocol

from explorer.ir.core import Block, Op, Region, Symbol
from explorer.ir.errors import ExplorerError
from explorer.ir.hooks.registry import Hooks
from explorer.ir.module import Module


class EvaluationError(ExplorerError):
    """An op cannot run. The interpreter adds which op, and where."""


class Jump(NamedTuple):
    """From a terminator: go on at another block of the same region."""

    block: Block
    values: Sequence[Any]


class Leave(NamedTuple):
    """From a terminator: the region is done, with these values."""

    values: Sequence[Any]


class Enter(NamedTuple):
    """Asks the interpreter to run a region. `note` is for the frame: "iteration 3"."""

    region: Region
    arguments: Sequence[Any] = ()
    note: str = ""


class Call(NamedTuple):
    """Asks the interpreter to run a function."""

    function: Symbol
    arguments: Sequence[Any]


Control = Generator[Enter | Call, list[Any], Sequence[Any]]
"""How an op with regions runs: it yields requests, is sent their values, and returns results."""

Outcome = Sequence[Any] | Jump | Leave | Control


class RunContext(Protocol):
    module: Module

    def print(self, text: str) -> None:
        """Add a line to what the program has printed."""


class Evaluation(Hooks):
    """Tensors are numpy arrays. The interpreter itself runs the ops whose kind is a call."""

    def evaluate(self, op: Op, operands: list[Any], context: RunContext) -> Outcome:
        """The op's results, in a list. Operands must not be modified: they are on record."""
        raise EvaluationError(f"`{op.name}` has no evaluation rule")
