"""Where a run alone knows too little, it uses what the analyses know."""

import numpy as np
import pytest

import explorer
from tests.support.models import onnx_model, onnx_program

MAIN = "main (float[2] x) => (float[2] y) {{ y = lib.{} (x) }}"


def test_a_loop_without_rounds_gives_scan_outputs_the_shape_of_this_call():
    program = onnx_program(
        "main (float[3] x, float[5] z, int64 n) => (float[?,?] s, float[?,?] t)"
        "{ s = lib.F (x, n)  t = lib.F (z, n) }",
        'F (v, n) => (s) { s = Loop (n, "") <body = b (int64 i, bool c) => (bool d, float[?] o)'
        "{ d = Identity (c)  o = Neg (v) }> }",
    )
    inputs = [np.ones(3, "f"), np.ones(5, "f"), 0]
    assert [result.shape for result in program.run(inputs)] == [(0, 3), (0, 5)]


@pytest.mark.parametrize(
    ("callee", "body", "expected"),
    [
        ("Block", "r = lib.Block (v)", "`Block` calls itself, and this format forbids recursion"),
        ("Block", "r = Add (v, w)", "its input `B` is required, but is absent"),
        ("Blok", "r = Neg (v)", "did you mean `Block`"),
    ],
)
def test_a_run_stops_with_the_diagnostic_of_the_op(callee, body, expected):
    program = onnx_program(MAIN.format(callee), f"Block (v, w) => (r) {{ {body} }}")
    with pytest.raises(explorer.ExplorerError, match=expected):
        program.run()


def test_onnxruntime_is_not_given_an_overload_that_it_would_ignore():
    model = onnx_model(
        MAIN.format("F"), "F (v) => (r) { r = lib.G (v) }", "G (v) => (r) { r = Neg (v) }"
    )
    model.functions[1].overload = model.functions[0].node[0].overload = "n"
    program = explorer.load(model)
    assert "ignores the overload" in str(program.check(against="onnxruntime"))
    assert program.inline().check(against="onnxruntime").ok
