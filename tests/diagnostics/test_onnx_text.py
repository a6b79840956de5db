"""Lines and columns in ONNX text, and text or strings that could trip the reader."""

import onnx
import pytest

import explorer
from tests.support.cases import case_files

TRICKY = """<ir_version: 10, opset_import: ["" : 18, "lib" : 1], doc_string: "} x = { \\" #">
# y = Neg (x) {
main (float[2] x, bool c) => (float[2] y) <float[2] w = {1, 2}> {
  ["a = {"] a = Add (x, w)  # b = Neg (a)
  b =
    lib.F (c) <k = 1>
  "odd name" = Constant <value = float[2] {1, 2}> () y = Add (a, b)
}
<domain: "lib", opset_import: ["" : 18]>
F <k, g: graph = d () => (float[2] t) { t = Constant <value_floats = [1.0, 2.0]> () }>
  (c) => (r) {
  r = If (c) <then_branch: graph = @g, else_branch = e () => (float[2] u) {
    u = Constant <value = float[2] {3, 4}> ()
  }>
}
"""


def text_at(op, module):
    return module.text.split("\n")[op.location.line - 1][op.location.column - 1 :]


def test_comments_strings_and_tensors_do_not_mislead():
    program = explorer.parse(TRICKY)
    places = [(op.op_type, *op.location[1:3]) for op in program.find() if not op.kind.bookkeeping]
    assert places == [
        ("graph", 3, 1), ("Add", 4, 3), ("call", 5, 3), ("Constant", 7, 3), ("Add", 7, 54),
        ("function", 10, 1), ("If", 12, 3), ("Constant", 13, 5), ("Constant", 10, 41),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "path",
    [p for p in case_files("onnx/valid", "onnx/broken") if p.suffix == ".onnxtxt"],
    ids=lambda p: p.stem,
)
def test_each_node_stands_where_its_location_says(path):
    program = explorer.load(path)
    for op in program.find():
        if op.kind.function:
            assert text_at(op, program.module).startswith(op.info.name or op.label)
        elif not op.kind.bookkeeping:
            start = text_at(op, program.module).lstrip('["')
            assert start.startswith(op.label or op.results[0].name)


@pytest.mark.parametrize("depth", [40, 100_000])
@pytest.mark.parametrize("kind", ["graphs", "types"])
def test_deep_nesting_is_refused_and_does_not_crash(kind, depth):
    if kind == "graphs":
        inside = "y = If (x) <then_branch = g () => (y) {" * depth + "}>" * depth
        text = f"main (bool x) => (y) {{ {inside} }}"
    else:
        text = f"main ({'seq(' * 2 * depth}float{')' * 2 * depth} x) => (x) {{ }}"
    with pytest.raises(explorer.ExplorerError, match="nested too deeply"):
        explorer.parse(text, "onnxtxt")


@pytest.mark.parametrize("word", [b"odd name", b"a = {", b"lib", b"main", b"} x = {"])
def test_strings_that_are_not_unicode_are_mended_with_a_warning(word):
    data = onnx.parser.parse_model(TRICKY).SerializeToString()
    program = explorer.load(data.replace(word, b"\xff" + word[1:]))
    [warning] = program.diagnostics
    assert warning.severity == "warning" and "UTF-8" in warning.message
    assert b"\\xff" + word[1:] in program.to_onnx().SerializeToString()
