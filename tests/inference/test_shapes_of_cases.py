"""The cases, judged by onnx's own inference and checker, and by onnxruntime."""

import onnx
import pytest

import explorer
from explorer.analysis.inference import infer
from explorer.dialects.onnx.types import type_from_proto
from explorer.shapes import map_sizes, refine
from tests.support.cases import arrays, case, each_case
from tests.support.onnx_oracle import assert_answers
from tests.support.shapes import assert_agrees_with_a_run, assert_steps_are_sound, refusals


@each_case("onnx/valid", "onnx/exported", "onnx/flat")
@pytest.mark.parametrize("name", ["infer_shapes", "specialize"])
def test_the_result_is_a_valid_model_that_computes_the_same(path, name):
    p = explorer.load(path)
    assert infer(p.module).problems == []
    text, version = str(p), p.to_onnx().ir_version
    saved = getattr(p, name)().to_onnx()
    assert refusals(p) == []
    onnx.checker.check_model(saved, full_check=path.stem != "sparse_initializer")
    assert saved.ir_version == version
    assert version >= 10 or not any(function.value_info for function in saved.functions)
    if path.stem != "overloads":  # onnxruntime confuses them
        assert_answers(saved, path)
    if path.parent.name == "valid":
        assert_steps_are_sound(p, text)
    if path.stem != "overloads":
        assert_answers(p.inline().remove_dead_functions().to_onnx(), path)


@each_case("onnx/exported", "onnx/flat")
def test_we_find_what_onnx_finds_and_a_run_agrees(path):
    p = explorer.load(path, inline=True)
    theirs = onnx.shape_inference.infer_shapes(p.to_onnx(), data_prop=True).graph.value_info
    inferred = infer(p.module)
    ours = {v.name: inferred.type_of(v) for op in p.module.walk() for v in op.results}
    assert len(theirs) > 50
    for info in theirs:
        found = map_sizes(type_from_proto(info.type), lambda s: s if isinstance(s, int) else None)
        assert refine(found, ours[info.name]) == ours[info.name], info.name
    assert all(isinstance(size, int) for type in ours.values() for size in type.shape)
    assert_agrees_with_a_run(p.infer_shapes().to_onnx(), arrays(path, "inputs"))


@each_case("onnx/exported")
def test_specialising_types_every_value(path):
    p = explorer.load(path).specialize()
    assert all(v.type.has_shape for op in p.module.walk() for v in op.results if v.name)


@each_case("onnx/broken")
def test_a_broken_model_does_not_stop_the_passes(path):
    p = explorer.load(path)
    text = str(p)
    assert p.specialize().steps
    p.seek(0)
    assert str(p) == text


def test_a_conflict_at_one_call_site_has_its_path():
    p = explorer.load(case("onnx/broken/shape_mismatch_second_call"))
    (problem,) = infer(p.module).problems
    assert problem.op is p.find(op_type="MatMul")[0]
    assert problem.call_path == ("main", "Project (second_call)")
    assert "`v` (f32[2,3]) and `m` (f32[5,4])" in problem.message
    assert infer(p.inline().module).problems[0].call_path == problem.call_path


@each_case("mlir/valid", "mlir/stablehlo")
def test_typed_mlir_has_nothing_to_infer(path):
    (step,) = explorer.load(path).infer_shapes().steps
    assert "nothing to infer" in step.caption
    assert not step.edits
