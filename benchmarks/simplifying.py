"""`simplify()` beside onnxslim."""

import importlib.util
from pathlib import Path

from benchmarks.measuring import NO_MINILM, Result, at_most, in_fresh_process, minilm, timed

_EXAMPLES = Path(__file__).parents[1] / "explorer" / "examples"
_MOST_OPS = {"lstm": 17, "bert": 113, "MiniLM": 467, "MiniLM at 1x16": 318}
"""What onnxscript's folder leaves, with onnx-ir's CSE and dead-node passes. Constants apart."""


def simplify(bench):
    if not importlib.util.find_spec("onnxslim"):
        yield Result("skipped: onnxslim is not installed")
        return
    models = {name: (_EXAMPLES / f"{name}.onnx", None) for name in ("lstm", "bert")}
    if path := minilm():
        models |= {"MiniLM": (path, None), "MiniLM at 1x16": (path, (1, 16))}
    else:
        yield NO_MINILM

    for name, model in models.items():
        tools = _with_explorer, _with_onnxslim
        before, left, left_by_peer = in_fresh_process(_counts, tools, *model)
        how = f"{name}, of {before}; onnxslim, which also fuses, leaves {left_by_peer}"
        yield at_most(_MOST_OPS[name], left, " ops left", how)
        ours, theirs = (bench.call(_time, tool, *model) for tool in tools)
        how = f"{name}, {ours} against {theirs}"
        yield at_most(1, ours.seconds / theirs.seconds, " of onnxslim's time", how)


def _model(path, input_shape):
    """Both tools start from one flat model."""
    import explorer

    model = explorer.load(path, inline=True).to_onnx()
    for port in model.graph.input if input_shape else ():
        for dim, size in zip(port.type.tensor_type.shape.dim, input_shape):
            dim.dim_value = size
    return model


def _counts(tools, path, input_shape):
    models = [_model(path, input_shape), *(tool(_model(path, input_shape))[0] for tool in tools)]
    return [sum(node.op_type != "Constant" for node in model.graph.node) for model in models]


def _time(tool, path, input_shape):
    tool(_model(_EXAMPLES / "lstm.onnx", None))  # for its imports
    model = _model(path, input_shape)
    return timed(lambda: tool(model))


def _with_explorer(model):
    import explorer

    program = explorer.load(model).simplify()
    return program.to_onnx(), program


def _with_onnxslim(model):
    import onnxslim

    return onnxslim.slim(model), None


ROWS = {"simplify": simplify}
