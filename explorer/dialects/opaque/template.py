"""An unknown op's custom form, kept as text with slots for its values, blocks and regions."""

from __future__ import annotations

from collections.abc import Iterator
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

    def subscripted(self) -> set[int]:
        """The numbers of the operands that stand right before a `[`, as memrefs do."""
        return {
            part.number
            for part, after in zip(self.parts, self.parts[1:])
            if isinstance(part, Slot) and part.role == "operand" and after[1] == "["
        }


class TemplateReader:
    """Reads one op, from after its name. `name_at` is where it names the symbol it defines."""

    def __init__(self, parser: Parser, name_at: int = 0) -> None:
        self.parser = parser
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
            if parser.peek() == "{" and boundaries.opens_region(self._awaits_region()):
                arguments, shared = self._region_arguments()
                region = parser.region("", arguments, shared)
                region.info = SharedArguments(self._headed) if shared else None
                self.regions.append(region)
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
            elif token in parser.aliases:
                parser.refs += parser.aliases[token].refs
            style = "type" if token[0] == "!" else "attr"
            self._parts.append((style, parser.text_since(start), None))
        else:
            self._parts.append((_style(token, parser), parser.text_since(start), None))

    def _awaits_region(self) -> bool:
        return any(self._may_be_argument(at) for _, at in self._unsettled[-64:])

    def _may_be_argument(self, at: int) -> bool:
        parser, token = self.parser, self.parser.tokens[at]
        if parser.enclosing[-1].function:
            return True
        is_bound = parser.tokens[at - 1] in ("=", "to", "step") or "#" in token
        return not (is_bound or parser.value_table.knows(token) or at in parser.known_uses)

    def _region_arguments(self) -> tuple[list[Value], list[Value]]:
        """The next region's own arguments, or else those that it shares with an earlier one."""
        labelled = self.parser.peek(1)[:1] == "^"
        arguments, shared = self._settle(region_follows=not labelled), []
        if arguments:
            self._headed = len(self.regions)
        elif self._headed >= 0 and not labelled:  # `while(%i = %zero) cond {...} do {...}`
            shared = [Value(value.name) for value in self.regions[self._headed].entry.args]
        role: Literal["region", "headed region"]
        role = "headed region" if arguments or shared else "region"
        self._parts.append(Slot(role, len(self.regions)))
        return arguments, shared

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
            elif not parser.enclosing[-1].function:  # a declaration may name its parameters
                self._parts[place] = Slot("operand", len(self.operands))
                self.operands.append(parser.value_table.use(token))
        self._unsettled = []
        return [value for _, value in arguments.values()]


def _style(token: str, parser: Parser) -> str:
    if token[0].isdigit() or token.startswith(('"', "dense<", "array<")):
        return "literal"
    if parser.is_type_name(token):
        return "type"
    return "keyword" if is_word(token) else ""
