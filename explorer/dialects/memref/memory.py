"""The buffers of one run. Like a program, memory changes only in ways that can be undone."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.dialects.elements import as_scalar, position
from explorer.hooks.evaluation import EvaluationError
from explorer.ir import LimitError, Limits


@dataclass(frozen=True, slots=True)
class Memref:
    """A memref as a value. It stays the same while the buffer with this number changes."""

    number: int
    shape: tuple[int, ...]
    dtype: np.dtype[Any]


@dataclass(frozen=True, slots=True)
class Buffer:
    cells: NDArray[Any]
    written: NDArray[np.bool_]
    storage: str
    """Where it lives: "heap", "stack", "global" or "constant global"."""

    def copy(self) -> Buffer:
        return replace(self, cells=self.cells.copy(), written=self.written.copy())


State = Buffer | str
"""In place of a buffer that is gone stand the words for how it went."""


class Store(NamedTuple):
    """A change of one cell. `before` and `after` are its value, and whether it is written."""

    number: int
    cell: tuple[int, ...]
    before: tuple[Any, bool]
    after: tuple[Any, bool]


class Replacement(NamedTuple):
    """A change of a whole buffer: it is made, copied to, or freed."""

    number: int
    before: State
    after: State


Change = Store | Replacement

_NOT_YET = "is not yet allocated"


class Memory:
    def __init__(self, limits: Limits, keeps_changes: bool = False) -> None:
        self.limits = limits
        self.buffers: dict[int, State] = {}
        self.globals: dict[Hashable, Memref] = {}
        self.changes: list[Change] | None = [] if keeps_changes else None
        """Those made since `take_changes`, if they are kept."""
        self.allocated_bytes = 0
        """In all, with what has been freed since."""
        self._bytes = 0
        self._scopes: list[list[Memref]] = []
        """For each call that is running, what it has put on the stack."""

    def allocate(self, shape: tuple[int, ...], dtype: np.dtype[Any], storage: str) -> Memref:
        size = math.prod(shape) * dtype.itemsize
        if self._bytes + size > self.limits.value_bytes:
            cause = f"the memrefs in use would take {self._bytes + size:,} bytes"
            raise LimitError(cause, "value_bytes", self.limits.value_bytes)
        memref = Memref(len(self.buffers), shape, dtype)
        self._replace(memref, Buffer(np.zeros(shape, dtype), np.zeros(shape, bool), storage))
        self._bytes += size
        self.allocated_bytes += size
        if storage == "stack":
            self._scopes[-1].append(memref)
        return memref

    def holding(self, array: NDArray[Any], storage: str = "heap") -> Memref:
        """A new buffer with a copy of the array."""
        memref = self.allocate(array.shape, array.dtype, storage)
        self.fill(memref, array)
        return memref

    def fill(self, memref: Memref, array: NDArray[Any]) -> None:
        """The masked elements of a masked array become cells that were never written."""
        written = np.asarray(~np.ma.getmaskarray(array))
        self._replace(memref, replace(self.buffer(memref), cells=np.array(array), written=written))

    def write_back(self, memref: Memref, array: NDArray[Any]) -> None:
        """Take over what has been done to the `contents`, if anything."""
        before = self.contents(memref)
        same_mask = np.array_equal(np.ma.getmaskarray(array), np.ma.getmaskarray(before))
        if not same_mask or np.asarray(array).tobytes() != np.asarray(before).tobytes():
            self.writable(memref)
            self.fill(memref, array)

    def free(self, memref: Memref, how: str) -> None:
        self._bytes -= self.buffer(memref).cells.nbytes
        self._replace(memref, how)

    def open_scope(self) -> None:
        self._scopes.append([])

    def close_scope(self, owner: str) -> None:
        for memref in self._scopes.pop():
            self.free(memref, f"was on the stack, and was freed at the end of `{owner}`")

    def load(self, memref: Memref, indices: Sequence[int]) -> Any:
        buffer = self.buffer(memref)
        index = position(indices, memref.shape)
        if not buffer.written[index]:
            raise EvaluationError(f"the cell {list(index)} was never written")
        return as_scalar(buffer.cells[index])

    def store(self, memref: Memref, indices: Sequence[int], value: Any) -> None:
        buffer = self.writable(memref)
        index = position(indices, memref.shape)
        if self.changes is not None:
            before = buffer.cells[index], bool(buffer.written[index])
            self.changes.append(Store(memref.number, index, before, (value, True)))
        buffer.cells[index], buffer.written[index] = value, True

    def buffer(self, memref: Memref) -> Buffer:
        if not isinstance(memref, Memref):
            raise EvaluationError("its operand is not a memref")
        state = self.buffers[memref.number]
        if isinstance(state, str):
            raise EvaluationError(f"the memref {state}")
        return state

    def writable(self, memref: Memref) -> Buffer:
        buffer = self.buffer(memref)
        if buffer.storage == "constant global":
            raise EvaluationError("the memref is a constant global, which cannot be written")
        return buffer

    def contents(self, memref: Memref) -> NDArray[Any]:
        """A copy. If any cells hold nothing, being unwritten or freed, it is a masked array."""
        state = self.buffers.get(memref.number, _NOT_YET)
        if isinstance(state, str):
            nothing = np.broadcast_to(np.zeros((), memref.dtype), memref.shape)
            return np.ma.MaskedArray(nothing, mask=True)
        cells = state.cells.copy()
        return cells if state.written.all() else np.ma.MaskedArray(cells, ~state.written)

    def take_changes(self) -> tuple[Change, ...]:
        if not self.changes:
            return ()
        taken, self.changes = tuple(self.changes), []
        return taken

    def apply(self, change: Change, undo: bool = False) -> None:
        """For the debugger: make a recorded change again, or take it back."""
        if isinstance(change, Replacement):
            self.buffers[change.number] = _kept(change.before if undo else change.after)
            return
        buffer = self.buffers[change.number]
        assert isinstance(buffer, Buffer)
        state = change.before if undo else change.after
        buffer.cells[change.cell], buffer.written[change.cell] = state

    def snapshot(self) -> Memory:
        copy = Memory(self.limits)
        copy.buffers = {number: _kept(state) for number, state in self.buffers.items()}
        return copy

    def _replace(self, memref: Memref, state: State) -> None:
        if self.changes is not None:
            before = self.buffers.get(memref.number, _NOT_YET)
            self.changes.append(Replacement(memref.number, before, _kept(state)))
        self.buffers[memref.number] = state


def _kept(state: State) -> State:
    """A state that later stores leave alone."""
    return state if isinstance(state, str) else state.copy()
