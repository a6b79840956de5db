"""Command lines that scripts may hold. Add to these lists; never change what is on them."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import explorer
from explorer.cli import main

READING = "--format --chunk --initializer --limit"
PASSES = (
    "--inline --policy --keep --expand --remove-dead-functions --roots --flatten-regions --force "
    "--infer-shapes --dims --shapes --specialize --lift-initializers --outline "
    "--fold-constants --cse --remove-dead-ops --rewrite --simplify --threshold --order --clean"
)
RUNNING = "--input --inputs --entry --dims --rtol --atol"
FLAGS = {
    "lab": "--dir --no-browser --port",
    "graph": f"-o --output --dataflow --open --sizes --cfg --root --depth --show "
    f"{READING} {PASSES}",
    "summary": f"--json {READING} {PASSES}",
    "compare": f"-o --output --json --reproducer {RUNNING} {READING}",
    "opt": f"-o --output --explain {READING} {PASSES}",
    "check": f"--json {READING}",
    "run": f"-o --output --break-on-nan --count --against {RUNNING} {READING} {PASSES}",
    "html": f"-o --output --input {READING} {PASSES}",
}
MODEL = """
<ir_version: 10, opset_import: ["" : 20, "lib" : 1]>
main (float[batch, length] x) => (float[batch, length] y) { a = lib.A (x)  y = lib.B (a) }
<domain: "lib", opset_import: ["" : 20]> A (v) => (r) { r = Gelu (v) }
<domain: "lib", opset_import: ["" : 20]> B (v) => (r) { r = Softmax (v) }
"""
# Each command line, with something that it prints or writes.
COMMAND_LINES = {
    "graph model.onnxtxt": "digraph",
    "graph model.onnxtxt --inline --outline -o out.dot": "digraph",
    "graph model.onnxtxt --output out.svg": "<svg",
    "opt model.onnxtxt --inline --policy all --keep A,B --explain": "`B` is to be kept",
    "opt model.onnxtxt --inline --policy single-use --explain": "Inline `A`",
    "opt model.onnxtxt --inline --expand Gelu,Softmax": "ReduceMax",
    "opt model.onnxtxt --inline --expand all": "Erf",
    "opt model.onnxtxt --inline --remove-dead-functions --roots A,B -o out.onnx": "lib",
    "opt model.onnxtxt --infer-shapes --dims batch=2,length=8": "f32[2,8]",
    "opt model.onnxtxt --infer-shapes --shapes x=2x3": "f32[2,3]",
    "opt model.onnxtxt --specialize --lift-initializers --format onnxtxt": "Gelu",
    "opt regions.mlir --flatten-regions --force -o out.mlir": "func.func",
    "opt collatz.mlir --format mlir --chunk 0 --inline -o out.html": "<html",
    "opt transpose.toy --format toy --limit inlined_ops=99,region_nesting=9": "toy.transpose",
    "check model.onnxtxt --json": "[]",
    "run collatz.mlir --entry collatz --input n=7": "22",
    "run model.onnxtxt --dims batch=1,length=1 --break-on-nan": "[[1.]]",
    "run model.onnxtxt --input x=[[1,1]]": "[[0.5 0.5]]",
    "html collatz.mlir -o out.html": "<html",
    "html model.onnxtxt --inline --input x=[[1,1]] -o out.html": "<html",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(Path(explorer.__file__).parent / "examples", tmp_path, dirs_exist_ok=True)
    (tmp_path / "model.onnxtxt").write_text(MODEL)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    listed = re.findall(r"(?:^  |, )(--?[\w-]+)", capsys.readouterr().out, re.MULTILINE)
    assert set(FLAGS[command].split()) <= set(listed)


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_a_command_line_keeps_working(line, folder, capsys):
    assert main(shlex.split(line)) == 0
    written = [path.read_text("utf-8", errors="replace") for path in folder.glob("out.*")]
    assert COMMAND_LINES[line] in "".join([*capsys.readouterr(), *written])


def test_check_keeps_its_json_and_its_status(folder, capsys):
    assert main(["check", "second_call.onnxtxt", "--json"]) == 1
    [problem] = json.loads(capsys.readouterr().out)
    assert {"severity", "message", "location", "line", "op", "call_path"} <= set(problem)


def test_wrong_usage_keeps_its_status():
    with pytest.raises(SystemExit, match="2"):
        main(["opt"])
