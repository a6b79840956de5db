"""The summary's figures, against counts that are made in other ways."""

import json
from collections import Counter

import numpy as np
import onnx
import onnx.inliner
import pytest
from onnx import TensorProto, helper, numpy_helper

import explorer
from explorer.cli import main
from explorer.views.numbers import compact
from tests.support.cases import case
from tests.support.models import hostile_model, onnx_model, onnx_program, tower
from tests.support.onnx_oracle import run_onnxruntime

PRODUCTS = [
    ("MatMul", [(5, 1, 2, 3), (4, 3, 7)], {}),
    ("MatMul", [(3,), (2, 3, 7)], {}),
    ("MatMul", [(3,), (3,)], {}),
    ("Gemm", [(3, 2), (5, 3)], {"transA": 1, "transB": 1}),
    ("Conv", [(2, 6, 9, 8), (4, 3, 3, 2)], {"group": 2, "strides": [2, 1], "dilations": [1, 2]}),
    ("ConvTranspose", [(2, 4, 5), (4, 3, 3)], {"group": 2, "strides": [2]}),
    ("Einsum", [(2, 3, 4, 5), (3, 5, 7)], {"equation": "a...ij,...jk->a...ik"}),
    ("Einsum", [(2, 3), (5,)], {"equation": "ij, k"}),
]


def one_node(op_type, shapes, attributes, opset=18):
    inputs = [
        helper.make_tensor_value_info(f"x{i}", TensorProto.FLOAT, s) for i, s in enumerate(shapes)
    ]
    node = helper.make_node(op_type, [each.name for each in inputs], ["y"], **attributes)
    output = helper.make_tensor_value_info("y", TensorProto.FLOAT, None)
    graph = helper.make_graph([node], "main", inputs, [output])
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=10)


@pytest.mark.parametrize(("op_type", "shapes", "attributes"), PRODUCTS)
def test_on_inputs_of_ones_the_outputs_add_up_to_the_multiply_adds(op_type, shapes, attributes):
    model = one_node(op_type, shapes, attributes)
    ones = {f"x{i}": np.ones(shape, np.float32) for i, shape in enumerate(shapes)}
    assert explorer.load(model).summary().macs == run_onnxruntime(model, ones)["y"].sum()


def test_recurrence_and_attention_count_their_inner_products():
    lstm = one_node("LSTM", [(7, 2, 3), (1, 20, 3), (1, 20, 5)], {"hidden_size": 5})
    assert explorer.load(lstm).summary().macs == 7 * 2 * 4 * (5 * 3 + 5 * 5)
    attention = one_node("Attention", [(2, 4, 3, 8), (2, 2, 5, 8), (2, 2, 5, 6)], {}, opset=23)
    assert explorer.load(attention).summary().macs == 2 * 4 * (3 * 8 * 5 + 3 * 5 * 6)


@pytest.mark.parametrize("name", ["bert", "gpt2", "lstm"])
def test_calls_count_as_they_do_once_onnx_has_inlined_them(name):
    model = onnx.load(case(f"onnx/exported/{name}"))
    flat = onnx.inliner.inline_local_functions(model)
    arrays = [numpy_helper.to_array(tensor) for tensor in model.graph.initializer]
    summary = explorer.load(model).summary()
    assert summary.parameters == sum(array.size for array in arrays)
    assert summary.bytes == sum(array.nbytes for array in arrays)
    assert summary.op_counts == Counter(node.op_type for node in flat.graph.node)
    assert summary.macs == explorer.load(flat).summary().macs > 0


SHARED = (
    "main (float[n,2] x, float[5,2] z) => (y, v)"
    "<float[2,3] w = {1,2,3,4,5,6}, float[1] idle = {0}>"
    "{ copy = Identity (w) [one] y = lib.F (x, w) [two] v = lib.F (z, copy) }",
    "F (a, b) => (c) { c = MatMul (a, b) }",
)


def test_a_shared_weight_counts_once_and_each_call_has_its_own_shapes():
    summary = onnx_program(*SHARED).summary({"n": 4})
    assert (summary.parameters, summary.bytes, summary.macs) == (7, 28, 24 + 30)
    rows = {path: (g.parameters, g.macs, g.shares_weights) for path, g in summary.groups.items()}
    assert rows == {"one": (6, 24, True), "two": (6, 30, True)}
    assert summary.uncounted == [] and summary.inputs == {"x": "f32[4,2]", "z": "f32[5,2]"}


def test_it_says_what_it_could_not_count_and_how_to_help(tmp_path, capsys):
    summary = onnx_program(*SHARED).summary()
    assert summary.macs == 30 and summary.groups["one"].macs is None
    for text in str(summary), summary._repr_html_():
        assert "at least 30" in text and "1 MatMul: their shapes are not known" in text
    assert "dims={'n': 1}" in str(summary)
    onnx.save(onnx_model(*SHARED), path := str(tmp_path / "m.onnx"))
    assert main(["summary", path]) == 0 and "--dims 'n=1'" in capsys.readouterr().out
    for passes in [], ["--infer-shapes"]:
        assert main(["summary", path, "--dims", "n=1", "--json", *passes]) == 0
        assert [g["macs"] for g in json.loads(capsys.readouterr().out)["groups"]] == [6, 30]


def test_no_weight_is_read_and_packed_ones_take_half_a_byte():
    model = onnx_model("main (float x) => (float y) { y = Neg (x) }")
    weight = model.graph.initializer.add(name="w", data_type=TensorProto.INT4, dims=[1001, 3])
    weight.data_location = TensorProto.EXTERNAL
    weight.external_data.add(key="location", value="nowhere.bin")
    summary = explorer.load(model).summary()
    assert (summary.parameters, summary.bytes) == (3003, 1502)


@pytest.mark.parametrize(("trips", "macs"), [("three", 24), ("n", 8)])
def test_a_loop_counts_for_each_round_that_is_known(trips, macs):
    summary = onnx_program(
        "main (float[2,2] x, int64 n) => (y) { three = Constant <value_int = 3> ()"
        f'y = Loop ({trips}, "", x) <body = b (int64 i, bool c, float[2,2] v) => (d, w)'
        "{ d = Identity (c) w = MatMul (v, v) }> }"
    ).summary()
    assert (summary.macs, bool(summary.uncounted)) == (macs, trips == "n")


@pytest.mark.parametrize(("condition", "macs"), [("yes", 8), ("c", 16)])
def test_only_one_branch_counts(condition, macs):
    summary = onnx_program(
        "main (float[2,2] x, bool c) => (y) { yes = Constant <value = bool {1}> ()"
        f"y = If ({condition}) <then_branch = t () => (a) {{ a = MatMul (x, x) }},"
        "else_branch = e () => (b) { m = MatMul (x, x) b = MatMul (m, x) }> }"
    ).summary()
    assert (summary.macs, bool(summary.uncounted)) == (macs, condition == "c")


def test_calls_that_double_are_multiplied_and_not_walked():
    model = tower(60, calls=2)
    model.functions[-1].node[0].CopyFrom(helper.make_node("Einsum", "vv", "r", equation="i,i->i"))
    program = explorer.load(model)
    summary = program.summary()
    assert (summary.op_counts, summary.macs) == ({"Einsum": 2**60}, 2**61)
    assert any(group.is_cut for group in summary.groups.values()) and len(str(summary)) < 5000
    assert program.call_graph(show="macs").to_networkx().nodes["F60"]["macs"] == 2**61


def test_each_function_of_a_cycle_counts_once():
    summary = onnx_program(
        "main (float[2,2] x) => (y) { y = lib.A (x) }",
        "A (v) => (r) { m = MatMul (v, v) r = lib.B (m) }",
        "B (v) => (r) { n = Neg (v) r = lib.A (n) }",
    ).summary()
    assert summary.op_counts == {"MatMul": 1, "Neg": 1, "call": 1}
    assert summary.uncounted == ["The recursive calls to `A` are not followed."]
    assert list(summary.groups) == ["A", "A/B"] and "at least 8" in str(summary)


def test_stablehlo_counts_its_products():
    assert explorer.example("stablehlo").summary().macs == 2 * (2 * 3 * 3)


def test_hostile_names_stay_text():
    assert "<script" not in (html := explorer.load(hostile_model()).summary()._repr_html_())
    assert "<img" not in html and "模型" in html


@pytest.mark.parametrize(
    ("number", "text"), [(0, "0"), (999, "999"), (999_600, "1 M"), (22_565_888, "22.6 M")]
)
def test_numbers_are_rounded_to_three_digits(number, text):
    assert compact(number) == text


def test_the_advice_names_the_symbols_of_a_computed_size():
    model = one_node("MatMul", [("n", 2), (2, "n + past")], {})
    assert "dims={'n': 1, 'past': 1}" in str(explorer.load(model).summary())
    assert explorer.load(model).summary({"n": 1, "past": 1}).macs == 4
