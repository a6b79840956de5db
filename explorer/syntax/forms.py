"""Custom forms that several dialects share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from explorer.ir import Block, FunctionType, Op, OpKind, Region, Symbol, Type, Value
from explorer.syntax.attributes import UNIT, Attribute, Literal
from explorer.syntax.hooks import Form
from explorer.syntax.lexer import Lexer
from explorer.syntax.lines import Piece, Token, joined, keyword
from explorer.syntax.parser import MisfitError, Parser
from explorer.syntax.printer import ARROW, CLOSE, COLON, OPEN, SPACE, Printer
from explorer.syntax.terms import TermReader
from explorer.syntax.types import differ

VISIBILITIES = ("public", "private", "nested")


def read_flag(attrs: dict[str, Any], name: str) -> dict[str, Any]:
    """Turn the dictionary spelling of a flag into the property `True`, or drop it if false."""
    if attrs.get(name) in (UNIT, Attribute("true")):
        attrs[name] = True
    elif attrs.get(name) == Attribute("false"):
        del attrs[name]
    return attrs


def read_array(reader: TermReader) -> list[int]:
    """`array<i32: 1, 2>`, which the lexer leaves in one piece."""
    if not reader.peek().startswith("array<"):
        raise reader.expected("`array<...>`")
    numbers = Lexer(f"({reader.take()[:-1].partition(':')[2]})")
    return numbers.bracketed("(", numbers.integer)


class ConstantForm(Form):
    """`{attributes} 7 : i32`"""

    operands, results, regions = 0, 1, 0
    properties = ("value",)

    def complete(self, op: Op, attrs: dict[str, Any]) -> dict[str, Any]:
        value, type = attrs.get("value"), op.results[0].type if op.results else None
        if isinstance(value, Literal) or value is None or type is None:
            return attrs
        return attrs | {"value": Literal.of(value, type)}

    def read(self, kind: OpKind, parser: Parser) -> Op:
        attrs = parser.dictionary()
        attrs["value"] = value = parser.literal()
        return Op(kind, (), [Value("", value.type)], attrs)

    def adopt(self, op: Op, parser: Parser) -> Op:
        value = parser.decode(op, "value", TermReader.literal)
        if differ(value.type, op.results[0].type):
            raise MisfitError("has a value of another type than its result")
        op.attrs = {**op.attrs, "value": value}
        return op

    def spell(self, op: Op, printer: Printer) -> Sequence[Piece]:
        return [*printer.dictionary(op), SPACE, *printer.attribute(op.attrs["value"])]


class PlainForm(Form):
    """`%a, %b {attributes} : (T, U) -> V` with one result; just `: T` if all types are the same."""

    results, regions = 1, 0

    def __init__(self, operands: int | None = None) -> None:
        self.operands = operands

    def read(self, kind: OpKind, parser: Parser) -> Op:
        operands = parser.operands()
        if self.operands not in (None, len(operands)):
            raise parser.error(f"`{kind.name}` takes {self.operands}, not {len(operands)} operands")
        attrs = parser.dictionary()
        if parser.peek(1) == "(":
            results = parser.signature(operands)
            if len(results) != 1:
                raise parser.error(f"`{kind.name}` has one result", parser.at - 1)
            return Op(kind, operands, results, attrs)
        parser.expect(":")
        type = parser.type()
        parser.give_types(operands, [type] * len(operands))
        return Op(kind, operands, [Value("", type)], attrs)

    def spell(self, op: Op, printer: Printer) -> Sequence[Piece]:
        type = op.results[0].type
        same = all(value.type == type for value in op.operands)
        types = [COLON, printer.type(type)] if same else printer.signature(op.operands, op.results)
        return [SPACE, *printer.uses(op.operands), *printer.dictionary(op), *types]


class CastForm(Form):
    """`%a {attributes} : T to U`"""

    operands, results, regions = 1, 1, 0

    def read(self, kind: OpKind, parser: Parser) -> Op:
        operand, attrs = parser.operand(), parser.dictionary()
        parser.expect(":")
        parser.give_types([operand], [parser.type()])
        parser.expect("to")
        return Op(kind, [operand], [Value("", parser.type())], attrs)

    def spell(self, op: Op, printer: Printer) -> Sequence[Piece]:
        types = [COLON, *printer.types(op.operands), keyword(" to "), *printer.types(op.results)]
        return [SPACE, *printer.uses(op.operands), *printer.dictionary(op), *types]


class SinkForm(Form):
    """`{attributes} %a, %b : T, U` with no results, as in a return."""

    results, regions = 0, 0

    def read(self, kind: OpKind, parser: Parser) -> Op:
        attrs = parser.dictionary()
        return Op(kind, parser.typed_operands(), attrs=attrs | parser.dictionary())

    def spell(self, op: Op, printer: Printer) -> Sequence[Piece]:
        operands = [SPACE, *printer.typed_uses(op.operands)] if op.operands else []
        return [*printer.dictionary(op), *operands]


class CallForm(Form):
    """`@callee(%a, %b) {attributes} : (T, U) -> V`"""

    regions = 0

    def read(self, kind: OpKind, parser: Parser) -> Op:
        callee, operands = parser.symbol(), parser.bracketed("(", parser.operand)
        attrs = read_flag(parser.dictionary(), "no_inline")
        return Op(kind, operands, parser.signature(operands), attrs, refs=(callee,))

    def adopt(self, op: Op, parser: Parser) -> Op:
        op.refs = tuple(dict.fromkeys([parser.decode(op, "callee", Lexer.symbol), *op.refs]))
        op.attrs, op.info = read_flag(dict(op.attrs), "no_inline"), None
        return op

    def spell(self, op: Op, printer: Printer) -> Sequence[Piece]:
        call = [SPACE, printer.symbol(op.refs[0]), OPEN, *printer.uses(op.operands), CLOSE]
        attributes = printer.dictionary(op)
        return [*call, *attributes, *printer.signature(op.operands, op.results)]


class Header(NamedTuple):
    """The `info` of a function: the attributes of each parameter and of each result."""

    inputs: Sequence[dict[str, Any]] = ()
    results: Sequence[dict[str, Any]] = ()
    states_visibility: bool = False
    """MLIR tells a function that says `public` from one that is public by default."""


class FunctionForm(Form):
    """`private @name(%a: T) -> U attributes {...} { body }`"""

    operands, results, regions = 0, 0, 1

    def read(self, kind: OpKind, parser: Parser) -> Op:
        visibility = parser.take() if parser.peek() in VISIBILITIES else ""
        name, *nested = parser.symbol()
        if nested or not name:
            raise parser.error("a function needs a name of one part", parser.at - 1)
        named = parser.peek(1).startswith("%")
        inputs = parser.bracketed("(", lambda: _parameter(parser, named))
        results = []
        if parser.accept("->"):
            if parser.peek() == "(":
                results = parser.bracketed("(", lambda: _parameter(parser, named=False))
            else:
                results = [(Value("", parser.type()), {})]
        attrs = read_flag(parser.keyword_dictionary(), "no_inline")
        if "sym_visibility" in attrs:
            visibility = attrs.pop("sym_visibility").text.strip('"')
            if visibility not in VISIBILITIES:
                raise parser.error(f"there is no visibility `{visibility}`", parser.at - 1)

        body = Region(name="body")
        if parser.peek() == "{":
            body = parser.region("body", [value for value, _ in inputs] if named else ())
            if not body.blocks:  # which is not the same as a declaration
                body.blocks.insert(Block())
        signature = FunctionType(_types(inputs), _types(results))
        info = Header([a for _, a in inputs], [a for _, a in results], bool(visibility))
        visibility = visibility or "public"
        return Symbol(kind, name, visibility, signature, attrs=attrs, regions=[body], info=info)

    def adopt(self, op: Op, parser: Parser) -> Op:
        def dictionaries(name: str) -> list[dict[str, Any]]:
            if name not in op.attrs:
                return []
            return parser.decode(op, name, lambda reader: reader.bracketed("[", reader.dictionary))

        states_visibility = "sym_visibility" in op.attrs
        name, visibility = read_symbol_name(op, parser)
        if not name:
            raise MisfitError("needs the attribute `sym_name`")
        is_old = "function_type" not in op.attrs and "type" in op.attrs
        key = "type" if is_old else "function_type"
        signature = parser.decode(op, key, TermReader.function_type)
        info = Header(dictionaries("arg_attrs"), dictionaries("res_attrs"), states_visibility)
        op.regions[0].name = "body"
        attrs = read_flag(dict(op.attrs), "no_inline")
        parts = {"attrs": attrs, "regions": op.regions, "refs": op.refs, "info": info}
        return Symbol(op.kind, name, visibility, signature, (), **parts)

    def spell(self, op: Op, printer: Printer) -> Sequence[Piece]:
        assert isinstance(op, Symbol) and op.signature is not None
        info: Header = op.info or Header()

        def attributes(each: Sequence[dict[str, Any]], index: int) -> list[Token]:
            return [SPACE, *printer.entries(each[index])] if any(each[index : index + 1]) else []

        def unnamed(types: Sequence[Type], each: Sequence[dict[str, Any]]) -> list[Token]:
            return joined([printer.type(t), *attributes(each, i)] for i, t in enumerate(types))

        stated = info.states_visibility or op.visibility != "public"
        pieces: list[Piece] = [keyword(f" {op.visibility}")] if stated else []
        pieces += [SPACE, printer.symbol((op.symbol,)), OPEN]
        if op.body is None:
            pieces += unnamed(op.signature.inputs, info.inputs)
        else:
            arguments = enumerate(op.body.entry.args)
            pieces += joined(printer.argument(v, attributes(info.inputs, i)) for i, v in arguments)
        pieces.append(CLOSE)
        if results := unnamed(op.signature.results, info.results):
            bare = len(results) == 1 and not isinstance(op.signature.results[0], FunctionType)
            pieces += [ARROW, *results] if bare else [ARROW, OPEN, *results, CLOSE]
        pieces += printer.dictionary(op, " attributes ")
        return pieces if op.body is None else [*pieces, SPACE, *printer.region(op.body)]


def read_symbol_name(op: Op, parser: Parser) -> tuple[str, str]:
    """Take a symbol's name and its visibility out of the attributes of its generic form."""
    name, visibility = (
        parser.decode(op, key, Lexer.string) if key in op.attrs else default
        for key, default in (("sym_name", ""), ("sym_visibility", "public"))
    )
    if visibility not in VISIBILITIES:
        raise MisfitError(f"has the unknown visibility `{visibility}`")
    return name, visibility


def _parameter(parser: Parser, named: bool) -> tuple[Value, dict[str, Any]]:
    value = parser.argument() if named else Value("", parser.type())
    attributes = parser.dictionary()
    parser.locate(value)
    return value, attributes


def _types(parameters: list[tuple[Value, dict[str, Any]]]) -> tuple[Type, ...]:
    return tuple(value.type for value, _ in parameters if value.type is not None)
