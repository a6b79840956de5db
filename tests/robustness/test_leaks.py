"""What is written to be passed on names no folder of the author's, and quotes no code of theirs."""

import base64
import gzip
import json
import re
from pathlib import Path

import numpy as np
import onnx
import pytest

import explorer
from explorer.dialects.onnx.protos import walk
from explorer.ir.privacy import may_name_a_folder, without_folders
from tests.support.models import onnx_model

TRACE = 'File "/home/alice/ranker/net.py", line 41, in forward\n    return secret_score(x)\n'
NOTES = f"Trained in /cluster/alice/run7, by C:\\Users\\Dr alice\\net.py(41): forward\n{TRACE}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TRACE + TRACE, 'File "net.py", line 41, in forward\n' * 2),
        ("/home/alice/net.py(41): forward", "net.py(41): forward"),
        ('loc("jit(f)/add"("/gpfs/a b/x.py":3:0))', 'loc("jit(f)/add"("x.py":3:0))'),
        (r"see C:\Program Files (x86)\alice\my net.py.", "see my net.py."),
        (r'"C:\\Users\\alice\\net.py"', '"net.py"'),
        (r"\\server\alice\w.bin", "w.bin"),
        ("../alice/in.mlir:3:1 and ~/alice/b.onnx", "in.mlir:3:1 and b.onnx"),
        ("file:///home/alice/a.py", "a.py"),
        ("saved in /home/alice", "saved in …"),
        ("/home/alice/very/long/pa…", "…"),
    ],
)
def test_a_path_keeps_only_its_files_name(text, expected):
    assert without_folders(text) == expected
    for is_ascii in (True, False):  # the page is searched as a whole, before any string of it
        assert may_name_a_folder(
            json.dumps({"place": "net.onnx", "é": text}, ensure_ascii=is_ascii)
        )


@pytest.mark.parametrize(
    "text",
    [
        "/encoder/layer.0/attention.c_attn/MatMul_output_0",
        "`/model/Add` reads `/model/h.0/ln`, of net.onnx",
        "https://example.org/a/b.py",
        '<svg xmlns="http://www.w3.org/2000/svg"></svg>',
        "(h + 1)//2, and a / b",
    ],
)
def test_other_text_stays(text):
    assert without_folders(text) == text


def annotated_model():
    """Every message that can have a doc string or metadata has both."""
    model = onnx_model(
        """main (float[2] x, bool c) => (float[2] y) <float[2] w = {1, 2}, float[2] a> {
            a = lib.F (x)
            y = If (c) <
                then_branch = yes () => (float[2] t) <float[2] v = {3, 4}> { t = lib.F (v) },
                else_branch = no () => (float[2] e) { e = Add (a, w) }>
        }""",
        "F (v) => (r) { k = Constant <value = float[2] {1, 2}> ()  r = Mul (v, k) }",
    )
    for message in walk(model):
        if hasattr(message, "doc_string"):
            message.doc_string = NOTES
        if hasattr(message, "metadata_props"):
            message.metadata_props.add(key="pkg.torch.onnx.stack_trace", value=TRACE)
            message.metadata_props.add(key="checkpoint", value="/cluster/alice/best")
    return model


def written(path):
    files = [path] if path.is_file() else filter(Path.is_file, path.rglob("*"))
    content = b"".join(file.read_bytes() for file in files)
    packed = re.findall(rb"H4sI[A-Za-z0-9+/]{40,}=*", content)
    return content + b"".join(gzip.decompress(base64.b64decode(each)) for each in packed)


def assert_private(path):
    assert not re.findall(rb".{0,40}(?:alice|secret_score).{0,20}", written(path))


@pytest.mark.parametrize("inline", [False, True])
def test_a_reproducer_keeps_only_the_places_of_a_stack_trace(inline, tmp_path):
    program = explorer.load(annotated_model(), inline=inline)
    program.reproducer(program.module.entry, tmp_path)
    assert_private(tmp_path)
    assert b'File "net.py", line 41' in written(tmp_path)
    onnx.checker.check_model(tmp_path / "model.onnx", full_check=True)


def test_the_page_is_private_but_a_saved_model_is_whole(tmp_path):
    program = explorer.load(model := annotated_model())
    program.save(tmp_path / "steps.html")
    assert_private(tmp_path / "steps.html")
    assert b"net.py(41)" in written(tmp_path / "steps.html")
    program.save(tmp_path / "whole.onnx")
    assert onnx.load(tmp_path / "whole.onnx") == model


def test_no_page_says_where_a_model_or_its_missing_data_is(tmp_path):
    (folder := tmp_path / "alice").mkdir()
    model = onnx_model("main (float[2] x) => (float[2] y) { y = Add (x, w) }")
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.ones(2, np.float32), "w"))
    path = folder / "net.onnx"
    onnx.save(model, path, save_as_external_data=True, location="weights", size_threshold=0)
    (folder / "weights").unlink()
    explorer.load(path).follow(path).save(tmp_path / "steps.html")
    assert_private(tmp_path / "steps.html")


def test_pages_and_pictures_of_mlir_have_no_folder_from_locations_or_attributes(tmp_path):
    program = explorer.parse("""
    #file = #llvm.di_file<"a.c" in "/home/alice/src">
    module attributes {source = "/gpfs/alice/a.c", debug = #file} {
      func.func @main(%x: i32) -> i32 {
        %y = arith.addi %x, %x : i32 loc("/gpfs/alice/net.py":41:3)
        "my.log"() {file = "/gpfs/alice/net.py"} : () -> () loc("/home/alice/net.py":42:3)
        return %y : i32
      }
    }""")
    program.save(tmp_path / "steps.html")
    assert_private(tmp_path)


def test_a_comparisons_report_has_no_folder_even_in_an_error(tmp_path):
    model = onnx_model("main (float[2] x) => (float[2] y) { y = lib.Load (x) }")

    def load(x):
        raise FileNotFoundError("/home/alice/tables/rank.bin")

    explorer.compare(model, model, ops={"Load": load}).save(tmp_path / "report.html")
    assert b"rank.bin" in written(tmp_path)
    assert_private(tmp_path)
