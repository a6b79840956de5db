"""Signatures, their cache, and specialisation by them."""

from collections import Counter

import numpy as np
import onnx
import pytest

import explorer
from explorer.analysis.inference import infer
from explorer.dialects.onnx.tensors import Tensor
from tests.support.onnx_oracle import run_onnxruntime
from tests.support.shapes import model, refusals, type_of, value

RESHAPES = (
    """main (float[6] x) => (float[2,3] a, float[3,2] b, float[2,3] c)
      <int64[2] wide = {2, 3}, int64[2] tall = {3, 2}, int64[2] wide_too = {2, 3}> {
      a = lib.Outer(x, wide)  b = lib.Outer(x, tall)  c = lib.Outer(x, wide_too) }""",
    "Outer (v, s) => (r) { n = lib.Minus(v)  r = lib.View(n, s) }",
    "Minus (u) => (m) { m = Neg(u) }",
    "View (w, t) => (seen) { seen = Reshape(w, t) }",
)


def signatures(program):
    return Counter(instance.function.label for instance in infer(program.module).instances)


def labels(program):
    return sorted(function.label for function in program.module.functions)


def doubling(body, depth=40, inputs="float[N] x, float[M] y"):
    """Each function calls the next twice."""
    functions = [
        f"F{i} (x, y, k) => (r) {{ {body.replace('NEXT', f'lib.F{i + 1}')} }}" for i in range(depth)
    ]
    main = f"main ({inputs}) => (out) <int64[1] k = {{1}}> {{ out = lib.F0(x, y, k) }}"
    return model(main, *functions, f"F{depth} (x, y, k) => (r) {{ r = Neg(x) }}")


def test_a_type_is_answered_for_the_call_site():
    p = model(*RESHAPES)
    inferred, seen, view = infer(p.module), value(p, "seen"), p.find(callee="View")[0]
    types = [str(inferred.type_of(seen, [call, view])) for call in p.find(callee="Outer")]
    assert types == ["f32[2,3]", "f32[3,2]", "f32[2,3]"]
    assert inferred.type_of(seen) is None
    assert signatures(p) == {"main": 1, "Outer": 2, "View": 2, "Minus": 1}
    p.infer_shapes()
    assert (seen.type, str(value(p, "m").type)) == (None, "f32[6]")
    assert refusals(p) == []


def test_symbols_share_a_signature_but_keep_their_names():
    p = model(
        "main (float[N,M] x, float[M,N] y) => (a, b) { a = lib.T(x)  b = lib.T(y) }",
        "T (v) => (r) { r = Transpose(v) }",
    )
    assert signatures(p)["T"] == 1
    assert [type_of(p, name) for name in "abr"] == ["f32[M,N]", "f32[N,M]", "None"]
    assert str(infer(p.module).type_of(value(p, "r"), p.find(callee="T")[1:])) == "f32[N,M]"
    assert not p.infer_shapes().to_onnx().functions[0].value_info
    assert labels(p.specialize()) == ["T_MxN", "T_NxM", "main"]


def test_a_shape_comes_back_from_a_call():
    p = model(
        "main (float[N,2] x) => (y) { s = lib.Measure(x)  y = ConstantOfShape(s) }",
        "Measure (v) => (r) { r = Shape(v) }",
    )
    assert type_of(p, "y") == "f32[N,2]"


def test_weights_are_neither_read_nor_part_of_a_signature(monkeypatch):
    p = model(
        """main (float[2] x) => (b) <float[2] one = {1, 1}, float[2] two = {2, 2}> {
          a = lib.Bias(x, one)  b = lib.Bias(a, two) }""",
        "Bias (v, w) => (r) { r = Add(v, w) }",
    )
    monkeypatch.delattr(Tensor, "array")
    assert labels(p.specialize()) == ["Bias", "main"]


def test_a_default_and_an_equal_argument_are_one_signature():
    p = model(
        """main (float[2] x) => (a, b, c) {
          a = lib.As(x)  b = lib.As<kind=6>(x)  c = lib.As<kind=7>(x) }""",
        "As <kind: int = 6> (v) => (r) { r = Cast<to: int = @kind>(v) }",
    )
    assert [type_of(p, name) for name in "abc"] == ["i32[2]", "i32[2]", "i64[2]"]
    assert signatures(p)["As"] == 2


@pytest.mark.parametrize(
    "body",
    [
        "a = NEXT(x, y, k)  r = NEXT(a, y, k)",
        "a = NEXT(y, x, k)  r = NEXT(x, a, k)",
        "c = Add(k, k)  d = Add(c, k)  a = NEXT(x, y, c)  r = NEXT(a, y, d)",
    ],
)
def test_forty_doubling_functions_have_one_signature_each(body):
    p = doubling(body)
    assert set(signatures(p).values()) == {1}
    assert type_of(p, "out") == "f32[N]"


def test_endless_signatures_are_cut_short():
    p = doubling(
        "d = Concat<axis=0>(x, x)  e = Concat<axis=0>(d, y)  a = NEXT(d, y, k)  r = NEXT(e, y, k)",
        inputs="float[1] x, float[1] y",
    )
    inferred = infer(p.module)
    assert len(inferred.instances) < 10_000
    assert [problem.severity for problem in inferred.problems] == ["warning"]
    with pytest.raises(explorer.ExplorerError, match="inlined_ops"):
        p.specialize()
    assert not p.steps


def test_a_long_chain_needs_no_recursion():
    functions = [f"F{i} (x) => (r) {{ r = lib.F{i + 1}(x) }}" for i in range(5000)]
    p = model(
        "main (float[2,3] x) => (y) { y = lib.F0(x) }",
        *functions,
        "F5000 (x) => (r) { r = Neg(x)  bad = MatMul(x, x) }",
    )
    inferred = infer(p.module)
    assert str(inferred.type_of(value(p, "y"))) == "f32[2,3]"
    path = inferred.problems[0].call_path
    assert (path[:2], path[-1], len(path)) == (("main", "F0"), "F5000", 33)


def test_only_identical_signatures_share_a_body():
    p = model(*RESHAPES).specialize()
    assert labels(p) == ["Minus", "Outer_1", "Outer_2", "View_1", "View_2", "main"]
    calls = [p.module.callee(op).label for op in p.module.functions[0].walk() if op.kind.call]
    assert calls == ["Outer_1", "Outer_2", "Outer_1"]
    assert len(p.find(callee="Outer")) == 3  # a copy answers to its original's name
    sharing = "6 functions hold 10 ops; inlining everything would make 6"
    assert any(sharing in step.caption for step in p.steps)
    saved, x = p.to_onnx(), np.arange(6, dtype=np.float32)
    onnx.checker.check_model(saved, full_check=True)
    np.testing.assert_array_equal(run_onnxruntime(saved, {"x": x})["b"], -x.reshape(3, 2))
    text = str(p)
    assert str(p.specialize()) == text


def test_a_copy_takes_no_name_in_use_and_dead_code_keeps_its_callee():
    p = model(
        "main (float[2] x, float[3] y) => (a, b) { a = lib.F(x)  b = lib.F(y) }",
        "F (v) => (r) { r = Neg(v) }",
        "F_2 (v) => (r) { r = lib.F(v) }",
    )
    assert labels(p.specialize()) == ["F", "F_2", "F_2_2", "F_3", "main"]
    onnx.checker.check_model(p.to_onnx(), full_check=True)


def test_specialising_respects_the_limit():
    p = model(*RESHAPES, limits=explorer.Limits(inlined_ops=9))
    with pytest.raises(explorer.ExplorerError, match="inlined_ops"):
        p.specialize()
    assert not p.steps


@pytest.mark.parametrize(
    ("second", "caption"),
    [
        (
            "y, x",
            "Keep `a` and `b` generic: the calls of `blend` give "
            "`a` f64[2,3] and f64[3,2]; `b` f64[3,2] and f64[2,3]",
        ),
        (
            "x, 1",
            "Enter `blend`, as far as its calls agree: `a` is f64[2,3]; `b` stays generic",
        ),
    ],
)
def test_each_parameter_that_stays_generic_is_named(second, caption):
    program = explorer.parse(f"""
        def blend(a, b) {{ return transpose(a) * b; }}
        def main() {{
          var x<2, 3> = [1, 2, 3, 4, 5, 6];
          var y<3, 2> = [1, 2, 3, 4, 5, 6];
          print(blend(x, y));
          print(blend({second}));
        }}""")
    captions = [step.caption for step in program.infer_shapes().steps]
    assert caption in captions
    assert "`%2` is f64[3,2]" in captions[0]


def test_a_cast_that_the_model_refers_to_by_name_stays():
    proto = model(
        "main (float[2] x) => (float[2] y) { t = Cast <to = 1> (x) y = Neg (t) }"
    ).to_onnx()
    assert not explorer.load(proto).infer_shapes().find("Cast")
    proto.graph.quantization_annotation.add(tensor_name="t")
    program = explorer.load(proto).infer_shapes()
    assert program.find("Cast") and refusals(program) == ["the model refers to `t` by name"]
