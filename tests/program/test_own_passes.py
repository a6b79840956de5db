"""A user's pass reads and writes the ops of built-in dialects in plain Python values."""

import numpy as np
import onnx
import pytest

import explorer
from explorer import extend
from tests.support.mlir_oracle import mlir_opt
from tests.support.models import onnx_program
from tests.support.onnx_oracle import run_onnxruntime


def replacing(op_type, kind, attrs=None, keeps_operands=True, **parts):
    def replace(timeline):
        op = next(op for op in timeline.module.walk() if op.op_type == op_type)
        results = [extend.Value(type=result.type) for result in op.results]
        new = extend.Op(kind, op.operands if keeps_operands else (), results, attrs or {}, **parts)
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
        ("dense<2> : tensor<3xi32>", [2, 2, 2]),
        ("[[1], [2]]", "[[1], [2]]"),
        ("#my.mode<fast>", "#my.mode<fast>"),
    ],
)
def test_an_mlir_attribute_as_a_plain_value(text, value):
    [op] = explorer.parse(ADD.format(f"{{k = {text}}}")).find("addi")
    assert (op.attribute("k"), op.attribute("other", 5)) == (value, 5)


PROGRAM = """
func.func private @square(%x: i32) -> i32 { %y = arith.muli %x, %x : i32  return %y : i32 }
func.func @main(%a: i32) -> i32 {
  %k = arith.constant 2 : i32
  %c = call @square(%k) : (i32) -> i32
  %m = memref.alloc() {alignment = 8} : memref<2xi32>
  %r = arith.addi %a, %c {cost = 1} : i32
  return %r : i32
}"""
UNTYPED = extend.Region([extend.Block([extend.Value("x")])])


def kind(name):
    return extend.OpKind(name.partition(".")[0], name)


def saved(program, folder):
    program.save(folder / "out.mlir")
    return explorer.parse(mlir_opt((folder / "out.mlir").read_text()))


@pytest.mark.parametrize("op_type", ["addi", "constant", "call", "func", "return"])
def test_attributes_that_are_set_on_any_op_are_saved(op_type, tmp_path):
    program = explorer.parse(PROGRAM).apply(setting(op_type, cost=2, tag="hot"))
    op = saved(program, tmp_path).find(op_type)[0]
    assert (op.attribute("cost"), op.attribute("tag")) == (2, "hot")


@pytest.mark.parametrize(
    ("custom_pass", "result"),
    [
        (setting("constant", value=np.int32(3)), 19),
        (replacing("call", kind("arith.constant"), {"value": -7}, False), 3),
        (replacing("constant", kind("func.call"), refs=["five"]), 35),
    ],
)
def test_constants_calls_and_functions_run_after_saving(custom_pass, result, tmp_path):
    def add_five(timeline):
        i32, main = extend.ScalarType("i32"), timeline.module.functions[-1]
        five = extend.Op(kind("arith.constant"), [], [extend.Value("k", i32)], {"value": 5})
        body = extend.Region(
            [extend.Block([], [five, extend.Op(kind("func.return"), five.results)])]
        )
        signature = extend.FunctionType((), (i32,))
        with timeline.step("mine", "Add it", main) as rewriter:
            rewriter.append(
                extend.Symbol(kind("func.func"), "five", "private", signature, regions=[body]),
                main.block,
            )

    program = explorer.parse(PROGRAM).apply(add_five).apply(custom_pass)
    assert program.diagnostics == []
    for each in program, saved(program, tmp_path):
        assert each.run([10], ops={"memref.alloc": lambda: 0}) == [result]


@pytest.mark.parametrize("value", [[[1, 2.5]], [[np.inf, -1e-9]]])
def test_a_tensor_constant_is_saved(value, tmp_path):
    text = """func.func @main() -> tensor<1x2xf64> {
      %t = arith.constant dense<0.0> : tensor<1x2xf64>  return %t : tensor<1x2xf64> }"""
    program = explorer.parse(text).apply(setting("constant", value=value))
    assert saved(program, tmp_path).run()[0].tolist() == value


@pytest.mark.parametrize(
    ("custom_pass", "cause"),
    [
        (replacing("call", kind("arith.muli")), "needs 2 operands"),
        (replacing("addi", kind("arith.cmpi"), {"predicate": "gt"}), "one of eq, ne"),
        (replacing("call", kind("func.call"), {"callee": "square"}), "needs its callee"),
        (replacing("constant", kind("arith.constant")), "lacks something"),
        (replacing("alloc", kind("my.alloc"), regions=[UNTYPED]), "needs a type"),
        (setting("constant", value=1.5), "no constant of the type i32"),
        (setting("alloc", alignment=16), "part of its text"),
    ],
)
def test_an_op_that_could_not_be_written_undoes_its_step(custom_pass, cause):
    program = explorer.parse(PROGRAM)
    with pytest.raises(explorer.ExplorerError, match=cause):
        program.apply(custom_pass)
    assert str(program) == str(explorer.parse(PROGRAM))


def test_an_onnx_weight_is_made_from_an_array():
    program = onnx_program("main (float[2] x) => (float[2] y) { n = Neg (x)  y = Add (x, n) }")
    program.apply(replacing("Neg", kind("onnx.initializer"), {"value": np.float32([1, 2])}, False))
    assert run_onnxruntime(program.to_onnx(), {"x": np.float32([1, 1])})["y"].tolist() == [2, 3]


def test_a_new_domain_is_imported():
    program = onnx_program("main (float[2] x) => (float[2] y) { y = Relu (x) }")
    program.apply(replacing("Relu", kind("onnx.com.microsoft.Gelu")))
    onnx.checker.check_model(program.to_onnx())
    assert program.check(against="onnxruntime").ok
