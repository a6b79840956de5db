import numpy as np
import pytest

from explorer.cli import main

MODEL = """<ir_version: 10, opset_import: ["" : 18]>
main ({0}[1,1,2] x, {0}[1,1,1] k) => ({0}[1,1,2] file, seq({0}[1,1]) parts, bfloat16[1,1,2] h) {{
    file = Conv (x, k)  parts = SplitToSequence <axis = 2, keepdims = 0> (x)  h = Cast <to = 16> (x)
}}"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    np.savez("in.npz", x=[[[1, 2]]], k=[[[3]]])
    for element in ("float", "double"):
        (tmp_path / f"{element}.onnxtxt").write_text(MODEL.format(element))
    return lambda line: (main(["run", *line.split()]), *capsys.readouterr())


def test_inputs_and_results_go_through_npz_files(run):
    status, out, _ = run("float.onnxtxt --against onnxruntime --inputs in.npz -o out.npz")
    assert (status, out[:5]) == (0, "Same:")
    saved = {name: array.ravel().tolist() for name, array in np.load("out.npz").items()}
    assert saved == {"file": [3, 6], "parts.0": [1], "parts.1": [2], "h": [1, 2]}


def test_a_single_input_overrides_the_file(run):
    run("float.onnxtxt --inputs in.npz --input k=[[[5]]] -o out.npz")
    assert np.load("out.npz")["file"].tolist() == [[[5, 10]]]


def test_the_status_is_1_unless_the_runs_agree(run):
    status, out, _ = run("double.onnxtxt --against onnxruntime --rtol 1e-3")
    assert status == 1
    assert "no `Conv` kernel for f64" in out


def test_a_file_without_names_gets_advice(run):
    np.save("x.npy", [1])
    status, _, err = run("float.onnxtxt --inputs x.npy")
    assert status == 1
    assert "--input NAME=x.npy" in err
