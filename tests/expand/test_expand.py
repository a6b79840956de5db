"""Opening operators into functions, judged by onnx's checker and by onnxruntime."""

import numpy as np
import onnx
import pytest
from onnx import defs

import explorer
from explorer.ir.verifier import verify
from tests.support.cases import case
from tests.support.onnx_oracle import assert_answers, assert_same_arrays, run_onnxruntime

pytestmark = pytest.mark.filterwarnings("ignore:save")

X = {"x": np.array([[-2, -0.25, 0.5], [3, 1, -1]], np.float32)}


def model(body, *functions, opset=20, version=10):
    opsets = f'opset_import: ["" : {opset}, "lib" : 1]'
    main = f"<ir_version: {version}, {opsets}> main (float[2,3] x) => (float[2,3] y) {{ {body} }}"
    return "\n".join([main, *(f'<domain: "lib", {opsets}> {each}' for each in functions)])


def body(text, opset=20):
    header = f'<domain: "lib", opset_import: ["" : {opset}, "lib" : 1]>'
    return onnx.parser.parse_function(f"{header} {text}")


def expanded(text, expected=None, **options):
    """Inlines, and checks that every position is a valid model with the same answer."""
    program = explorer.parse(text)
    original, first = str(program), expected is not None
    expected = expected or run_onnxruntime(onnx.parser.parse_model(text), X)
    program.inline(**{"expand": True} | options)
    for position in range(len(program.steps), 0, -1):
        saved = program.seek(position).to_onnx()
        assert verify(program.module) == []
        onnx.checker.check_model(saved, full_check=True)
        if not first or position == len(program.steps):  # else, a custom operator may be left
            assert_same_arrays(run_onnxruntime(saved, X), expected)
    assert str(program.seek(0)) == original
    return program.seek(len(program.steps))


def refusals(program):
    return [step.caption for step in program.steps if step.refused and step.kind == "expand"]


def operators(program):
    return {op.op_type for op in program.copy().remove_dead_functions().find()}


def test_operators_are_never_expanded_unless_asked():
    assert explorer.parse(model("y = Gelu (x)"), inline=True).find(op_type="Gelu")


def test_only_the_named_operators_are_expanded():
    program = expanded(model("a = Gelu (x) y = Softmax (a)"), expand=["Gelu"])
    assert {"Erf", "Softmax"} <= operators(program) and "Gelu" not in operators(program)
    step = program.timeline.steps[0]
    assert step.kind == "expand" and step.caption.startswith("Expand `Gelu` in `main`")
    assert program.op(step.target_id).label == "Gelu"


def test_one_function_for_each_distinct_body():
    text = model(
        'a = Gelu (x) b = Gelu (a) c = Gelu <approximate = "tanh"> (b)'
        " d = Elu (c) y = Elu <alpha = 0.5> (d)"
    )
    program = expanded(text, expand=["Gelu", "Elu"], policy=lambda site: False)
    assert [f.label for f in program.module.functions] == ["main", "Gelu", "Gelu.1", "Elu"]
    assert [len(program.find(callee=name)) for name in ("Gelu", "Gelu.1", "Elu")] == [3, 1, 2]


@pytest.mark.parametrize("opset", [9, 11, 13, 14, 17, 18, 21, 23])
@pytest.mark.parametrize("operator", ["Selu", "Elu <alpha = 2.0>", "Shrink", "Softsign"])
def test_a_body_is_fitted_to_the_models_opset(operator, opset):
    program = expanded(model(f"y = {operator} (x)", opset=opset, version=7))
    assert refusals(program) == []
    assert operator.split()[0] not in operators(program)
    assert program.to_onnx().opset_import[0].version == opset
    assert program.to_onnx().ir_version == 8


def test_a_forwarded_attribute_that_is_absent_gets_the_schemas_default():
    leaky = "Leaky <slope> (v) => (r) { r = LeakyRelu <alpha: float = @slope> (v) }"
    text = model("a = lib.Leaky (x) y = lib.Leaky <slope = 0.5> (a)", leaky, version=8)
    expected = {"y": np.where(X["x"] < 0, X["x"] * 0.005, X["x"]).astype(np.float32)}
    assert "LeakyRelu" not in operators(expanded(text, expected))
    kept = explorer.parse(text).inline(keep=["Leaky"], expand=["LeakyRelu"])
    np.testing.assert_allclose(kept.run(X)[0], expected["y"], rtol=1e-6)
    assert kept.diagnostics == []


def test_a_body_that_is_built_cannot_depend_on_a_reference():
    soft = "Soft <along> (v) => (r) { r = Softmax <axis: int = @along> (v) }"
    text = model("y = lib.Soft <along = 0> (x)", soft)
    assert "Softmax" not in operators(expanded(text))
    [refusal] = refusals(expanded(text, keep=["Soft"]))
    assert "`@along`" in refusal


def test_an_output_that_is_left_out_in_the_middle():
    text = model(
        "w = Constant <value = float[3] {1, 2, 3}> ()"
        ' n, "", spread = LayerNormalization (x, w) y = Mul (n, spread)'
    )
    assert "LayerNormalization" not in operators(expanded(text))


def test_a_graph_attribute_that_uses_outer_values_and_calls_a_function():
    text = model(
        "X = Abs (x) s = SplitToSequence (x)"
        " t = SequenceMap (s) <body = f (float[1,3] row) => (float[1,3] out) {"
        "   top = ReduceMax (X) soft = Softsign (row) out = lib.Plus (soft, top) }>"
        " y = ConcatFromSequence <axis = 0> (t)",
        "Plus (a, b) => (r) { r = Add (a, b) }",
    )
    expected = {"y": X["x"] / (1 + abs(X["x"])) + 3}
    assert not {"SequenceMap", "Softsign", "call"} & operators(expanded(text, expected))


def test_a_range_from_a_body_is_opened_only_by_name():
    text = model("n = Constant <value_int = 3> () w = HannWindow (n) y = Mul (x, w)")
    [refusal] = refusals(expanded(text))
    assert "`Range`" in refusal and "name it in expand=" in refusal
    assert "Loop" in operators(expanded(text, expand=["HannWindow", "Range"]))


def test_range_of_one_element_vectors_gives_a_vector():
    ends = (f"{n} = Constant <value_floats = [{v}.0]> ()" for n, v in zip("abc", (0, 3, 1)))
    text = model(f"{' '.join(ends)} w = Range (a, b, c) y = Mul (x, w)")
    assert "Range" not in operators(expanded(text, {"y": X["x"] * np.arange(3, dtype=np.float32)}))


def test_kept_operators_and_dead_functions_are_left_alone():
    text = model("a = Gelu (x) y = Softmax (a)", "Dead (v) => (r) { r = Relu (v) }")
    program = expanded(text, keep=["Softmax"])
    assert refusals(program) == ["Leave `Softmax` in `main`: it is to be kept"]
    assert program.find(op_type="Relu")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (model("y = Softmax (x)", opset=11), "opset 11 of ai.onnx does not define it"),
        (model("y = Softmax <axes = 1> (x)"), "has no attribute `axes`"),
        (model("y = Softmax (q)"), "`q` is not defined"),
        (model("a = lib.Custom (x) y = LayerNormalization (a, x)"), "too little is known of `a`"),
    ],
)
def test_a_refusal_says_why(text, reason):
    program = explorer.parse(text).inline(expand=["Softmax", "LayerNormalization"])
    [refusal] = refusals(program)
    assert reason in refusal


@pytest.mark.parametrize(
    ("item", "reason"),
    [
        ("Gleu", "no such operator .did you mean `Gelu`"),
        ("Add", "no schema defines it as a function"),
        ("Custom", "give an onnx.FunctionProto"),
        ("F", "it is a function of the model"),
        (3, "the type int"),
        (body("Custom (v) => (r) { r = lib.Custom (v) }"), "recursive"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_can_never_expand_is_an_error(item, reason):
    program = explorer.parse(model("y = lib.Custom (x)", "F (v) => (r) { r = Neg (v) }"))
    with pytest.raises(explorer.ExplorerError, match=reason):
        program.inline(expand=[item])


def test_mlir_has_nothing_to_expand():
    assert not explorer.example("collatz").inline(expand=True).find(op_type="onnx.function")
    with pytest.raises(explorer.ExplorerError, match="not ONNX"):
        explorer.example("collatz").inline(expand=["Gelu"])


def test_a_given_body_reveals_the_types_that_the_next_operator_needs():
    double = body("Double (v) => (r) { r = Add (v, v) }", opset=13)
    nodes = "w = Constant <value = float[3] {1, 2, 3}> () y = LayerNormalization (a, w)"
    expected = run_onnxruntime(onnx.parser.parse_model(model(f"a = Add (x, x) {nodes}")), X)
    text = model(f"a = lib.Double (x) {nodes}")
    program = expanded(text, expected, expand=["LayerNormalization", double])
    assert refusals(program) == [] and program.diagnostics == []


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        (body("Custom (v) => (r) { r = Softmax <axis = 0> (v) }", 11), "does not carry over"),
        (body("Custom (v) => (r) { r = ReduceMax <axes = [0]> (v) }", 13), "does not carry over"),
        (body("Custom (v) => (r) { r = Neg (w) }"), "`w` is not defined"),
        (body("Custom (v) => (r) { s = Neg (v) }"), "does not compute the output `y`"),
        (body("Custom () => (r) { r = Constant <value_int = 1> () }"), "takes 0 inputs"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_given_body_that_does_not_fit_is_refused(given, reason):
    [refusal] = refusals(explorer.parse(model("y = lib.Custom (x)")).inline(expand=[given]))
    assert reason in refusal


def test_a_given_body_that_comes_back_through_a_standard_one_ends():
    erf = onnx.parser.parse_function(
        '<domain: "", opset_import: ["" : 20]> Erf (v) => (r) { r = Gelu (v) }'
    )
    [refusal] = refusals(explorer.parse(model("y = Erf (x)")).inline(expand=[erf, "Gelu"]))
    assert "would never end" in refusal


def test_a_registered_schema_checks_its_nodes_and_lends_its_defaults():
    schema = defs.OpSchema(
        "Scale",
        "lib",
        1,
        inputs=[defs.OpSchema.FormalParameter("v", "tensor(float)")],
        outputs=[defs.OpSchema.FormalParameter("r", "tensor(float)")],
        attributes=[defs.OpSchema.Attribute("by", onnx.helper.make_attribute("by", 3.0))],
    )
    scale = body(
        "Scale <by> (v) => (r) { k = Constant <value_float: float = @by> () r = Mul (v, k) }"
    )
    defs.register_schema(schema)
    try:
        [error] = explorer.parse(model("y = lib.Scale <bye = 2.0> (x)")).diagnostics
        assert "did you mean `by`" in error.message
        program = explorer.parse(model("a = lib.Scale (x) y = lib.Scale <by = 2.0> (a)"))
        assert program.diagnostics == []
        flat = program.inline(expand=[scale]).remove_dead_functions().to_onnx()
    finally:
        defs.deregister_schema("Scale", 1, "lib")
    assert_same_arrays(run_onnxruntime(flat, X), {"y": X["x"] * 6})


@pytest.mark.parametrize("name", ["exported/bert", "exported/gpt2", "flat/bert_metadata"])
def test_real_models_keep_their_answers(name):
    program = explorer.load(case(f"onnx/{name}"), inline=True, expand=True)
    assert refusals(program) == []
    assert not {"Softmax", "LayerNormalization"} & operators(program)
    onnx.checker.check_model(program.to_onnx(), full_check=True)
    assert_answers(program.to_onnx(), case(f"onnx/{name}"))


def test_a_body_is_not_built_around_an_input_that_a_call_leaves_out():
    calls = "low = Constant <value_float = 0.0> ()  t = lib.F (x, low)  y = lib.F (t)"
    text = model(calls, "F (v, low) => (r) { r = Clip (v, low) }")
    (refusal,) = refusals(expanded(text, keep="F"))
    assert "whether `low` is given, and a call to `F` leaves it out" in refusal
    assert "Clip" not in operators(expanded(text))
