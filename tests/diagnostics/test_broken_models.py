"""One slip gives one problem, at the op at fault, with the names that lead to its cause."""

import numpy as np
import pytest
from onnx import helper

import explorer
from tests.support.cases import answers, each_case
from tests.support.onnx_oracle import run_onnxruntime

LIB = '<domain: "lib", opset_import: ["" : 18, "lib" : 1]>'


def model(body, *functions, opsets='"" : 18, "lib" : 1', version=10):
    header = f"<ir_version: {version}, opset_import: [{opsets}]>"
    main = f"main (float[3] x, bool c, int64 n) => (float[3] y) {{\n{body}\n}}"
    return "\n".join([header, main, *(f if f[0] == "<" else f"{LIB}\n{f}" for f in functions)])


def branches(then, otherwise="e = Neg (x)", returns="float[3] t"):
    return (
        f"y = If (c) <then_branch = a () => ({returns}) {{ {then} }},"
        f" else_branch = b () => (float[3] e) {{ {otherwise} }}>"
    )


def loop(outputs, inputs, takes, returns):
    body = "more = Identity (go) w = Neg (x)"
    return f"{outputs} = Loop ({inputs}) <body = b ({takes}) => ({returns}) {{ {body} }}>"


def scan(scanned, takes):
    return (
        f"y = Scan (x) <num_scan_inputs = {scanned}, body = b ({takes}) => (w) {{ w = Neg (v) }}>"
    )


NEGATE = "Negate (v) => (r) { r = Neg (v) }"
LEAKY = "Leaky <slope> (v) => (r) { r = LeakyRelu <alpha: float = @slope> (v) }"
CONVERT = "Convert <kind> (v) => (r) { r = Cast <to: int = @kind> (v) }"
APPLY = "Apply <g> (k) => (r) { r = If (k) <then_branch: graph = @g, else_branch: graph = @g> }"

# The text, the op at fault, and what its error says.
ERRORS = {
    "misspelt value": (
        model("hidden = Neg (x) y = Add (hiden, x)"),
        "Add",
        "`hiden` is not defined in `main` (did you mean `hidden`?)",
    ),
    "undefined value used often": (model("a = Neg (q) b = Abs (q) y = Add (q, b)"), "Neg", "`q`"),
    "undefined output": (model("z = Neg (x)"), "return", "`y` is not defined"),
    "undefined function output": (
        model("y = lib.F (x)", "F (v) => (result) { reslt = Neg (v) }"),
        "return",
        "`result` is not defined in `F` (did you mean `reslt`?)",
    ),
    "value of a sibling branch": (model(branches("t = Abs (x)", "e = Neg (t)")), "Neg", "`t`"),
    "needs itself": (model("y = Add (x, y)"), "Add", "cycle"),
    "cycle through a branch": (model(branches("t = Abs (y)")), "If", "cycle"),
    "redefines an input": (model("x = Neg (c) y = Abs (x)"), "Neg", "`x` is defined more than"),
    "function twice": (model("y = lib.Negate (x)", NEGATE, NEGATE), "function", "more than once"),
    "too many results": (model("y, z = lib.Negate (x)", NEGATE), "call", "has 1 output"),
    "too few inputs": (model("y = Add (x)"), "Add", "has 2 inputs (A, B), but this node has 1"),
    "too many inputs": (model("y = Clip (x, x, x, x)"), "Clip", "1 to 3 inputs"),
    "no variadic input": (model("y = Sum ()"), "Sum", "at least 1 input"),
    "too many outputs": (model("y, z = Neg (x)"), "Neg", "has 1 output"),
    "absent required input": (model('y = Add (x, "")'), "Add", "`B` of `Add` is required"),
    "absence passed down": (
        model("[lonely] y = lib.Plus (x)", "Plus (a, b) => (r) { r = Add (a, b) }"),
        "Add",
        "main > Plus (lonely)",
    ),
    "misspelt operator": (model("y = Rleu (x)"), "Rleu", "did you mean `Relu`"),
    "operator in the wrong case": (model("y = RELU (x)"), "RELU", "did you mean `Relu`"),
    "operator from a later opset": (model("y = Gelu (x)"), "Gelu", "needs opset 20"),
    "operator of another domain": (model("y = Binarizer (x)"), "Binarizer", "`ai.onnx.ml`"),
    "deprecated operator": (model("y = Upsample (x, x)"), "Upsample", "deprecated since opset 10"),
    "call without its domain": (model("y = Negate (x)", NEGATE), "Negate", "domain `lib`"),
    "misspelt function": (model("y = lib.Negat (x)", NEGATE), "Negat", "did you mean `Negate`"),
    "missing overload": (model("y = lib.Negate:fast (x)", NEGATE), "Negate", "`Negate:fast`"),
    "function of another domain": (
        model("y = other.Negate (x)", NEGATE, opsets='"" : 18, "other" : 1'),
        "Negate",
        "the one in domain `lib`",
    ),
    "no standard opset": (model("a = Neg (x) y = Abs (a)", opsets='"lib" : 1'), "Neg", "no opset"),
    "no opset in a function": (
        model("y = lib.F (x)", '<domain: "lib", opset_import: ["" : 18]>\n'
              "F (v) => (r) { r = lib.Negate (v) }", NEGATE),
        "call",
        "`F` uses `Negate`, but imports no opset of its domain `lib`",
    ),
    "opset zero": (model("y = Neg (x)", opsets='"" : 0'), "graph", "versions start at 1"),
    "two standard opsets": (
        model("y = Softmax (x)", opsets='"" : 11, "" : 18'),
        "graph",
        "both opset 11 and opset 18 of `ai.onnx`, which differ on `Softmax`",
    ),
    "function from a later opset": (
        model("y = lib.F (x)", '<domain: "lib", opset_import: ["" : 20]>\n'
              "F (v) => (r) { r = Gelu (v) }"),
        "Gelu",
        "`F` imports opset 20 of `ai.onnx` and the model opset 18, which differ on `Gelu`",
    ),
    "direct recursion": (
        model("y = lib.F (x)", "F (v) => (r) { a = lib.F (v) r = lib.F (a) }"),
        "call",
        "`F` calls itself",
    ),
    "missing attribute": (model("y = Cast (x)"), "Cast", "required attribute `to`"),
    "misspelt required attribute": (model("y = Concat <axes = 0> (x)"), "Concat", "mean `axis`"),
    "unknown attribute": (model("y = Neg <axis = 0> (x)"), "Neg", "no attribute `axis`"),
    "attribute of another type": (
        model("y = LeakyRelu <alpha = 1> (x)"),
        "LeakyRelu",
        "must be of type float, but is of type int",
    ),
    "attribute twice": (model("y = Elu <alpha = 1.0, alpha = 2.0> (x)"), "Elu", "`alpha` more"),
    "constant without a value": (model("y = Constant ()"), "Constant", "one value"),
    "reference in the main graph": (
        model("y = Elu <alpha: float = @a> (x)"),
        "Elu",
        "only a function has attribute parameters",
    ),
    "undeclared reference": (
        model("y = lib.Leaky (x)", LEAKY.replace("@slope", "@slop")),
        "LeakyRelu",
        "`@slop`, which `Leaky` does not declare (did you mean `slope`?)",
    ),
    "reference of another type": (
        model("y = lib.Leaky <slope = 0.5> (x)", LEAKY.replace("float", "int")),
        "LeakyRelu",
        "must be of type float",
    ),
    "unknown argument": (model("y = lib.Leaky <slop = 0.5> (x)", LEAKY), "call", "mean `slope`"),
    "argument of another type": (
        model('y = lib.Leaky <slope = "steep"> (x)', LEAKY),
        "call",
        "is of type string, but the attribute `alpha` of `LeakyRelu` in `Leaky` is of type float",
    ),
    "forwarded argument of another type": (
        model("y = lib.Outer <s = 1> (x)", LEAKY,
              "Outer <s> (v) => (r) { r = lib.Leaky <slope: float = @s> (v) }"),
        "call",
        "`s` given to `Outer` is of type int",
    ),
    "default of another type": (
        model("y = lib.Leaky (x)", LEAKY.replace("<slope>", "<slope = 1>")),
        "function",
        "the default of `slope` in `Leaky` is of type int",
    ),
    "required argument left out": (
        model("y = lib.Outer (x)", CONVERT,
              "Outer <k> (v) => (r) { r = lib.Convert <kind: int = @k> (v) }"),
        "call",
        "lacks `k`, but the attribute `to` of `Cast` in `Convert` is required",
    ),
    "parameter twice": (
        model("y = lib.Leaky (x)", LEAKY.replace("<slope>", "<slope, slope = 1.0>")),
        "function",
        "`slope` more than once",
    ),
    "graph argument with a free name": (
        model("y = lib.Apply <g = h () => (float[3] t) { t = Neg (x) }> (c)", APPLY),
        "call",
        "uses `x` from outside",
    ),
    "branch hides a value": (model(branches("n = Abs (x) t = Neg (n)")), "Abs", "`n` of a sub"),
    "branch initializer hides a value": (
        model(branches("t = Neg (x)").replace("t) {", "t) <float[3] x = {1, 2, 3}> {")),
        "initializer",
        "hides an outer value",
    ),
    "branch returns an outer value": (
        model(branches("", returns="float[3] x")),
        "return",
        "returns the outer value `x`",
    ),
    "branch returns too much": (
        model(branches("t = Abs (x) u = Neg (x)", returns="t, u")),
        "If",
        "`then_branch` of `If` must return 1 value, but returns 2",
    ),
    "loop body lacks an input": (
        model(loop("y", "n, c, x", "i, go", "more, w")),
        "Loop",
        "must take 3 inputs",
    ),
    "loop body lacks its condition": (
        model(loop("y", "n, c, x", "i, go, v", "w")),
        "Loop",
        "must return 2 values",
    ),
    "scan body takes too much": (model(scan(1, "v, u")), "Scan", "must take 1 input, but takes 2"),
    "scan of more than it has": (model(scan(2, "v")), "Scan", "`num_scan_inputs` is 2"),
    "short tensor": (
        model("y = Constant <value = float[3] {1, 2}> ()"),
        "Constant",
        "has 2 values, but f32[3] needs 3",
    ),
    "no IR version": (model("y = Neg (x)", version=0), "graph", "no IR version"),
    "initializer at IR 3": (
        model("y = Add (x, w)", version=3).replace("y) {", "y) <float w = {1}> {"),
        "initializer",
        "`w` to be an input",
    ),
    "untyped input": (model("y = Neg (x)").replace("bool c", "c"), "graph", "needs a type: `c`"),
    "types at one call": (
        model("a = lib.Plus (x, x) [mixed] b = lib.Plus (x, n) d = Neg (b) y = Abs (d)",
              "Plus (a, b) => (r) { r = Add (a, b) }"),
        "Add",
        "main > Plus (mixed)",
    ),
}  # fmt: skip

WARNINGS = {
    "unsorted": (model("y = Abs (a) a = Neg (x)"), "sorted"),
    "alias": (model("y = ai.onnx.Neg (x)", opsets='"ai.onnx" : 18'), '"ai.onnx"'),
    "custom operator, twice": (model("a = lib.Fast (x) y = lib.Fast (a)"), "custom operator"),
    "custom operator in a wrapper of its name": (
        model("y = lib.Fast (x)", '<domain: "lib", opset_import: ["gpu" : 1]>\n'
              "Fast (v) => (r) { r = gpu.Fast (v) }"),
        "custom operator",
    ),
    "operator of a runtime": (model("y = SimplifiedLayerNormalization (x, x)"), "some runtimes"),
    "opset from the future": (model("y = Novel <a = 1> (x)", opsets='"" : 999'), "cannot check"),
    "opset twice": (model("y = Neg (x)", opsets='"" : 17, "" : 18'), "the last one counts"),
    "function named like an operator": (
        model("y = Relu (x)", '<domain: "", opset_import: ["" : 18]>\n'
              "Relu (v) => (r) { r = Abs (v) }"),
        "runtimes may run the operator",
    ),
    "function at IR 7": (model("y = lib.Negate (x)", NEGATE, version=7), "needs IR version 8"),
    "default at IR 8": (
        model("y = lib.Leaky (x)", LEAKY.replace("<slope>", "<slope = 1.0>"), version=8),
        "needs IR version 9",
    ),
    "input of unknown rank": (model("y = Neg (x)").replace("[3] x", "[] x"), "a rank for `x`"),
    "nodes of one name": (model("[same] a = Neg (x) [same] y = Abs (a)"), "named `same`"),
    "loop input hides a value": (model(loop("y", "n, c, x", "i, go, x", "more, w")), "hides"),
}  # fmt: skip


def errors(program):
    return [each for each in program.diagnostics if each.severity == "error"]


@pytest.mark.parametrize("name", ERRORS)
def test_one_error_at_the_op_at_fault(name):
    text, op_type, phrase = ERRORS[name]
    program = explorer.parse(text)
    [error] = program.diagnostics
    assert (error.severity, error.op.op_type) == ("error", op_type)
    assert phrase in str(error)
    assert error.op in program.module
    assert error.location.line > 1
    assert error.call_path


@pytest.mark.parametrize("name", WARNINGS)
def test_one_warning_for_what_is_harmless(name):
    text, phrase = WARNINGS[name]
    program = explorer.parse(text)
    [warning] = program.diagnostics
    assert warning.severity == "warning"
    assert phrase in warning.message
    assert errors(program.inline().remove_dead_functions()) == []


@each_case("onnx/broken")
def test_broken_cases_mention_their_names(path):
    [error] = errors(explorer.load(path))
    assert [name for name in answers(path)["mentions"] if name not in str(error)] == []


@each_case("onnx/valid", "onnx/exported", "onnx/flat", "mlir/valid", "mlir/stablehlo")
def test_valid_cases_have_no_errors_before_or_after_inlining(path):
    program = explorer.load(path)
    assert errors(program) == []
    assert errors(program.inline()) == []


def test_every_problem_is_found_and_errors_come_first():
    body = "y = Abs (a) a = Rleu (q) b = Cast (x) d = lib.Negate (x, x) e = Add (x, n)"
    found = explorer.parse(model(body, NEGATE)).diagnostics
    assert [each.severity for each in found] == ["error"] * 5 + ["warning"]
    assert [each.op.op_type for each in found] == ["Rleu", "Rleu", "Cast", "call", "Add", "Abs"]


def test_a_default_further_in_makes_an_argument_optional():
    outer = "Outer <k> (v) => (r) { r = lib.Convert <kind: int = @k> (v) }"
    text = model("y = lib.Outer (x)", outer, CONVERT.replace("<kind>", "<kind = 1>"))
    assert explorer.parse(text).diagnostics == []


def test_a_missing_function_is_still_missing_once_its_neighbours_are_removed():
    program = explorer.parse(model("y = lib.Negat (x)", NEGATE), inline=True)
    assert "did you mean `Negate`" in errors(program)[0].message


def test_a_problem_follows_its_op_through_inlining_copying_and_undoing():
    outer = "Outer (v) => (r) { [inner] r = lib.Bad (v) }"
    text = model("[outer] y = lib.Outer (x)", outer, "Bad (v) => (r) { r = Cast (v) }")
    program = explorer.parse(text, inline=True).copy()
    for position in (len(program.steps), 0):
        [error] = program.seek(position).diagnostics
        assert error.op in program.module
        assert error.op.owner.label == ("main" if position else "Bad")
        assert error.call_path == ("main", "Outer (outer)", "Bad (inner)")


def test_the_readers_problem_goes_with_its_dead_function():
    program = explorer.parse(model("y = Neg (x)", "Dead (v) => (r) { r = Neg (w) }")).copy()
    [error] = program.diagnostics
    assert error.op in program.module
    assert error.call_path == ("Dead",)
    assert program.remove_dead_functions().diagnostics == []


def test_the_call_path_is_a_shortest_one():
    far = "Far (v) => (r) { r = lib.Bad (v) }"
    text = model("a = lib.Far (x) [near] y = lib.Bad (a)", far, "Bad (v) => (r) { r = Cast (v) }")
    assert explorer.parse(text).diagnostics[0].call_path == ("main", "Bad (near)")


def test_forty_functions_that_each_call_the_next_twice():
    levels = [f"F{i} (v) => (r) {{ a = lib.F{i + 1} (v) r = lib.F{i + 1} (a) }}" for i in range(40)]
    last = "F40 (v) => (r) { k = Constant <value_int = 1> () s = Add (v, k) r = Neg (v) }"
    [error] = explorer.parse(model("y = lib.F0 (x)", *levels, last)).diagnostics
    assert error.call_path[-1] == "F40"


def test_a_long_chain_with_an_error_in_every_function_has_short_paths():
    levels = [f"F{i} (v) => (r) {{ k = Cast (v) r = lib.F{i + 1} (v) }}" for i in range(5000)]
    found = explorer.parse(model("y = lib.F0 (x)", *levels, NEGATE.replace("Negate", "F5000")))
    assert len(found.diagnostics) == 5000
    path = found.diagnostics[-1].call_path
    assert (len(path), path[0], path[-1]) == (32, "main", "F4999")


def test_recursion_is_no_error_in_mlir():
    text = "func.func @f(%a: i32) -> i32 {\n %b = call @f(%a) : (i32) -> i32\n return %b : i32\n}"
    assert explorer.parse(text).diagnostics == []


def test_the_bundled_second_call_fails_only_there():
    [error] = explorer.example("second_call").diagnostics
    assert error.op.op_type == "MatMul"
    assert error.call_path[:2] == ("encoder", "Block (second_block)")


def test_the_bundled_nan_hunt_is_valid_and_goes_wrong_in_its_fourth_iteration():
    program = explorer.example("nan_hunt")
    assert program.diagnostics == []
    entropies = run_onnxruntime(program.to_onnx(), {})["entropies"]
    assert np.isnan(entropies).tolist() == [False] * 3 + [True] * 3


def test_a_conflict_at_one_call_is_not_echoed_after_the_next():
    wrong = "F (v) => (r) { k = Constant <value_int = 1> () r = Add (v, k) }"
    [error] = explorer.parse(model("a = lib.F (x) y = lib.F (a)", wrong)).diagnostics
    assert error.op.op_type == "Add"


@pytest.mark.parametrize(("size", "problems"), [(3, 0), (4, 1)])
def test_an_undefined_element_type_fits_any_but_its_shape_counts(size, problems):
    proto = explorer.parse(model("a = Mul (x, x) y = Neg (a)")).to_onnx()
    proto.graph.value_info.append(helper.make_tensor_value_info("a", 0, [size]))
    assert len(explorer.load(proto).diagnostics) == problems


def test_a_type_conflict_in_dead_code_is_a_warning():
    dead = "Dead (v) => (r) { k = Constant <value_int = 1> () r = Sqrt (k) }"
    program = explorer.parse(model("y = Neg (x)", dead, NEGATE))
    [problem] = program.diagnostics
    assert (problem.severity, problem.op.op_type) == ("warning", "Sqrt")
    assert problem.call_path == ("Dead",) and "dead code" in problem.message
    assert program.remove_dead_functions().diagnostics == []


def test_a_negative_declared_size_is_a_warning():
    [problem] = explorer.parse(model("y = Neg (x)").replace("[3] x", "[-1] x")).diagnostics
    assert problem.severity == "warning" and "`x` (f32[-1])" in problem.message


@pytest.mark.parametrize(
    ("declared", "body", "words"),
    [
        ("float", loop("y", "n, c", "int64 i, bool go", "bool more, w"), "stacks it"),
        ("float", scan(1, "v"), "stacks it"),
        (
            "float[2, 2]",
            "u = lib.Unknown (x) y = Scan (u, x) <num_scan_inputs = 1,"
            " body = b (float[2] s, v) => (w) { w = Neg (s) }>",
            "`Scan` gives f32[2]",
        ),
    ],
)
def test_an_output_of_a_loop_has_the_wrong_rank(declared, body, words):
    [error] = errors(explorer.parse(model(body).replace("float[3] y", f"{declared} y")))
    assert words in error.message
