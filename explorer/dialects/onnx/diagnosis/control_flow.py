"""The graphs of If, Loop and Scan must take and return the values that their node implies."""

from __future__ import annotations

from collections.abc import Iterator

from explorer.dialects.onnx.diagnosis.survey import Survey, error
from explorer.ir import Diagnostic, Op, Region, TensorType
from explorer.ir.words import count, quoted


def control_flow_problems(survey: Survey) -> Iterator[Diagnostic]:
    for uses in survey.uses:
        check = {"If": _if, "Loop": _loop, "Scan": _scan}.get(uses.operator.op_type)
        if check is None or uses.operator.domain or uses.schema is None:
            continue
        for op in uses.nodes:
            if len(op.operands) < uses.schema.min_input or not op.results:
                continue  # reported as the node's arity
            # Scan once had the lengths of its sequences as a first input.
            given = len(op.operands) - (check is _scan and uses.schema.since_version < 9)
            for region in op.regions:
                yield from (error(op, message) for message in check(op, region, given))


def _if(op: Op, branch: Region, given: int) -> Iterator[str]:
    yield from _compare(op, branch, 0, "", len(op.results), "")


def _loop(op: Op, body: Region, given: int) -> Iterator[str]:
    carried = max(given - 2, 0)
    takes = f" (the iteration number, the condition and {count(carried, 'carried value')})"
    returns = f" (the condition and the node's {count(len(op.results), 'output')})"
    yield from _compare(op, body, carried + 2, takes, len(op.results) + 1, returns)
    if len(op.results) < carried:
        outputs = count(len(op.results), "output")
        yield f"`Loop` carries {count(carried, 'value')}, but has {outputs}"
    yield from _stacked(op, carried)


def _scan(op: Op, body: Region, given: int) -> Iterator[str]:
    yield from _compare(op, body, given, "", len(op.results), "")
    scanned = op.attrs["num_scan_inputs"].value if "num_scan_inputs" in op.attrs else None
    if not isinstance(scanned, int):
        return
    if not 1 <= scanned <= given:
        yield f"`num_scan_inputs` is {scanned}, but `Scan` has {count(given, 'input')}"
    elif len(op.results) < (states := given - scanned):
        yield f"`Scan` carries {count(states, 'state')}, but has {count(len(op.results), 'output')}"
    else:
        yield from _stacked(op, states)


def _stacked(op: Op, first: int) -> Iterator[str]:
    """Inference finds any other wrong rank, but only if it knows that of the body's value."""
    for value in op.results[first:]:
        if isinstance(value.type, TensorType) and value.type.shape == ():
            yield (
                f"{quoted(value)} is declared as the scalar {value.type}, "
                f"but `{op.op_type}` stacks it along a new axis"
            )


def _compare(
    op: Op, graph: Region, inputs: int, which_inputs: str, outputs: int, which_outputs: str
) -> Iterator[str]:
    name = f"the `{graph.name}` of `{op.op_type}`"
    takes, returns = len(graph.entry.args), len(graph.entry.terminator.operands)
    # Before IR version 4, a graph listed its initializers as further inputs.
    defaults = sum(inner.name == "onnx.default" for inner in graph.entry.ops)
    if not takes - defaults <= inputs <= takes:
        yield f"{name} must take {count(inputs, 'input')}{which_inputs}, but takes {takes}"
    if returns != outputs:
        yield f"{name} must return {count(outputs, 'value')}{which_outputs}, but returns {returns}"
