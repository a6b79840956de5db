"""What `replace` hands on, and that our passes and a user's get the same rewriter."""

import onnx
import pytest

import explorer
from explorer import extend
from explorer.ir import Timeline

MODEL = """<ir_version: 10, opset_import: ["" : 18, "lib" : 1]>
main (float[2] x) => (float[2] y) { [call] n = lib.F (x)  [outer] y = Abs (n) }
<domain: "lib", opset_import: ["" : 18]>
F (p) => (q) { [inner] q = Relu (p) }"""


def node(op_type, operands, **parts):
    return extend.Op(extend.OpKind("onnx", f"onnx.{op_type}"), operands, [extend.Value()], **parts)


def inlined():
    program = explorer.parse(MODEL).inline().remove_dead_functions()
    return program, program.find("Relu")[0], program.find("Abs")[0]


def in_one_step(program, op, edit):
    def custom_pass(timeline):
        with timeline.step("mine", "Change it", op) as rewriter:
            edit(rewriter)

    return program.apply(custom_pass)


def test_new_ops_take_over_names_and_origins_each_from_the_op_they_replace():
    program, relu, absolute = inlined()
    before, position = str(program), program.position
    first = node("Neg", relu.operands)
    second, third = node("Neg", first.results), node("Exp", absolute.operands)

    def edit(rewriter):
        for new, old in (first, relu), (second, relu), (third, absolute):
            rewriter.insert(new, old)
        rewriter.replace(relu, second.results)
        rewriter.replace(absolute, third.results)

    model = in_one_step(program, relu, edit).to_onnx()
    onnx.checker.check_model(model, full_check=True)
    assert [(each.name, *each.output) for each in model.graph.node] == [
        ("", "v.1"),
        ("inner", "n"),
        ("outer", "y"),
    ]
    assert first.origin == second.origin == relu.origin != third.origin == absolute.origin
    assert [call.label for call in second.origin.calls] == ["call"]
    assert str(program.seek(position)) == before


def test_a_value_that_was_there_before_keeps_its_name_and_origin():
    program, relu, absolute = inlined()
    origin = relu.origin
    in_one_step(program, absolute, lambda rewriter: rewriter.replace(absolute, relu.results))
    assert (relu.results[0].name, relu.label, relu.origin) == ("n", "inner", origin)


def test_a_new_op_keeps_a_location_of_its_own():
    program, relu, absolute = inlined()
    new = node("Neg", relu.operands, location=absolute.location)

    def edit(rewriter):
        rewriter.insert(new, relu)
        rewriter.replace(relu, new.results)

    in_one_step(program, relu, edit)
    assert new.origin == absolute.origin


def test_an_op_without_results_hands_on_its_origin():
    program = explorer.example("transpose")
    [old] = program.find("print")
    new = extend.Op(extend.OpKind("toy", "toy.print"), old.operands)

    def edit(rewriter):
        rewriter.insert(new, old)
        rewriter.replace(old, [])

    in_one_step(program, old, edit)
    assert new.location == old.location and new.location.line


def test_a_built_in_pass_that_leaves_an_op_incomplete_is_undone():
    program = explorer.example("collatz")
    before, timeline = str(program), Timeline(program.module)
    [op, *_] = program.find("addi")
    lacking = extend.Op(op.kind, op.operands[:1], [extend.Value(type=op.results[0].type)])
    with (
        pytest.raises(explorer.ExplorerError, match="needs 2 operands"),
        timeline.recording(),
        timeline.step("ours", "Break it", op) as rewriter,
    ):
        rewriter.insert(lacking, op)
    assert str(program) == before
