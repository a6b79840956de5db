"""Effects, constants, equal ops and evaluation, as a pass asks for them."""

import subprocess
import sys

import numpy as np
import onnx
import pytest

import explorer
from explorer import extend
from explorer.dialects.onnx.tensors import Tensor
from explorer.extend import Effect
from tests.support.mlir_oracle import mlir_opt
from tests.support.onnx_oracle import run_onnxruntime

ONNX = f"""<ir_version: 10, opset_import: ["" : 18, "lib" : 1, "theirs" : 1]>
main (float[2] x, bool c, float[2] given) => (float[2] sum)
    <float[2] w = {{1, 2}}, float[2] given = {{3, 4}}> {{
  small = Constant <value = float[2] {{5, 6}}> ()
  large = Constant <value = float[65] {{{",".join(["1"] * 65)}}}> ()
  no = Constant <value = bool {{0}}> ()
  sum = Add (small, w)
  noise = RandomUniformLike (x)
  kept = Dropout (x)
  off = Dropout (x, , no)
  dropped = Dropout (x, , c)
  custom = theirs.Op (x)
  called = lib.F <k = 1.0> (x)
  called_alike = lib.F <k = 1.0> (x)
  called_otherwise = lib.F <k = 2.0> (x)
  elu = Elu <alpha = 0.5> (x)
  elu_alike = Elu <alpha = 0.5> (w)
  elu_otherwise = Elu <alpha = 0.25> (x)
  calm = If (c) <then_branch = a () => (float[2] a1) {{ a1 = Neg (x) }},
                 else_branch = b () => (float[2] b1) {{ b1 = Abs (x) }}>
  calm_alike = If (c) <then_branch = d () => (float[2] d1) {{ d1 = Neg (x) }},
                       else_branch = e () => (float[2] e1) {{ e1 = Abs (x) }}>
  wild = If (c) <then_branch = f () => (float[2] f1) {{ f1 = Neg (x) }},
                 else_branch = g () => (float[2] g1) {{ g1 = RandomUniformLike (x) }}>
}}
<domain: "lib", opset_import: ["" : 18]>
F <k> (p) => (scaled) {{
  chosen = Constant <value_float: float = @k> ()
  scaled = LeakyRelu <alpha: float = @k> (p)
}}"""

MLIR = """
func.func private @f(%p: i32) -> i32 { return %p : i32 }
func.func @main(%a: i32, %b: i32, %c: i1) -> i32 {
  %one = arith.constant 1.0 : f32
  %one_alike = arith.constant 1.000000e+00 : f32
  %wide = arith.constant 1.0 : f64
  %zero = arith.constant 0.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  %function = func.constant @f : (i32) -> i32
  %quotient = arith.divsi %a, %b : i32
  %less = arith.cmpi slt, %a, %b : i32
  %more = arith.cmpi sgt, %a, %b : i32
  %called = call @f(%a) : (i32) -> i32
  %indirect = func.call_indirect %function(%a) : (i32) -> i32
  %theirs = theirs.op %a : i32
  %cast = builtin.unrealized_conversion_cast %a : i32 to i64
  %calm = scf.if %c -> i32 { %s = arith.subi %a, %b : i32  scf.yield %s : i32 }
          else { scf.yield %a : i32 }
  %calm_alike = scf.if %c -> i32 { %t = arith.subi %a, %b : i32  scf.yield %t : i32 }
                else { scf.yield %a : i32 }
  %other = scf.if %c -> i32 { %u = arith.subi %a, %b : i32  scf.yield %u : i32 }
           else { scf.yield %b : i32 }
  %wild = scf.if %c -> i32 { cf.assert %c, "no"  scf.yield %a : i32 } else { scf.yield %a : i32 }
  return %a : i32
}"""


def ops_of(text):
    program = explorer.parse(text)
    named = {result.name: op for op in program.module.walk() for result in op.results}
    return program, named


@pytest.mark.parametrize(
    ("text", "effect", "names"),
    [
        (ONNX, Effect.NONE, "w small sum kept off calm"),
        (ONNX, Effect.RANDOM, "noise dropped wild"),
        (ONNX, Effect.UNKNOWN, "custom called"),
        (MLIR, Effect.NONE, "one function quotient cast calm"),
        (MLIR, Effect.ABORT, "wild"),
        (MLIR, Effect.UNKNOWN, "called indirect theirs"),
    ],
    ids=lambda value: str(value)[:14],
)
def test_effects(text, effect, names):
    program, ops = ops_of(text)
    for name in names.split():
        assert extend.effects(ops[name]) == effect, name
        assert extend.is_pure(ops[name]) == (effect == Effect.NONE), name
    assert not any(extend.is_pure(op) for op in program.module.walk() if not op.results)


def test_toy_prints_and_calls_are_not_pure():
    program = explorer.example("transpose")
    impure = {op.op_type for op in program.module.walk() if not extend.is_pure(op)}
    assert impure == {"module", "func", "generic_call", "print", "return"}


def test_literals_and_weights_are_told_apart_without_decoding(monkeypatch):
    _, ops = ops_of(ONNX)
    monkeypatch.delattr(Tensor, "array")
    assert {name for name, op in ops.items() if extend.is_literal(op)} == {"small", "no"}
    assert {name for name, op in ops.items() if extend.is_weight(op)} == {"w", "large"}
    assert sum(map(extend.is_constant, ops.values())) == 4


def test_the_value_of_a_constant():
    program, ops = ops_of(ONNX)
    value_of = extend.Evaluator(program.module).constant_value
    assert [value_of(value).tolist() for value in ops["sum"].operands] == [[5, 6], [1, 2]]
    with_default = program.module.entry.body.entry.args[2]
    for value in with_default, *ops["chosen"].results, *ops["sum"].results:
        assert value_of(value) is None


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        (ONNX, "called,called_alike called_otherwise elu,elu_alike elu_otherwise"),
        (ONNX, "calm,calm_alike wild small large w"),
        (MLIR, "one,one_alike wide zero minus_zero less more calm,calm_alike other wild"),
    ],
    ids=["nodes", "graphs", "mlir"],
)
def test_only_equal_ops_share_a_key(text, groups):
    _, ops = ops_of(text)
    by_key = {}
    for name in groups.replace(",", " ").split():
        by_key.setdefault(extend.structural_key(ops[name]), []).append(name)
    assert [",".join(names) for names in by_key.values()] == groups.split()


@pytest.mark.parametrize("name", ["transpose", "regions", "collatz"])
def test_keys_hold_from_one_reading_to_the_next(name):
    first, second = (explorer.example(name).module for _ in range(2))
    assert list(map(extend.structural_key, first.functions)) == list(
        map(extend.structural_key, second.functions)
    )


@pytest.mark.parametrize(
    ("text", "name", "operands", "reason"),
    [
        (ONNX, "noise", [np.float32([1, 2])], "it is random"),
        (ONNX, "scaled", [np.float32([1, 2])], "each call chooses"),
        (ONNX, "calm", [np.array(True)], "runs other code"),
        (ONNX, "sum", [np.ones(2), np.ones(3)], "broadcast"),
        (MLIR, "quotient", [1, 0], "zero"),
        (MLIR, "quotient", [1], "2 operands, not 1"),
        (MLIR, "called", [1], "runs other code"),
        (MLIR, "theirs", [1], "no evaluation rule"),
    ],
    ids=lambda value: str(value)[:14],
)
def test_what_cannot_be_evaluated_says_why(text, name, operands, reason):
    program, ops = ops_of(text)
    with pytest.raises(extend.EvaluationError, match=reason):
        extend.Evaluator(program.module).evaluate(ops[name], operands)


def test_an_evaluator_sees_an_op_change():
    program, ops = ops_of(ONNX)
    evaluator, elu, low = extend.Evaluator(program.module), ops["elu"], [np.float32([-np.inf])]

    def change(timeline):
        with timeline.step("mine", "Change it", elu) as rewriter:
            rewriter.set(elu, "attrs", {"alpha": 2.0}, "Set alpha")

    assert evaluator.evaluate(elu, low) == [-0.5]
    program.apply(change)
    assert evaluator.evaluate(elu, low) == [-2]


def fold(timeline):
    evaluator = extend.Evaluator(timeline.module)
    for op in list(timeline.module.walk()):
        operands = [evaluator.constant_value(value) for value in op.operands]
        if extend.is_pure(op) and operands and all(each is not None for each in operands):
            [result] = evaluator.evaluate(op, operands)
            constant = extend.make_constant(result, op.results[0].type, op)
            with timeline.step("fold", "Fold it", op) as rewriter:
                rewriter.insert(constant, op)
                rewriter.replace(op, constant.results)


def test_a_folded_onnx_model_runs_in_onnxruntime():
    program = explorer.parse("""<ir_version: 10, opset_import: ["" : 18]>
    main () => (int64[2] y) <float[2] w = {1.5, -2}> { s = Mul (w, w)  y = Cast <to = 7> (s) }""")
    model = program.apply(fold).to_onnx()
    onnx.checker.check_model(model, full_check=True)
    assert not program.find("Mul") and not program.find("Cast")
    assert run_onnxruntime(model, {})["y"].tolist() == [2, 4]


@pytest.mark.parametrize(
    ("operation", "literal", "type"),
    [
        ("muli", "100", "i8"),
        ("xori", "true", "i1"),
        ("mulf", "0.1", "f32"),
        ("mulf", "3.0e38", "f32"),
        ("mulf", "dense<[[0.1, -2.0]]>", "tensor<1x2xf16>"),
        ("addi", "dense<[3, -4]>", "vector<2xi32>"),
    ],
)
def test_folded_arithmetic_is_what_mlir_opt_folds_it_to(operation, literal, type, tmp_path):
    typed = literal if type == "i1" else f"{literal} : {type}"
    text = f"""func.func @main() -> {type} {{
      %k = arith.constant {typed}
      %r = arith.{operation} %k, %k : {type}
      return %r : {type} }}"""
    program = explorer.parse(text).apply(fold)
    program.save(tmp_path / "out.mlir")
    assert not program.find(operation)
    ours = (tmp_path / "out.mlir").read_text()
    assert mlir_opt(ours, "--canonicalize") == mlir_opt(text, "--canonicalize")


def test_toy_folds_to_the_same_output():
    program = explorer.example("transpose").inline().infer_shapes().apply(fold)
    main = program.module.functions_named("main")[0]
    assert {op.op_type for op in main.body.walk()} == {"constant", "print", "return"}
    assert program.diagnostics == [] and program.check().ok


def test_evaluating_mlir_loads_neither_the_debugger_nor_onnx():
    script = """
import sys
from explorer.analysis.evaluator import Evaluator
from explorer.analysis.semantics import is_constant
import explorer
module = explorer.example("collatz").module
constant = next(filter(is_constant, module.walk()))
assert Evaluator(module).constant_value(constant.results[0]) is not None
assert not {"onnx", "explorer.execution.debugger"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
