import pytest

import explorer
from tests.support.onnx_oracle import assert_same_arrays, run_onnxruntime
from tests.support.scoped_graphs import INPUTS, calls, operators, outlined, random_model


@pytest.mark.parametrize("seed", range(40))
def test_outlining_never_changes_what_a_model_computes(seed):
    proto = random_model(seed)
    program = outlined(proto)
    for function in program.to_onnx().functions:
        assert sum(node.op_type != "Constant" for node in function.node) > 1

    flat = explorer.load(program.to_onnx(), inline=True)
    assert operators(flat) == operators(explorer.load(explorer.load(proto).to_onnx()))
    again = outlined(flat.to_onnx())
    assert calls(program) <= calls(again)

    in_memory = explorer.load(program.to_onnx()).inline().outline().remove_dead_functions()
    assert_same_arrays(run_onnxruntime(in_memory.to_onnx(), INPUTS), run_onnxruntime(proto, INPUTS))
