"""What the code view leaves out of an ONNX model's text."""

import explorer
from explorer.views.changes import Point, Subject, compare
from explorer.views.frames.code import code, code_around
from tests.support.models import onnx_model, onnx_program


def text(row):
    return "".join(span if isinstance(span, str) else span[0] for span in row["spans"])


def row_of(program, op):
    return next(row for row in code_around(program.module, op)["rows"] if row["id"] == op.id)


def test_a_name_loses_what_its_group_says_and_keeps_it_in_the_tooltip():
    model = onnx_model("main (float x, float w) => (y) { a = Neg (x) b = Add (a, w) y = Abs (b) }")
    neg, add, last = model.graph.node
    neg.name, add.name, last.name = "/net/layer.1/up/Neg", "/net/layer.1/down/Add", "/Abs"
    neg.output[0] = add.input[0] = "/net/layer.1/up/Neg_0"
    add.output[0] = last.input[0] = "/net/layer.1/down/Add_0"
    model.graph.input[1].name = add.input[1] = "net.layer.1.down.bias"
    program = explorer.load(model)
    row = row_of(program, program.find("Add")[0])
    assert (row["group"], text(row)) == (
        "net/layer.1/down",
        "%Add_0 = Add(%layer.1/up/Neg_0, %bias)",
    )
    assert row["spans"][0][3] == "%/net/layer.1/down/Add_0"
    row = row_of(program, program.find("Abs")[0])
    assert (row["group"], text(row)) == ("", "%y = Abs(%/net/layer.1/down/Add_0)")


def test_a_calls_weights_fold_however_many_calls_hand_them_down():
    program = explorer.example("bert")
    (call,) = program.find(callee="BertSelfAttention.1")
    assert text(row_of(program, call)).endswith(", +6 weights)")
    assert "+6 weights" not in str(program)


def test_a_parameter_is_no_weight_if_one_call_gives_it_data():
    program = onnx_program(
        "main (float x) => (y, z) <float w = {1}> { y = lib.F (w, w, w) z = lib.F (w, w, x) }",
        "F (a, b, c) => (r) { r = lib.G (a, b, c, a) }",
        "G (a, b, c, d) => (r) { r = Sum (a, b, c, d) }",
    )
    assert text(row_of(program, *program.find(callee="G"))) == "%r = call @G(%c, +3 weights)"


def test_a_line_has_not_changed_because_its_function_died():
    program = explorer.example("bert").inline_call(explorer.example("bert").find("call")[0].id)
    dead = program.module.functions_named("W")[0]
    subject = Subject((dead.id,), whole_if_small=False)
    rows = code(compare(program.timeline, Point(0), Point(1), subject))["rows"]
    assert rows and not any("change" in row for row in rows)


def test_an_element_type_is_shown_by_name():
    program = onnx_program(
        "main (float x) => (y, z) { y = Cast <to = 7> (x) z = Cast <to = 99> (x) }"
    )
    texts = [text(row_of(program, op)) for op in program.find("Cast")]
    assert texts == ["%y = Cast(%x) <to = INT64>", "%z = Cast(%x) <to = 99>"]
    assert "to = 7" in str(program)


def test_a_binding_of_namesakes_is_only_counted():
    program = onnx_program(
        "main (float x, float w) => (y) { y = lib.F (x, w) }", "F (a, w) => (r) { r = Add (a, w) }"
    )
    caption = program.inline().steps[0].edits[0].caption
    assert caption == "Bind %a := %x, and 1 parameter to the argument of its name"
