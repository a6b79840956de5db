"""Every case gives its known answer, before and after the passes."""

import numpy as np
import pytest

import explorer
from tests.support.cases import answers, arrays, case, each_case
from tests.support.onnx_oracle import assert_same_arrays


def assert_expected(results, path):
    expected = arrays(path, "outputs")
    assert_same_arrays(dict(zip(expected, results, strict=True)), expected)


@each_case("onnx/valid", "onnx/exported", "onnx/flat")
def test_onnx_case(path):
    program, inputs = explorer.load(path), arrays(path, "inputs")
    assert_expected(program.run(inputs), path)
    assert_expected(program.debug(inputs).resume().results, path)
    assert_expected(program.inline().remove_dead_functions().run(inputs), path)


@each_case("onnx/valid", "onnx/exported", "onnx/flat")
def test_onnx_case_runs_on_made_up_inputs(path):
    program = explorer.load(path)
    np.testing.assert_equal(program.run(), program.run())


@each_case("mlir/valid")
def test_mlir_case(path):
    program, expected = explorer.load(path), [answers(path)["result"]]
    assert program.run() == expected
    assert program.debug().resume().results == expected
    assert program.inline().run() == expected
    assert program.flatten_regions(force=True).remove_dead_functions().run() == expected


def test_shape_mismatch_runs_up_to_the_op_at_fault_and_shows_both_operands():
    program = explorer.load(case("onnx/broken/shape_mismatch_second_call"))
    debugger = program.debug().resume()
    assert (debugger.reason, debugger.op.op_type) == ("error", "MatMul")
    assert [operand.shape for operand in debugger.operands] == [(2, 3), (5, 4)]
    assert "`v`: f32[2,3] and `m`: f32[5,4]" in debugger.error
    assert "main > Project (second_call)" in debugger.error
    np.testing.assert_allclose(debugger.value("p", 0), debugger["v"] @ debugger.inputs["good"])
    with pytest.raises(explorer.ExplorerError, match="second_call"):
        program.run()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("duplicate_output_name", "more than once"),
        ("missing_function", "neither a function"),
        ("node_cycle", "cycle"),
        ("too_many_arguments", "this call passes"),
        ("undefined_value", "not defined"),
    ],
)
def test_broken_model_starts_in_the_debugger_and_stops_with_the_cause(name, words):
    limits = explorer.Limits(interpreter_steps=500)
    program = explorer.load(case(f"onnx/broken/{name}"), limits=limits)
    assert words in program.debug().resume().status
    with pytest.raises(explorer.ExplorerError, match=words):
        program.run()


def test_a_function_runs_at_its_own_opset():
    x = np.arange(8, dtype=np.float32).reshape(2, 2, 2)
    [y] = explorer.load(case("onnx/broken/opset_conflict")).run([x])
    np.testing.assert_allclose(y, np.exp(x) / np.exp(x).sum((1, 2), keepdims=True), rtol=1e-6)
