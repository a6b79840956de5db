"""Affine maps and sets, read from an op's text into functions of its operands."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from explorer.dialects.opaque.text import OpText
from explorer.hooks.evaluation import EvaluationError

Expression = Callable[[Sequence[int]], int]
"""It is given the values of all the op's operands."""

_DIVISIONS: dict[str, Callable[[int, int], int]] = {
    "floordiv": operator.floordiv,
    "ceildiv": lambda a, b: -(-a // b),
    "mod": operator.mod,
}
_RELATIONS = {"=": operator.eq, ">": operator.ge, "<": operator.le}
"""By the first character of `==`, `>=` and `<=`."""


class AffineMap(NamedTuple):
    """The results of a set are its constraints, each 1 if it holds."""

    results: list[Expression]
    inputs: int = 0

    def __call__(self, operands: Sequence[int]) -> list[int]:
        return [result(operands) for result in self.results]


def applied_map(text: OpText) -> AffineMap:
    """`#map(%dimensions)[%symbols]`, where the map may be written out, or be a set."""
    start = text.at
    text.constant()
    inputs = text.bracketed("(", text.operand)
    inputs += text.bracketed("[", text.operand) if text.peek() == "[" else []
    end, text.at = text.at, start
    found = _definition(text.unaliased(), inputs)
    text.at = end
    if found.inputs != len(inputs):
        raise EvaluationError(f"its map takes {found.inputs}, not {len(inputs)} operands")
    return found


def attribute_map(text: OpText, name: str, first: int = 0) -> AffineMap:
    """In the generic form: a map that is applied to the operands from `first` on."""
    return _definition(text.named(name).unaliased(), range(first, len(text.op.operands)))


def subscripts(text: OpText) -> AffineMap:
    """`[%i + 1, symbol(%n)]`"""
    return AffineMap(text.bracketed("[", _ExpressionReader(text, {}).sum))


def simple_bound(text: OpText) -> AffineMap:
    """A number or an operand."""
    return AffineMap([_ExpressionReader(text, {}).factor()])


def _definition(text: OpText, inputs: Sequence[int]) -> AffineMap:
    is_set = text.take() == "affine_set"
    text.expect("<")
    names = text.bracketed("(", text.take)
    names += text.bracketed("[", text.take) if text.peek() == "[" else []
    if len(names) > len(inputs):
        raise EvaluationError(f"its map takes {len(names)}, not {len(inputs)} operands")
    text.expect(":" if is_set else "->")
    reader = _ExpressionReader(text, dict(zip(names, inputs)))
    return AffineMap(text.bracketed("(", reader.constraint if is_set else reader.sum), len(names))


class _ExpressionReader:
    """`variables` gives the position of the operand that each name stands for."""

    def __init__(self, text: OpText, variables: Mapping[str, int]) -> None:
        self.text = text
        self.variables = variables

    def constraint(self) -> Expression:
        left = self.sum()
        if self.text.peek() not in _RELATIONS:
            raise self.text.expected("`==`, `>=` or `<=`")
        relation = _RELATIONS[self.text.take()]
        self.text.expect("=")
        return _combined(relation, left, self.sum())

    def sum(self) -> Expression:
        total = self.product()
        while self.text.peek() in ("+", "-"):
            operation = operator.add if self.text.take() == "+" else operator.sub
            total = _combined(operation, total, self.product())
        return total

    def product(self) -> Expression:
        total = self.factor()
        while self.text.peek() in ("*", *_DIVISIONS):
            name = self.text.take()
            operation = operator.mul if name == "*" else _division(name)
            total = _combined(operation, total, self.factor())
        return total

    def factor(self) -> Expression:
        text = self.text
        if text.accept("-"):
            negated = self.factor()
            return lambda operands: -negated(operands)
        if text.peek() in self.variables:
            return operator.itemgetter(self.variables[text.take()])
        if text.peek().startswith("%"):
            return operator.itemgetter(text.operand())
        if text.accept("symbol") or text.peek() == "(":
            text.expect("(")
            inner = self.sum()
            text.expect(")")
            return inner
        number = text.integer()
        return lambda operands: number


def _combined(operation: Callable[[int, int], int], a: Expression, b: Expression) -> Expression:
    return lambda operands: operation(a(operands), b(operands))


def _division(name: str) -> Callable[[int, int], int]:
    def divide(a: int, b: int) -> int:
        if b <= 0:
            raise EvaluationError(f"`{name}` needs a positive divisor, but has {b}")
        return _DIVISIONS[name](a, b)

    return divide
