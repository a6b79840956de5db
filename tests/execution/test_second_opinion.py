"""What check(against="onnxruntime") says, and that it blames the right party."""

import numpy as np
import pytest

import explorer
from explorer.dialects.onnx.evaluation import control, corrections, ufuncs

HEADER = '<ir_version: 10, opset_import: ["" : 18, "my" : 1, "com.microsoft" : 1]>'
BRANCHES = """y = If (c) <then_branch = t () => (p) {{ p = Neg (x) }},
    else_branch = e () => (q) {{ {} }}>"""


def check(ports, body, inputs=None, weights="", **options):
    text = f"{HEADER} main ({ports}) => (y) {weights and f'<{weights}>'} {{ {body} }}"
    return explorer.parse(text).check(inputs, against="onnxruntime", **options)


def plant_kernel(monkeypatch, name, kernel):
    monkeypatch.setitem(corrections._OURS, name, kernel)
    monkeypatch.setattr(ufuncs, "_UFUNCS", {})


def test_it_says_when_the_optimiser_changes_the_result():
    body = """a = QuantizeLinear (x, coarse, z)  b = DequantizeLinear (a, coarse, z)
        c = QuantizeLinear (b, fine, z)  y = DequantizeLinear (c, fine, z)"""
    weights = "float coarse = {1}, float fine = {0.03125}, int8 z = {0}"
    report = check("float[2] x", body, [[0.4, 1.3]], weights)
    assert report.ok
    assert "optimisations off" in report.message
    assert "the optimiser changes the result" in report.message
    assert "0.40625 instead of 0.0" in report.message
    assert "gives the same results" in check("float[2] x", "y = Neg (x)").message


@pytest.mark.parametrize(
    "body", ["[stem] y = Conv (x, x)", BRANCHES.format("[stem] q = Conv (x, x)")]
)
def test_a_missing_kernel_is_named_with_the_types_that_there_are(body):
    report = check("double[1,1,2] x, bool c", body, [np.ones((1, 1, 2)), True])
    assert (report.verdict, report.op.label) == ("cannot judge", "stem")
    assert "no `Conv` kernel for f64, only for f32" in report.message
    assert "Could not find an implementation for Conv" in report.message


def test_a_failing_op_is_found_even_without_a_name():
    body = "a = Div (x, x)  y = Div (a, z)"
    report = check("int64[1] x, int64[1] z", body, [[1], [0]])
    assert (report.verdict, report.op.results[0].name) == ("cannot judge", "y")
    assert "division by zero" in report.message


def test_onnxruntime_is_not_given_what_would_end_the_process():
    report = check("int64[1] x, int64[1] z", "y = Div (x, z)", [[-(2**63)], [-1]])
    assert (report.verdict, report.op.op_type) == ("cannot judge", "Div")


def test_it_goes_on_past_the_first_difference(monkeypatch):
    for name in ("Neg", "Abs"):
        plant_kernel(monkeypatch, name, lambda node, x: [x + np.float32(0.5)])
    arguments = "float[1] x", "a = Neg (x)  y = Abs (a)", [[1]]
    report = check(*arguments)
    assert (report.verdict, report.value) == ("differs", "a")
    assert "Also, `y`, a result of `Abs`" in report.message
    assert "2.5 in one op alone, `Neg`" in report.message
    assert check(*arguments, atol=3).ok


def test_a_known_departure_from_the_specification_is_told_as_such():
    report = check("float x", "y = NonZero (x)", [1])
    assert "we follow the specification; onnxruntime takes a scalar" in report.message


def test_a_stand_in_is_not_blamed_on_a_kernel():
    report = check("float[2] x", "y = Exp (x)", ops={"Exp": lambda x: x})
    assert report.verdict == "differs"
    assert "stand-in" in report.message
    assert "kernel" not in report.message
    report = check("float[2] x", "a = my.Twice (x)  y = Exp (a)", ops={"Twice": lambda x: x + x})
    assert report.ok
    assert "No independent opinion on the stand-in" in report.message


@pytest.mark.parametrize(
    "body",
    ["r = RandomNormalLike (x)  y = Add (r, x)", BRANCHES.format("q = RandomNormalLike (x)")],
)
def test_it_judges_around_random_ops(body):
    arguments = "float[2] z, bool c", f"x = Exp (z)  {body}", [[1, 2], False]
    report = check(*arguments)
    assert report.ok
    assert "random: `RandomNormalLike`" in report.message
    assert check(*arguments, ops={"Exp": lambda x: x}).verdict == "differs"


def test_a_result_that_is_itself_random_is_not_counted():
    text = f"{HEADER} main (float[2] x) => (y, z) {{ y = RandomNormalLike (x)  z = Neg (x) }}"
    assert explorer.parse(text).check(against="onnxruntime").message.startswith("1 result and")


def test_it_names_the_ops_without_an_independent_opinion():
    report = check("float[2] x", "a = Neg (x)  [act] y = com.microsoft.Gelu (a)")
    assert report.ok
    assert "No independent opinion on `com.microsoft.Gelu` (act)" in report.message


def test_it_mentions_branches_that_were_not_taken():
    report = check("float[2] x, bool c", BRANCHES.format("q = Abs (x)"), [[1, 2], True])
    assert "not compared: the `else_branch` of `If`." in report.message


def test_an_overflow_is_not_called_rounding():
    body = "[square] s = Mul (x, x)  r = Sqrt (s)  y = Neg (r)"
    report = check("float16[2] x", body, [[300, 1]])
    assert report.verdict == "differs"
    assert "`Mul` (square) in main overflowed in f16" in report.message
    assert "rounding" not in report.message


def test_a_nan_on_both_sides_is_mentioned():
    report = check("float[1] x", "y = Log (x)", [[-1]])
    assert "both runs hold NaNs or infinities: `Log` in main gave a NaN" in report.message


def test_amplified_rounding_passes_unless_a_tolerance_is_given(monkeypatch):
    plant_kernel(monkeypatch, "Neg", lambda node, x: [np.nextafter(-x, 0)])
    arguments = "float[64] x", "n = Neg (x)  m = Mul (n, k)  y = Sin (m)", None, "float k = {1e6}"
    report = check(*arguments)
    assert report.ok
    assert "amplifies rounding" in report.message
    assert check(*arguments, rtol=1e-4).verdict == "differs"


def test_a_wrong_way_through_is_not_excused_as_rounding(monkeypatch):
    monkeypatch.setattr(control, "_single", lambda value, what: not value.item())
    report = check("float[2] x, bool c", BRANCHES.format("q = Abs (x)"), [[1, 2], True])
    assert (report.verdict, report.op.op_type) == ("differs", "If")
