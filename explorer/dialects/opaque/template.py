"""An unknown op's custom form, kept as text with slots for its values, blocks and regions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from explorer.dialects.opaque.boundaries import Boundaries
from explorer.ir import Block, Op, Region, Value
from explorer.syntax.lexer import is_symbol, is_word, symbol_path
from explorer.syntax.lines import NEWLINE, Piece, Token, plain
from explorer.syntax.naming import SharedArguments
from explorer.syntax.parser import Parser
from explorer.syntax.printer import SPACE, Printer


class Slot(NamedTuple):
    """Stands for the operand, successor or region with this `number`, or for a region's argument.

    A "region" lists its arguments itself; those of a "headed region" are named ahead of it.
    """

    role: Literal["operand", "successor", "region", "headed region", "argument"]
    number: int
    position: int = 0


class Template(NamedTuple):
    parts: tuple[Token | Slot, ...]

    def fill(self, op: Op, printer: Printer) -> Iterator[Piece]:
        for part in self.parts:
            if not isinstance(part, Slot):
                if part[0] == "comment":
                    yield from printer.aside(part[1])
                else:
                    yield printer.bulky(part[0], part[1]) if part[0] == "literal" else part
            elif part.role == "operand":
                yield printer.use(op.operands[part.number])
            elif part.role == "successor":
                yield printer.block(op.successors[part.number])
            elif part.role == "argument":
                yield printer.define(op.regions[part.number].entry.args[part.position])
            else:
                yield from printer.region(op.regions[part.number], part.role == "region")


IMPLICIT = Template(())
"""That of a terminator which the text leaves out."""


class TemplateReader:
    """Reads one op, from after its name. `name_at` is where it names the symbol it defines.

    `is_guess` is false for an op whose regions are known to be those of a function.
    """

    def __init__(self, parser: Parser, name_at: int = 0, is_guess: bool = True) -> None:
        self.parser = parser
        self._is_guess = is_guess
        self._is_declaration = _looks_like_declaration(parser)
        self.operands: list[Value] = []
        self.successors: list[Block] = []
        self.regions: list[Region] = []
        self._name_at = name_at
        self._parts: list[Token | Slot] = []
        self._unsettled: list[tuple[int, int]] = []
        """Values seen since the last region: the place of each in the parts and in the text."""
        self._headed = -1
        """The last region that had arguments named ahead of it."""

    def read(self) -> Template:
        parser, boundaries = self.parser, Boundaries(self.parser)
        opened: list[int] = []
        while opened or not boundaries.at_end():
            if parser.peek() == "loc" and parser.peek(1) == "(":
                self._parts.append(("comment", f" loc({parser.stated_location()})", None))
                continue
            if not opened and parser.starts_line(parser.at):
                indent = parser.location(parser.at).column - boundaries.column
                self._parts += [NEWLINE, plain(" " * indent)]
            elif parser.gaps[parser.at]:
                self._parts.append(SPACE)
            if parser.peek() == "{" and boundaries.opens_region(
                self._awaits_region(), bool(opened)
            ):
                self._region()
                boundaries.region_end = parser.at
            else:
                self._token(opened)
        self._settle(region_follows=False)
        return Template(tuple(self._parts))

    def _token(self, opened: list[int]) -> None:
        parser, start, token = self.parser, self.parser.at, self.parser.peek()
        if token[:1] == "^":
            self._parts.append(Slot("successor", len(self.successors)))
            self.successors.append(parser.successor())
            return
        parser.track_bracket(opened)
        if token[0] == "%":
            self._unsettled.append((len(self._parts), start))
            self._parts.append(plain(token))
        elif is_symbol(token):
            self._parts.append(("symbol", token, symbol_path(token)))
            if start != self._name_at:
                parser.refs.append(symbol_path(token))
        elif token[0] in "#!":
            if parser.peek() == "<":
                parser.skip_group()
            parser.refs += parser.refs_between(start, parser.at)
            style = "type" if token[0] == "!" else "attr"
            self._parts.append((style, parser.text_since(start), None))
        else:
            self._parts.append((_style(token, parser), parser.text_since(start), None))

    def _awaits_region(self) -> bool:
        if not self._is_guess:
            return True
        return any(self._may_be_argument(at) for _, at in self._unsettled[-64:])

    def _may_be_argument(self, at: int) -> bool:
        parser, token = self.parser, self.parser.tokens[at]
        if parser.enclosing[-1].function:
            return True
        is_bound = parser.tokens[at - 1] in ("=", "to", "step") or "#" in token
        return not (is_bound or parser.value_table.knows(token) or at in parser.known_uses)

    def _region(self) -> None:
        parser, number = self.parser, len(self.regions)
        if parser.peek(1)[:1] == "^":
            region = parser.region(guessed=self._is_guess)
            self._link_to_label(region.entry.args)
            self._settle(region_follows=False)
            self._parts.append(Slot("region", number))
        else:
            arguments, shared = self._settle(region_follows=True), []
            if arguments:
                self._headed = number
            elif self._headed >= 0:  # `while(%i = %zero) cond {...} do {...}`
                shared = [Value(value.name) for value in self.regions[self._headed].entry.args]
            self._parts.append(Slot("headed region" if arguments or shared else "region", number))
            region = parser.region("", arguments, shared, guessed=self._is_guess)
            region.info = SharedArguments(self._headed) if shared else None
        self.regions.append(region)

    def _link_to_label(self, arguments: Sequence[Value]) -> None:
        """In `(%x = %a) { ^bb0(%x: T): ...`, the header and the label name one argument."""
        positions = {f"%{value.name}": index for index, value in enumerate(arguments)}
        others = []
        for place, at in self._unsettled:
            token = self.parser.tokens[at]
            if token in positions and self._may_be_argument(at):
                self._parts[place] = Slot("argument", len(self.regions), positions[token])
            else:
                others.append((place, at))
        self._unsettled = others

    def _settle(self, region_follows: bool) -> list[Value]:
        """Decide which values are operands. The others are the arguments of the next region."""
        parser = self.parser
        arguments: dict[str, tuple[int, Value]] = {}
        for place, at in self._unsettled:
            token = parser.tokens[at]
            if region_follows and token not in arguments and self._may_be_argument(at):
                arguments[token] = len(arguments), Value(token[1:])
                if parser.tokens[at + 1] != "=":
                    parser.presumed_arguments[at] = arguments[token][1]
            if token in arguments:
                self._parts[place] = Slot("argument", len(self.regions), arguments[token][0])
            elif not self._is_declared_parameter(at):
                self._parts[place] = Slot("operand", len(self.operands))
                self.operands.append(parser.value_table.use(token))
        self._unsettled = []
        return [value for _, value in arguments.values()]

    def _is_declared_parameter(self, at: int) -> bool:
        """A declaration may name its parameters, though it has no region to use them."""
        parser = self.parser
        if parser.enclosing[-1].function:
            return True
        is_new = parser.tokens[at] not in parser.value_table.visible
        return self._is_declaration and is_new and parser.tokens[at + 1] == ":"


def _looks_like_declaration(parser: Parser) -> bool:
    """`private @name(`, with no results, and among symbols rather than in the midst of code."""
    at = parser.at
    while is_word(parser.tokens[at]) and not parser.starts_line(at):
        at += 1
    if parser.result_count or not is_symbol(parser.tokens[at]) or parser.tokens[at + 1] != "(":
        return False
    around = parser.enclosing[:-1]
    if any(kind.function for kind in around):
        return False
    return not around or around[-1].table or not parser.value_table.visible


def _style(token: str, parser: Parser) -> str:
    if token[0].isdigit() or token.startswith(('"', "dense<", "array<")):
        return "literal"
    if parser.is_type_name(token):
        return "type"
    return "keyword" if is_word(token) else ""
