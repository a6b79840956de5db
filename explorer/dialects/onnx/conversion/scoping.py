"""ONNX's rules about names. They are checked during import, since the IR has no need of them.

A graph that breaks them is still well formed as IR: it inlines, and saving mends it.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from explorer.dialects.onnx.ops import INITIALIZER
from explorer.ir import Block, Diagnostic, Op, Region, Value
from explorer.ir.words import quoted


def is_attribute_value(region: Region) -> bool:
    """Is the graph a call's argument, or a default for one? ONNX does not say what it can see."""
    holder = region.op
    return holder.kind.call or (holder.kind.function and region is not holder.regions[0])


def unclear_capture(region: Region) -> str | None:
    """Why a graph that is an attribute's value can be neither inlined nor run, if it cannot."""
    if captured := region.captures():
        return (
            f"the graph given as `{region.name}` uses {quoted(captured[0])} from outside, "
            "and ONNX does not say whose value that is"
        )
    return None


def shadowing(block: Block, outer: Sequence[Mapping[str, Value]]) -> Iterator[Diagnostic]:
    """For a subgraph, as it is read: the outer values that have an owner by now are visible."""
    for value in block.values:
        hidden = (scope.get(value.name) for scope in outer if value.name)
        if not any(each is not None and each.owner is not None for each in hidden):
            continue
        hides = f"{quoted(value)} of a subgraph hides an outer value of that name"
        if isinstance(op := value.owner, Op):
            what = "initializer" if op.kind is INITIALIZER else "value"
            yield Diagnostic("error", f"the {what} {hides}, which ONNX forbids", op)
        else:  # exporters do this, and runtimes agree on what it means
            yield Diagnostic("warning", f"the input {hides}", block.terminator)


def outer_results(block: Block, own: Mapping[str, Value]) -> Iterator[Diagnostic]:
    for value in dict.fromkeys(block.terminator.operands):
        if value.name not in own and value.owner is not None:
            message = f"a subgraph returns the outer value {quoted(value)}: it needs an `Identity`"
            yield Diagnostic("error", message, block.terminator)


def function_results(block: Block, function: str) -> Iterator[Diagnostic]:
    end, seen = block.terminator, set()
    for value in end.operands:
        if value in seen:
            message = f"`{function}` lists {quoted(value)} as an output more than once"
            yield Diagnostic("error", message, end)
        elif value.owner is block:
            message = (
                f"`{function}` returns its input {quoted(value)}, which onnxruntime rejects; "
                "saving adds an `Identity`"
            )
            yield Diagnostic("warning", message, end)
        seen.add(value)
