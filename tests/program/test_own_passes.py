"""A user's pass reads and writes the ops of built-in dialects in plain Python values."""

import numpy as np
import onnx
import pytest

import explorer
from explorer import extend
from tests.support.mlir_oracle import mlir_opt
from tests.support.models import onnx_program
from tests.support.onnx_oracle import run_onnxruntime


def replacing(op_type, kind, attrs=None, keeps_operands=True):
    def replace(timeline):
        op = next(op for op in timeline.module.walk() if op.op_type == op_type)
        results = [extend.Value(type=result.type) for result in op.results]
        new = extend.Op(kind, op.operands if keeps_operands else (), results, attrs or {})
        with timeline.step("mine", "Replace it", op) as rewriter:
            rewriter.insert(new, op)
            rewriter.replace(op, results)

    return replace


def setting(op_type, **attrs):
    def change(timeline):
        op = next(op for op in timeline.module.walk() if op.op_type == op_type)
        with timeline.step("mine", "Change it", op) as rewriter:
            rewriter.set(op, "attrs", {**op.attrs, **attrs}, "Set the attributes")

    return change


@pytest.mark.parametrize(
    ("custom_pass", "expected"),
    [
        (setting("LeakyRelu", alpha=0.25), [-1, 2]),
        (replacing("LeakyRelu", extend.OpKind("onnx", "onnx.Abs")), [4, 2]),
        (
            replacing(
                "LeakyRelu",
                extend.OpKind("onnx", "onnx.Constant"),
                {"value": np.float32([7, 8])},
                False,
            ),
            [7, 8],
        ),
    ],
)
def test_onnx_nodes_run_and_save(custom_pass, expected):
    program = onnx_program("main (float[2] x) => (float[2] y) { y = LeakyRelu <alpha = 0.5> (x) }")
    inputs = {"x": np.float32([-4, 2])}
    model = program.apply(custom_pass).to_onnx()
    onnx.checker.check_model(model, full_check=True)
    assert program.run(inputs)[0].tolist() == expected
    assert run_onnxruntime(model, inputs)["y"].tolist() == expected
    assert (program.diagnostics, program.check(inputs).verdict) == ([], "differs")


def test_a_value_that_onnx_cannot_hold_is_refused_and_undone():
    program = onnx_program("main (float x) => (float y) { y = Elu (x) }")
    with pytest.raises(explorer.ExplorerError, match="no attribute value like"):
        program.apply(setting("Elu", alpha=object()))
    assert program.find("Elu")[0].attrs == {}


ADD = "func.func @main(%a: i32) -> i32 {{ %r = arith.addi %a, %a {} : i32  return %r : i32 }}"


def test_an_op_of_a_built_in_mlir_dialect_is_made_by_its_name():
    compare = replacing("addi", extend.OpKind("arith", "arith.muli"))
    assert explorer.parse(ADD.format("")).apply(compare).run([3]) == [9]


def test_plain_attributes_are_saved_as_mlir_and_read_back(tmp_path):
    attrs = {"i": -3, "f": 1e-05, "s": 'a, "b"', "no": False, "yes": True, "l": [1, 2.5, "x,y"]}
    custom_pass = replacing("addi", extend.OpKind("theirs", "theirs.op"), attrs)
    explorer.parse(ADD.format("")).apply(custom_pass).save(tmp_path / "out.mlir")
    [op] = explorer.parse(mlir_opt((tmp_path / "out.mlir").read_text())).find("theirs.op")
    assert {name: op.attribute(name) for name in op.attrs} == attrs


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3.0 : f32", 3.0),
        ("0x7F800000 : f32", np.inf),
        ("array<i64: 1, -2>", [1, -2]),
        ("array<i64>", []),
        ("dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>", [1, 2, 3, 4]),
        ("[[1], [2]]", "[[1], [2]]"),
        ("#my.mode<fast>", "#my.mode<fast>"),
    ],
)
def test_an_mlir_attribute_as_a_plain_value(text, value):
    [op] = explorer.parse(ADD.format(f"{{k = {text}}}")).find("addi")
    assert (op.attribute("k"), op.attribute("other", 5)) == (value, 5)
