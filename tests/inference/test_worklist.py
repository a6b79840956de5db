"""The pass: its steps, what it writes, and the view of its worklist."""

import json

import numpy as np
import onnx
import pytest

import explorer
from explorer.views.worklist import SHOWN, worklist
from tests.support.cases import case
from tests.support.shapes import assert_steps_are_sound, model, refusals, value

TOY = """
def multiply_transpose(a, b) { return transpose(a) * transpose(b); }
def main() {
  var a<2, 3> = [1, 2, 3, 4, 5, 6];
  var c = multiply_transpose(a, a);
  print(multiply_transpose(c, c));
}
"""
BATCHED = """main (float[N,3] x, float[N,3] w) => (float[N,3] y, float[3,N] z) {
  a = Neg(x)  b = Abs(w)  y = Add(a, b)  t = Add(a, b)  z = Transpose(t) }"""


@pytest.mark.parametrize(
    ("transform", "functions"),
    [
        (lambda p: p.inline().remove_dead_functions().infer_shapes(), 1),
        (lambda p: p.inline().infer_shapes().remove_dead_functions(), 1),
        (lambda p: p.infer_shapes().inline().infer_shapes().remove_dead_functions(), 1),
        (lambda p: p.specialize(), 3),
        (lambda p: p.inline_call(p.find(callee="multiply_transpose")[0]).specialize(), 2),
    ],
)
def test_toy_ends_with_every_shape_known(transform, functions, tmp_path):
    p = explorer.parse(TOY)
    text = str(p)
    transform(p)
    assert refusals(p) == []
    assert len(p.module.functions) == functions
    assert_steps_are_sound(p, text)
    p.save(tmp_path / "out.mlir")
    saved = explorer.load(tmp_path / "out.mlir")
    assert "*" not in str(saved)
    assert "toy.cast" not in str(saved)
    assert saved.diagnostics == []
    assert saved.find(op_type="print")[0].operands[0].type.shape == (2, 3)


def test_toy_reports_a_conflict_and_leaves_recursion_alone():
    p = explorer.parse("""
      def mix(a) { return a * transpose(a); }
      def spin(a) { return spin(transpose(a)); }
      def main() { var a<1, 2> = [1, 2]; print(mix(a)); print(spin(a)); }""")
    text = str(p)
    recursive, stuck = refusals(p.specialize())
    assert "recursive" in recursive
    assert "`mul` in `mix`" in stuck
    assert "f64[1,2]" in stuck
    assert_steps_are_sound(p, text)


@pytest.mark.parametrize(
    "user",
    [
        '"other.op"(%1) : (tensor<*xf64>) -> ()',
        "func.call @sink(%1) : (tensor<*xf64>) -> ()",
    ],
)
def test_a_type_that_another_op_spells_is_left(user):
    p = explorer.parse(f"""
      func.func private @sink(tensor<*xf64>)
      toy.func @main(%0: tensor<2x3xf64>) {{
        %1 = toy.transpose(%0 : tensor<2x3xf64>) to tensor<*xf64>
        {user}
        toy.return
      }}""")
    text = str(p)
    assert len(refusals(p.infer_shapes())) == 1
    assert str(p) == text


@pytest.mark.parametrize(
    "fixed", [{"dims": {"N": 2}}, {"inputs": {"x": (2, 3)}}, {"inputs": {"w": np.ones((2, 3))}}]
)
def test_sizes_are_fixed_in_the_interface(fixed):
    saved = model(BATCHED).infer_shapes().infer_shapes(**fixed).to_onnx()
    onnx.checker.check_model(saved, full_check=True)
    ports = [*saved.graph.input, *saved.graph.output, *saved.graph.value_info]
    shapes = {p.name: [d.dim_value for d in p.type.tensor_type.shape.dim] for p in ports}
    assert shapes == {**{name: [2, 3] for name in "xwyabt"}, "z": [3, 2]}


@pytest.mark.parametrize(
    ("fixed", "words"),
    [
        ({"dims": {"n": 2}}, "no symbolic size `n`: it has `N`"),
        ({"dims": {"N": -1}}, "whole number"),
        ({"inputs": {"xx": (2, 3)}}, "did you mean `x`"),
        ({"inputs": {"x": (2, 4)}}, r"declared as f32\[N,3\]"),
        ({"inputs": {"x": "big"}}, "an array, or a shape"),
        ({"inputs": {"x": (2, 3), "w": (4, 3)}}, "makes `N` 4"),
    ],
)
def test_sizes_that_do_not_fit_are_refused(fixed, words):
    with pytest.raises(explorer.ExplorerError, match=words):
        model(BATCHED).infer_shapes(**fixed)


def test_a_cast_goes_only_if_it_is_trivial_at_every_call():
    p = model(
        """main (float[2] x, int64[2] n) => (a, b, d) {
          a = lib.F(x)  b = lib.F(n)  c = Cast<to=1>(x)  e = Neg(c)  d = Cast<to=1>(e) }""",
        "F (v) => (r) { f = Cast<to=1>(v)  r = Neg(f) }",
    )
    p.infer_shapes()
    assert [op.results[0].name for op in p.find(op_type="Cast")] == ["d", "f"]
    assert [step.kind for step in p.steps].count("cast") == 1


def test_being_stuck_says_how_many_and_why():
    p = model("""main (float[2] x) => (y, z) <int64[1] s = {2}> {
      a = lib.Custom(x)  b = Neg(a)  y = Abs(b)  z = Neg(x) }""").infer_shapes()
    assert str(value(p, "z").type) == "f32[2]"
    assert p.steps[-1].refused.startswith("3 ops could not be inferred; the first is `lib.Custom`")
    assert "no schema" in p.steps[-1].refused
    view = worklist(p.timeline)
    assert (view["ready"], [row["stuck"] for row in view["waiting"]]) == ([], [True] * 3)
    assert view["waiting"][1]["waits_for"] == "it lacks the shape of `a`"


def test_the_view_follows_the_worklist():
    p = model(BATCHED)
    assert worklist(p.timeline) is None
    p = p.infer_shapes().copy()
    seen = []
    for position in range(4):
        p.seek(position)
        view = json.loads(json.dumps(worklist(p.timeline)))
        seen.append(([r["text"] for r in view["ready"]], [r["waits_for"] for r in view["waiting"]]))
    assert seen == [
        (["%a = Neg", "%b = Abs"], ["%a and %b"]),
        (["%b = Abs"], ["%b"]),
        (["%t = Add"], []),
        ([], []),
    ]


def test_each_step_takes_the_first_ready_op():
    p = explorer.load(case("onnx/exported/bert")).infer_shapes()
    for position, step in enumerate(p.timeline.steps):
        p.seek(position)
        view = worklist(p.timeline)
        assert view["ready"][0]["op"] == step.op_id
        assert len(p.steps) == position + view["ready_count"] + view["waiting_count"]
        assert len(view["waiting"]) <= SHOWN
