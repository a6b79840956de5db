"""All that is known about one op."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypedDict

from explorer.ir import ABSENT, Diagnostic, Module, Op, Symbol, Value
from explorer.ir.origin import GAP
from explorer.syntax.lines import notation_of
from explorer.views.history import History
from explorer.views.style import shortened

_MOST_ITEMS = 24
_TEXT, _DOCUMENTATION = 300, 2500


class PathEntry(TypedDict):
    text: str
    function: int
    """The function to open, or 0."""
    step: int
    """The step that inlined this call, or 0."""


class Inspector(TypedDict):
    id: int
    present: bool
    """False for an op that the step on show has removed."""
    title: str
    label: str
    callee: int
    operands: list[list[str]]
    results: list[list[str]]
    attributes: list[list[str]]
    documentation: str
    path: list[PathEntry]
    place: str
    source: str
    made_by: int | None
    problems: list[str]


def inspect(
    op: Op,
    history: History,
    problems: Iterable[Diagnostic],
    types: Mapping[str, str],
    is_present: bool = True,
) -> Inspector:
    """`types` are those of a call site, by the values' keys."""
    module = history.timeline.module
    callee = module.callee(op) if op.kind.call else None
    body = op.body if isinstance(op, Symbol) else None
    attributes = [(name, "no default" if v is None else str(v)) for name, v in op.attrs.items()]
    return {
        "id": op.id,
        "present": is_present,
        "title": f"call @{callee.label}" if callee else op.name,
        "label": shortened(op.symbol if isinstance(op, Symbol) else op.label, _TEXT),
        "callee": callee.id if callee else 0,
        "operands": _values(body.entry.args if body else op.operands, types),
        "results": _values(op.results, types),
        "attributes": [[name, shortened(text, _TEXT)] for name, text in attributes[:_MOST_ITEMS]],
        "documentation": shortened(notation_of(module).documentation(op), _DOCUMENTATION),
        "path": _call_path(op, history),
        "place": str(op.location),
        "source": _source_line(op, module),
        "made_by": history.maker(op),
        "problems": [problem.message for problem in problems if problem.op.id == op.id],
    }


def _values(values: Iterable[Value], types: Mapping[str, str]) -> list[list[str]]:
    return [
        ["absent", ""]
        if value is ABSENT
        else [repr(value), types.get(value.key, str(value.type or ""))]
        for value in list(values)[:_MOST_ITEMS]
    ]


def _call_path(op: Op, history: History) -> list[PathEntry]:
    """From the op's function through each inlined call, with the step that inlined it."""
    owner = op.home
    path = [PathEntry(text=owner.label, function=owner.id, step=0)]
    for call in op.inlined_at.short_path() if op.inlined_at else ():
        step = history.inlined_by.get(call.call_id, 0)
        callee = history.symbols[history.timeline.steps[step - 1].target_id] if step else None
        name = callee.label if callee else call.name
        text = f"{name} ({call.label})" if call.label else name
        if call.function == GAP:
            text = f"… {call.label} …"
        path.append(PathEntry(text=text, function=0, step=step))
    return path


def _source_line(op: Op, module: Module) -> str:
    if not op.location.line:
        return ""
    lines = module.text.split("\n", op.location.line)[op.location.line - 1 :]
    return shortened(lines[0].strip(), _TEXT) if lines else ""
