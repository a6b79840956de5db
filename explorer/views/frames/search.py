"""Finding ops anywhere in a program by op type, name, attribute or shape."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TypedDict

from explorer.analysis.diagnostics import DIAGNOSED_UNASKED
from explorer.analysis.inference import Inferred
from explorer.ir import Module, Op, Symbol, Value
from explorer.views.graph.labels import op_title
from explorer.views.style import shortened

_MOST_HITS = 80
_SHAPE = re.compile(r"\[[^\]]*\]|\b[\d?]+(?:x[\d?]+)+\b")
_TYPE = re.compile(rf"{_SHAPE.pattern}|\b(b?f|u?i|u)\d+\b")


class Hit(TypedDict):
    id: int
    title: str
    """The operator."""
    type: str
    name: str
    function: str


class Search(TypedDict):
    count: int
    hits: list[Hit]


def search(
    module: Module, query: str, infer: Callable[[], Inferred | None] = lambda: None
) -> Search:
    """The ops that have every word of the query. A shape may be written `[2, 3]` or `2x3`."""
    words = re.sub(r"\s*=\s*", "=", _SHAPE.sub(_as_shape, query.lower())).split()
    words = [word.lstrip("%@") for word in words]
    attribute_texts: dict[int, str] = {}  # clones share their attributes
    inferred = infer() if _TYPE.search(query) or len(module.ops) <= DIAGNOSED_UNASKED else None
    hits = []
    for op in module.walk():
        if id(op.attrs) not in attribute_texts:
            pairs = (f"{name}={value}".replace(" ", "") for name, value in op.attrs.items())
            attribute_texts[id(op.attrs)] = " ".join(pairs)
        text = f"{_text(op, inferred)} {attribute_texts[id(op.attrs)]}".lower()
        if op is not module.root and all(word in text for word in words):
            hits.append(op)
    return {"count": len(hits), "hits": [_hit(op, module, inferred) for op in hits[:_MOST_HITS]]}


def _hit(op: Op, module: Module, inferred: Inferred | None) -> Hit:
    is_symbol = isinstance(op, Symbol)
    return Hit(
        id=op.id,
        title=f"@{op.label}" if is_symbol else shortened(op_title(op, module), 60),
        type=shortened(_types(op.results[0], inferred), 80) if op.results else "",
        name=shortened(repr(op.results[0]) if op.results else op.label, 120),
        function="" if is_symbol or op.owner.kind.entry else op.owner.label,
    )


def _types(value: Value, inferred: Inferred | None) -> str:
    """Those that it has at its function's call sites."""
    types = inferred.types_of(value) if inferred else []
    return " or ".join(str(type) for type in types if type) or str(value.type or "")


def _as_shape(found: re.Match[str]) -> str:
    text = found[0].replace(" ", "")
    return text if text.startswith("[") else f"[{text.replace('x', ',')}]"


def _text(op: Op, inferred: Inferred | None) -> str:
    arguments = (arg for region in op.regions for block in region.blocks for arg in block.args)
    values = (f"{value.name} {_types(value, inferred)}" for value in (*op.results, *arguments))
    return " ".join([op.name, op.label, *values, *(ref[-1] for ref in op.refs)])
