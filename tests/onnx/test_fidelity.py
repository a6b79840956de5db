"""What a file holds besides its computation must survive, and inlining must not trip on it."""

import json

import numpy as np
import onnx
import onnx_ir
import pytest
from onnx import TensorProto, helper, numpy_helper

import explorer
from tests.support.cases import case
from tests.support.models import hostile_model, onnx_model
from tests.support.onnx_oracle import assert_same_arrays, read_proto, run_onnxruntime

X = np.array([1, -2], np.float32)


def decorate(message, text):
    message.doc_string = f"about {text}"
    message.metadata_props.add(key=text, value="kept")


def rich_model():
    model = read_proto(case("onnx/valid/attr_ref_in_branch"))
    graph, function = model.graph, model.functions[0]
    branch = function.node[0].attribute[0]
    graph.initializer.append(numpy_helper.from_array(X, "unused"))
    sequence = helper.make_sequence_type_proto(helper.make_tensor_type_proto(1, ["n", None]))
    for name, type in (
        ("maybe", helper.make_optional_type_proto(sequence)),
        ("table", helper.make_map_type_proto(TensorProto.STRING, sequence)),
        ("thin", helper.make_sparse_tensor_type_proto(1, [3])),
    ):
        graph.input.append(helper.make_value_info(name, type))
    graph.value_info.append(helper.make_tensor_value_info("of nothing", 1, [2]))
    graph.value_info.append(helper.make_tensor_value_info("unused", 1, [2]))
    graph.input[0].type.tensor_type.shape.dim[0].denotation = "DATA_BATCH"
    graph.quantization_annotation.add(tensor_name="x")
    function.value_info.append(helper.make_tensor_value_info("r", 1, ["k"]))
    parts = (model, graph, function, graph.node[0], function.node[0], branch.g, branch.g.node[1])
    for index, part in enumerate((*parts, graph.input[0], graph.output[0], graph.initializer[0])):
        decorate(part, f"part{index}")
    branch.doc_string, model.producer_name, model.model_version = "a branch", "a test", 7
    return model


@pytest.mark.parametrize("make", [rich_model, hostile_model])
def test_everything_survives_a_round_trip_and_an_undo(make, tmp_path):
    program = explorer.load(make())
    assert program.to_onnx() == make()
    program.inline().remove_dead_functions().seek(0)
    with pytest.warns(UserWarning, match="uses position 0"):
        program.save(tmp_path / "back.onnx")
    assert onnx.load(tmp_path / "back.onnx") == make()


def test_an_inlined_node_has_its_own_metadata_the_calls_and_its_path():
    node = explorer.load(rich_model(), inline=True).to_onnx().graph.node[0]
    metadata = {entry.key: entry.value for entry in node.metadata_props}
    assert json.loads(metadata.pop("ir_explorer.call_path")) == [["lib::Choose", "", 1]]
    assert metadata == {"part4": "kept", "part3": "kept"}
    assert node.doc_string == "about part4"


def test_call_paths_come_back_as_origins_and_stay_as_they_are():
    flat = explorer.load(case("onnx/exported/lstm"), inline=True).to_onnx()
    again = explorer.load(flat)
    path = [call.function for call in again.find(op_type="Erf")[0].origin.calls]
    assert [name.partition("::")[2] for name in path] == ["Cell", "Sequential", "GELU"]
    assert again.to_onnx() == flat


def test_functions_that_training_graphs_call_stay_alive():
    model = read_proto(case("onnx/valid/dead_and_live_functions"))
    model.training_info.add().algorithm.node.add(op_type="OnlyFromUnused", domain="lib")
    saved = explorer.load(model, inline=True).to_onnx()
    assert [function.name for function in saved.functions] == ["OnlyFromUnused"]
    assert saved.training_info == model.training_info


def test_a_shadowing_input_is_renamed_only_once_it_would_capture():
    model = onnx_model(
        """main (float[2] k, int64 n) => (float[2] y) {
          p = lib.Same (k)
          y = Loop (n, "", p) <body = b (int64 i, bool c, float[2] k) => (bool d, float[2] s) {
            d = Identity (c)  s = Add (k, p)
          }>
        }""",
        "Same (v) => (v) {}",
    )
    assert explorer.load(model).to_onnx().graph == model.graph
    inlined = explorer.load(model, inline=True).to_onnx()
    assert_same_arrays(run_onnxruntime(inlined, {"k": X, "n": np.array(3)}), {"y": 4 * X})


def test_results_that_pass_through_get_an_identity_in_a_branch_and_at_the_outputs():
    model = onnx_model(
        """main (float[2] x, bool c) => (float[2] a, float[2] b, float[2] y) {
          a = Neg (x)
          b = lib.Same (a)
          y = If (c) <then_branch = t () => (float[2] p) { p = lib.Same (x) },
                      else_branch = e () => (float[2] q) { q = lib.Same (b) }>
        }""",
        "Same (v) => (v) {}",
    )
    inlined = explorer.load(model, inline=True).to_onnx()
    onnx.checker.check_model(inlined, full_check=True)
    outputs = run_onnxruntime(inlined, {"x": X, "c": np.array(False)})
    assert_same_arrays(outputs, {"a": -X, "b": -X, "y": -X})


def test_a_graph_as_a_default_is_copied_for_each_use_and_its_calls_are_inlined():
    model = onnx_model(
        "main (bool c) => (float y) { y = lib.Pick (c) }",
        "Pick <g> (c) => (r) { r = If <then_branch: graph = @g, else_branch: graph = @g> (c) }",
        "Two () => (r) { r = Constant <value = float {2}> () }",
    )
    default = onnx.parser.parse_graph("g () => (float t) { t = lib.Two () }")
    del model.functions[0].attribute[:]
    model.functions[0].attribute_proto.append(helper.make_attribute("g", default))
    assert explorer.load(model).remove_dead_functions().to_onnx() == model
    inlined = explorer.load(model, inline=True).to_onnx()
    onnx.checker.check_model(inlined, full_check=True)
    assert not inlined.functions
    assert run_onnxruntime(inlined, {"c": np.array(True)}) == {"y": 2}


def test_every_kind_of_source_gives_the_same_program():
    path = case("onnx/exported/lstm")
    proto = onnx.load(path)
    exported = type("ONNXProgram", (), {"model_proto": proto})()
    for source in (str(path), path.read_bytes(), proto, onnx_ir.from_proto(proto), exported):
        assert str(explorer.load(source)) == str(explorer.load(path))


def test_a_malformed_model_displays_but_does_not_save(tmp_path):
    program = explorer.load(case("onnx/broken/node_cycle"))
    assert "%right = Neg(%left)" in str(program)
    with pytest.raises(explorer.ExplorerError, match="`left` and `right` need each other"):
        program.save(tmp_path / "cycle.onnx")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("example", "suffix", "op"), [("collatz", "onnx", "arith.constant"), ("lstm", "mlir", "onnx.")]
)
def test_a_format_that_cannot_express_an_op_names_it(example, suffix, op, tmp_path):
    with pytest.raises(explorer.ExplorerError, match=op):
        explorer.example(example).save(tmp_path / f"out.{suffix}")


def test_a_bodys_types_are_copied_only_to_the_calls_that_they_fit():
    model = onnx_model(
        "main (float[2] x, float[3] z) => (float[2] p, float[3] q) {p = lib.F (x) q = lib.F (z)}",
        "F (float[2] v) => (r) <float[2] t> { t = Neg (v)  r = Abs (t) }",
    )
    inlined = explorer.load(model, inline=True).to_onnx()
    onnx.checker.check_model(inlined, full_check=True)
    assert [entry.name for entry in inlined.graph.value_info] == ["t.1"]
