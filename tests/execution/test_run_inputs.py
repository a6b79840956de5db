"""Inputs, entry points and custom ops."""

import numpy as np
import pytest

import explorer
from explorer import ExplorerError
from tests.support.cases import case

HEADER = '<ir_version: 10, opset_import: ["" : 18, "lib" : 1]>\n'


def identity(type):
    return explorer.parse(f"{HEADER}main ({type} x) => ({type} y) {{ y = Identity (x) }}")


@pytest.mark.parametrize(
    ("type", "given", "expected"),
    [
        ("float[2]", [1, 2], np.float32([1, 2])),
        ("float[N]", np.array([0.1]), np.float32([0.1])),
        ("float", 3, np.array(3, np.float32)),
        ("int32[2]", [1.0, -2.0], np.int32([1, -2])),
        ("uint8[1]", np.array([255]), np.uint8([255])),
        ("bool[2]", [0, 1], np.array([False, True])),
        ("string[1]", ["a"], np.array(["a"], object)),
    ],
)
def test_inputs_are_converted(type, given, expected):
    for inputs in ({"x": given}, {"%x": given}, [given]):
        np.testing.assert_array_equal(identity(type).run(inputs)[0], expected, strict=True)


@pytest.mark.parametrize(
    ("type", "inputs", "words"),
    [
        ("int32[1]", {"x": [1.5]}, "1.5 is not a whole number"),
        ("int8[1]", {"x": [128]}, "128 is out of its range"),
        ("uint8[1]", {"x": [-1]}, "-1 is out of its range"),
        ("int64[1]", {"x": [2**70]}, "out of its range"),
        ("bool[1]", {"x": [2]}, "2 is out of its range"),
        ("float16[1]", {"x": [1e9]}, "out of its range"),
        ("float[2]", {"x": [1, 2, 3]}, r"must be f32\[2\], but its shape is \[3\]"),
        ("float[2,N]", {"x": [[1], [2, 3]]}, "rows differ"),
        ("float[1]", {"x": ["a"]}, "other than numbers"),
        ("float[1]", {"x": [1j]}, "complex"),
        ("float[1]", {"x": None}, "None"),
        ("string[1]", {"x": [1]}, "other than text"),
        ("seq(float[1])", {"x": 1}, "must be sequence"),
        ("float[1]", {"xx": [1]}, "no input `xx`.*did you mean `x`"),
        ("float[1]", [[1], [2]], "holds 2 inputs"),
    ],
)
def test_wrong_inputs_are_explained(type, inputs, words):
    with pytest.raises(ExplorerError, match=words):
        identity(type).run(inputs)


def test_a_missing_input_is_named():
    with pytest.raises(ExplorerError, match="`good` and `bad`"):
        explorer.load(case("onnx/broken/shape_mismatch_second_call")).run({"x": np.ones((2, 3))})


def test_a_default_can_be_overridden():
    program = explorer.parse(
        HEADER + "main (float b, float x) => (float y) <float b = {10}> { y = Sub (x, b) }"
    )
    assert program.run([1]) == [-9]
    assert program.run({"x": 1, "b": 3}) == program.run([3, 1]) == [-2]
    assert program.debug().made_up == ["x"]


def test_made_up_inputs_follow_dims_and_are_shown_as_such():
    program = identity("float[batch,3]")
    debugger = program.debug(dims={"batch": 5})
    assert debugger.inputs["x"].shape == (5, 3)
    assert "Made-up inputs: `x`" in repr(debugger)
    assert program.debug([np.ones((1, 3))]).made_up == []
    for dims, words in [({"bach": 1}, "did you mean `batch`"), ({"batch": -1}, "whole number")]:
        with pytest.raises(ExplorerError, match=words):
            program.run(dims=dims)


def test_an_input_without_a_shape_stops_the_run_where_it_is_needed():
    debugger = identity("float[]").debug().resume()
    assert "input `x` cannot be made up, as its shape is unknown" in debugger.error


@pytest.mark.parametrize(("table", "used"), [("[1] t = {7}", {0}), ("[2] t = {7, 8}", {0, 1})])
def test_made_up_integers_are_safe_as_indices(table, used):
    program = explorer.parse(
        f"""{HEADER}main (int64[50] ids) => (float[50] y) <float{table}> {{
            y = lib.Embed (t, ids) }}
        <domain: "lib", opset_import: ["" : 18]>
        Embed (w, i) => (r) {{ j = Identity (i)  r = Gather (w, j) }}"""
    )
    debugger = program.debug().resume()
    assert debugger.done
    assert set(debugger.inputs["ids"]) == used


def test_results_belong_to_the_caller():
    x = np.zeros(1, np.float32)
    [y] = identity("float[1]").run([x])
    y[0] = x[0] = 1  # neither has become read-only
    assert not np.shares_memory(x, y)


def test_the_entry_is_asked_for_when_it_is_not_clear():
    text = "\n".join(f"func.func @{name}(%a: i8) -> i8 {{\n return %a : i8\n}}" for name in "fg")
    with pytest.raises(ExplorerError, match="entry=: there are `f` and `g`"):
        explorer.parse(text).run()
    assert explorer.parse(text).run([255], entry="g") == [-1]


CUSTOM = (
    HEADER
    + """main (float[2] x) => (float[2] y) { n = Neg (x)  y = lib.F <by = 3.0> (n) }
    <domain: "lib", opset_import: ["" : 18, "lib" : 1]>
    F <by> (v) => (r) { r = lib.Scale <factor: float = @by, mode = "fast"> (v) }"""
)


@pytest.mark.parametrize("name", ["Scale", "lib.Scale", "lib::Scale"])
def test_a_python_function_stands_in_for_a_custom_op(name):
    def scale(v, factor):
        v *= factor
        return v

    debugger = explorer.parse(CUSTOM).debug([[1, 2]], ops={name: scale}).resume()
    assert debugger.results[0].tolist() == [-3, -6]
    assert debugger["n"].tolist() == [-1, -2]


@pytest.mark.parametrize(
    ("ops", "words"),
    [
        (None, "ops={'lib.Scale': function}"),
        ({"Scale": lambda v: 1 / 0}, "raised ZeroDivisionError"),
        ({"Scale": lambda v: None}, "returned 0 values"),
    ],
)
def test_an_op_that_cannot_run_stops_the_debugger_with_earlier_values_visible(ops, words):
    debugger = explorer.parse(CUSTOM).debug([[1, 2]], ops=ops).resume()
    assert words in debugger.error
    assert debugger.step().op.op_type == "Scale"
    assert debugger.value("n", 0).tolist() == [-1, -2]
    assert debugger.back().error is None


def test_python_functions_stand_in_for_declarations_and_opaque_ops():
    program = explorer.parse("""
        func.func private @outside(i8) -> i8
        func.func @main(%a: i8) -> i8 {
          %b = func.call @outside(%a) : (i8) -> i8
          %c = "my.double"(%b) : (i8) -> i8
          return %c : i8
        }""")
    assert program.run([5], ops={"outside": lambda a: a + 1, "my.double": lambda b: 2 * b}) == [12]
    with pytest.raises(ExplorerError, match="`outside` is only declared"):
        program.run([5])


def test_toy_prints_to_stdout_under_run_and_into_the_debugger(capsys):
    program = explorer.parse("def main() { var a = [[1, 2], [3, 4]]; print(transpose(a)); }")
    debugger = program.debug().resume()
    assert capsys.readouterr().out == ""
    program.run()
    out = capsys.readouterr().out
    assert out == "\n".join(debugger.printed) + "\n"
    assert out.index("3") < out.index("2")
    assert debugger.seek(0).printed == []
