"""Passes in any order: each position is a valid model that computes what the original did."""

import random

import numpy as np
import onnx
import pytest
from onnx.numpy_helper import from_array

import explorer
from explorer.ir.verifier import verify
from tests.support.models import onnx_program
from tests.support.onnx_oracle import run_onnxruntime
from tests.support.onnx_programs import INPUTS, ModelWriter


def passes(generator):
    def inline_one(program):
        calls = [op for op in program.find() if op.kind.call]
        return program.inline_call(generator.choice(calls)) if calls else program

    return [
        inline_one,
        lambda p: p.inline(),
        lambda p: p.inline("single-use"),
        lambda p: p.inline(lambda site: generator.random() < 0.5),
        lambda p: p.inline(lambda site: generator.random() < 0.5, expand=True),
        lambda p: p.infer_shapes(),
        lambda p: p.specialize(),
        lambda p: p.lift_initializers(),
        lambda p: p.outline(),
        lambda p: p.outline(lambda op: generator.choice(["a", "a/b", "c", None])),
        lambda p: p.remove_dead_functions(),
        lambda p: p.fold_constants(),
        lambda p: p.cse(),
        lambda p: p.remove_dead_ops(),
        lambda p: p.rewrite(),
        lambda p: p.simplify(),
        lambda p: p.inline("cost", threshold=8, order="bottom-up", simplify=True),
        lambda p: p.seek(generator.randint(0, p.position)),
        lambda p: p.copy(),
    ]


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, expected, 1e-3, 1e-4, strict=True)


@pytest.mark.parametrize("seed", range(24))
def test_random_passes_on_a_random_model(seed):
    generator = random.Random(seed)
    proto = ModelWriter(generator).model()
    expected = run_onnxruntime(proto, INPUTS)["y"]
    inputs = dict(INPUTS)
    if seed % 2:  # then most of the model is constant
        del proto.graph.input[:]
        proto.graph.initializer.extend(from_array(inputs.pop(name), name) for name in INPUTS)
    program = explorer.load(proto)
    original = str(program)

    for run in generator.choices(passes(generator), k=5):
        program = run(program)
        assert verify(program.module) == []
        assert [d for d in program.diagnostics if d.severity == "error"] == []
    assert_close(program.run(inputs)[0], expected)

    saved = program.seek(generator.randint(0, program.position)).to_onnx()
    onnx.checker.check_model(saved)
    flat = explorer.load(saved, inline=True).to_onnx()
    assert_close(run_onnxruntime(flat, inputs)["y"], expected)
    assert str(program.seek(0)) == original


@pytest.mark.parametrize("shape", ["3,2", "3", "n"])
def test_outlining_widens_types_that_were_inferred_while_the_call_was_inlined(shape):
    program = onnx_program(
        f"main (float[{shape}] x, float[2] z) => (float[{shape}] y, float[2] w)"
        "{ y = lib.F (x)  w = lib.F (z) }",
        "F (a) => (r) { t = Neg (a)  r = Abs (t) }",
    )
    program.inline_call(program.find(callee="F")[0]).infer_shapes()
    assert program.find(name="t")[0].results[0].type.shape == (2,)

    program.outline()
    assert len(program.find(callee="F")) == 2
    widened = None if "," in shape else (None,)
    assert program.find(name="t")[0].results[0].type.shape == widened
    assert program.diagnostics == []


def test_types_in_the_subgraph_of_a_function_do_not_mislead_onnxruntime():
    branch = "g () => (float[] o) { t = ReduceSum <keepdims = 0> (a)  o = Add (a, t) }"
    program = onnx_program(
        "main (float[2] x, bool c) => (float[2] y) { t = Neg (x)  y = lib.F (t, c) }",
        f"F (a, c) => (r) {{ r = If (c) <then_branch = {branch}, else_branch = {branch}> }}",
    )
    inputs = {"x": np.float32([1, 2]), "c": np.array(True)}
    assert run_onnxruntime(program.infer_shapes().to_onnx(), inputs)["y"].tolist() == [-4, -5]


def test_outlining_in_a_generic_function_forgets_the_types_of_the_function_it_calls():
    program = onnx_program(
        "main (float[3] x, float[2] z) => (float[3] y, float[2] w, float[2] u)"
        "{ y = lib.G (x)  w = lib.G (z)  u = lib.F (z) }",
        "G (v) => (s) { f = lib.F (v)  s = Add (f, v) }",
        "F (a) => (r) { t = Neg (a)  r = Abs (t) }",
    )
    program.inline(lambda site: site.caller.label == "G").infer_shapes().outline()
    assert len(program.find(callee="F")) == 2
    assert program.diagnostics == []


def test_inference_is_not_stuck_on_a_cast_that_it_has_removed():
    program = onnx_program(
        "main (float[] x) => (float[] y) { t = Cast <to = 1> (x)  y = Neg (t) }"
    ).infer_shapes()
    assert program.find("Cast") == []
    assert program.steps[-1].refused.startswith("`Neg` in `main` could not be inferred")
