"""Test files hold several programs, with a line `// -----` between each two."""

from __future__ import annotations

import re

from explorer.formats.source import Source
from explorer.ir import ExplorerError
from explorer.ir.advice import advice
from explorer.ir.words import count
from explorer.syntax.lexer import Lexer

_SEPARATOR = re.compile(r"^[ \t]*// -----[ \t]*$", re.MULTILINE)
_NO_CODE = re.compile(r"(?:\s++|//.*+)*+")


def chosen_chunk(source: Source) -> str:
    """The text to read, after as many empty lines as keep its line numbers right."""
    chunks = _SEPARATOR.split(source.text)
    name, chunk = source.name or "the text", source.chunk
    if chunk is None and len(chunks) > 1 and _is_open(chunks[0]) and not _is_open(source.text):
        return source.text  # the line is only a comment inside one program
    holds = f"{name} holds {count(len(chunks), 'chunk')}"
    option = advice("chunk=", "--chunk ")
    choice = f"{option}0" + (f" to {option}{len(chunks) - 1}" if len(chunks) > 1 else "")
    if chunk is None:
        with_code = [index for index, text in enumerate(chunks) if not _NO_CODE.fullmatch(text)]
        if len(with_code) > 1:
            raise ExplorerError(f"{holds}, separated by `// -----`: pick one with {choice}")
        chunk = with_code[0] if with_code else 0
    if not isinstance(chunk, int) or not 0 <= chunk < len(chunks):
        raise ExplorerError(f"there is no chunk {chunk!r}: {holds}, so use {choice}")
    return "\n" * sum(text.count("\n") for text in chunks[:chunk]) + chunks[chunk]


def _is_open(text: str) -> bool:
    tokens = Lexer(text).tokens
    return tokens.count("{") > tokens.count("}")
