"""Reads and spells any op, and tells from its shape whether it defines a symbol."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import replace

from explorer.dialects.opaque.template import Slot, Template, TemplateReader
from explorer.ir import Op, OpKind, Symbol, Value
from explorer.syntax.forms import VISIBILITIES
from explorer.syntax.hooks import Form, Syntax
from explorer.syntax.lexer import is_string, is_symbol, is_word, symbol_path, unquote
from explorer.syntax.lines import Piece
from explorer.syntax.parser import Parser
from explorer.syntax.printer import Printer

# In custom form, defining `@name` looks just like using it, so the op's name has to tell.
_FUNCTIONS = ("func", "function", "named_sequence")
_DEFINITIONS = (*_FUNCTIONS, "global", "globalvariable", "module", "mesh", "grid", "alias")


class OpaqueForm(Form):
    successors = None

    def read(self, kind: OpKind, parser: Parser) -> Op:
        start, results = parser.at, [Value() for _ in range(parser.result_count)]
        name_at = 0 if results else _defined_name(kind, parser)
        function = bool(name_at) and _short_name(kind) in _FUNCTIONS
        parser.enclosing[-1] = _variant(kind, function=function)
        reader = TemplateReader(parser, name_at)
        template = reader.read()
        op = Op(
            kind, reader.operands, results, {}, reader.regions, reader.successors, info=template
        )
        if not name_at:
            return _classified(op)
        visibility = _visibility(op, parser.tokens[start:name_at], template)
        return _classified(op, symbol_path(parser.tokens[name_at])[-1], visibility, function)

    def adopt(self, op: Op, parser: Parser) -> Op:
        name, visibility = (str(op.attrs.get(key, "")) for key in ("sym_name", "sym_visibility"))
        if not is_string(name) or op.results:
            return _classified(op)
        function = "function_type" in op.attrs and len(op.regions) == 1
        if function and parser.value_table.visible:  # a function sees nothing but its parameters
            function = not any(value.owner for value in op.regions[0].captures())
        return _classified(op, unquote(name), unquote(visibility) or "public", function)

    def spell(self, op: Op, printer: Printer) -> Sequence[Piece] | None:
        return list(op.info.fill(op, printer)) if isinstance(op.info, Template) else None


class OpaqueSyntax(Syntax):
    def find(self, name: str) -> tuple[OpKind, Form]:
        return opaque(name)


@functools.lru_cache(maxsize=4096)
def opaque(name: str) -> tuple[OpKind, Form]:
    # For all we know its regions are graphs, in which order does not matter.
    return OpKind("opaque", name, unordered=True), OpaqueForm()


def _short_name(kind: OpKind) -> str:
    return kind.name.rpartition(".")[2].lower()


def _defined_name(kind: OpKind, parser: Parser) -> int:
    """The position of the name in `memref.global "private" constant @name`; 0 if there is none."""
    if _short_name(kind) not in _DEFINITIONS:
        return 0
    at = parser.at
    while not parser.starts_line(at) and (
        is_word(parser.tokens[at]) or is_string(parser.tokens[at])
    ):
        at += 1
    return at if is_symbol(parser.tokens[at]) else 0


def _visibility(op: Op, before_name: list[str], template: Template) -> str:
    words = [part[1] for part in template.parts if not isinstance(part, Slot) and part[1] != " "]
    stated = [words[at + 2] for at, word in enumerate(words[:-2]) if word == "sym_visibility"]
    if not op.name.startswith("llvm."):  # where `private` is a linkage, and says nothing to MLIR
        stated += before_name
    return next((word for word in map(unquote, stated) if word in VISIBILITIES), "public")


def _classified(op: Op, name: str = "", visibility: str = "public", function: bool = False) -> Op:
    """The op, with a kind that claims no more than the text has shown."""
    inside = (inner for region in op.regions for block in region.blocks for inner in block.ops)
    table = any(isinstance(inner, Symbol) for inner in inside)
    op.kind = _variant(
        op.kind,
        function=function,
        table=table,
        terminator=bool(op.successors),
        many_blocks=any(region.has_many_blocks for region in op.regions),
    )
    if not name and not table:
        return op
    fields = ("operands", "results", "attrs", "regions", "successors", "refs", "info")
    return Symbol(op.kind, name, visibility, **{field: getattr(op, field) for field in fields})


@functools.lru_cache(maxsize=4096)
def _variant(kind: OpKind, **traits: bool) -> OpKind:
    return replace(kind, **traits)  # type: ignore[arg-type]


hooks = [OpaqueSyntax()]
