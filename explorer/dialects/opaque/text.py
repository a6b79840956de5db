"""An opaque op's own text, read again by a dialect that knows what it means."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from typing import TypeVar

from explorer.dialects.builtin import File
from explorer.dialects.opaque.template import Slot, Template
from explorer.hooks.evaluation import EvaluationError, RunContext
from explorer.ir import Op
from explorer.ir.errors import ParseError
from explorer.syntax.attributes import Attribute, format_attribute
from explorer.syntax.lexer import BRACKETS, END
from explorer.syntax.terms import TermReader

T = TypeVar("T")

ARGUMENT = "%argument"


class OpText(TermReader):
    """The custom form from after the op's name. An op in generic form has only its attributes.

    Operands are spelt by their position, as `%0`, the arguments of regions as `%argument`, and
    regions as `{}`. `file` knows the aliases.
    """

    def __init__(self, op: Op, file: TermReader, text: str | None = None) -> None:
        super().__init__("".join(words_of(op)) if text is None else text)
        self.op = op
        self.is_generic = not isinstance(op.info, Template)
        self.aliases, self._types = file.aliases, file._types

    def find(self, *wanted: str) -> bool:
        """Move past the next of these tokens outside all brackets; stay if there is none."""
        start = self.at
        while self.peek() != END:
            if self.peek() in wanted:
                self.at += 1
                return True
            if self.peek() in BRACKETS:
                self.skip_group()
            else:
                self.at += 1
        self.at = start
        return False

    def skip_to(self, wanted: str) -> None:
        """Like `find`, but the token is left to be read."""
        if self.find(wanted):
            self.at -= 1

    def operand(self) -> int:
        """The position of the operand that comes next."""
        if not self.peek().startswith("%") or self.peek() == ARGUMENT:
            raise self.expected("an operand")
        return int(self.take()[1:])

    def constant(self) -> str:
        """The text of the constant that comes next, without its type."""
        text = self.unaliased()
        start = text.at
        text._skip_term()
        return text.text_since(start)

    def named(self, name: str) -> OpText:
        """The text of an attribute of the generic form."""
        if name not in self.op.attrs:
            raise EvaluationError(f"it needs the attribute `{name}`")
        return OpText(self.op, self, format_attribute(self.op.attrs[name]))

    def unaliased(self) -> OpText:
        """If an alias comes next, pass it and give its definition; else this text itself."""
        if self.peek() in self.aliases:
            return OpText(self.op, self, self.aliases[self.take()].text)
        return self


def words_of(op: Op) -> Iterator[str]:
    if not isinstance(op.info, Template):
        return
    for part in op.info.parts:
        if not isinstance(part, Slot):
            yield "" if part[0] == "comment" else part[1]
        elif part.role == "operand":
            yield f"%{part.number}"
        else:
            yield ARGUMENT if part.role == "argument" else "{}"


def read_once(read: Callable[[OpText], T]) -> Callable[[Op, RunContext], T]:
    """Turns a function of an op's text into one of the op, which reads only once in a run."""

    @functools.wraps(read)
    def cached(op: Op, context: RunContext) -> T:
        if (read, op) not in context.cache:
            try:
                context.cache[read, op] = read(OpText(op, _file(context)))
            except ParseError as error:
                raise EvaluationError(f"its text cannot be read: {error.cause}") from None
        found: T = context.cache[read, op]
        return found

    return cached


def _file(context: RunContext) -> TermReader:
    if File not in context.cache:
        file = context.module.root.info
        reader = context.cache[File] = TermReader("")
        if isinstance(file, File):
            reader.aliases = {name: Attribute(text) for name, text in file.aliases.items()}
    found: TermReader = context.cache[File]
    return found
