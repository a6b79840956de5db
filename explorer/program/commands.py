"""Python code that reproduces a program's timeline."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from explorer.ir import Op

if TYPE_CHECKING:
    from explorer.program.program import Program


def call(function: str, *arguments: str, **options: Any) -> str:
    """A call's source. An option is left out if empty, or if a pair of equal (value, default)."""
    given = list(arguments)
    for name, option in options.items():
        value, default = option if type(option) is tuple else (option or None, None)
        if value != default:
            given.append(f"{name}={spell(value)}")
    return f"{function}({', '.join(given)})"


def spell(value: Any) -> str:
    """A Python or ONNX function is spelt by its name, which the reader of the code must supply."""
    if isinstance(value, list):
        return f"[{', '.join(map(spell, value))}]"
    if not callable(value) and not hasattr(value, "opset_import"):
        return repr(value)
    name = getattr(value, "__name__", "") or getattr(value, "name", "")
    return name if name.isidentifier() else "your_function"


def shapes(inputs: Mapping[str, Any] | None) -> dict[str, Any]:
    named = inputs if isinstance(inputs, Mapping) else {}  # the pass rejects anything else
    return {name: getattr(value, "shape", value) for name, value in named.items()}


def finding(program: Program, op: Op) -> str:
    """Ids differ once steps have been replaced, so an op is spelt by its place."""
    callee = program.module.callee(op) if op.kind.call else None
    field, name = ("callee", callee.label) if callee else ("op_type", op.name)
    return f"p.find({field}={name!r})[{program.find(**{field: name}).index(op)}]"


def script(program: Program) -> str:
    timeline = program._timeline
    lines = ["import explorer", "", f"p = {program._source}"]
    position = 0
    for run in timeline.runs:
        lines += [f"p.seek({run.start})"] if run.start != position else []
        lines.append(f"p.{run.command}")
        position = run.stop
    if timeline.edit or timeline.position != position:
        lines.append("p." + call("seek", str(timeline.position), edit=timeline.edit))
    return "\n".join(lines) + "\n"
