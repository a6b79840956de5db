"""The call path of an inlined node, as it is kept in the node's metadata.

The value is JSON: one `[function, call name, instance]` per call, outermost first. Nodes came
from one and the same call exactly when their paths agree up to and including its entry.
"""

from __future__ import annotations

import json

from explorer.ir import InlinedCall
from explorer.ir.origin import GAP, PATH_LIMIT

CALL_PATH_KEY = "ir_explorer.call_path"


class PathWriter:
    def __init__(self) -> None:
        self._entries: dict[InlinedCall, str] = {}
        self._paths: dict[InlinedCall, str] = {}

    def text(self, call: InlinedCall) -> str:
        if call not in self._paths:
            if call.outer in self._paths and call.depth <= PATH_LIMIT:
                self._paths[call] = f"{self._paths[call.outer][:-1]},{self._entry(call)}]"
            else:
                self._paths[call] = f"[{','.join(map(self._entry, call.short_path()))}]"
        return self._paths[call]

    def _entry(self, call: InlinedCall) -> str:
        if call.function == GAP:
            return f'["{GAP}",{json.dumps(call.label)},0]'
        if call not in self._entries:
            names = f"{json.dumps(call.function)},{json.dumps(call.label)}"
            self._entries[call] = f"[{names},{len(self._entries) + 1}]"
        return self._entries[call]


class PathReader:
    def __init__(self) -> None:
        self._calls: dict[tuple[InlinedCall | None, str, str, int], InlinedCall] = {}
        self._paths: dict[str, InlinedCall | None] = {}

    def call(self, text: str) -> InlinedCall | None:
        """The innermost call of the path, or `None` if the text is not a path."""
        if text not in self._paths:
            try:
                self._paths[text] = self._parse(text)
            except (ValueError, TypeError, RecursionError):
                self._paths[text] = None
        return self._paths[text]

    def _parse(self, text: str) -> InlinedCall | None:
        call = None
        for function, label, instance in json.loads(text):
            key = (call, str(function), str(label), instance)
            if key not in self._calls:
                self._calls[key] = InlinedCall(str(function), str(label), outer=call)
            call = self._calls[key]
        return call
