"""Whole programs after `simplify()`, judged by onnxruntime and by MLIR's own tools."""

import random

import onnx
import pytest

import explorer
from explorer.formats.mlir import write
from explorer.ir.verifier import verify
from tests.support.cases import answers, case, each_case
from tests.support.mlir_oracle import mlir_opt, mlir_result
from tests.support.onnx_oracle import assert_answers, read_proto

LEFT_BY_ONNXSCRIPT = {"bert": 113, "gpt2": 128, "lstm": 17, "bert_names": 113}
MLIR_PIPELINE = ("--inline=default-pipeline=", "--sccp", "--cse", "--symbol-dce")


def some_positions(program, start):
    between = range(start + 1, len(program.steps))
    return [*random.Random(0).sample(between, min(2, len(between))), len(program.steps)]


@each_case("onnx/valid", "onnx/exported", "onnx/flat")
def test_an_onnx_case_stays_right(path):
    program = explorer.load(path, inline=True)
    start = program.position
    program.simplify()
    for position in some_positions(program, start):
        model = program.seek(position).to_onnx()
        onnx.checker.check_model(model)
        assert_answers(model, path)

    original = read_proto(path).graph
    assert (model.graph.input, model.graph.output) == (original.input, original.output)
    if path.stem in LEFT_BY_ONNXSCRIPT:
        left = sum(node.op_type != "Constant" for node in model.graph.node)
        assert left <= LEFT_BY_ONNXSCRIPT[path.stem]
    end = program.position
    assert not any(step.edits for step in program.simplify().steps[end:])


@each_case("onnx/valid")
def test_functions_can_be_simplified_before_they_are_inlined(path):
    program = explorer.load(path).simplify().inline(order="bottom-up", simplify=True)
    assert_answers(program.remove_dead_functions().to_onnx(), path)


def test_the_if_whose_branches_differ_in_rank_goes():
    path = case("onnx/reported/if_rank_differs")
    model = explorer.load(path).simplify().to_onnx()
    assert [node.op_type for node in model.graph.node] == ["Squeeze", "Relu"]
    assert_answers(model, path)


@each_case("mlir/valid")
def test_an_mlir_case_stays_right_and_ends_as_small_as_with_mlir_opt(path):
    program = explorer.load(path).inline()
    start, calls = program.position, len(program.copy().remove_dead_functions().find("call"))
    program.simplify().remove_dead_functions()
    for position in some_positions(program, start)[1:]:
        assert verify(program.seek(position).module) == []
        assert mlir_result(write(program.module)) == answers(path)["result"]

    theirs = explorer.parse(mlir_opt(path.read_text(), *MLIR_PIPELINE))
    if len(theirs.find("call")) <= calls:  # else we have inlined more
        assert program.module.size <= theirs.module.size


TUTORIAL = """
def product(a, b) { return transpose(a) * transpose(b); }
def main() {
  var a<2, 3> = [[1, 2, 3], [4, 5, 6]];
  var b<2, 3> = [1, 2, 3, 4, 5, 6];
  var c = product(a, b);
  var d = product(b, a);
  print(d);
}"""


@pytest.mark.parametrize("infers", [False, True])
def test_toy_ends_where_the_tutorial_does(infers, capsys):
    program = explorer.parse(TUTORIAL, inline=True)
    if infers:
        program.infer_shapes()
    ops = [op.op_type for op in program.simplify().module.functions[0].body.walk()]
    assert ops == ["constant", "transpose", "mul", "print", "return"]

    assert program.fold_constants().remove_dead_ops().module.size == 2
    program.run()
    assert list(map(float, capsys.readouterr().out.split())) == [1, 16, 4, 25, 9, 36]
