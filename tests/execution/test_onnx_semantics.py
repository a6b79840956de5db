"""Where onnx.reference is wrong or silent, onnxruntime is the judge."""

import importlib
import pkgutil
import random
import runpy
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx.backend.test.case import node as backend

import explorer
from explorer.dialects.onnx.evaluation import sessions
from explorer.dialects.onnx.ops import INITIALIZER
from explorer.dialects.onnx.tensors import Tensor
from tests.support.onnx_oracle import assert_same_arrays, run_onnxruntime

STEP = """body = b (int64 i, bool c, float[2,3,2] v) => (bool d, float[2,3,2] w, int64 j) {
    two = Constant <value = int64 {2}> ()  d = Less (i, two)  w = Add (v, x)  j = Identity (i) }"""
SUM = """body = b (float s, float[2,2] e) => (float t, float[2,2] o) {
    r = ReduceSum <keepdims = 0> (e)  t = Add (s, r)  o = Mul (e, t) }"""
CONSTANTS = """zero = Constant <value = int64 {0}> ()  nine = Constant <value = int64 {9}> ()
    yes = Constant <value = bool {1}> ()  half = Constant <value = float {0.5}> ()"""
PROGRAMS = {
    "loop that its body ends": (18, f"y, z = Loop (, yes, x) <{STEP}>"),
    "loop without a condition": (18, f"y, z = Loop (nine, , x) <{STEP}>"),
    "loop of no iteration": (18, f"y, z = Loop (zero, yes, x) <{STEP}>"),
    "scan backwards along other axes": (
        18,
        f"""y, z = Scan (half, x) <num_scan_inputs = 1, scan_input_axes = [1],
        scan_input_directions = [1], scan_output_axes = [-1],
        scan_output_directions = [1], {SUM}>""",
    ),
    "sequence map": (
        18,
        """s = SplitToSequence (x)
        m, n = SequenceMap (s, half, s) <
          body = b (float[] a, float k, float[] c) => (float[] p, float[] q) {
            p = Mul (a, k)  q = Add (p, c) }>
        y = ConcatFromSequence <axis = 0> (m)  z = ConcatFromSequence <axis = 1> (n)""",
    ),
    "insert at the end": (
        18,
        """n = Neg (x)  e = SequenceEmpty ()  s = SequenceInsert (e, x, zero)
        l = SequenceLength (s)
        t = SequenceInsert (s, n, l)
        y = ConcatFromSequence <axis = 0> (t)  z = SequenceAt (t, l)""",
    ),
    "optionals": (
        18,
        """o = Optional (x)  p = Identity (o)  y = OptionalGetElement (p)
        e = Optional <type = float[2]> ()  z = OptionalHasElement (e)""",
    ),
    "old softmax": (11, "y = Softmax (x)  z = LogSoftmax <axis = 0> (x)"),
    "old hardmax": (11, "y = Hardmax (x)  z = Softmax <axis = -1> (x)"),
    "old scatter": (
        10,
        """i = Constant <value = int64[1,1,2] {1, 0}> ()
        u = Constant <value = float[1,1,2] {7, 8}> ()
        y = Scatter <axis = 1> (x, i, u)  z = Dropout (x)""",
    ),
    "contributed operators": (
        18,
        "y = com.microsoft.Gelu (x)  z = com.microsoft.QuickGelu <alpha = 2.0> (x)",
    ),
}


def model(opset, body):
    return onnx.parser.parse_model(
        f"""<ir_version: 10, opset_import: ["" : {opset}, "com.microsoft" : 1]>
        main (float[2,3,2] x) => (y, z) {{ {CONSTANTS} {body} }}"""
    )


X = {"x": np.random.default_rng(0).standard_normal((2, 3, 2), np.float32)}


@pytest.mark.parametrize("name", PROGRAMS)
def test_as_onnxruntime(name):
    proto = model(*PROGRAMS[name])
    assert_same_arrays(dict(zip("yz", explorer.load(proto).run(X))), run_onnxruntime(proto, X))


def test_broadcasting_before_opset_7():
    body = """k = Constant <value = float[3] {1, 2, 3}> ()
        y = Mul <broadcast = 1, axis = 1> (x, k)  z = Add (x, x)"""
    y, _ = explorer.load(model(6, body)).run(X)
    np.testing.assert_array_equal(y, X["x"] * np.float32([[1], [2], [3]]))


def test_without_onnxruntime_its_operators_say_so(monkeypatch):
    monkeypatch.setattr(sessions, "is_installed", lambda: False)
    with pytest.raises(explorer.ExplorerError, match="onnxruntime, which may, is not installed"):
        explorer.load(model(*PROGRAMS["contributed operators"])).run(X)
    report = explorer.load(model(*PROGRAMS["optionals"])).check(X, against="onnxruntime")
    assert report.verdict == "cannot judge"


def test_a_graph_argument_refers_to_the_attributes_of_its_author():
    program = explorer.parse("""<ir_version: 10, opset_import: ["" : 18, "lib" : 1]>
        main (bool c) => (float y) { y = lib.Outer <k = 5.0> (c) }
        <domain: "lib", opset_import: ["" : 18, "lib" : 1]>
        Outer <k> (c) => (y) { y = lib.Inner <k = 7.0, g = g () => (float r) {
            r = Constant <value_float: float = @k> () }> (c) }
        <domain: "lib", opset_import: ["" : 18]>
        Inner <k, g> (c) => (y) {
            y = If <then_branch: graph = @g, else_branch: graph = @g> (c) }""")
    assert program.run([True]) == program.inline().run([True]) == [5]


def test_all_weights_without_data_are_named():
    program = explorer.parse("""<ir_version: 10, opset_import: ["" : 18]>
        main (float x) => (float y) <float u = {1}, float w = {2}> { y = Sum (x, u, w) }""")
    for op in program.module.walk():
        if op.kind is INITIALIZER:
            op.attrs = {"value": Tensor(op.attrs["value"].proto, missing=True)}
    assert "no data for `u` and `w`" in program.debug().resume().error


def test_external_data_in_a_constant_and_an_initializer(tmp_path):
    proto = model(18, "y = Mul (x, half)  z = Add (x, w)")
    proto.graph.initializer.append(onnx.numpy_helper.from_array(np.float32([1, 2]), "w"))
    proto.graph.node[3].attribute[0].t.CopyFrom(onnx.numpy_helper.from_array(np.float32([3, 4])))
    options = {"size_threshold": 0, "convert_attribute": True}
    onnx.save(proto, tmp_path / "m.onnx", save_as_external_data=True, **options)
    program = explorer.load(tmp_path / "m.onnx")
    np.testing.assert_allclose(program.run(X), [X["x"] * [3, 4], X["x"] + [1, 2]], rtol=1e-6)
    assert program.check(X, against="onnxruntime").ok


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_sample_of_the_backend_suite():
    suite = runpy.run_path(Path(__file__).parents[2] / "scripts" / "onnx_backend_suite.py")
    # Building all the cases is slow. Importing one operator's module builds just its own.
    modules = sorted(module.name for module in pkgutil.iter_modules(backend.__path__))
    for name in [*random.Random(0).sample(modules, 30), "loop", "scan", "if_", "sequence_map"]:
        importlib.import_module(f"{backend.__name__}.{name}")
    cases = backend._NodeTestCases
    fair = [case for case in cases if suite["failure"](case, suite["run_reference"]) is None]
    assert len(fair) > 100
    failures = {case.name: suite["failure"](case, suite["run_ours"]) for case in fair}
    assert {name: why for name, why in failures.items() if why and "bernoulli" not in name} == {}


def one_node(signature, body, opset=18):
    return explorer.parse(
        f'<ir_version: 10, opset_import: ["" : {opset}]> g {signature} {{ {body} }}'
    )


def test_a_long_sum_of_16_bit_floats_keeps_growing():
    program = one_node("(float16[3000,2] x) => (y)", "y = ReduceSum <axes = [0]> (x)", 11)
    [y] = program.run([np.ones((3000, 2))])
    assert (y.dtype, y.tolist()) == (np.float16, [[3000, 3000]])


def test_results_by_way_of_16_bit_floats_are_judged_at_that_precision():
    body = "h = Cast <to = 10> (x)  e = Exp (h)  s = Sin (e)  y = Cast <to = 1> (s)"
    program = one_node("(float[64] x) => (float[64] y)", body)
    assert program.check([np.linspace(-1, 0.5, 64)], against="onnxruntime").ok


def test_a_size_that_onnx_and_runtimes_round_differently_stays_unknown():
    body = "s = Constant <value = float[2] {0.5, 0.7}> ()  y = Resize (x, , s)"
    program = one_node("(float[10,10] x) => (y)", body)
    assert program.run()[0].shape == (5, 7)
    assert str(program.infer_shapes().find("Resize")[0].results[0].type) == "f32[5,?]"


def test_an_old_comparison_keeps_its_rank():
    program = one_node("(float[N,1] a, float[3] b) => (y)", "y = GreaterOrEqual (a, b)", 15)
    assert str(program.infer_shapes().find(name="y")[0].results[0].type) == "bool[N,3]"
