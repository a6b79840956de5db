"""Toy's source language and IR text, through inlining, inference and running."""

import numpy as np
import pytest

import explorer
from explorer.formats.mlir import write
from explorer.ir import ParseError, TensorType
from explorer.ir.verifier import verify

SOURCE = """# A comment.
def flip(a) { return transpose(a); }
def show(a) { print(a); }
def main() {
  var a<2, 1> = [1, 2.5];
  show(a + flip(flip(a)) * a);
}
"""
IR = """\
toy.func private @flip(%a: tensor<*xf64>) -> tensor<*xf64> {
  %0 = toy.transpose(%a : tensor<*xf64>) to tensor<*xf64>
  toy.return %0 : tensor<*xf64>
}
toy.func private @show(%a: tensor<*xf64>) {
  toy.print %a : tensor<*xf64>
  toy.return
}
toy.func @main() {
  %0 = toy.constant dense<[1.0, 2.5]> : tensor<2xf64>
  %a = toy.reshape(%0 : tensor<2xf64>) to tensor<2x1xf64>
  %1 = toy.generic_call @flip(%a) : (tensor<2x1xf64>) -> tensor<*xf64>
  %2 = toy.generic_call @flip(%1) : (tensor<*xf64>) -> tensor<*xf64>
  %3 = toy.mul %2, %a : (tensor<*xf64>, tensor<2x1xf64>) -> tensor<*xf64>
  %4 = toy.add %a, %3 : (tensor<2x1xf64>, tensor<*xf64>) -> tensor<*xf64>
  toy.generic_call @show(%4) : (tensor<*xf64>) -> ()
  toy.return
}
"""


def test_source_becomes_ir_text_which_reads_back():
    assert str(explorer.parse(SOURCE)) == IR
    assert write(explorer.parse(IR).module) == IR


def test_ops_point_into_the_source():
    program = explorer.parse(SOURCE)
    assert program.find("mul")[0].location[1:3] == (6, 26)
    assert all(op.location.line and op.location.column for op in program.find())


def test_inlining_casts_only_where_a_ranked_argument_meets_an_unranked_parameter():
    program = explorer.parse(SOURCE).inline().remove_dead_functions()
    (cast,) = program.find("cast")
    assert (cast.operands[0].name, cast.results[0].type) == ("a", TensorType("f64"))
    assert verify(program.module) == []
    assert explorer.parse(write(program.module)).diagnostics == []


def test_older_ir_text_with_bare_func_and_generic_ops():
    program = explorer.parse("""
        func @square(%x: tensor<*xf64>) -> tensor<*xf64> attributes {sym_visibility = "private"} {
          %0 = "toy.mul"(%x, %x) : (tensor<*xf64>, tensor<*xf64>) -> tensor<*xf64>
          "toy.return"(%0) : (tensor<*xf64>) -> ()
        }
        func @main() -> tensor<2xf64> {
          %0 = "toy.constant"() {value = dense<3.0> : tensor<2xf64>} : () -> tensor<2xf64>
          %1 = "toy.generic_call"(%0) {callee = @square} : (tensor<2xf64>) -> tensor<2xf64>
          "toy.return"(%1) : (tensor<2xf64>) -> ()
        }""")
    program.inline().remove_dead_functions()
    names = [op.op_type for op in program.find()]
    assert names == ["func", "constant", "cast", "mul", "cast", "return"]
    assert program.run()[0].tolist() == [9, 9]


def test_a_single_number_fills_a_shape():
    (result,) = explorer.parse("def main() { var a<2, 2> = 5.5; return a * 2; }").run()
    assert result.tolist() == [[11, 11], [11, 11]]


def test_only_main_is_a_root_and_what_it_calls_stays():
    text = "def mai() {} def a() {} def used() {} def main() { used(); }"
    program = explorer.parse(text).remove_dead_functions()
    assert [f.symbol for f in program.module.functions] == ["used", "main"]


@pytest.mark.parametrize("passes", [(), ("inline", "infer_shapes"), ("specialize",)])
def test_the_example_computes_what_numpy_does(passes):
    text = explorer.example("transpose").module.text.replace(
        "print(back + wide)", "return back + wide"
    )
    program = explorer.parse(text)
    for name in passes:
        getattr(program, name)()
    wide, weights = np.arange(1, 7).reshape(2, 3), np.array([[2, 0, 1], [1, 3, 2]])
    np.testing.assert_array_equal(program.run()[0], (wide * weights) ** 2 + wide)
    assert explorer.parse(write(program.module)).diagnostics == []


def test_inference_ranks_every_value_after_inlining():
    program = explorer.example("transpose").inline().remove_dead_functions().infer_shapes()
    assert "*" not in str(program)
    assert program.find("print")[0].operands[0].type == TensorType("f64", (2, 3))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("print(b);", "`b` is not defined"),
        ("g();", "no function `g`"),
        ("f([1], [2]);", "passes 2 values, but `f` declares 1"),
        ("var a = f([1]);", "expects 1 value, but `f` declares 0"),
        ("return; print(1);", "must be the last op"),
        ("print([1, 2] * [1, 2, 3]);", "needs equal shapes"),
        ("var a<2, 2> = [1, 2, 3];", "3 elements cannot be reshaped"),
    ],
)
def test_a_wrong_program_loads_with_an_error(body, message):
    program = explorer.parse(f"def f(x) {{ }}\ndef main() {{ {body} }}")
    assert [d.location.line for d in program.diagnostics if message in d.message] == [2]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("var a = 1", "expected `;`"),
        ("var a = [[1, 2], [3]];", "rows of this literal differ"),
        ("var a = 1; var a = 2;", "already declared"),
        ("print(1 - 2);", "Toy has no `-`"),
        ("print(transpose(1, 2));", "takes one argument, not 2"),
        ("var a = print(1);", "gives no value"),
        ("print(" + "(" * 5000, "nested too deeply"),
    ],
    ids=lambda text: text[:24],
)
def test_source_that_does_not_parse(body, message):
    with pytest.raises(ParseError, match=message):
        explorer.parse(f"def main() {{ {body} }}")
