"""From text to statements. Every op has one form, so the grammar is four rules:

op   := [%name ":" type "="] name (%operand | @value | @key "=" value)* body* ";"
value := name | string | "[" [value {"," ...}] "]"
body := "(" [%name ":" type {"," ...}] ")" type "->" "{" op* "}"
type := name ["<" type {"," type} ">"]
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from explorer.formats.source import Source
from explorer.ir import LimitError, Location, ParseError
from explorer.ir.errors import reserve_stack

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_TOKEN = re.compile(
    rf"""(?P<space>\s+|//.*|/\*(?s:.*?)\*/)
    |(?P<value>%[\w.$]+)
    |(?P<string>{_STRING})
    |(?P<mark>->|[(){{}}<>\[\],:;=@])
    |(?P<name>[-+]?[\w.$?]++(?:::[\w.$]+|(?<=[eE])[-+]\d\w*|:{_STRING}|\[\])*+)
    |(?P<character>'.')
    |(?P<stray>.)""",
    re.VERBOSE,
)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}
_ESCAPE = re.compile(r"\\(?:u+([0-9a-fA-F]{4})|(.))")
_TYPE_NESTING = 32

Literal = str | list["Literal"]


class TypeText(NamedTuple):
    name: str
    arguments: list[TypeText]
    location: Location


class Definition(NamedTuple):
    """`%name : type`, as a result or a parameter."""

    name: str
    type: TypeText


class Body(NamedTuple):
    parameters: list[Definition]
    returns: TypeText
    statements: list[Statement]
    end: Location


@dataclass(eq=False)
class Statement:
    name: str
    location: Location
    result: Definition | None
    operands: list[str] = field(default_factory=list)
    default: str | None = None
    """The attribute without a key: a function's name, a callee, an index into a tuple."""
    attributes: dict[str, Literal] = field(default_factory=dict)
    bodies: list[Body] = field(default_factory=list)

    @property
    def function_name(self) -> str | None:
        """That of a `func`, or of the callee of a `func.call`."""
        name = self.attributes.get("func.name") if self.default is None else self.default
        return None if name is None else str(name)


class _Token(NamedTuple):
    kind: str
    """"name", "value", "string", "end", or the punctuation mark itself."""
    text: str
    location: Location


def parse(source: Source) -> list[Statement]:
    return _Parser(source).statements("end", depth=0)


class _Parser:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._tokens = _tokens(source)
        self.token = next(self._tokens)
        self._outer_bodies = 1
        """Those of the function and of any module, which do not count as nesting."""

    def statements(self, until: str, depth: int) -> list[Statement]:
        statements = []
        while self.token.kind != until:
            statements.append(self._statement(depth))
        return statements

    def _statement(self, depth: int) -> Statement:
        location, result = self.token.location, None
        if self.token.kind == "value":
            result = self._definition()
            self._expect("=", "`=` after the result's type")
        name = self._expect("name", "an op" if result or not depth else "an op or `}`")
        statement = Statement(name, location, result)
        while self.token.kind in ("value", "@"):
            if self.token.kind == "value":
                statement.operands.append(self._take()[1:])
            else:
                self._attribute(statement)
        if name == "module" and not depth:
            self._outer_bodies = 2
        while self.token.kind == "(":
            statement.bodies.append(self._body(depth + 1))
        if self.token.kind == ",":
            raise self._error("operands are separated by spaces, not by commas")
        if depth or self.token.kind != "end":
            self._expect(";", f"`;` to end `{name}`")
        statement.location = location._replace(stated=str(statement.attributes.pop("loc", "")))
        return statement

    def _attribute(self, statement: Statement) -> None:
        self._take()
        location, first = self.token.location, str(self._literal())
        if not self._accept("="):
            if statement.default is not None:
                raise self._error(f"`{statement.name}` has two attributes without a key", location)
            statement.default = first
        elif first in statement.attributes:
            raise self._error(f"`{statement.name}` has the attribute `{first}` twice", location)
        else:
            statement.attributes[first] = self._literal()

    def _literal(self, depth: int = 0) -> Literal:
        if self.token.kind == "string":
            return _unescaped(self._take()[1:-1])
        if self.token.kind == "character":
            return self._take()
        if not self._accept("["):
            return self._expect("name", "an attribute's value")
        if depth > _TYPE_NESTING:
            raise self._error(f"lists are nested more than {_TYPE_NESTING} deep")
        items: list[Literal] = []
        while not self._accept("]"):
            if items:
                self._expect(",", "`,` or `]` after an item")
            items.append(self._literal(depth + 1))
        return items

    def _body(self, depth: int) -> Body:
        limit = self.source.limits.region_nesting
        if depth > limit + self._outer_bodies:
            cause = f"{self.token.location}: bodies are nested too deeply"
            raise LimitError(cause, "region_nesting", limit)
        reserve_stack(depth)
        self._take()
        parameters: list[Definition] = []
        while not self._accept(")"):
            if parameters:
                self._expect(",", "`,` or `)` after a parameter")
            parameters.append(self._definition())
        returns = self._type("the body's return type")
        self._expect("->", "`->` after the return type")
        self._expect("{", "`{` to open the body")
        statements = self.statements("}", depth)
        end = self.token.location
        self._take()
        return Body(parameters, returns, statements, end)

    def _definition(self) -> Definition:
        name = self._expect("value", "a value such as `%0`")
        self._expect(":", f"`:` and the type of `{name}`")
        return Definition(name[1:], self._type("a type"))

    def _type(self, what: str, depth: int = 0) -> TypeText:
        location = self.token.location
        if depth > _TYPE_NESTING:
            raise self._error(f"types are nested more than {_TYPE_NESTING} deep")
        type = TypeText(self._expect("name", what), [], location)
        if self._accept("<"):
            while not type.arguments or self._accept(","):
                type.arguments.append(self._type("a type", depth + 1))
            self._expect(">", f"`>` to close `{type.name}<`")
        return type

    def _take(self) -> str:
        text, self.token = self.token.text, next(self._tokens)
        return text

    def _accept(self, kind: str) -> bool:
        return self.token.kind == kind and bool(self._take())

    def _expect(self, kind: str, what: str) -> str:
        if self.token.kind != kind:
            found = f"`{self.token.text[:40]}`" if self.token.text else "the end of the text"
            raise self._error(f"expected {what}, but found {found}")
        return self._take()

    def _error(self, cause: str, location: Location | None = None) -> ParseError:
        return ParseError(cause, location or self.token.location, self.source.text)


def _unescaped(text: str) -> str:
    """Java escapes a character beyond U+FFFF as its two halves in UTF-16."""
    halves = _ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else _ESCAPES.get(m[2], m[2]), text)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _tokens(source: Source) -> Iterator[_Token]:
    name, code, line, line_start = source.name, source.text.rstrip(), 1, 0
    for match in _TOKEN.finditer(code):
        kind, text = str(match.lastgroup), match[0]
        if kind == "space":
            if "\n" in text:
                line, line_start = line + text.count("\n"), match.start() + text.rindex("\n") + 1
            continue
        location = Location(name, line, match.start() - line_start + 1)
        if kind == "stray":
            cause = "this string is not closed" if text == '"' else f"unexpected {text!r}"
            raise ParseError(cause, location, source.text)
        yield _Token(text if kind == "mark" else kind, text, location)
    yield _Token("end", "", Location(name, line, len(code) - line_start + 1))
