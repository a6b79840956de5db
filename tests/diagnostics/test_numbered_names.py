"""Older exporters number their values. Such a name must not read as a number."""

import pytest
from onnx import TensorProto, helper

import explorer


@pytest.mark.parametrize(
    ("wiring", "expected"),
    [
        (["7 y"], "`%7` is not defined"),
        (["x 7", "x 7", "7 y"], "`%7` is defined more than once"),
        (["8 7", "7 8", "7 y"], "`%7` and `%8` need each other"),
    ],
)
def test_a_message_keeps_the_percent_sign(wiring, expected):
    nodes = [
        helper.make_node("Neg", [source], [result]) for source, result in map(str.split, wiring)
    ]
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [2]) for name in "xy")
    program = explorer.load(helper.make_model(helper.make_graph(nodes, "main", [x], [y])))
    assert expected in program.diagnostics[0].message
