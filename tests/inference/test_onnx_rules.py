"""Symbolic sizes, shape computations, control flow and conflicts."""

import random

import numpy as np
import onnx
import pytest

import explorer
from explorer.analysis.inference import infer
from tests.support.onnx_oracle import run_onnxruntime
from tests.support.shapes import assert_agrees_with_a_run, model, refusals, type_of, value

CONSTANTS = """<int64 i0 = {0}, int64 i1 = {1}, int64[1] v0 = {0}, int64[1] v1 = {1},
  int64[1] v2 = {2}, int64[1] v4 = {4}, int64[1] rest = {-1}, int64[1] end = {9223372036854775807},
  float[5,8] table = {TABLE}>""".replace("TABLE", ",".join(["1"] * 40))
SIZES = """s = Shape(x)  b = Gather(s, v0)  n = Slice(s, v1, v2)  n0 = Gather(s, i1)"""


@pytest.mark.parametrize(
    ("nodes", "expected"),
    [
        ("t = Concat<axis=0>(b, n, v2, v4) y = Reshape(x, t)", "f32[B,N,2,4]"),
        ("t = Concat<axis=0>(b, n, v2, rest) y = Reshape(x, t)", "f32[B,N,2,4]"),
        ("t = Concat<axis=0>(v0, rest, v2, v4) y = Reshape(x, t)", "f32[B,N,2,4]"),
        ("t = Concat<axis=0>(rest, v4) y = Reshape(x, t)", "f32[2*B*N,4]"),
        ("m = Mul(n, v2) t = Concat<axis=0>(b, m, v4) y = Reshape(x, t)", "f32[B,2*N,4]"),
        ("y = ConstantOfShape(s)", "f32[B,N,8]"),
        ("y = Range(i0, n0, i1)", "i64[N]"),
        ("y = Range(i1, n0, i1)", "i64[N - 1]"),
        ("y = Slice(x, v0, end, v1)", "f32[B,N,8]"),
        ("y = Slice(table, v0, n)", "f32[min(N, 5),8]"),
        ("p = Slice(table, v0, n) y = Add(x, p)", "f32[B,N,8]"),
        ("t = Concat<axis=0>(b, v1) y = Tile(table, t)", "f32[5*B,8]"),
        (
            "t = Concat<axis=0>(b, rest, rest) e = Equal(t, rest) w = Where(e, v1, t)"
            " y = Expand(table, w)",
            "f32[B,5,8]",
        ),
        (
            "d = Slice(s, v2, end) f = Cast<to=1>(d) h = Sqrt(f) k = Cast<to=7>(h)"
            " t = Concat<axis=0>(b, n, k, rest) y = Reshape(x, t)",
            "f32[B,N,2,4]",
        ),
    ],
)
def test_shape_computations(nodes, expected):
    p = model(f"main (float[B,N,8] x) => (y) {CONSTANTS} {{ {SIZES} {nodes} }}")
    assert type_of(p, "y") == expected
    saved = p.infer_shapes().to_onnx()
    for shape in [(2, 3, 8), (1, 5, 8)]:
        assert_agrees_with_a_run(saved, {"x": np.ones(shape, np.float32)})


@pytest.mark.parametrize("seed", range(40))
def test_folded_arithmetic_agrees_with_onnxruntime(seed):
    rng = random.Random(seed)

    def numbers(*choices):
        return f"Constant<value_ints={[rng.choice(each) for each in choices]}>()"

    nodes, small = ["t0 = Shape(x)"], [-7, -2, -1, 1, 2, 5]
    for i in range(5):
        op = rng.choice(["Add", "Sub", "Mul", "Div", "Mod", "Min", "Max", "Gather", "Slice"])
        nodes.append(f"c{i} = {numbers(*[range(-3, 3) if op == 'Gather' else small] * 3)}")
        if op == "Slice":
            nodes += [f"{name}{i} = {numbers(small)}" for name in "abs"]
            nodes += [f'p{i} = Slice(t{i}, a{i}, b{i}, "", s{i})']
            nodes += [f"q{i} = Concat<axis=0>(p{i}, t{i}) t{i + 1} = Gather(q{i}, first)"]
        else:
            nodes.append(f"t{i + 1} = {op}(t{i}, c{i})")
    p = model(
        "main (float[2,3,4] x) => (y) <int64[3] first = {0,1,2}, int64 most = {11}> {"
        f"{' '.join(nodes)} u = Mod(t5, most) y = ConstantOfShape(u) }}"
    )
    (y,) = run_onnxruntime(p.to_onnx(), {"x": np.ones((2, 3, 4), np.float32)}).values()
    assert infer(p.module).type_of(value(p, "y")).shape == y.shape


def test_a_default_input_is_no_constant():
    p = model("main (float[6] x, int64[2] t = {2, 3}) => (y) { y = Reshape(x, t) }")
    assert type_of(p, "y") == "f32[?,?]"
    old = p.to_onnx()
    old.ir_version = 3
    assert type_of(explorer.load(old), "y") == "f32[2,3]"


def test_branches_give_what_they_share():
    p = model("""main (bool c, float[2,3] a, float[2,4] b) => (y) {
      y = If(c) <then_branch = t () => (p) { p = Neg(a) }, else_branch = e () => (q) { q = Neg(b) }>
    }""")
    assert type_of(p, "y") == "f32[2,?]"


def test_a_branch_that_is_never_taken_may_not_fit():
    p = model(
        "main (float[2,3] a, float[1,3] b) => (y, z) { y = lib.Trim(a)  z = lib.Trim(b) }",
        """Trim (v) => (r) {
          zero = Constant<value_ints=[0]>()  one = Constant<value_ints=[1]>()
          s = Shape<end=1>(v)  c = Equal(s, one)
          r = If(c) <then_branch = t () => (p) { p = Squeeze(v, zero) },
                     else_branch = e () => (q) { q = Identity(v) }> }""",
    )
    assert (type_of(p, "y"), type_of(p, "z")) == ("f32[2,3]", "f32[3]")
    assert refusals(p.infer_shapes()) == []


@pytest.mark.parametrize(("condition", "rounds"), [("Identity", "3"), ("Not", "?")])
def test_a_loop_widens_what_changes(condition, rounds):
    p = model(f"""main (float[1,4] x) => (grown, kept, each) <int64 n = {{3}}, bool go = {{1}}> {{
      grown, kept, each = Loop(n, go, x, x) <body = g (int64 i, bool on, a, b) => (c, d, e, f) {{
        c = {condition}(on)  d = Concat<axis=0>(a, x)  e = Neg(b)  f = Abs(b) }}> }}""")
    types = [type_of(p, name) for name in ("grown", "a", "kept", "each")]
    assert types == ["f32[?,4]", "f32[?,4]", "f32[1,4]", f"f32[{rounds},1,4]"]
    saved = p.infer_shapes().to_onnx()
    onnx.checker.check_model(saved, full_check=True)
    assert_agrees_with_a_run(saved, {"x": np.ones((1, 4), np.float32)})


def test_a_loop_may_unwrap_an_optional():
    p = model("""main (int64 n, optional(float[2]) x) => (y) {
      y = Loop(n, "", x) <body = g (i, on, a) => (c, d) {
        c = Identity(on)  d = OptionalGetElement(a) }> }""")
    assert type_of(p, "y") == "f32[2]"


def test_scan_follows_its_axes():
    p = model("""main (float[2] s, float[2,T] x) => (last, all) {
      last, all = Scan(s, x) <num_scan_inputs = 1, scan_input_axes = [1], scan_output_axes = [-1],
        body = g (a, b) => (c, d) { c = Add(a, b)  d = Concat<axis=0>(a, b) }> }""")
    assert type_of(p, "all") == "f32[4,T]"
    inputs = {"s": np.ones(2, np.float32), "x": np.ones((2, 5), np.float32)}
    assert_agrees_with_a_run(p.infer_shapes().to_onnx(), inputs)


def test_sequence_map():
    p = model("""main (seq(float[2,N]) x) => (y) {
      y = SequenceMap(x) <body = g (a) => (b) { b = Transpose(a) }> }""")
    assert type_of(p, "y") == "sequence<f32[N,2]>"


@pytest.mark.parametrize(
    ("inputs", "node", "words"),
    [
        ("float[2] a, int64[2] b", "Add(a, b)", "`b` (i64[2])"),
        ("float[N,2] a, float[3] b", "Add(a, b)", "`a` (f32[N,2])"),
        ("float[2,3] a, float[5] b", "Reshape(a, s)", "6 elements do not fill"),
        ("float[1,3,8,8] a, float[4,5,3,3] b", "Conv(a, b)", "3 channels"),
        ("float[1,3,8,8] a, float[4,5,3,3] b", "ConvTranspose(a, b)", "3 channels"),
        ("float[2,3] a, float[4] b", "LayerNormalization(a, b)", "4 cannot be broadcast to 3"),
        ("float[2,3] a, float[3,5] b", "Gemm(a, b, a)", "3 cannot be broadcast to 5"),
        ("float[5,1,3] a, float[1,2,2] b", "RNN<hidden_size=2>(a, b, b)", "3 features"),
    ],
)
def test_a_conflict_is_one_error_and_onnxruntime_fails_too(inputs, node, words):
    p = model(
        f"main ({inputs}) => (y) {{ t = lib.F(a, b)  y = Add(t, t) }}",
        f"F (a, b) => (r) {{ s = Shape(b)  r = {node} }}",
    )
    (problem,) = infer(p.module).problems
    assert words in problem.message
    assert (problem.severity, problem.call_path) == ("error", ("main", "F"))
    assert problem.op.op_type == node.replace("<", "(").partition("(")[0]
    types = {name: value(p, name).type for name in "ab"}
    feed = {
        name: np.ones(
            [2 if s == "N" else s for s in t.shape], {"f32": "f4", "i64": "i8"}[t.element]
        )
        for name, t in types.items()
    }
    with pytest.raises(Exception, match="ONNXRuntimeError"):
        run_onnxruntime(p.to_onnx(), feed)


def test_a_wrong_declaration_blames_no_later_op():
    p = model("main (float[2] x) => (float[2] y) <float[3] t> { t = Neg(x)  y = Add(t, x) }")
    (problem,) = infer(p.module).problems
    assert problem.message == "`t` is declared as f32[3], but `Neg` gives f32[2]"
    assert "`t` is declared" in refusals(p.infer_shapes())[0]


def test_a_type_in_a_function_is_only_a_hint():
    p = model(
        "main (float[2] x) => (y) { y = lib.F(x) }", "F (v) => (r) <float[3] r> { r = Neg(v) }"
    )
    inferred = infer(p.module)
    assert [problem.severity for problem in inferred.problems] == ["warning"]
    assert str(inferred.type_of(value(p, "y"))) == "f32[2]"


def test_absence_must_not_reach_a_required_operand():
    p = model(
        "main (float[2] x) => (y, z) { [full] y = lib.F(x, x)  [short] z = lib.F(x) }",
        "F (a, b) => (r) { [inner] r = lib.G(a, b) }",
        "G (c, d) => (s) { s = Add(c, d) }",
    )
    (problem,) = infer(p.module).problems
    assert "`d` (absent)" in problem.message
    assert problem.call_path == ("main", "F (short)", "G (inner)")


@pytest.mark.parametrize(
    "nodes",
    [
        "t = lib.Custom(x)  y = MatMul(t, x)",
        "y = Flatten<axis=1.5>(x)",
        "y = Constant()",
        "y = Relu()",
        "y = Cast<to: int = @kind>(x)",
        "y = Loop()",
        "y = Scan<num_scan_inputs=7>(x)",
        "y = Add(x, nowhere)",
    ],
)
def test_an_op_without_an_answer_is_no_conflict(nodes):
    p = model(f"main (float[2] x) => (y) {{ {nodes} }}")
    assert infer(p.module).problems == []
    assert "could not be inferred" in refusals(p.infer_shapes())[0]


def test_what_runtimes_allow_is_no_conflict():
    p = model("""main (float[-1,3] x) => (float[-1,3] y, r) <int64[1] zero = {0}, int64 one = {1}> {
      y = Neg(x)  n = Shape<start=1>(x)  r = Range(zero, n, one) }""")
    assert (type_of(p, "y"), type_of(p, "r")) == ("f32[?,3]", "i64[3]")
    assert type_of(p, "y", inputs={"x": (2, 3)}) == "f32[2,3]"
