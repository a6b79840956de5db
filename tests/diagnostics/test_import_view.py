"""The import, one source node at a time."""

import json

import onnx
import pytest

import explorer
from explorer.dialects.onnx.protos import find_all
from explorer.views.importing.import_walk import NAMES_SHOWN, ImportWalk
from tests.support.cases import each_case
from tests.support.onnx_oracle import read_proto

TEXT = """<ir_version: 10, opset_import: ["" : 18, "lib" : 1]>
main (float[3] x, bool c) => (float[3] y) {
  y = Add (early, nowhere)
  [first] early = lib.F <given = 2.0> (x, c)
}
<domain: "lib", opset_import: ["" : 18]>
F <given, unset, usual = 0.5> (v, c) => (r) {
  s = Selu <alpha: float = @usual> (v)
  r = If (c) <
    then_branch = a () => (float[3] t) { t = Neg (s) },
    else_branch = b () => (float[3] e) { e = Abs (s) }>
}
"""


def frames(program):
    walk = ImportWalk(program.module, program.diagnostics)
    return [walk.frame(index) for index in range(len(walk))]


def marked(frame, mark):
    return [row["name"] for row in frame["names"] if row[mark]]


def bound(frame):
    return {row["name"]: (row["how"], row["value"]) for row in frame["attributes"]}


@each_case("onnx/valid", "onnx/broken", "onnx/exported")
def test_there_is_a_frame_for_each_node_in_file_order(path):
    program, nodes = explorer.load(path), list(find_all(read_proto(path), onnx.NodeProto))
    shown = frames(program)
    assert json.loads(json.dumps(shown)) == shown
    assert [marked(f, "defined") for f in shown] == [[*filter(None, n.output)] for n in nodes]
    assert [{*marked(f, "read")} for f in shown] == [{*n.input} - {""} for n in nodes]
    assert all(node.op_type in frame["source"] for frame, node in zip(shown, nodes))
    assert sum(len(frame["problems"]) for frame in shown) == len(program.diagnostics)


def test_a_broken_and_unsorted_model():
    add, call, *_ = frames(explorer.parse(TEXT))
    assert add["source"] == "y = Add (early, nowhere)"
    assert marked(add, "undefined") == ["nowhere"]
    assert [problem["severity"] for problem in add["problems"]] == ["error", "warning"]
    assert call["problems"] == []


def test_how_each_attribute_was_bound():
    _, call, selu, branching, *_ = frames(explorer.parse(TEXT))
    assert bound(call) == {
        "given": ("literal", "2.0"),
        "unset": ("absent", ""),
        "usual": ("default", "0.5"),
    }
    assert bound(selu) == {"alpha": ("reference", "@usual"), "gamma": ("default", "1.050701")}
    assert "0.5" in selu["attributes"][0]["note"]
    assert bound(branching)["else_branch"] == ("graph", "{ 1 node }")
    assert branching["source"].endswith("{ e = Abs (s) }>")


def test_a_branch_sees_its_function_but_not_its_sibling_or_the_caller():
    last = frames(explorer.parse(TEXT))[-1]
    assert [row["name"] for row in last["names"]] == ["v", "c", "s", "e"]


def test_a_binary_node_is_spelt_as_onnx_text():
    call = frames(explorer.load(onnx.parser.parse_model(TEXT)))[1]
    assert call["source"] == "[first] early = lib.F <given = 2.0> (x, c)"


def test_the_table_is_capped_but_has_all_that_the_node_reads():
    nodes = "\n".join(f"v{i + 1} = Add (v{i}, v0)" for i in range(500))
    header = '<ir_version: 10, opset_import: ["" : 18]> main (float v0) => (float v500)'
    last = ImportWalk(explorer.parse(f"{header} {{ {nodes} }}").module).frame(499)
    assert marked(last, "read") == ["v0", "v499"]
    assert len(last["names"]) == NAMES_SHOWN + 2
    assert len(last["names"]) + last["names_omitted"] == 501


def test_every_op_leads_to_a_frame():
    program = explorer.parse(TEXT)
    walk = ImportWalk(program.module)
    for op in program.find():
        frame = walk.frame(walk.index_of(op.id))
        is_node = not (op.kind.function or op.kind.bookkeeping)
        assert (frame["op_id"] == op.id) == is_node
        assert program.op(frame["op_id"]).home is op.home
    assert walk.index_of(10**6) is None
    with pytest.raises(explorer.ExplorerError, match="no source node 6"):
        walk.frame(6)


@pytest.mark.parametrize("name", ["collatz", "transpose", "maze"])
def test_other_formats_quote_their_source_line(name):
    program = explorer.example(name)
    lines, shown = program.module.text.split("\n"), frames(program)
    numbers = [program.op(frame["op_id"]).location.line for frame in shown]
    assert len(shown) > 10 and numbers == sorted(numbers)
    for number, frame in zip(numbers, shown):
        assert frame["source"].split("\n")[0].strip() == lines[number - 1].strip()
