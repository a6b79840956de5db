"""Work on MLIR loads neither onnx nor Jupyter."""

import subprocess
import sys

import pytest

HEAVY = {"onnx", "onnxruntime", "IPython", "ipywidgets", "anywidget", "jupyterlab", "traitlets"}

WORK = """
import explorer
for name in ("collatz", "regions", "stablehlo", "transpose"):
    p = explorer.example(name)
    p.diagnostics, str(p), p.call_graph().to_dot()
    p.inline().flatten_regions().infer_shapes().specialize().lift_initializers().outline()
    p.remove_dead_functions().save(f"{name}.mlir")
    p.steps[0]._repr_html_(), repr(p.diff()), p.copy().seek(0)
    if name != "stablehlo":
        p.run(), p.debug().resume()
        assert p.check().ok
p.call_graph().save("calls.svg")
p.save("steps.html")

from explorer.cli import main
for command in ("graph", "opt --inline", "check", "run"):
    assert main([*command.split(), "collatz.mlir"]) == 0
"""


def loaded_by(folder, *arguments):
    command = [sys.executable, "-X", "importtime", *arguments]
    child = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert child.returncode == 0, child.stderr[-2000:]
    return {line.rpartition("|")[2].strip() for line in child.stderr.splitlines()}


@pytest.mark.parametrize("arguments", [("-c", "import explorer"), ("-m", "explorer", "--help")])
def test_starting_loads_no_large_library(arguments, tmp_path):
    assert not loaded_by(tmp_path, *arguments) & {*HEAVY, "numpy", "networkx"}


def test_all_work_on_mlir(tmp_path):
    assert not loaded_by(tmp_path, "-c", WORK) & HEAVY


def test_the_probe_sees_them_where_they_are_needed(tmp_path):
    code = "import explorer; explorer.explore(explorer.example('second_call'))"
    assert {"onnx", "anywidget"} <= loaded_by(tmp_path, "-c", code)
