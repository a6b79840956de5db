"""A debugger's state as plain data. It is small and JSON-safe whatever the program."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, TypedDict

import numpy as np

from explorer.analysis.semantics import is_copy
from explorer.analysis.weights import holds_weights
from explorer.dialects.memory.buffers import Pointer
from explorer.dialects.memory.memrefs import Memref
from explorer.execution.debugger import Debugger
from explorer.execution.debugger.breakpoints import Breakpoint
from explorer.execution.debugger.history import Definition, RunHistory
from explorer.execution.debugger.stack import StackFrame
from explorer.execution.interpreter.inputs import parameters
from explorer.ir import ABSENT, Module, Op, Value
from explorer.ir.edits import describe
from explorer.ir.words import count
from explorer.views.running.memory import memory_summary, memory_view
from explorer.views.running.values import ValueView, describe_value, summarize

_FRAMES = 40
_VALUES = 100
_PORTS = 24
_LINES = 50
_REGIONS = 500
_summaries: dict[int, str] = {}
_FORGOTTEN = "not kept; select it to compute it again"


class FrameView(TypedDict):
    index: int
    """Its place in the whole stack, for `frame=`. A jump in the indexes marks frames left out."""
    function: str
    note: str
    """The branch or the iteration; empty for a call."""
    call: str
    virtual: bool
    op: int


class ValueRow(TypedDict):
    name: str
    key: str
    """For `value_view`. It is the `Value.key`, but empty for an operand that was left out."""
    summary: str


class BreakpointView(TypedDict):
    """They are in the order of `Debugger.breakpoints`."""

    text: str
    op: int | None
    """The op or function whose line gets the mark."""
    nan: bool
    infinities: bool


class RunState(TypedDict):
    status: str
    reason: str
    """See `Debugger.reason`."""
    moment: int
    furthest: int
    is_over: bool
    """There is no moment after `furthest`."""
    done: bool
    error: str | None
    stale: bool
    op: int | None
    function: int
    """The id of the function that holds `op`; at the end, of the entry function."""
    frames: list[FrameView]
    """Outermost first. Of a deep stack: both ends, and the chosen frame."""
    frame: int
    """The index of the chosen frame."""
    operands: list[ValueRow]
    """Those of the op that the chosen frame stands at."""
    produced: list[ValueRow]
    """The results of the op that has just finished there."""
    values: list[ValueRow]
    """Those in scope in the chosen frame, newest first."""
    more_values: bool
    untaken: list[tuple[int, int]]
    """The op's id and the region's index, for the call that the chosen frame is in."""
    breakpoints: list[BreakpointView]
    printed: list[str]
    """The last lines."""
    printed_count: int
    results: list[ValueRow] | None
    inputs: list[ValueRow]
    made_up: list[str]


def run_state(debugger: Debugger, frame: int | None = None) -> RunState:
    """`frame` is an index into the stack; the innermost if it is `None` or out of range."""
    with debugger.history.lock:
        history, op, frames = debugger.history, debugger.op, debugger.frames
        chosen, moment = _choose(debugger, frames, frame)
        operand_rows = _rows(debugger, _operands(debugger, frames, chosen))
        produced = [(each.value, history.read(each)) for each in _produced(history, moment)]
        produced_rows = _rows(debugger, produced)
        visible = list(islice(history.visible(moment), _VALUES + 1))
        untaken = history.untaken(history.activations[moment], debugger.moment)
        printed = debugger.printed
        return RunState(
            status=_short(debugger.status, 2000) + _work_done(debugger),
            reason=debugger.reason,
            moment=debugger.moment,
            furthest=history.last,
            is_over=history.ops[-1] is None or history.error is not None,
            done=debugger.done,
            error=debugger.error and _short(debugger.error, 2000),
            stale=debugger.stale,
            op=op.id if op else None,
            function=(op.owner if op else history.job.entry).id,
            frames=[
                _frame(index, each)
                for index, each in enumerate(frames)
                if index < _FRAMES // 4
                or index >= len(frames) - _FRAMES * 3 // 4
                or index == chosen
            ],
            frame=chosen,
            operands=operand_rows,
            produced=produced_rows,
            values=[_recorded_row(debugger, each) for each in visible[:_VALUES]],
            more_values=len(visible) > _VALUES,
            untaken=[(holder.id, index) for holder, index in list(untaken)[-_REGIONS:]],
            breakpoints=_breakpoints(debugger),
            printed=[_short(line, 300) for line in printed[-_LINES:]],
            printed_count=len(printed),
            results=_rows(debugger, _results(debugger)) if debugger.done else None,
            inputs=_rows(debugger, _inputs(debugger)),
            made_up=[_short(name) for name in debugger.made_up[:_PORTS]],
        )


def value_view(
    debugger: Debugger,
    key: str,
    frame: int | None = None,
    element: Sequence[int] = (),
    follows_pointer: bool = True,
) -> ValueView | None:
    """The value with this key as the chosen frame sees it, or else the nearest frame outside.

    It is computed again if it was not kept. `None` if it has no value at this moment.
    """
    with debugger.history.lock:
        history = debugger.history
        moment = debugger.moment if frame is None else _choose(debugger, debugger.frames, frame)[1]
        owner_id = key.partition(".")[0]
        while moment >= 0:
            for each in history.visible(moment):
                owner = each.value.owner
                if owner is not None and str(owner.id) == owner_id and each.value.key == key:
                    return _view(debugger, history.read(each), each.value, element, follows_pointer)
            moment = history.activations[moment].call.site_moment
        return None


def _view(
    debugger: Debugger, held: Any, value: Value, element: Sequence[int], follows_pointer: bool
) -> ValueView:
    history, moment = debugger.history, debugger.moment
    if isinstance(held, Memref) or (isinstance(held, Pointer) and held.number and follows_pointer):
        return memory_view(history, held, moment, element, history.record(moment).events)
    view = describe_value(held, value.type, element)
    return (
        view | {"summary": _summary(debugger, held, value)} if isinstance(held, Pointer) else view
    )


def breakpoint_text(point: Breakpoint, module: Module) -> str:
    """With words in place of an op's id, which the page never shows."""
    op = module.ops.get(point.op or 0)
    place = f"{describe(op)} in `{_short(op.owner.label, 40)}`" if op else ""
    return ", ".join(filter(None, [place, repr(replace(point, op=None))]))


def is_stepped_over(op: Op | None) -> bool:
    """Is the op a weight, or a copy of one?"""
    while op is not None and is_copy(op):
        source = op.operands[0].owner
        op = source if isinstance(source, Op) and source.id < op.id else None
    return op is not None and holds_weights(op)


def _work_done(debugger: Debugger) -> str:
    if not debugger.done:
        return ""
    ops, calls = count(debugger.ops_executed, "op"), count(debugger.calls_executed, "call")
    return f" It executed {ops}, including {calls}."


def _choose(debugger: Debugger, frames: list[StackFrame], frame: int | None) -> tuple[int, int]:
    """The frame's index, and the moment at which it stands."""
    if frame is None or not 0 <= frame < len(frames):
        return max(len(frames) - 1, 0), debugger.moment
    return frame, frames[frame].moment


def _frame(index: int, frame: StackFrame) -> FrameView:
    return FrameView(
        index=index,
        function=_short(frame.function),
        note=_short(frame.note),
        call=_short(frame.call),
        virtual=frame.virtual,
        op=frame.op.id,
    )


def _produced(history: RunHistory, moment: int) -> list[Definition]:
    while (before := history.earlier[moment]) >= 0 and is_stepped_over(history.ops[before]):
        moment = before
    op = history.ops[before] if before >= 0 else None
    if op is None or op.kind.terminator:
        return []
    return history.definitions(moment)[: len(op.results)]


def _operands(
    debugger: Debugger, frames: list[StackFrame], chosen: int
) -> Iterable[tuple[Value, Any]]:
    if not frames:
        return ()
    frame = frames[chosen]
    if frame is frames[-1]:
        moment = debugger.moment - (debugger.reason == "nan")  # at a NaN, the op has run
        return zip(frame.op.operands, debugger.history.record(moment).operands)
    if frames[chosen + 1].virtual:  # it stands at a call that was inlined, and is there no more
        return ()
    return zip(frame.op.operands, debugger.history.record(frame.moment).operands)


def _results(debugger: Debugger) -> Iterator[tuple[Value, Any]]:
    history = debugger.history
    last = history.ops[-2]
    return zip(last.operands if last else (), history.results)


def _inputs(debugger: Debugger) -> Iterator[tuple[Value, Any]]:
    known = parameters(debugger.history.job.entry)
    return ((known[name], value) for name, value in debugger.inputs.items())


def _breakpoints(debugger: Debugger) -> list[BreakpointView]:
    views = []
    for point in debugger.breakpoints[:_VALUES]:
        name = point.function
        named = (f.id for f in debugger.module.functions if f.answers_to(name)) if name else ()
        op = point.op or next(iter(named), None)
        text = breakpoint_text(point, debugger.module)
        views.append(BreakpointView(text=text, op=op, nan=point.nan, infinities=point.infinities))
    return views


def _rows(debugger: Debugger, values: Iterable[tuple[Value, Any]]) -> list[ValueRow]:
    return [_row(value, _summary(debugger, held, value)) for value, held in islice(values, _PORTS)]


def _recorded_row(debugger: Debugger, definition: Definition) -> ValueRow:
    value, moment, place = definition
    if (record := debugger.history.records.get(moment)) is None:
        return _row(value, _FORGOTTEN)
    return _row(value, _summary(debugger, record.defined[place], value))


def _summary(debugger: Debugger, held: Any, value: Value) -> str:
    """Values stay in scope for long: scan each array once, not at every step."""
    if id(held) in _summaries:
        return _summaries[id(held)]
    if isinstance(held, Memref | Pointer):
        return memory_summary(debugger.history, held, debugger.moment)
    if not isinstance(held, np.ndarray):
        return summarize(held, value.type)
    _summaries[id(held)] = summarize(held, value.type)
    weakref.finalize(held, _summaries.pop, id(held), None)
    return _summaries[id(held)]


def _row(value: Value, summary: str) -> ValueRow:
    return _shared_row(value.name, "" if value is ABSENT else value.key, summary)


@functools.lru_cache(8 * _VALUES)
def _shared_row(name: str, key: str, summary: str) -> ValueRow:
    return ValueRow(name=_short(name), key=_short(key), summary=_short(summary, 120))


def _short(text: str, length: int = 80) -> str:
    """Long names tend to differ at their ends, so the middle goes."""
    return text if len(text) <= length else f"{text[: length // 2 - 1]}…{text[-length // 2 :]}"
