"""The hard cases, judged by onnx's checker and by onnxruntime."""

import random

import onnx
import pytest

import explorer
from explorer.ir.verifier import verify
from tests.support.cases import each_case
from tests.support.onnx_oracle import assert_answers, read_proto

pytestmark = pytest.mark.filterwarnings("ignore:save")
REPAIRED = {"output_trailing_omitted", "returns_its_input"}


@each_case("onnx/valid", "onnx/exported")
def test_inlined_model_has_no_calls_and_the_same_answers(path, tmp_path):
    program = explorer.load(path).inline().remove_dead_functions()
    program.save(tmp_path / "flat.onnx")

    saved, source = onnx.load(tmp_path / "flat.onnx"), read_proto(path)
    assert not saved.functions
    assert not program.find(op_type="func.call")
    assert saved.graph.input == source.graph.input
    assert saved.graph.output == source.graph.output
    assert saved.ir_version == source.ir_version
    onnx.checker.check_model(saved, full_check=path.stem != "sparse_initializer")
    assert_answers(saved, path)


@each_case("onnx/valid", "onnx/exported", "onnx/flat")
def test_load_then_save_changes_nothing_but_the_repairs(path, tmp_path):
    explorer.load(path).save(tmp_path / "same.onnx")
    saved = onnx.load(tmp_path / "same.onnx")
    assert (saved == read_proto(path)) == (path.stem not in REPAIRED)
    assert_answers(saved, path)


@each_case("onnx/valid", "onnx/exported")
def test_every_position_is_a_right_model(path, tmp_path):
    program = explorer.load(path)
    original = str(program)
    program.inline().remove_dead_functions()
    for position in reversed(range(len(program.steps) + 1)):
        program.seek(position).save(tmp_path / "step.onnx")
        assert verify(program.module) == []
        assert_answers(tmp_path / "step.onnx", path)
    assert str(program) == original


@each_case("onnx/valid", "onnx/exported")
@pytest.mark.parametrize("seed", range(3))
def test_calls_inlined_in_random_order(path, seed):
    program, chance = explorer.load(path), random.Random(seed)
    refused = set()
    while calls := [op for op in program.find(op_type="func.call") if op not in refused]:
        call = chance.choice(calls)
        if program.inline_call(call).steps[-1].refused:
            refused.add(call)
        assert verify(program.module) == []
        if path.suffix != ".onnx" or chance.random() < 0.1:
            assert_answers(program.to_onnx(), path)
    assert not any(call.owner.kind.entry for call in refused)
    assert_answers(program.to_onnx(), path)
