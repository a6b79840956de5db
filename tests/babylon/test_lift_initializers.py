import numpy as np
import onnx
import pytest

import explorer
from explorer.ir import LimitError
from tests.support.cases import each_case
from tests.support.onnx_oracle import assert_answers, run_onnxruntime
from tests.support.scoped_graphs import assert_sound_steps


def lifted(main, *functions, ir_version=8):
    header = '<domain: "lib", opset_import: ["": 17, "lib": 1]>\n'
    text = f'<ir_version: {ir_version}, opset_import: ["": 17, "lib": 1]>\n'
    text += f"main (float[2] x) => (float[2] y) {{ {main} }}\n"
    program = explorer.parse(text + "\n".join(header + each for each in functions))
    before = str(program)
    assert_sound_steps(program.lift_initializers(), before)
    return program


def result(program):
    onnx.checker.check_model(program.to_onnx(), full_check=True)
    return run_onnxruntime(program.to_onnx(), {"x": np.float32([1, 5])})["y"].tolist()


def parameters(program):
    return {function.name: list(function.input) for function in program.to_onnx().functions}


SCALE = "Scale (a) => (b) { k = Constant <value = float[2] {2, 3}> ()  b = Mul(a, k) }"


def test_a_constant_passes_only_through_the_functions_that_need_it():
    program = lifted(
        "t = lib.Outer(x)  y = lib.Other(t)",
        SCALE,
        "Outer (a) => (b) { t = lib.Scale(a)  b = lib.Scale(t) }",
        "Other (a) => (b) { b = Neg(a) }",
    )
    assert parameters(program) == {
        "Scale": ["a", "Scale/k"],
        "Outer": ["a", "Scale/k"],
        "Other": ["a"],
    }
    (tensor,) = program.to_onnx().graph.initializer
    assert (tensor.name, tensor.data_type, tensor.dims) == ("Scale/k", tensor.FLOAT, [2])
    assert [step.kind for step in program.steps] == ["lift"]
    assert result(program) == [-4, -45]


def test_operands_that_a_call_leaves_off_stay_absent():
    clip = "F (a, top) => (b) { low = Constant <value_float = 2.0> ()  b = Clip(a, low, top) }"
    program = lifted("y = lib.F(x)", clip)
    assert list(program.to_onnx().graph.node[0].input) == ["x", "", "F/low"]
    assert result(program) == [2, 5]


def test_constants_and_initializers_in_subgraphs():
    branches = """F (a) => (b) {
        c = Constant <value = bool {0}> ()
        b = If(c) <
            then_branch = t () => (float[2] r) <float[2] w = {7, 7}> { r = Add(a, w) },
            else_branch = e () => (float[2] s) { s = Constant <value_floats = [8.0, 9.0]> () }>
    }"""
    program = lifted("y = lib.F(x)", branches)
    assert parameters(program) == {"F": ["a", "F/c", "F/w", "F/s"]}
    assert result(program) == [8, 9]


def test_an_attribute_reference_is_refused():
    chosen = "F <v> (a) => (b) { k = Constant <value_float: float = @v> ()  b = Mul(a, k) }"
    (step,) = lifted("y = lib.F <v = 2.0> (x)", chosen).steps
    assert "the attribute `v`" in step.refused


def test_a_dead_function_keeps_its_constants_and_a_dead_caller_stays_valid():
    dead = "Dead (a) => (b) { k = Constant <value_float = 1.0> ()  b = lib.Scale(k) }"
    program = lifted("y = lib.Scale(x)", SCALE, dead)
    assert [step.refused for step in program.steps] == [None, "`main` never calls `Dead`"]
    assert result(program) == [2, 15]


def test_a_recursive_function_passes_it_to_itself():
    program = lifted(
        "y = lib.F(x)", "F (a) => (b) { k = Constant <value_int = 1> ()  b = lib.F(k) }"
    )
    assert list(program.to_onnx().functions[0].node[0].input) == ["F/k", "F/k"]


def test_ir_version_3_would_need_an_input_so_it_is_raised():
    program = lifted("y = lib.Scale(x)", SCALE, ir_version=3)
    assert program.to_onnx().ir_version == 4
    assert [port.name for port in program.to_onnx().graph.input] == ["x"]


def test_nothing_to_lift_is_said():
    (step,) = lifted("y = Neg(x)").steps
    assert step.caption.startswith("Lift nothing")


def test_too_much_work_is_refused_at_once():
    maze = explorer.example("maze").module.text
    program = explorer.parse(maze, limits=explorer.Limits(inlined_ops=5))
    with pytest.raises(LimitError, match="inlined_ops"):
        program.lift_initializers()
    assert not program.steps


@each_case("onnx/valid", "onnx/exported")
def test_any_model_computes_the_same_afterwards(path):
    program = explorer.load(path)
    before = str(program)
    assert_sound_steps(program.lift_initializers(), before)
    left = [op for op in program.find(op_type="Constant") if not op.owner.kind.entry]
    assert len(left) <= sum(step.refused is not None for step in program.steps)
    onnx.checker.check_model(program.to_onnx())
    assert_answers(program.to_onnx(), path)
