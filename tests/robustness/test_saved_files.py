"""Text files as people save them, and files that are not what they were meant to be."""

import codecs
import io
import pickle
import re
import subprocess
import zipfile
from pathlib import Path

import onnxruntime
import pytest

import explorer
from explorer.cli import main
from tests.support.cases import case
from tests.support.tools import require_tool

EXAMPLES = Path(explorer.__file__).parent / "examples"
each_sample = pytest.mark.parametrize(
    "sample", ["collatz.mlir", "second_call.onnxtxt", "transpose.toy", "maze.babylon"]
)


def crlf(text):
    return text.replace("\n", "\r\n")


FORMS = {
    "crlf": lambda text: crlf(text).encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "powershell": lambda text: codecs.BOM_UTF16_LE + crlf(text).encode("utf-16-le"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "tabs": lambda text: re.sub(" +", "\t", text).encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "trailing blanks": lambda text: (text.replace("\n", "  \n") + "\n\n").encode(),
}


def everything_about(path):
    program = explorer.load(path)
    lines = [op.location.line for op in program.find()]
    return str(program), lines, [p.message for p in program.diagnostics], str(program.inline())


@each_sample
@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_reads_like_the_clean_file(sample, form, tmp_path):
    path = tmp_path / sample
    path.write_bytes(FORMS[form]((EXAMPLES / sample).read_text(encoding="utf-8")))
    assert everything_about(path) == everything_about(EXAMPLES / sample)


@each_sample
@pytest.mark.parametrize("name", ["Modèle 模型{suffix}", "UPPER{upper}", "notes.txt", "bare"])
def test_the_name_of_a_file_does_not_matter(sample, name, tmp_path):
    suffix = Path(sample).suffix
    path = tmp_path / "dossier d'été" / name.format(suffix=suffix, upper=suffix.upper())
    path.parent.mkdir()
    path.write_bytes((EXAMPLES / sample).read_bytes())
    assert everything_about(path) == everything_about(EXAMPLES / sample)


@pytest.mark.parametrize(("example", "name"), [("lstm", "É.ONNX"), ("collatz", "É.MLIR")])
def test_saving_with_an_upper_case_suffix(example, name, tmp_path):
    program = explorer.example(example)
    program.save(tmp_path / name)
    assert str(explorer.load(tmp_path / name)) == str(program)


ACCENTED = {
    "mlir": """// déjà vu
        func.func private @"café"(%x: i32) -> i32 { return %x : i32 }
        func.func @main(%x: i32) -> i32 {
          %y = call @"café"(%x) : (i32) -> i32
          return %y : i32
        }""",
    "onnxtxt": """# déjà vu
        <ir_version: 10, opset_import: ["" : 18, "lib" : 1]>
        main (float[2] "entrée") => (float[2] y) { y = lib.F ("entrée") }
        <domain: "lib", opset_import: ["" : 18]>
        F ("thé") => ("café") { "café" = Neg ("thé") }""",
    "toy": """# déjà vu
        def cafe(tea) { return tea * tea; }  # Toy's own names are ASCII
        def main() { var e = [1, 2]; print(cafe(e)); }""",
    "babylon": """// déjà vu
        func @"café" (%thé : tensor<int64>)tensor<int64> -> { return %thé; };
        func @"main" (%0 : tensor<int64>)tensor<int64> -> {
            %1 : tensor<int64> = func.call %0 @"café";
            return %1;
        };""",
}


@pytest.mark.parametrize("format", ACCENTED)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_accents_in_names(format, encoding):
    program = explorer.load(ACCENTED[format].encode(encoding))
    assert program.find(name="cafe" if format == "toy" else "café")
    assert [step.refused for step in program.inline().steps] == [None]


def test_a_stray_control_character_is_an_error_in_text():
    with pytest.raises(explorer.ExplorerError, match=":1:14: expected"):
        explorer.load(b"def main() { \0 }")


def test_text_in_a_legacy_encoding_is_not_guessed_at():
    with pytest.raises(explorer.ExplorerError, match=r":1: .*save it as UTF-8"):
        explorer.load(ACCENTED["mlir"].encode("cp1252"))


def checkpoint():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("model/data.pkl", pickle.dumps({}))
    return data.getvalue()


POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 1234\n"
PAGE = "\n<!DOCTYPE html>\n<html><head><title>404 Not Found</title></head></html>"
NOT_PROGRAMS = {
    "empty": (b"", "is empty: .*again"),
    "blank": (b" \r\n\r\n", "is empty: .*again"),
    "only a mark": (codecs.BOM_UTF16_LE, "is empty: .*again"),
    "zeros": (bytes(5000), "damaged or cut short: .*again"),
    "pointer": (POINTER.encode(), "Git LFS pointer.*git lfs pull"),
    "pointer from powershell": (POINTER.encode("utf-16"), "Git LFS pointer.*git lfs pull"),
    "page": (PAGE.encode(), "web page.*download the raw file"),
    "page from powershell": (PAGE.encode("utf-16"), "web page.*download the raw file"),
    "page with a comment": (b"<!-- moved -->" + PAGE.encode(), "web page.*download the raw file"),
    "coloured": (b"// ok\n\x1b[1mmodule\x1b[0m {}", "terminal's output.*without colour codes"),
    "utf-16 unmarked": ("module {\n}".encode("utf-16-le"), "UTF-16.*save it as UTF-8"),
    "bytecode": (b"ML\xefR\x0dMLIR22\x00\x01", "MLIR bytecode.*mlir-opt"),
    "ort": (b"\x14\x00\x00\x00ORTM" + bytes(20), r"ORT-format model.*\.onnx"),
    "ort with its root at 8": (b"\x08\x00\x00\x00ORTM" + bytes(20), r"ORT-format model.*\.onnx"),
    "checkpoint": (checkpoint(), "PyTorch checkpoint.*torch.onnx.export"),
    "old checkpoint": (pickle.dumps(0x1950A86A20F9469CFC6C, 2), "PyTorch.*torch.onnx.export"),
}


@pytest.mark.parametrize("kind", NOT_PROGRAMS)
@pytest.mark.parametrize("name", ["model.onnx", "model.mlir"])
def test_a_file_that_is_no_program_is_named(kind, name, tmp_path, capsys):
    data, message = NOT_PROGRAMS[kind]
    (tmp_path / name).write_bytes(data)
    assert main(["opt", str(tmp_path / name)]) == 1
    assert re.match(f"error: {name} .*{message}", capsys.readouterr().err)


def test_real_bytecode(tmp_path):
    path = tmp_path / "collatz.mlirbc"
    command = [require_tool("mlir-opt-22"), EXAMPLES / "collatz.mlir", "--emit-bytecode"]
    path.write_bytes(subprocess.check_output(command))
    with pytest.raises(explorer.ExplorerError, match="is MLIR bytecode"):
        explorer.load(path)


def test_a_real_ort_model(tmp_path):
    options = onnxruntime.SessionOptions()
    options.optimized_model_filepath = str(tmp_path / "model.ort")
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    onnxruntime.InferenceSession(case("onnx/flat/bert_names"), options)
    with pytest.raises(explorer.ExplorerError, match="is an ORT-format model"):
        explorer.load(tmp_path / "model.ort")


@pytest.mark.parametrize("share", [0.0001, 0.1, 0.5, 0.999])
def test_a_truncated_model(share):
    data = (EXAMPLES / "bert.onnx").read_bytes()
    with pytest.raises(explorer.ExplorerError, match=r"cut short: .*again"):
        explorer.load(data[: int(len(data) * share)])


@each_sample
@pytest.mark.parametrize("lost", [1, 5, 12, 23, 40])
def test_truncated_text(sample, lost, tmp_path):
    text = (EXAMPLES / sample).read_text(encoding="utf-8")
    (tmp_path / sample).write_text(text[: text.rindex("}") + 1 - lost], encoding="utf-8")
    with pytest.raises(explorer.ExplorerError, match=rf"(?s){sample}:\d+.*cut short.*again"):
        explorer.load(tmp_path / sample)


def test_text_that_is_cut_inside_a_character():
    with pytest.raises(explorer.ExplorerError, match=r"cut short.*again"):
        explorer.load(ACCENTED["mlir"].encode("utf-16")[:-9])


def test_a_mistake_in_a_whole_file_is_not_blamed_on_truncation():
    with pytest.raises(explorer.ExplorerError) as caught:
        explorer.parse("func.func @f() {\n  %x = \n  return return\n}\n")
    assert "cut short" not in str(caught.value)


@pytest.mark.parametrize(("name", "reason"), [("lost.onnx", "no such file"), ("", "directory")])
def test_a_path_that_is_no_file(name, reason, tmp_path):
    with pytest.raises(explorer.ExplorerError, match=f"cannot read .*{reason}"):
        explorer.load(tmp_path / name)
