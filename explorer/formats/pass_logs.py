"""The logs of `mlir-opt --mlir-print-ir-after-all` and its variants, cut into dumps.

A dump holds the whole module, or one symbol of it. A *stage* is a dump together with the pass that
led to it, which for a dump taken before a pass is the pass of an earlier header.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from explorer.formats import detection, mlir
from explorer.formats.files import read_file
from explorer.formats.source import Source
from explorer.ir import ExplorerError, Limits, Module, ParseError

_HEADER = re.compile(
    r"(?:// -----//|\*\*\*) IR Dump (Before|After) (.*?)(?: //----- //| \*\*\*)[ \t]*$",
    re.MULTILINE,
)
_TITLE = re.compile(
    r"(?P<name>.*?)(?P<failed> Failed)?(?: \((?P<flag>[^'()]+)\)|: (?P<option>[\w-]+)(?:\{.*\})?)?"
    r"(?: \('[^']*' operation(?:: @(?P<on>.*))?\))?"
)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ALIAS = r"[#!][\w.$-]+ = .*\n"
_FIRST_OP = re.compile(
    rf'^(?:{_ALIAS})*+(?P<op>(?:module\b|"?[a-z_]\w*\.[\w.]+(?:"\(| .*[@{{])).*)', re.M
)
_LAST_LINE = re.compile(r"\n\}(?!.*\{$).*", re.MULTILINE)
_TRAILER = re.compile(rf"\n(?:\n|{_ALIAS}|\{{-#(?s:.*?)#-\}})*")
_MODULE = re.compile(r'module\b|"?builtin\.module\b')
_SYMBOL = re.compile(r'@("(?:[^"\\]|\\.)*"|[\w$.-]+)|sym_name = ("(?:[^"\\]|\\.)*")')
_NUMBERED_FILE = re.compile(r"((?:\d+_)+).*\.mlir")


class Dump(NamedTuple):
    title: str
    """The pass as its flag names it, and the function that it ran on."""
    is_after: bool
    text: str
    file: str
    line: int
    """That of the text's first line."""
    symbol: str
    """The one symbol that the text holds; "" if it holds a module."""


class Stage(NamedTuple):
    title: str
    dump: Dump | None
    """`None` if the log ends before it shows the outcome."""
    symbol: str = ""
    """Only this symbol of the dump counts."""
    is_aside: bool = False
    """It shows more of a pass that has a stage elsewhere, and counts only if it has news."""


class PassLog(NamedTuple):
    stages: list[Stage]
    text: str
    """Empty for a folder."""


def find_log(what: object, name: str = "") -> PassLog | None:
    """The log in a folder, in a file's bytes or in text; `None` if that is no log."""
    if isinstance(what, Path) and what.is_dir():
        return PassLog(list(_stages(_dumps_in_folder(what))), "")
    if isinstance(what, bytes | bytearray | memoryview):
        data = bytes(what)
        has_header = any(" IR Dump ".encode(code) in data for code in ("utf-8", "utf-16-le"))
        what = detection.as_text(data, name or "the data") if has_header else None
    if not isinstance(what, str) or " IR Dump " not in what:
        return None
    text = _COLOUR.sub("", detection.normal_text(what))
    dumps = list(_dumps(text, name))
    return PassLog(list(_stages(dumps)), text) if dumps else None


def read_dump(dump: Dump, limits: Limits) -> Module:
    """Its ops have their lines in the log. A `ParseError` does too."""
    path = Path(dump.file) if dump.file else None
    if not dump.text:
        raise ExplorerError(f"no code follows the header at {dump.file or '<text>'}:{dump.line}")
    try:
        module = mlir.read(Source(dump.text, path, limits))
    except ParseError as error:
        place = error.location._replace(line=error.location.line + dump.line - 1)
        raise ParseError(error.cause, place, "\n" * (dump.line - 1) + dump.text) from None
    for op in module.ops.values():
        if (place := op.location).line:
            op.location = place._replace(file=dump.file, line=place.line + dump.line - 1)
    return module


def _dumps_in_folder(folder: Path) -> list[Dump]:
    """A file's name begins with its number in each of the ops around it: 2_0_cse.mlir."""
    numbered = [
        ([int(number) for number in found[1].split("_")[:-1]], path)
        for path in folder.rglob("*.mlir")
        if (found := _NUMBERED_FILE.fullmatch(path.name))
    ]
    dumps: list[Dump] = []
    for _, path in sorted(numbered):
        name = path.relative_to(folder).as_posix()
        dumps += _dumps(detection.normal_text(detection.as_text(read_file(path), name) or ""), name)
    if not dumps:
        raise ExplorerError(
            f"cannot read {folder}: it is a directory, and holds no dumps of "
            "--mlir-print-ir-tree-dir. Name a file in it"
        )
    return dumps


def _dumps(text: str, file: str) -> Iterator[Dump]:
    headers = list(_HEADER.finditer(text))
    line, counted = 1, 0
    for header, end in zip(headers, [*(each.start() for each in headers[1:]), len(text)]):
        start, code, symbol = _code(text[header.end() : end] + "\n")
        line += text.count("\n", counted, header.end() + start)
        counted = header.end() + start
        yield Dump(_title(header[2], symbol), header[1] == "After", code, file, line, symbol)


def _code(section: str) -> tuple[int, str, str]:
    """Where the code begins among other lines of a log, its text, and the symbol that it holds."""
    first = _FIRST_OP.search(section)
    if first is None:
        return 0, "", ""
    end = first.end()
    if first["op"].count("{") > first["op"].count("}"):
        last = _LAST_LINE.search(section, end)
        end = last.end() if last else len(section) - 1
    trailer = _TRAILER.match(section, end)
    assert trailer is not None
    named = None if _MODULE.match(first["op"]) else _SYMBOL.search(first["op"])
    symbol = (named[1] or named[2]).strip('"') if named else ""
    return first.start(), section[first.start() : trailer.end()].rstrip(), symbol


def _title(header: str, symbol: str) -> str:
    parts = _TITLE.fullmatch(header)
    assert parts is not None
    name = parts["flag"] or parts["option"] or parts["name"]
    function = parts["on"] or symbol
    return (
        name + (f" on `{function}`" if function else "") + (", failed" if parts["failed"] else "")
    )


def _stages(dumps: list[Dump]) -> Iterator[Stage]:
    begun: dict[str, str] = {}
    """By symbol, the pass that was begun on it and whose outcome is not seen yet."""
    has_after = any(dump.is_after for dump in dumps)
    on_module = "Between two passes"
    for dump in dumps:
        if dump.is_after:
            on_module = on_module if dump.symbol else "Between two passes"
            yield Stage(dump.title, dump, dump.symbol)
            continue
        for symbol in [symbol for symbol in begun if symbol and not dump.symbol]:
            yield Stage(begun.pop(symbol), dump, symbol)
        if (title := begun.pop(dump.symbol, "") or begun.pop("", "")) == on_module and dump.symbol:
            title = f"{title}, as seen in `{dump.symbol}`"
        yield Stage(title or on_module, dump, dump.symbol, is_aside=not title)
        on_module = on_module if dump.symbol else dump.title
        if not has_after:
            begun[dump.symbol] = dump.title
    yield from (Stage(title, None) for title in begun.values())
