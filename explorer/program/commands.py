"""Python code that reproduces a program's timeline."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from explorer.ir import Module, Op, Timeline
from explorer.program.finding import find_ops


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


def finding(module: Module, op: Op) -> str:
    """Ids differ once steps have been replaced, so an op is spelt by its place."""
    callee = module.callee(op) if op.kind.call else None
    if callee is not None:
        place = find_ops(module, callee=callee.label).index(op)
        return f"p.find(callee={callee.label!r})[{place}]"
    place = find_ops(module, op_type=op.name).index(op)
    return f"p.find(op_type={op.name!r})[{place}]"


def script(timeline: Timeline) -> str:
    lines = ["import explorer", "", f"p = {timeline.source}"]
    position = 0
    for run in timeline.runs:
        lines += [f"p.seek({run.start})"] if run.start != position else []
        lines.append(f"p.{run.command}")
        position = run.stop
    if timeline.edit or timeline.position != position:
        lines.append("p." + call("seek", str(timeline.position), edit=timeline.edit))
    return "\n".join(lines) + "\n"
