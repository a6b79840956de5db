"""Opaque ops whose meaning we know, such as those of memref and StableHLO.

They are read and written as text like any other, so no spelling of them can be lost. Their
dialect's hooks are declared under the name "opaque.memref", and `Reading` finds their types.
"""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from explorer.dialects.opaque.template import IMPLICIT, Template
from explorer.dialects.opaque.text import OpText
from explorer.ir import Block, Op, OpKind, ParseError, Type, Value
from explorer.ir.registry import Hooks
from explorer.syntax.terms import TermReader
from explorer.syntax.types import I1, INDEX, format_type

TypeRule = Callable[[OpText], Sequence[Type | None]]

_UP_TO_ELEMENT = re.compile(r"^\w+<\s*(?:[\d?*]+\s*x\s*)*")


def short_name(op: Op) -> str:
    """Without its dialect: "load", "alloca_scope.return"."""
    return op.name.partition(".")[2]


@dataclass
class Reading(Hooks):
    """What the text of a dialect's ops says. Ops are listed by their short names."""

    results: Mapping[str, TypeRule] = field(default_factory=dict)
    arguments: Mapping[str, TypeRule] = field(default_factory=dict)
    """The types of the regions' arguments. The results have theirs by then."""
    terminators: Collection[str] = ()
    control_flow: Mapping[str, str] = field(default_factory=dict)
    """The ops whose regions run in order, each with the terminator that its text may leave out."""

    def result_rule(self, op: Op) -> TypeRule | None:
        return self.results.get(short_name(op))


def complete_known_ops(root: Op, file: TermReader) -> None:
    """For a reader: add what the text of each known op implies. Stated types are left alone."""
    for op in list(root.walk()):
        if op.kind.dialect == "opaque" and (reading := Reading.of(op)):
            _add_structure(op, reading)
            if isinstance(op.info, Template):
                with contextlib.suppress(ParseError):  # then its types stay unknown
                    _add_types(op, reading, file)


def _add_structure(op: Op, reading: Reading) -> None:
    name = short_name(op)
    if name in reading.terminators and op.next is None:
        op.kind = _terminator(op.name)
    if name not in reading.control_flow:
        return
    op.kind = replace(op.kind, unordered=False)
    if not reading.control_flow[name] or not isinstance(op.info, Template):
        return
    ending = _terminator(f"{op.name.partition('.')[0]}.{reading.control_flow[name]}")
    for region in op.regions:
        if not region.blocks:
            region.blocks.insert(Block())
        ops = region.entry.ops
        if ops.last is None or not (ops.last.name == ending.name or ops.last.kind.terminator):
            ops.insert(Op(ending, info=IMPLICIT, location=op.location))


def _terminator(name: str) -> OpKind:
    return OpKind("opaque", name, terminator=True, bookkeeping=True)


def _add_types(op: Op, reading: Reading, file: TermReader) -> None:
    if any(value.type is None for value in op.results) and (rule := reading.result_rule(op)):
        _give(op.results, rule(OpText(op, file)))
    if op.regions and (rule := reading.arguments.get(short_name(op))):
        types = rule(OpText(op, file))
        for region in op.regions:
            _give(region.entry.args if region.blocks else (), types)


def _give(values: Sequence[Value], types: Sequence[Type | None]) -> None:
    if len(values) == len(types):
        for value, type in zip(values, types):
            value.type = value.type or type


# Rules for types


def index(text: OpText) -> list[Type]:
    return [INDEX]


def boolean(text: OpText) -> list[Type]:
    return [I1]


def after_colon(text: OpText) -> list[Type]:
    """The first type after the colon, for every result."""
    return [text.type()] * len(text.op.results) if text.find(":") else []


def after_arrow(text: OpText) -> list[Type]:
    return text.result_types() if text.find("->") else []


def converted(text: OpText) -> list[Type]:
    """`: T to U`, or `: T into U`"""
    return [text.type()] if text.find(":") and text.find("to", "into") else []


def element(text: OpText) -> list[Type]:
    """That of the tensor or memref after the colon."""
    if not text.find(":"):
        return []
    from_element_on = _UP_TO_ELEMENT.sub("", format_type(text.type()))
    return [OpText(text.op, text, from_element_on).type()]
