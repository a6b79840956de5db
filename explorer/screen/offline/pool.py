"""Frames repeat their rows and their larger parts. The page holds each of those once."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

import orjson

from explorer.ir.privacy import may_name_a_folder, without_folders

Json = dict[str, Any]

_POOLED = frozenset(
    {"code", "rows", "list", "steps", "edits", "looks", "graph", "picture", "worklist"}
    | {"documentation", "values", "inputs"}
)
"""The fields that are large and often the same. Compression is enough for the others."""
_MOST_REMEMBERED = 20_000
_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"')


class Pool:
    def __init__(self) -> None:
        self._places: dict[str, int] = {}
        """By the JSON text of each item."""
        self._known: dict[int, int] = {}
        """By `id`: frames share what has not changed, so most need not be written out again."""
        self._held: list[object] = []
        """Those items, lest their ids be used again."""
        self._latest: dict[str, tuple[object, Json]] = {}

    def pack(self, frame: Mapping[str, Any]) -> Json:
        """A pooled field becomes `{"$": place}`, with a place for each item if it is a list."""
        packed = dict(frame)
        for name in filter(_POOLED.__contains__, frame):
            part = frame[name]
            if name not in self._latest or self._latest[name][0] != part:
                places = self._places_of(part) if isinstance(part, list) else self._place(part)
                self._latest[name] = part, {"$": places}
            packed[name] = self._latest[name][1]
        return packed

    def text(self, **parts: object) -> str:
        """Some parts of the page as a JSON object. It is made to be passed on."""
        return _shareable(_as_json(parts))

    def own_text(self) -> str:
        return f'{{"pool":[{",".join(map(_shareable, self._places))}]}}'

    def _place(self, item: object) -> int:
        text = _as_json(self.pack(item) if isinstance(item, dict) else item)
        return self._places.setdefault(text, len(self._places))

    def _places_of(self, items: Sequence[object]) -> list[int]:
        if len(self._held) > _MOST_REMEMBERED:
            self._known, self._held = {}, []
        for item in [item for item in items if id(item) not in self._known]:
            self._known[id(item)] = self._place(item)
            self._held.append(item)
        return list(map(self._known.__getitem__, map(id, items)))


def _as_json(item: object) -> str:
    try:
        return orjson.dumps(item, option=orjson.OPT_NON_STR_KEYS).decode()
    except orjson.JSONEncodeError:  # such as a size beyond 64 bits, or a name that is not Unicode
        return json.dumps(item)


def _shareable(text: str) -> str:
    """JSON whose strings name no folder."""
    if not may_name_a_folder(text):
        return text
    changes = {}
    for literal in set(_STRING.findall(text)):
        if "/" in literal or "\\" in literal:
            string = json.loads(literal)
            if (shortened := without_folders(string)) != string:
                changes[literal] = _as_json(shortened)
    return _STRING.sub(lambda found: changes.get(found[0], found[0]), text) if changes else text
