"""Which kernel runs, with onnxruntime and without it."""

import json
import warnings

import ml_dtypes
import numpy as np
import onnx
import pytest

import explorer
from explorer.dialects.onnx.evaluation import sessions
from tests.support.cases import answers, arrays, case, each_case
from tests.support.onnx_oracle import run_onnxruntime

HEADER = '<ir_version: 10, opset_import: ["" : {}, "ai.onnx.ml" : 3, "com.microsoft" : 1]>'


def program(inputs, body, opset=21):
    return explorer.parse(f"{HEADER.format(opset)} main ({inputs}) => (y) {{ {body} }}")


@pytest.fixture
def without_onnxruntime(monkeypatch):
    monkeypatch.setattr(sessions, "is_installed", lambda: False)


def assert_answers(path):
    results = explorer.load(path).run(arrays(path, "inputs"))
    for actual, expected in zip(results, arrays(path, "outputs").values(), strict=True):
        assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
        if expected.dtype.kind == "f":
            np.testing.assert_allclose(actual, expected, 1e-4, 1e-5)
        else:
            np.testing.assert_array_equal(actual, expected)


@pytest.mark.filterwarnings("error")
@each_case("onnx/operators")
def test_operators_that_the_reference_gets_wrong(path):
    assert_answers(path)


@each_case("onnx/operators")
def test_without_onnxruntime_no_wrong_answer_is_silent(path, without_onnxruntime):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        try:
            assert_answers(path)
        except explorer.ExplorerError as error:
            assert "pip install onnxruntime" in str(error), answers(path)


def test_an_untrusted_kernel_warns_once_by_name(without_onnxruntime):
    body = "a = StringConcat (x, x)  b = Identity (a)  y = StringConcat (b, x)"
    concatenating = program("string[1] x", body)
    with pytest.warns(UserWarning, match=r"`StringConcat`.*pip install onnxruntime") as caught:
        results = [concatenating.run([["a"]])[0].item() for _ in range(2)]
    assert (results, len(caught)) == (["aaa", "aaa"], 1)


@pytest.mark.filterwarnings("error")
def test_a_real_model_needs_no_untrusted_kernel(without_onnxruntime):
    for name in ("bert", "gpt2", "lstm"):
        assert_answers(case(f"onnx/exported/{name}"))


def test_trust_may_depend_on_the_operands(without_onnxruntime):
    largest = program("float[2] x", "y = ArgMax (x)")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert largest.run([[1, 2]]) == [1]
    with pytest.warns(UserWarning, match="`ArgMax`"):
        largest.run([[1, np.nan]])


def test_each_side_stands_in_for_the_other():
    [y] = program("int64[2] x, int64 n", "y = Pow (x, n)").run([[1, 2], -1])
    assert y.tolist() == [1, 0]  # numpy refuses a negative power of an integer
    [y] = program("int8[3] x", "y = Unique (x)", opset=29).run([[2, 1, 2]])
    assert y.tolist() == [1, 2]  # the opset is too new for onnxruntime, but the operator is not
    one_hot = program("uint8[1] x, uint8 n, int8[2] v", "y = OneHot (x, n, v)")
    assert one_hot.run([[1], 2, [3, 7]])[0].tolist() == [[3, 7]]  # it has no kernel


@pytest.mark.parametrize(
    ("ports", "body", "inputs", "expected"),
    [
        ("float x", "y = NonZero (x)", [1], np.zeros((0, 1))),
        (
            "string[1,2] x, int64 i",
            "y = Gather (x, i)",
            [[["a", "b"]], 0],
            np.array(["a", "b"], object),
        ),
        ("int64[2] x", "y = ReduceSum (x)", [[2**53, 1]], np.array([2**53 + 1])),
        ("int8[2,0] x", "y = Unique <axis = 1> (x)", [np.zeros((2, 0))], np.zeros((2, 0))),
    ],
)
def test_the_specification_wins(ports, body, inputs, expected):
    [y] = program(ports, body).run(inputs)
    assert (y.shape, y.tolist()) == (expected.shape, expected.tolist())


def test_maps_and_small_types_reach_onnxruntime():
    body = 'y = ai.onnx.ml.DictVectorizer <string_vocabulary = ["a", "b"]> (x)'
    assert program("map(string, float) x", body).run([{"b": 2.0}])[0].tolist() == [[0, 2]]
    body = "y = com.microsoft.QuantizeLinear (x, s, z)"
    zero = np.array(1, ml_dtypes.int4)
    [y] = program("float[3] x, float s, int4 z", body).run([[-20, 1, 3], 1, zero])
    assert (y.dtype, y.tolist()) == (ml_dtypes.int4, [-8, 2, 4])


@pytest.mark.parametrize("rows", [1, 3])
@pytest.mark.parametrize(
    ("element", "name"), [("int8", "DequantizeLinear"), ("float", "QuantizeLinear")]
)
def test_a_scale_that_does_not_fit_its_axis_stops_the_run(element, name, rows):
    faulty = program(f"{element}[2,{rows}] w, float[2] scale", f"y = {name} (w, scale)")
    with pytest.raises(explorer.ExplorerError, match="`scale` has 2 elements, but axis 1 of `w`"):
        faulty.run()


@pytest.mark.parametrize(
    "body", ["y = DFT (x)", "y = STFT (x, n, , n)", "y = GatherND <batch_dims = -7> (m, i)"]
)
def test_operands_that_would_crash_onnxruntime_give_an_error(body):
    faulty = program("float x, int64 n, float[2,2] m, int64[2,1] i", body)
    with pytest.raises(explorer.ExplorerError, match="cannot run"):
        faulty.run()


@pytest.mark.parametrize("name", ["Relu", "Neg", "Sigmoid"])
def test_no_kernel_is_trusted_at_an_opset_that_onnx_does_not_know(name, without_onnxruntime):
    newer = program("float[2] x", f"y = {name} (x)", onnx.defs.onnx_opset_version() + 1)
    with pytest.warns(UserWarning, match=f"`{name}` ran in a kernel that is not trusted"):
        newer.run([[1, 2]])


GRID = "float[70,3] x"
ONCE_WRONG = [
    (GRID, "i = Constant <value = int64[2,0] {}> ()  y = Gather (x, i)"),
    (GRID, "i = Constant <value = int64[2,3] {5,0,69,1,1,2}> ()  y = GatherElements (x, i)"),
    (GRID, "y = Shape <start = -2, end = -3> (x)"),
    (GRID, 'y = Gelu <approximate = "tanh"> (x)'),
    ("float[1,1,5,4] x", 'y = Conv <auto_pad = "VALID"> (x, x)'),
    ("float[1,3,5,4] x", 'y = Conv <auto_pad = "SAME_LOWER", strides = [2, 3]> (x, x)'),
    (
        "float[2,2] x",
        "i = Constant <value = int64[1,2] {1,0}> ()  u = Constant <value = float[1] {9}> ()"
        'y = ScatterND <reduction = "min"> (x, i, u)',
    ),
]


@pytest.mark.parametrize(("inputs", "body"), ONCE_WRONG)
def test_what_an_older_onnx_gets_wrong(inputs, body):
    one_op = program(inputs, body)
    shape = [int(size) for size in inputs.partition("[")[2].partition("]")[0].split(",")]
    x = np.random.default_rng(0).normal(size=shape).astype(np.float32)
    [expected] = run_onnxruntime(one_op.to_onnx(), {"x": x}).values()
    np.testing.assert_allclose(one_op.run([x])[0], expected, 1e-4, 1e-5, strict=True)


@pytest.mark.parametrize("name", ["Add", "Sub", "Mul", "Div"])
@pytest.mark.parametrize(
    "shapes", [("", "[2,3]"), ("[2,3]", "[3]"), ("[3]", "[2,3]"), ("[2,1]", "[3]")]
)
def test_scalars_and_biases_broadcast_as_in_onnxruntime(name, shapes):
    model = program(f"float{shapes[0]} a, float{shapes[1]} b", f"y = {name} (a, b)")
    dice, sizes = np.random.default_rng(0), [json.loads(shape or "[]") for shape in shapes]
    inputs = {port: np.array(dice.normal(size=size), np.float32) for port, size in zip("ab", sizes)}
    [expected] = run_onnxruntime(model.to_onnx(), inputs).values()
    np.testing.assert_allclose(model.run(inputs)[0], expected, rtol=1e-6, strict=True)
