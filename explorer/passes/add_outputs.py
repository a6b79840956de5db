"""Making values inside an ONNX model outputs too, so that any runtime can record them."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Sequence

from onnx import ValueInfoProto

from explorer.analysis.groups import GroupTree
from explorer.analysis.inference import infer
from explorer.analysis.semantics import is_constant
from explorer.dialects.onnx import is_onnx
from explorer.dialects.onnx.ops import graph_info, main_graph
from explorer.ir import ExplorerError, Op, Symbol, TensorType, Timeline, Value
from explorer.ir.words import count, listing, quoted

ALL = "all"


def add_outputs(timeline: Timeline, wanted: Sequence[str | Op]) -> None:
    """Each is an op, the name of a node or a value, a group's path, or "all"."""
    module = timeline.module
    if not is_onnx(module):
        raise ExplorerError("add_outputs() is for ONNX models: add them before the import")
    graph = main_graph(module)
    body, end = graph.regions[0], graph.regions[0].entry.terminator
    values = dict.fromkeys(value for each in wanted for value in _values(timeline, graph, each))
    inferred = infer(module)
    new = [value for value in values if value.name and value not in end.operands]
    types = {value: value.type or inferred.type_of(value, ()) for value in new}
    # A model must state each output's element type.
    untyped = [value for value in new if types[value] is None]
    new = [value for value in new if types[value] is not None]

    if new:
        caption = f"Make {count(len(new), 'value')} outputs too: {listing(map(quoted, new))}"
        with timeline.step("outputs", caption, end) as rewriter:
            for value in (each for each in new if each.type is None):
                type = types[value]
                if isinstance(type, TensorType) and type.shape:  # its names for sizes are our own
                    sizes = tuple(size if isinstance(size, int) else None for size in type.shape)
                    type = TensorType(type.element, sizes)
                rewriter.set_type(value, type)
            info = graph_info(body)
            stated = info.outputs or [ValueInfoProto(name=value.name) for value in end.operands]
            ports = (*stated, *(ValueInfoProto(name=value.name) for value in new))
            rewriter.set(body, "info", dataclasses.replace(info, outputs=ports), "List them")
            rewriter.set_operands(end, [*end.operands, *new], "Return them")
    if untyped:
        subject = f"Leave out {listing(map(quoted, untyped))}"
        timeline.refuse("outputs", subject, "an output needs a type, and none is known", end)
    elif not new:
        timeline.remark("outputs", "Those values are outputs already", end)


def _values(timeline: Timeline, graph: Symbol, wanted: str | Op) -> Iterator[Value]:
    block = graph.regions[0].entry
    if isinstance(wanted, Op):
        ops = [timeline.module.ops.get(wanted.id, wanted)]
    elif wanted == ALL:
        ops = [op for op in block.ops if not (op.kind.bookkeeping or is_constant(op))]
    elif named := [value for op in block.ops for value in op.results if value.name == wanted]:
        yield from named
        return
    else:
        ops = [op for op in timeline.module.walk() if op.label == wanted and op.results]
        ops = ops or _in_group(timeline, graph, wanted)
    for op in ops:
        if op not in timeline.module:
            raise ExplorerError(f"{op!r} is no op of the program at this position")
        if op.block is not block:
            remedy = "inline() first" if op.owner is not graph else "take the op that holds it"
            raise ExplorerError(f"only the main graph's values can be outputs: {remedy}")
        yield from op.results


def _in_group(timeline: Timeline, graph: Symbol, path: str) -> list[Op]:
    tree = GroupTree(timeline.module, graph, folds_sizes=True)
    group = tree.named(path)[0]
    ops = group.ops if group.kind == "call" and group.parent else tree.all_ops(group, group)
    return [op for op in ops if not (op.kind.bookkeeping or is_constant(op))]
