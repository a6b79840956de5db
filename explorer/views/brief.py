"""An ONNX node's line as the code view shows it: without what a reader has no need to read."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from explorer.analysis import weights
from explorer.analysis.calls import users_by_symbol
from explorer.analysis.semantics import is_constant
from explorer.dialects.onnx import MAX_CALL_DEPTH
from explorer.dialects.onnx.module_paths import stated_scope
from explorer.ir import Module, Op, Symbol, Value
from explorer.ir.words import count
from explorer.syntax.lines import Notation, Token, joined, notation_of

_FEWEST_FOLDED = 3


class Abridger:
    """It describes the module as it is now, and must not be used at another position."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._sources: dict[Value, Op | Value | None] = {}
        self._places: dict[Value, int] = {}
        self._is_weight: dict[Value, bool] = {}

    def tokens(self, op: Op, tokens: Sequence[Token], group: Sequence[str]) -> Sequence[Token]:
        if op.kind.call:
            tokens = self._with_weights_folded(op, tokens)
        if op.attrs:
            tokens = _with_enums_named(op, tokens, notation_of(self._module))
        if group:
            tokens = [_within(group, token) for token in tokens]
        return tokens

    def _with_weights_folded(self, call: Op, tokens: Sequence[Token]) -> Sequence[Token]:
        if len(call.operands) < _FEWEST_FOLDED or ("", "(", None) not in tokens:
            return tokens
        start, end = tokens.index(("", "(", None)) + 1, tokens.index(("", ")", None))
        arguments = zip(tokens[start:end:2], call.operands)  # commas stand between them
        kept = [token for token, value in arguments if not self.holds_weight(value)]
        if (folded := len(call.operands) - len(kept)) < _FEWEST_FOLDED:
            return tokens
        kept.append(("comment", f"+{count(folded, 'weight')}", None))
        return [*tokens[:start], *joined([token] for token in kept), *tokens[end:]]

    def holds_weight(self, value: Value, depth: int = 0) -> bool:
        """A parameter does if every call gives it one."""
        if value not in self._sources:
            self._sources[value] = weights.source(value)
        source = self._sources[value]
        if not isinstance(source, Value):
            return source is not None
        if source not in self._is_weight and depth < MAX_CALL_DEPTH:
            self._is_weight[source] = False  # should a cycle of calls lead back to it
            assert source.owner is not None
            function = source.owner.owner
            if source not in self._places:
                self._places.update(_parameter_places(function))
            place = self._places[source]
            calls = [] if function.kind.entry else self._calls.get(function, [])
            given = [call.operands[place] for call in calls if place < len(call.operands)]
            all_are_weights = all(self.holds_weight(argument, depth + 1) for argument in given)
            self._is_weight[source] = bool(given) and all_are_weights
        return self._is_weight.get(source, False)

    @cached_property
    def _calls(self) -> dict[Symbol, list[Op]]:
        return users_by_symbol(self._module)


def _parameter_places(function: Symbol) -> dict[Value, int]:
    return {parameter: place for place, parameter in enumerate(function.regions[0].entry.args)}


def group_of(op: Op) -> tuple[str, ...] | None:
    """The modules that the file places a node in. `None` lets it stand under any heading."""
    if isinstance(op, Symbol):
        return ()
    if op.kind.bookkeeping or not op.owner.kind.entry:
        return None  # in a function, a node's name tells of one call only
    if op.kind.call or op.inlined_at:  # PyTorch names a call after the last op inside it
        return ()
    levels = stated_scope(op, op.label)
    if levels is None and is_constant(op):
        return None
    return tuple(level.name for level in levels or ())


def _within(group: Sequence[str], token: Token) -> Token:
    """In the group `a/b`, `/a/b/x` is `x`. `/a/c/x` is `a/c/x`: it keeps the last name shared."""
    style, text, value = token
    if not isinstance(value, Value) or text.startswith('%"'):
        return token
    name = text.removeprefix("%").removeprefix("/")
    dotted = name.replace("/", ".")  # weights have dots where nodes have slashes
    starts = [0]
    for level in group:
        if not dotted.startswith(f"{level}.", starts[-1]):
            break
        starts.append(starts[-1] + len(level) + 1)
    if len(starts) == 1:
        return token
    is_inside = len(starts) > len(group)
    start = starts[-1] if is_inside else starts[-2]
    return style, "%" + (name[start:] or name), value


def _with_enums_named(op: Op, tokens: Sequence[Token], notation: Notation) -> list[Token]:
    named = list(tokens)
    for index, (style, text, _) in enumerate(tokens[:-2]):
        if style == "attr" and (name := notation.enum_name(op, text)):
            named[index + 2] = "type", name, None  # after the " = "
    return named
