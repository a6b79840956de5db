"""Spells the parts of an op as MLIR text. Forms drive this printer."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from explorer.ir import Block, Op, Region, SymbolRef, Type, Value
from explorer.syntax.attributes import UNIT, Attribute, format_attribute
from explorer.syntax.lexer import STRING, SYMBOL_PATH, bare_or_quoted, symbol_path
from explorer.syntax.lines import Nested, Notation, Piece, Token, joined, keyword, plain
from explorer.syntax.naming import Naming
from explorer.syntax.types import format_results, format_type

SPACE, COMMA, COLON, EQUALS, ARROW = map(plain, (" ", ", ", " : ", " = ", " -> "))
OPEN, CLOSE = plain("("), plain(")")

_STRING_OR_SYMBOL = re.compile(f"({STRING}|{SYMBOL_PATH})", re.ASCII)
_LONGEST_SHOWN = 2000


class Printer(Notation):
    """Prints for the screen, without locations or the bulk of huge constants."""

    def __init__(self, naming: Naming | None = None) -> None:
        self.naming = naming or Naming()

    # What a printer for files does otherwise

    def location(self, op: Op) -> list[Token]:
        return []

    def argument_location(self, argument: Value) -> list[Token]:
        return []

    def bulky(self, style: str, text: str) -> Token:
        """Text of any length."""
        return style, text if len(text) <= _LONGEST_SHOWN else text[:60] + "…" + text[-20:], None

    def aside(self, text: str) -> list[Token]:
        """Text that belongs in a file, and would be noise on the screen."""
        return []

    def properties(self, op: Op) -> tuple[str, ...]:
        """The attributes that the op's form spells itself. `OpPrinter` knows the forms."""
        raise NotImplementedError

    # Parts of ops

    def define(self, value: Value) -> Token:
        return "def", self.naming.value(value), value

    def use(self, value: Value) -> Token:
        return "use", self.naming.value(value), value

    def uses(self, values: Iterable[Value]) -> list[Token]:
        tokens = []
        for value in values:
            tokens += [COMMA, ("use", self.naming.value(value), value)]
        return tokens[1:]

    def typed_uses(self, values: Sequence[Value]) -> list[Token]:
        """`%a, %b : i32, f32`"""
        return [*self.uses(values), COLON, *self.types(values)] if values else []

    def argument(self, value: Value, attributes: Sequence[Token] = ()) -> list[Token]:
        """`%name: type`"""
        typed = [self.define(value), plain(": "), self.type(value.type)]
        return [*typed, *attributes, *self.argument_location(value)]

    def type(self, type: Type | None) -> Token:
        return "type", format_type(type), None

    def types(self, values: Iterable[Value]) -> list[Token]:
        return joined([self.type(value.type)] for value in values)

    def result_types(self, values: Iterable[Value]) -> list[Token]:
        """` -> i32`, or ` -> (i32, f32)`"""
        return [ARROW, ("type", format_results([value.type for value in values]), None)]

    def signature(self, operands: Iterable[Value], results: Iterable[Value]) -> list[Token]:
        """` : (operand types) -> result types`"""
        return [COLON, OPEN, *self.types(operands), CLOSE, *self.result_types(results)]

    def block(self, block: Block) -> Token:
        return "block", self.naming.block(block), block

    def label(self, block: Block) -> Sequence[Token]:
        arguments = [OPEN, *joined(map(self.argument, block.args)), CLOSE] if block.args else []
        return [self.block(block), *arguments, plain(":")]

    def symbol(self, ref: SymbolRef) -> Token:
        return "symbol", "::".join(["@" + bare_or_quoted(name) for name in ref]), ref

    def region(self, region: Region, label_entry: bool = False) -> list[Piece]:
        """`{ ... }`. With `label_entry`, the entry block lists its arguments itself."""
        entry = region.blocks.first
        label_entry = label_entry and entry is not None and bool(entry.args or not entry.ops)
        return [plain("{"), Nested(region, label_entry), plain("}")]

    def dictionary(self, op: Op, lead: str = " ") -> list[Token]:
        """The attributes that the op's form does not spell itself; nothing if there are none."""
        if not op.attrs:
            return []
        own = self.properties(op)
        attrs = {n: v for n, v in op.attrs.items() if isinstance(v, Attribute) or n not in own}
        return [keyword(lead), *self.entries(attrs)] if attrs else []

    def entries(self, attrs: Mapping[str, Any]) -> list[Token]:
        entries = []
        for name, value in attrs.items():
            entry: list[Token] = [("attr", bare_or_quoted(name), None)]
            if value is not True and value != UNIT:
                entry += [EQUALS, *self.attribute(value)]
            entries.append(entry)
        return [plain("{"), *joined(entries), plain("}")]

    def attribute(self, value: object) -> list[Token]:
        if not isinstance(value, Attribute) or not value.refs:
            return [self.bulky("literal", format_attribute(value))]
        return [
            ("symbol", part, symbol_path(part)) if part[0] == "@" else self.bulky("literal", part)
            for part in _STRING_OR_SYMBOL.split(value.text)
            if part
        ]
