"""Reads Toy's source language into the toy dialect. Its IR text is MLIR, and is read as such.

program    := ("def" name "(" names ")" "{" (statement ";")* "}")*
statement  := "var" name ["<" sizes ">"] "=" expression | "return" [expression] | expression
expression := product ("+" product)*
product    := primary ("*" primary)*
primary    := name | name "(" expressions ")" | "(" expression ")" | literal
literal    := ["-"] number | "[" literals "]"
"""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from explorer.dialects import toy
from explorer.dialects.builtin import bare_module
from explorer.formats.source import Source
from explorer.ir import (
    Block,
    FunctionType,
    Module,
    Op,
    OpKind,
    Region,
    Symbol,
    TensorType,
    Value,
)
from explorer.ir.errors import reserve_stack
from explorer.ir.interrupts import collector_paused
from explorer.ir.verifier import verify
from explorer.syntax.attributes import Literal, format_float
from explorer.syntax.lexer import END, Lexer

_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_NUMBER = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?", re.ASCII)
_KEYWORDS = ("def", "var", "return")
_BUILT_INS = ("transpose", "print")


def read(source: Source) -> Module:
    with collector_paused():
        parser = _ToyParser(source.text, source.name)
        try:
            functions = parser.program()
        except RecursionError:
            raise parser.error("this expression is nested too deeply") from None
        module = Module(bare_module(functions, source.name), source.limits, text=source.text)
        module.report(verify(module))
        return module


class _ToyParser(Lexer):
    """Makes ops as it parses: the language is too small to need a syntax tree."""

    gap_and_token = re.compile(
        rf"((?:\s++|#.*+)*+)({_NAME.pattern}|{_NUMBER.pattern}|.|\Z)", re.ASCII
    )

    def __init__(self, text: str, file: str) -> None:
        super().__init__(text, file)
        self._ops: list[Op] = []
        self._variables: dict[str, Value] = {}
        self._discarded: list[Op] = []
        """The calls whose result, if the callee has one, is not used."""
        self._open_expressions = 0

    def program(self) -> list[Symbol]:
        functions = []
        while self.peek() != END:
            functions.append(self._function())
        without_result = {f.symbol for f in functions if f.signature and not f.signature.results}
        for call in self._discarded:
            if call.refs[0][0] in without_result:
                call.results = ()
        return functions

    def _function(self) -> Symbol:
        start = self.at
        self.expect("def")
        name, self._ops = self._name(), []
        if name in _BUILT_INS:
            raise self.error(f"`{name}` is built in, and cannot be defined", start + 1)
        parameters = [Value(each, toy.UNRANKED) for each in self.bracketed("(", self._name)]
        self._variables = {parameter.name: parameter for parameter in parameters}
        if len(self._variables) < len(parameters):
            raise self.error(f"two parameters of `{name}` have the same name", start)
        self.expect("{")
        while not self.accept("}"):
            if not self.accept(";"):
                self._statement()
                self.expect(";")
        if not self._ops or self._ops[-1].kind is not toy.RETURN:
            self._emit(toy.RETURN, [], self.at - 1)

        unnamed = (result for op in self._ops for result in op.results if not result.name)
        for number, result in enumerate(unnamed):
            result.name = str(number)
        results = (toy.UNRANKED,) * len(self._ops[-1].operands)
        return Symbol(
            toy.FUNC,
            name,
            "public" if name == "main" else "private",
            FunctionType((toy.UNRANKED,) * len(parameters), results),
            regions=[Region([Block(parameters, self._ops)], "body")],
            location=self.location(start),
        )

    def _statement(self) -> None:
        start = self.at
        if self.accept("var"):
            self._declaration()
        elif self.accept("return"):
            self._emit(toy.RETURN, [] if self.peek() == ";" else [self._expression()], start)
        elif self.accept("print"):
            self._emit(toy.PRINT, [self._sole_argument()], start)
        else:
            op = self._expression().owner
            if isinstance(op, Op) and op.kind is toy.CALL and not op.results[0].name:
                self._discarded.append(op)

    def _declaration(self) -> None:
        start, name = self.at, self._name()
        shape = tuple(self.bracketed("<", self._size)) if self.peek() == "<" else ()
        self.expect("=")
        value = self._expression()
        if shape:
            value = self._emit(toy.RESHAPE, [value], start, TensorType("f64", shape))
        if name in self._variables:
            raise self.error(f"`{name}` is already declared, and a variable cannot change", start)
        value.name = value.name or name
        self._variables[name] = value

    def _expression(self) -> Value:
        self._open_expressions += 1
        reserve_stack(self._open_expressions)
        value = self._product()
        while self.accept("+"):
            operator = self.at - 1
            value = self._emit(toy.ADD, [value, self._product()], operator)
        if self.peek() in ("-", "/"):
            raise self.error(f"Toy has no `{self.peek()}`: its operators are `+` and `*`")
        self._open_expressions -= 1
        return value

    def _product(self) -> Value:
        value = self._primary()
        while self.accept("*"):
            operator = self.at - 1
            value = self._emit(toy.MUL, [value, self._primary()], operator)
        return value

    def _primary(self) -> Value:
        start, token = self.at, self.peek()
        if self.accept("("):
            value = self._expression()
            self.expect(")")
            return value
        if token in ("[", "-") or _NUMBER.fullmatch(token):
            text, shape = self._literal()
            type = TensorType("f64", shape)
            attrs = {"value": Literal(f"dense<{text}>", type)}
            return self._emit(toy.CONSTANT, [], start, type, attrs)
        name = self._name("an expression")
        if self.peek() != "(":
            return self._variables.get(name) or Value(name, toy.UNRANKED)
        if name == "print":
            raise self.error("`print` gives no value", start)
        if name == "transpose":
            return self._emit(toy.TRANSPOSE, [self._sole_argument()], start)
        result = self._emit(toy.CALL, self.bracketed("(", self._expression), start)
        self._ops[-1].refs = ((name,),)
        return result

    def _sole_argument(self) -> Value:
        start = self.at - 1
        arguments = self.bracketed("(", self._expression)
        if len(arguments) != 1:
            cause = f"`{self.tokens[start]}` takes one argument, not {len(arguments)}"
            raise self.error(cause, start)
        return arguments[0]

    def _literal(self, nesting: int = 0) -> tuple[str, tuple[int, ...]]:
        """Its text in MLIR, and its shape."""
        start = self.at
        if self.accept("["):
            reserve_stack(self._open_expressions + nesting)
            texts, shapes = zip(*self.separated(lambda: self._literal(nesting + 1)))
            self.expect("]")
            if len(set(shapes)) > 1:
                raise self.error("the rows of this literal differ in shape", start)
            return f"[{', '.join(texts)}]", (len(texts), *shapes[0])
        sign = "-" if self.accept("-") else ""
        if not _NUMBER.fullmatch(self.peek()):
            raise self.expected("a number or `[`")
        number = float(self.take())
        if math.isinf(number):
            raise self.error("this number is too large", start)
        return sign + format_float(number), ()

    def _size(self) -> int:
        size = self.integer()
        if not 0 < size < 2**63:
            raise self.error("a size must be a positive 64-bit integer", self.at - 1)
        return size

    def _name(self, what: str = "a name") -> str:
        if not _NAME.fullmatch(self.peek()) or self.peek() in _KEYWORDS:
            raise self.expected(what)
        return self.take()

    def _emit(
        self,
        kind: OpKind,
        operands: Sequence[Value],
        at: int,
        type: TensorType = toy.UNRANKED,
        attrs: Mapping[str, Any] | None = None,
    ) -> Value:
        """Add an op to the function, and return its result, if its kind has one."""
        result = Value("", type)
        results = () if kind in (toy.RETURN, toy.PRINT) else (result,)
        self._ops.append(Op(kind, operands, results, attrs or {}, location=self.location(at)))
        return result
