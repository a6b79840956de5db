"""Part of a function's text as plain data. Its cost does not depend on the function's size."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from explorer.ir import Module, Op, Symbol, Value
from explorer.ir.edits import Edit
from explorer.syntax.lines import Line, Nested, Token, notation_of, own_lines
from explorer.views.brief import Abridger, group_of

Span = tuple[str, str, str]
"""A token's style and text, and what it links to: a value's key, or "@" and a function's id."""

GAP = -1
"""The `part` of a line that stands for ops that are not shown; its `id` is one of them."""

_MOST_TOKENS = 64
_MOST_CHARACTERS = 240
_MOST_REMEMBERED = 5_000


@dataclass(slots=True, eq=False)
class TextLine:
    """It is never changed. Listings share their lines, so what is made of one can be remembered."""

    id: int
    """Of the op or the block."""
    part: int
    depth: int
    spans: Sequence[Span]
    brief: Sequence[Span] = ()
    """What the code view shows in place of `spans`, if that differs."""
    group: str | None = None
    """The path that `brief` leaves out of names; `None` if that above may stand."""
    key: tuple[int, int] = field(init=False)

    def __post_init__(self) -> None:
        self.key = self.id, self.part

    @property
    def content(self) -> tuple[int, Sequence[Span]]:
        """A line has changed only if this has."""
        return self.depth, self.spans


_OwnLines = Sequence[TextLine | Nested]
_written_nodes: WeakKeyDictionary[Module, dict[Op, tuple[object, _OwnLines]]] = WeakKeyDictionary()


class KnownLines(dict[Op, _OwnLines]):
    """The own lines of ops. Listing fills it, and does not look at those ops again."""

    def forget(self, edit: Edit) -> None:
        """Drop the lines that this edit may have changed, as it was applied or reverted."""
        touched = edit.touched
        if not touched or any(isinstance(op, Symbol) for op in touched):
            self.clear()
            return
        for op in (inner for outer in touched for inner in outer.walk()):
            self.pop(op, None)
            for user in (user for result in op.results for user in result.users):
                self.pop(user, None)


def window(
    module: Module, symbol: Symbol, start: Op | None, length: int, known: KnownLines | None = None
) -> list[TextLine]:
    """At most `length` lines of `symbol`: the headers around `start`, then all from it on."""
    path: list[Op] = []
    if start is not None and start in module and symbol in start.ancestors():
        path = [start, *start.ancestors()]
        del path[path.index(symbol) :]
    # Two more, as the line that follows may be a block's label, and a gap needs an op.
    lister = _Lister(module, path, length + 2, KnownLines() if known is None else known)
    lister.add_op(symbol, 0)
    shown, rest = lister.lines[:length], lister.lines[length:]
    if following := next((line for line in rest if line.id in module.ops), None):
        shown.append(gap(following.id, following.depth))
    return shown


class _Lister:
    """It skips what lies above `path`, a chain of ops from inner to outer."""

    def __init__(self, module: Module, path: list[Op], enough: int, known: KnownLines) -> None:
        self.lines: list[TextLine] = []
        self._module, self._path, self._enough, self._known = module, path, enough, known
        self._notation = notation_of(module)
        self._abridger = Abridger(module) if self._notation.is_dataflow else None
        self._written = _written_nodes.setdefault(module, {})
        if len(self._written) > _MOST_REMEMBERED:
            self._written.clear()

    def add_op(self, op: Op, depth: int) -> None:
        for item in self._known.get(op) or self._own_lines(op, depth):
            if isinstance(item, TextLine):
                self.lines.append(item)
            elif not self._path or self._path[-1].block.region is item.region:
                self._add_region(item, depth)
            elif item.region.blocks and (skipped := item.region.entry.ops.first):
                self.lines.append(gap(skipped.id, depth + item.indent))

    def _add_region(self, nested: Nested, depth: int) -> None:
        lines, inner_depth = self.lines, depth + nested.indent
        first = self._path.pop() if self._path else None
        block = first.block if first else nested.region.blocks.first
        if first is not None and (first.prev or first.block.prev):
            lines.append(gap((first.prev or first).id, inner_depth))
        while block is not None and len(lines) < self._enough:
            if (nested.label_entry or block.prev) and (first is None or first.prev is None):
                label = Line(block, 0, depth, self._notation.label(block))
                lines.append(text_line(label, self._module))
            op = first or block.ops.first
            while op is not None and len(lines) < self._enough:
                self.add_op(op, inner_depth)
                op = op.next
            block, first = block.next, None

    def _own_lines(self, op: Op, depth: int) -> _OwnLines:
        if self._abridger and not op.regions:
            lines = self._node_lines(op, depth, self._abridger)
        else:
            lines = self._write(op, depth)
        # In MLIR, how these are written depends on the blocks in them and around them.
        depends_on_blocks = op.regions or op.successors or op.kind.terminator
        if self._notation.is_dataflow or not depends_on_blocks:
            self._known[op] = lines
        return lines

    def _node_lines(self, node: Op, depth: int, abridger: Abridger) -> _OwnLines:
        """Most nodes outlast a step, so each is written out again only once it has changed."""
        state: list[object] = [depth, node.kind, node.attrs, node.label, node.chain]
        for value in (*node.operands, *node.results):
            # A parameter's link has its place in the list, and a result its type.
            state += value, value.name, getattr(value.owner, "args", value.type)
        if node.kind.call:
            callee = self._module.callee(node)
            state += node.refs, callee, callee and callee.label
            state += map(abridger.holds_weight, node.operands)
        written = self._written.get(node)
        if written is None or written[0] != state:
            written = self._written[node] = state, self._write(node, depth)
        return written[1]

    def _write(self, op: Op, depth: int) -> _OwnLines:
        return [
            text_line(item, self._module, self._abridger) if isinstance(item, Line) else item
            for item in own_lines(op, self._module, self._notation, depth)
        ]


@functools.lru_cache(64)
def gap(op_id: int, depth: int) -> TextLine:
    return TextLine(op_id, GAP, depth, ())


def first_line(op: Op, module: Module, depth: int = 0) -> TextLine:
    line = next(own_lines(op, module, notation_of(module), depth), None)
    if not isinstance(line, Line):  # the op is implicit in the text
        return TextLine(op.id, 0, depth, [("op", op.name, "")])
    return text_line(line, module)


def plain_text(spans: Sequence[Span]) -> str:
    return "".join(text for _, text, _ in spans)


def earlier(op: Op, distance: int) -> Op:
    """The op that stands about `distance` lines above, within the same function."""
    for _ in range(distance):
        block_above = op.block.prev
        above = op.prev or (block_above.ops.last if block_above else None) or op.parent
        if above is None or isinstance(above, Symbol):
            break
        op = above
    return op


def text_line(line: Line, module: Module, abridger: Abridger | None = None) -> TextLine:
    spans = _spans(line.tokens, line, module)
    if abridger is None or line.part or not isinstance(line.node, Op):
        return TextLine(line.node.id, line.part, line.depth, spans)
    group = group_of(line.node)
    tokens = abridger.tokens(line.node, line.tokens, group or ())
    brief = () if tokens == line.tokens else _spans(tokens, line, module)
    path = None if group is None else "/".join(group)
    return TextLine(line.node.id, line.part, line.depth, spans, brief, path)


def _spans(tokens: Sequence[Token], line: Line, module: Module) -> list[Span]:
    if len(tokens) > _MOST_TOKENS:
        half = _MOST_TOKENS // 2
        left_out = sum(style in ("def", "use") for style, _, _ in tokens[half:-half])
        cut: Token = ("comment", f" … {left_out:,} more … " if left_out else " … ", None)
        tokens = [*tokens[:half], cut, *tokens[-half:]]
    spans: list[Span] = []
    for style, text, target in tokens:
        link = ""
        if isinstance(target, Value):
            link = target.key
        elif isinstance(target, tuple) and isinstance(line.node, Op):
            symbol = module.resolve(line.node, target)
            link = f"@{symbol.id}" if symbol else ""
        if len(text) > _MOST_CHARACTERS:
            text = text[:_MOST_CHARACTERS] + "…"
        spans.append((style, text, link))
    return spans
