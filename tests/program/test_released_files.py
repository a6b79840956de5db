"""Files that a release saved open whole. They are never made anew.

`call_paths_3f05a31.onnx` holds version 1 of `ir_explorer.call_path`. That commit saved it after
inlining a model whose main graph calls `Block` twice, a call without a name to the overload
`Leaf:neg`, and a chain `F0` to `F39`. `Block` calls `Leaf`, and again in a branch of an `If`.
"""

from pathlib import Path

import pytest

import explorer

SAVED = Path(__file__).parent / "released" / "call_paths_3f05a31.onnx"
FIRST, SECOND = ("lib::Block", "first"), ("lib::Block", 'zwölf "2"')
CHAIN = [(f"lib::F{n}", f"to{n}") for n in range(40)]
PATHS = {
    "Abs": [[]],
    "If": [[FIRST], [SECOND]],
    "Relu": [
        [FIRST, ("lib::Leaf", "plain")],
        [FIRST, ("lib::Leaf", "branch")],
        [SECOND, ("lib::Leaf", "plain")],
        [SECOND, ("lib::Leaf", "branch")],
    ],
    "Neg": [[("lib::Leaf:neg", "")]],
    "Floor": [[*CHAIN[:16], ("...", "9 calls"), *CHAIN[25:]]],
}


def paths(program, op_type):
    return [
        [(call.function, call.label) for call in op.origin.calls] for op in program.find(op_type)
    ]


@pytest.mark.parametrize("op_type", PATHS)
def test_call_paths_read_back_and_survive_another_save(op_type, tmp_path):
    program = explorer.load(SAVED)
    assert paths(program, op_type) == PATHS[op_type]
    program.save(tmp_path / "again.onnx")
    assert paths(explorer.load(tmp_path / "again.onnx"), op_type) == PATHS[op_type]


def test_nodes_of_one_call_stay_together():
    outermost = [op.origin.calls[0] for op in explorer.load(SAVED).find("Relu")]
    assert outermost[0] is outermost[1] is not outermost[2] is outermost[3]


def test_it_runs_and_its_functions_come_back():
    program = explorer.load(SAVED)
    assert program.diagnostics == []
    assert program.run([True, [-1.5, 2.5]])[0].tolist() == [-2, -3]
    assert len(program.outline().find(callee="Block")) == 2
