"""Where the functions and nodes of ONNX text stand, which onnx's parser does not tell.

Only brackets matter. A node has the one `=` that stands directly inside braces, and a function
ends with the brace that closes its body.
"""

from __future__ import annotations

import bisect
import re

from explorer.dialects.onnx.conversion.graph_importer import Position
from explorer.ir import Location, ParseError

_DEEPEST = 128
"""Protobuf reads 100 messages inside each other. Far deeper text overflows the parser's stack."""

_MARK = re.compile(r'\([\w\s,]*+\)|=>|[(){}<>\[\]=]|"(?:[^"\\]|\\.)*+"?|#[^\n]*+', re.DOTALL)
_BLANK = re.compile(r"(?:[\s;]++|#.*+)*+")


def positions(text: str, file: str) -> list[list[Position]]:
    """For the main graph and each function: its own place, then that of each of its nodes."""
    line_starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def place(offset: int) -> Position:
        line = bisect.bisect(line_starts, offset)
        return line, offset - line_starts[line - 1] + 1

    def next_word(offset: int) -> Position:
        blank = _BLANK.match(text, offset)
        return place(blank.end() if blank else offset)

    functions: list[list[Position]] = []
    body: list[Position] = []
    in_defaults: list[Position] = []  # they stand ahead of the body, but are imported after it
    brackets: list[str] = []
    start = 0  # where the last node ended
    head, in_header = 0, False
    for found in _MARK.finditer(text):
        mark = found[0]
        if mark == "=":
            if brackets and brackets[-1] == "{":
                (body if brackets[0] == "{" else in_defaults).append(next_word(start))
        elif mark in ("(", "{", "<", "["):
            if not brackets:
                in_header = mark == "<" and next_word(head) == place(found.start())
            brackets.append(mark)
            start = found.end() if mark == "{" else start
            if len(brackets) > _DEEPEST:
                cause = "this is nested too deeply: protobuf holds about 30 graphs in each other"
                raise ParseError(cause, Location(file, *place(found.start())), text)
        elif mark in (")", "}", ">", "]"):
            del brackets[-1:]
            start = start if mark == "]" else found.end()
            if not brackets and mark == "}":
                functions.append([next_word(head), *body, *in_defaults])
                body, in_defaults = [], []
            if not brackets and (mark == "}" or in_header):
                head, in_header = found.end(), False
        elif mark[0] == "(":
            start = found.end()
    return functions
