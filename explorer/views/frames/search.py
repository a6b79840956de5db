"""Finding ops anywhere in a program by op type, name, attribute or shape."""

from __future__ import annotations

import re
from typing import TypedDict

from explorer.ir import Module, Op, Symbol
from explorer.views.listing import first_line, plain_text
from explorer.views.style import shortened

_MOST_HITS = 80
_SHAPE = re.compile(r"\[[^\]]*\]|\b[\d?]+(?:x[\d?]+)+\b")


class Hit(TypedDict):
    id: int
    text: str
    function: str


class Search(TypedDict):
    count: int
    hits: list[Hit]


def search(module: Module, query: str) -> Search:
    """The ops that have every word of the query. A shape may be written `[2, 3]` or `2x3`."""
    words = re.sub(r"\s*=\s*", "=", _SHAPE.sub(_as_shape, query.lower())).split()
    words = [word.lstrip("%@") for word in words]
    attribute_texts: dict[int, str] = {}  # clones share their attributes
    hits = []
    for op in module.walk():
        if id(op.attrs) not in attribute_texts:
            pairs = (f"{name}={value}".replace(" ", "") for name, value in op.attrs.items())
            attribute_texts[id(op.attrs)] = " ".join(pairs)
        text = f"{_text(op)} {attribute_texts[id(op.attrs)]}".lower()
        if op is not module.root and all(word in text for word in words):
            hits.append(op)
    return {"count": len(hits), "hits": [op_item(op, module) for op in hits[:_MOST_HITS]]}


def op_item(op: Op, module: Module) -> Hit:
    """An op as an entry of a list."""
    return {
        "id": op.id,
        "text": shortened(plain_text(first_line(op, module).spans), 120),
        "function": "" if isinstance(op, Symbol) else op.owner.label,
    }


def _as_shape(found: re.Match[str]) -> str:
    text = found[0].replace(" ", "")
    return text if text.startswith("[") else f"[{text.replace('x', ',')}]"


def _text(op: Op) -> str:
    arguments = (arg for region in op.regions for block in region.blocks for arg in block.args)
    values = (f"{value.name} {value.type or ''}" for value in (*op.results, *arguments))
    return " ".join([op.name, op.label, *values, *(ref[-1] for ref in op.refs)])
