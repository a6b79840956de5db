"""Frames repeat their rows and their larger parts. The page holds each of those once."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from itertools import filterfalse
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
_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"')


class Pool:
    def __init__(self) -> None:
        self._places: dict[bytes, int] = {}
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
                self._latest[name] = part, self._reference(part)
            packed[name] = self._latest[name][1]
        return packed

    def text(self, **parts: object) -> bytes:
        """Some parts of the page as a JSON object. It is made to be passed on."""
        return _shareable(_as_json(parts))

    def own_text(self) -> bytes:
        return b'{"pool":[%s]}' % b",".join(map(_shareable, self._places))

    def _reference(self, part: Any) -> Json:
        if isinstance(part, list):
            return {"$": self._places_of(part)}
        return {"$": self._place(self.pack(part) if isinstance(part, dict) else part)}

    def _place(self, item: object) -> int:
        return self._places.setdefault(_as_json(item), len(self._places))

    def _places_of(self, items: Sequence[object]) -> list[int]:
        if len(self._held) > _MOST_REMEMBERED:
            self._known, self._held = {}, []
        ids = list(map(id, items))
        for new in filterfalse(self._known.__contains__, ids):
            item = items[ids.index(new)]
            self._known[new] = self._place(item)
            self._held.append(item)
        return list(map(self._known.__getitem__, ids))


def _as_json(item: object) -> bytes:
    try:
        return orjson.dumps(item, option=orjson.OPT_NON_STR_KEYS)
    except orjson.JSONEncodeError:  # such as a size beyond 64 bits, or a name that is not Unicode
        return json.dumps(item).encode()


def _shareable(text: bytes) -> bytes:
    """JSON whose strings name no folder."""
    if not may_name_a_folder(text.decode("latin-1")):  # the signs of a path are all ASCII
        return text
    changes = {}
    for literal in set(_STRING.findall(text)):
        if b"/" in literal or b"\\" in literal:
            string = json.loads(literal)
            if (shortened := without_folders(string)) != string:
                changes[literal] = _as_json(shortened)
    return _STRING.sub(lambda found: changes.get(found[0], found[0]), text) if changes else text
