"""What `Program.summary` returns."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from explorer.analysis.inference import infer
from explorer.analysis.summary import Census, GroupSummary, group_summaries, headline
from explorer.ir import Module
from explorer.views.figures import summary as view


class Summary:
    """A program in numbers, at the position where it was taken. It displays itself."""

    def __init__(self, module: Module, dims: Mapping[str, int] | None) -> None:
        census = Census(infer(module, dims=dims))
        self._headline = whole = headline(census)
        self._outermost = group_summaries(census)
        self.inputs = {port["name"]: port["type"] for port in whole["inputs"]}
        self.outputs = {port["name"]: port["type"] for port in whole["outputs"]}
        self.opsets = whole["opsets"]
        self.op_counts = whole["op_counts"]
        self.parameters = whole["parameters"]
        self.bytes = whole["bytes"]
        self.macs = whole["macs"]
        self.uncounted = whole["uncounted"]
        self.groups = {group.path: group for group in _in_order(self._outermost)}

    def to_dict(self) -> dict[str, Any]:
        """All of it as plain data, with the groups nested."""
        return {**self._headline, "groups": list(map(dataclasses.asdict, self._outermost))}

    def to_text(self, for_shell: bool = False) -> str:
        """`for_shell` words its advice for the command line."""
        return view.to_text(self._headline, self._outermost, for_shell)

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return view.to_html(self._headline, self._outermost)


def _in_order(groups: Sequence[GroupSummary]) -> Iterator[GroupSummary]:
    for group in groups:
        yield group
        yield from _in_order(group.children)
