"""The rows that compare us with another tool at the same work."""

import importlib.util
import shutil
import sys
from pathlib import Path

from benchmarks.measuring import Result, at_least, at_most, timed

_SCRIPTS = Path(sys.executable).parent
_ONNX_INLINER = """
import sys, onnx, onnx.inliner
onnx.save(onnx.inliner.inline_local_functions(onnx.load(sys.argv[1])), sys.argv[2])
"""


def inline_10k(bench):
    if not importlib.util.find_spec("onnx_ir"):
        yield Result("skipped: onnx-ir is not installed")
        return
    for shape in ("wide", "tree"):
        path = bench.workload(shape, 10_000)
        ours = bench.call(_inline, _with_explorer, path)
        theirs = bench.call(_inline, _with_onnx_ir, path, once=True)
        how = f"{shape}, {ours} against {theirs}"
        yield at_least(50, theirs.seconds / ours.seconds, " times faster than onnx-ir", how)


def inline_100k(bench):
    for shape in ("wide", "tree"):
        path = bench.workload(shape, 100_000)
        ours = bench.call(_inline, _with_explorer, path)
        theirs = bench.call(_inline, _with_onnx_inliner, path)
        how = f"{shape}, {ours} against {theirs}"
        yield at_most(13, ours.seconds / theirs.seconds, " times onnx.inliner", how)


def heavy(bench):
    path, out = bench.workload("heavy", 400), bench.folder / "out.onnx"
    ours = bench.command(*_explorer("opt", path, "--inline", "--remove-dead-functions", "-o", out))
    out.unlink()
    theirs = bench.command(sys.executable, "-c", _ONNX_INLINER, path, out)
    ratio = ours.seconds / theirs.seconds
    yield at_most(0.7, ratio, " of onnx.inliner's time", f"{ours} against {theirs}")
    how = f"{ours.megabytes:.0f} MB against {theirs.megabytes:.0f} MB"
    yield at_most(0.7, ours.megabytes / theirs.megabytes, " of its memory", how)


def mlir(bench):
    path, out = bench.workload("mlir", 20_000), bench.folder / "out.mlir"
    ours = bench.command(*_explorer("opt", path, "-o", out))
    if xdsl := shutil.which("xdsl-opt", path=_SCRIPTS):
        theirs = bench.command(xdsl, path, "-o", out)
        how = f"{ours} against {theirs}"
        yield at_least(4, theirs.seconds / ours.seconds, " times faster than xdsl-opt", how)
    else:
        yield Result(f"{ours}; xdsl-opt is not installed")
    if mlir_opt := shutil.which("mlir-opt") or shutil.which("mlir-opt-22"):
        yield Result(f"mlir-opt takes {bench.command(mlir_opt, path, '-o', out)}")


def run(bench):
    for ops in (1_000, 10_000):
        path = bench.workload("flat", ops)
        ours, theirs = bench.call(_run, _in_explorer, path), bench.call(_run, _in_reference, path)
        how = f"{ops:,} ops, {ours} against {theirs}"
        yield at_most(1, ours.seconds / theirs.seconds, " times onnx.reference", how)


def run_mixed(bench):
    """We choose our kernels in each run, and onnx.reference when it is set up. So that counts."""
    path = bench.workload("mixed", 10_000)
    ours, theirs = bench.call(_run_loaded, path), bench.call(_run, _in_reference, path)
    loading_too = bench.call(_run, _in_explorer, path)
    how = f"10,000 ops, {ours} against {theirs}; {loading_too} with load()"
    yield at_most(1, ours.seconds / theirs.seconds, " times onnx.reference", how)


def _explorer(*arguments):
    return sys.executable, "-m", "explorer", *arguments


def _inline(tool, path):
    import onnx

    from benchmarks.workloads import wide

    tool(wide(20))  # for its imports
    model, results = onnx.load(path), []
    cost = timed(lambda: results.append(tool(model)))
    inlined, _ = results[0]
    assert not inlined.functions and all(node.domain == "" for node in inlined.graph.node)
    return cost


# Each of these returns its own IR too, so that freeing it is not timed.


def _with_explorer(model):
    import explorer

    program = explorer.load(model).inline().remove_dead_functions()
    return program.to_onnx(), program


def _with_onnx_ir(model):
    import onnx_ir
    from onnx_ir.passes.common import InlinePass

    inlined = InlinePass()(onnx_ir.from_proto(model)).model
    return onnx_ir.to_proto(inlined), inlined


def _with_onnx_inliner(model):
    import onnx.inliner

    return onnx.inliner.inline_local_functions(model), None


def _run(tool, path):
    import numpy as np
    import onnx

    from benchmarks.workloads import flat, mixed

    model, inputs = onnx.load(path), {"t0": np.linspace(-1, 1, 4, dtype=np.float32)}
    for small in flat(4), mixed(8):  # for their imports
        tool(small, inputs)
    return timed(lambda: tool(model, inputs))


def _run_loaded(path):
    import explorer

    program = explorer.load(path)
    return _run(lambda model, inputs: program.run(inputs), path)


def _in_explorer(model, inputs):
    import explorer

    return explorer.load(model).run(inputs)


def _in_reference(model, inputs):
    from onnx.reference import ReferenceEvaluator

    return ReferenceEvaluator(model).run(None, inputs)


ROWS = {
    "inline-10k": inline_10k,
    "inline-100k": inline_100k,
    "heavy": heavy,
    "mlir": mlir,
    "run": run,
    "run-mixed": run_mixed,
}
