"""Reproducers: a few ops of an ONNX model as a model of their own, with the data that they met."""

from __future__ import annotations

import tempfile
import warnings
from collections.abc import Iterable, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

import onnx

from explorer import formats
from explorer.analysis.groups import GroupTree
from explorer.comparison.blame import Blame
from explorer.dialects.onnx import cutting, is_onnx
from explorer.dialects.onnx.ops import main_graph
from explorer.execution.interpreter import make_job
from explorer.execution.interpreter.capture import Capture, capture
from explorer.execution.interpreter.failures import name_of
from explorer.execution.interpreter.inputs import Dims, Inputs
from explorer.execution.interpreter.job import Job
from explorer.formats.files import refusals_explained
from explorer.ir import ExplorerError, Module, Op, Symbol, TensorType, Timeline, Value
from explorer.ir.copying import copy_module
from explorer.passes.dead_functions import remove_dead_functions
from explorer.passes.infer_shapes import infer_shapes
from explorer.program.arguments import require

_DATA = "test_data_set_0"


def reproducer(
    module: Module,
    what: Any,
    folder: Path,
    inputs: Inputs,
    dims: Dims,
    calls: Sequence[Op] | None = None,
) -> Path:
    """`calls` pick the call at which ops in a function are taken."""
    _require_possible(module, folder)
    ops, calls = _group(module, what) if isinstance(what, str) else (_ops(module, what), calls)
    return _write(make_job(module, inputs, None, dims, None), ops, calls, folder)


def culprit_reproducer(blame: Blame, folder: Path) -> Path:
    """With the ops that it was measured with, at the call where it did its harm."""
    if not blame.suspects:
        raise ExplorerError("there is no culprit to cut out")
    job, accusation = blame.b.jobs[0], blame.suspects[0].accusation
    _require_possible(job.module, folder)
    sites = [accusation.site, *accusation.sites]
    # An initializer is cut out with the op that reads it.
    site = next(each for each in sites if each.op and not each.op.kind.bookkeeping)
    near = (each.op for each in sites if each.op and each.path is site.path)
    ops = [op for op in near if site.op and op.block is site.op.block]
    return _write(job, ops, site.path.calls, folder)


def _require_possible(module: Module, folder: Path) -> None:
    if not is_onnx(module):
        raise ExplorerError("these ops are MLIR's, and a reproducer can be cut only out of ONNX")
    with refusals_explained("write", folder):
        if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
            what = "has files" if folder.is_dir() else "is a file"
            raise ExplorerError(f"{folder} {what}, which would be overwritten: name a new folder")


def _ops(module: Module, what: Any) -> list[Op]:
    ops: list[Op] = []
    for each in what if isinstance(what, Iterable) else [what]:
        require(isinstance(each, Op | Integral), "reproducer() takes ops or a group's path", each)
        op = module.ops.get(each.id if isinstance(each, Op) else int(each))
        if op is None or (isinstance(each, Op) and op.name != each.name):
            raise ExplorerError(f"{each!r} is no op of the program at this position")
        ops += op.regions[0].entry.ops if isinstance(op, Symbol) and op.kind.function else [op]
    return ops


def _group(module: Module, path: str) -> tuple[list[Op], Sequence[Op]]:
    tree = GroupTree(module, main_graph(module), folds_sizes=True)
    group = tree.named(path)[0]
    if group.kind == "call" and group.parent:
        return group.ops, group.parent.calls
    return tree.all_ops(group, group), group.calls


def _in_order(ops: list[Op]) -> list[Op]:
    """The outermost ones that compute something. They must stand in one block."""
    chosen = {op for op in ops if op.results and not op.kind.bookkeeping}
    outer = [op for op in chosen if chosen.isdisjoint(op.ancestors())]
    if not outer:
        raise ExplorerError("there is nothing to cut out: take an op that computes something")
    block = min(outer, key=lambda op: op.id).block
    if stranger := next((op for op in outer if op.block is not block), None):
        raise ExplorerError(
            f"the ops must stand in one function or subgraph, but {name_of(stranger)} is in another"
        )
    return [op for op in block.ops if op in chosen]


def _write(job: Job, ops: list[Op], calls: Sequence[Op] | None, folder: Path) -> Path:
    ops = _in_order(ops)
    seen = capture(job, ops, calls)
    module = _cut(job.module, ops, seen)
    block = main_graph(module).regions[0].entry
    inputs = {value.name: data for value, data in seen.given.items()}
    files = {
        f"input_{n}.pb": cutting.serialized(inputs[v.name], v) for n, v in enumerate(block.args)
    }
    if not seen.has_failed:
        for number, value in enumerate(cutting.handed_out(ops)):
            port = block.terminator.operands[number]
            files[f"output_{number}.pb"] = cutting.serialized(seen.made[value], port)

    with refusals_explained("write", folder):
        _write_folder(module, files, folder)
    return folder


def _write_folder(module: Module, files: dict[str, bytes], folder: Path) -> None:
    """Nothing enters the folder until all is written."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as name:
        draft = Path(name)
        (draft / _DATA).mkdir()
        formats.save(module, draft / "model.onnx")
        model = onnx.load(draft / "model.onnx", load_external_data=False)
        cutting.remove_notes(model)
        onnx.save(model, draft / "model.onnx")
        for file, content in files.items():
            (draft / _DATA / file).write_bytes(content)
        for part in list(draft.iterdir()):
            part.rename(folder / part.name)


def _cut(module: Module, ops: list[Op], seen: Capture) -> Module:
    graph = cutting.cut_graph(ops, seen.given, seen.weights, seen.made, seen.environment.arguments)
    timeline = Timeline(copy_module(module))
    with timeline.recording():
        with timeline.step("cut", "Cut out the ops", timeline.module.root) as rewriter:
            cutting.replace_main_graph(rewriter, graph)
        remove_dead_functions(timeline, None)
        if seen.has_failed:
            infer_shapes(timeline, None, None)
    body = graph.regions[0].entry
    for port, original in zip(body.terminator.operands, cutting.handed_out(ops)):
        if port.type is None or not port.type.has_shape:
            port.type = _guessed_type(original, [v for v in body.values if v is not port])
    return timeline.module


def _guessed_type(output: Value, others: list[Value]) -> TensorType:
    """A model must state the type and the rank of each output, even of one that never comes."""
    stated = output.type if isinstance(output.type, TensorType) else None
    if stated and stated.shape is not None:
        return TensorType(stated.element, (None,) * len(stated.shape))
    types = (value.type for value in others if isinstance(value.type, TensorType))
    like = next(types, TensorType("f32"))
    guess = TensorType((stated or like).element, (None,) * len(like.shape or ()))
    warnings.warn(
        f"`{output.name}` is never computed, so its type {guess} is a guess", stacklevel=6
    )
    return guess
