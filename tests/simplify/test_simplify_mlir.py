"""Branches, blocks, calls and dominance, and patterns of a user's own."""

import pytest

import explorer
from explorer import extend
from explorer.formats.mlir import write
from explorer.ir.verifier import verify
from tests.support.mlir_oracle import mlir_opt


def main(body, before=""):
    constants = "".join(f"%c{n} = arith.constant {n} : i32\n" for n in range(3))
    constants += "%yes = arith.constant true\n"
    text = f"{before}\nfunc.func @main(%x: i32, %b: i1) -> i32 {{\n{constants}{body}\n}}"
    return explorer.parse(text)


def simplified(program):
    """What is left in `main`, once every step has verified and the results have stayed."""
    inputs = [[number, flag] for number in (-5, 0, 7) for flag in (False, True)]
    original, expected = str(program), [program.run(each) for each in inputs]
    end = program.simplify().position
    for position in reversed(range(end + 1)):
        assert verify(program.seek(position).module) == []
    assert str(program) == original
    assert [program.seek(end).run(each) for each in inputs] == expected
    mlir_opt(write(program.module))
    return [op.op_type for op in program.module.functions[-1].body.walk()]


def test_a_constant_is_found_round_a_loop():
    program = main("""
        cf.br ^loop(%c0, %c1, %x : i32, i32, i32)
      ^loop(%i: i32, %k: i32, %same: i32):
        %square = arith.muli %k, %k : i32
        %next = arith.addi %i, %square : i32
        %more = arith.cmpi slt, %next, %same : i32
        cf.cond_br %more, ^loop(%next, %square, %same : i32, i32, i32), ^done
      ^done:
        return %next : i32""")
    assert "muli" not in simplified(program)
    assert [len(block.args) for block in program.module.functions[0].body.blocks] == [2, 1, 0]


def test_arguments_that_change_places_are_not_one_value():
    program = main("""
        cf.br ^loop(%c0, %x, %c2 : i32, i32, i32)
      ^loop(%i: i32, %p: i32, %q: i32):
        %next = arith.addi %i, %c1 : i32
        %more = arith.cmpi slt, %next, %c2 : i32
        cf.cond_br %more, ^loop(%next, %q, %p : i32, i32, i32), ^done
      ^done:
        return %p : i32""")
    assert "cond_br" in simplified(program)


def test_a_decided_branch_leaves_one_block():
    program = main("""
        cf.cond_br %yes, ^a, ^spin
      ^spin:
        cf.cond_br %b, ^spin, ^join(%c0 : i32)
      ^a:
        cf.switch %c2 : i32, [default: ^spin, 2: ^join(%x : i32)]
      ^join(%r: i32):
        return %r : i32""")
    assert simplified(program) == ["return"]


def test_regions_that_never_run_go_with_their_effects():
    program = main("""
        %no = arith.xori %yes, %yes : i1
        scf.if %no { cf.assert %no, "never" }
        %r = scf.for %i = %c2 to %c1 step %c1 iter_args(%a = %x) -> i32 : i32 {
          cf.assert %no, "never"
          scf.yield %i : i32
        }
        return %r : i32""")
    assert simplified(program) == ["return"]


def test_a_call_through_a_constant_becomes_direct():
    program = main(
        """%f = func.constant @same : (i32) -> i32
        %r = func.call_indirect %f(%x) : (i32) -> i32
        return %r : i32""",
        "func.func private @same(%v: i32) -> i32 { return %v : i32 }",
    )
    assert simplified(program) == ["call", "return"]


@pytest.mark.parametrize(("visibility", "folds"), [("private", True), ("", False)])
def test_a_constant_enters_only_a_function_whose_callers_are_all_known(visibility, folds):
    program = main(
        "%r = func.call @twice(%c2) : (i32) -> i32\nreturn %r : i32",
        f"func.func {visibility} @twice(%v: i32) -> i32 "
        "{ %w = arith.addi %v, %v : i32\nreturn %w : i32 }",
    )
    simplified(program)
    assert (program.find("addi") == []) == folds


@pytest.mark.parametrize(
    "op", ["divsi %c1, %c0", "remui %c1, %c0", "shli %c1, %low", "divsi %low, %minus"]
)
def test_an_undefined_result_is_not_folded(op):
    program = main(f"""
        %low = arith.constant -2147483648 : i32
        %minus = arith.constant -1 : i32
        %r = arith.{op} : i32
        return %r : i32""")
    [step] = program.fold_constants().steps
    assert step.refused and not step.edits


def test_ops_merge_only_into_one_that_dominates():
    program = main("""
        %first = arith.addi %x, %c1 : i32
        %r = scf.if %b -> i32 {
          %again = arith.addi %c1, %x : i32
          %nine = arith.constant 9 : i32
          %p = arith.muli %again, %nine : i32
          scf.yield %p : i32
        } else {
          %nine = arith.constant 9 : i32
          %p = arith.muli %first, %nine : i32
          scf.yield %p : i32
        }
        return %r : i32""")
    first, again = program.find("addi")
    one, other = program.find("muli")
    assert extend.dominates(first, again) and not extend.dominates(again, first)
    assert not extend.dominates(one, other) and not extend.dominates(one.parent, one)
    left = simplified(program)
    assert [left.count(name) for name in ("addi", "muli", "constant")] == [1, 2, 2]


def test_equal_regions_merge_only_with_equal_captures():
    choice = "scf.if %b -> i32 {{ scf.yield {} : i32 }} else {{ scf.yield %c0 : i32 }}"
    program = main(f"""
        %p = {choice.format("%x")}
        %q = {choice.format("%x")}
        %r = {choice.format("%c2")}
        %s = arith.muli %p, %q : i32
        %t = arith.addi %s, %r : i32
        return %t : i32""")
    assert simplified(program).count("if") == 2


def test_nothing_moves_across_the_edge_of_an_unknown_region():
    program = main("""
        "other.isolated"() ({
          %one = arith.constant 1 : i32
          "other.use"(%one) : (i32) -> ()
        }) : () -> ()
        return %c1 : i32""")
    assert len(program.simplify().find("constant")) == 2


def test_floats_obey_no_integer_law():
    program = explorer.parse("""func.func @main(%x: f32) -> f32 {
      %zero = arith.constant 0.0 : f32
      %a = arith.addf %x, %zero : f32
      %b = arith.subf %a, %a : f32
      return %b : f32
    }""")
    assert program.simplify().steps[:] == []


def test_stablehlo_takes_a_known_case():
    program = explorer.parse("""func.func @main(%x: tensor<f32>) -> tensor<f32> {
      %k = stablehlo.constant dense<7> : tensor<i32>
      %r = "stablehlo.case"(%k) ({
        stablehlo.return %x : tensor<f32>
      }, {
        %n = stablehlo.negate %x : tensor<f32>
        stablehlo.return %n : tensor<f32>
      }) : (tensor<i32>) -> tensor<f32>
      return %r : tensor<f32>
    }""")
    assert [op.op_type for op in program.simplify().find()][-2:] == ["negate", "return"]
    assert program.module.size == 1


def test_memory_is_left_alone_but_its_stated_sizes_fold():
    program = main("""
        %i = arith.constant 0 : index
        %m = memref.alloca() : memref<4xi32>
        memref.store %x, %m[%i] : memref<4xi32>
        %before = memref.load %m[%i] : memref<4xi32>
        memref.store %c2, %m[%i] : memref<4xi32>
        %after = memref.load %m[%i] : memref<4xi32>
        %size = memref.dim %m, %i : memref<4xi32>
        %n = arith.index_cast %size : index to i32
        %d = arith.subi %before, %after : i32
        %r = arith.muli %d, %n : i32
        return %r : i32""")
    left = simplified(program)
    assert left.count("load") == 2 and "dim" not in left


def turning(old, new):
    def pattern(op, rewriter):
        if op.op_type == old:
            kind = extend.OpKind("arith", f"arith.{new}")
            turned = extend.Op(kind, op.operands, [extend.Value(type=op.results[0].type)])
            rewriter.insert(turned, before=op)
            rewriter.replace(op, turned.results)

    pattern.__name__ = f"{old}_to_{new}"
    return pattern


SUM = "%r = arith.addi %x, %c1 : i32\nreturn %r : i32"


def test_patterns_run_on_what_they_make():
    program = main(SUM).rewrite([turning("subi", "muli"), turning("addi", "subi")])
    assert [step.caption for step in program.steps] == [
        "Rewrite `r` (`addi`) in `main`: `addi_to_subi` applies",
        "Rewrite `r` (`subi`) in `main`: `subi_to_muli` applies",
    ]
    assert program.run([9, True]) == [9]


def test_patterns_that_undo_each_other_are_named():
    program = main(SUM)
    with pytest.raises(explorer.ExplorerError, match="undo each other") as error:
        program.rewrite([turning("addi", "subi"), turning("subi", "addi")])
    assert "`addi_to_subi`" in str(error.value) and "`subi_to_addi`" in str(error.value)
    assert verify(program.module) == []


def test_a_pattern_that_fails_leaves_no_edit():
    def failing(op, rewriter):
        rewriter.erase(op)
        raise KeyError

    program = main(SUM)
    before = str(program)
    with pytest.raises(KeyError):
        program.rewrite(failing)
    assert str(program) == before
    with pytest.raises(explorer.ExplorerError, match="takes functions"):
        program.rewrite(["identity"])


def test_a_pattern_can_refuse():
    program = main(SUM).rewrite(lambda op, rewriter: op.op_type == "addi" and "it might overflow")
    assert [step.refused for step in program.steps] == ["it might overflow"]


def test_a_value_whose_type_leaves_a_size_open_keeps_that_type():
    program = explorer.parse("""func.func @main() -> (tensor<?xi32>, tensor<0x3xi32>) {
      %c = arith.constant dense<[1, 2]> : tensor<2xi32>
      %open = tensor.cast %c : tensor<2xi32> to tensor<?xi32>
      %sum = arith.addi %open, %open : tensor<?xi32>
      %none = arith.constant dense<> : tensor<0x3xi32>
      %still = arith.muli %none, %none : tensor<0x3xi32>
      return %sum, %still : tensor<?xi32>, tensor<0x3xi32>
    }""").simplify()
    mlir_opt(write(program.module))
    assert program.find("muli") == [] and program.run()[0].tolist() == [2, 4]


def test_a_dialect_needs_only_semantics_and_evaluation():
    number, half = (extend.OpKind("halves", f"halves.{name}") for name in ("number", "half"))

    class Meaning(extend.Semantics):
        def effects(self, op):
            return extend.Effect.NONE

        def is_constant(self, op):
            return op.kind == number

        def make_constant(self, value, type):
            return extend.Op(number, [], [extend.Value(type=type)], {"n": value})

    class Values(extend.Evaluation):
        def evaluate(self, op, operands, context):
            return [operands[0] / 2 if operands else op.attribute("n")]

    extend.register("halves", extend.Syntax([number, half]), Meaning(), Values())
    program = explorer.parse("""func.func @main() -> (f64, f64) {
      %a = "halves.number"() {n = 3.0} : () -> f64
      %b = "halves.half"(%a) : (f64) -> f64
      %c = "halves.number"() {n = 1.5} : () -> f64
      return %b, %c : f64, f64
    }""").simplify()
    assert program.module.size == 1 and program.run() == [1.5, 1.5]


@pytest.mark.parametrize(
    ("between", "loads"),
    [
        ("", 1),
        ("%unused = memref.load %alias[%i] : memref<?xi32>", 1),
        ("memref.store %c2, %alias[%i] : memref<?xi32>", 2),
        ("scf.if %b { memref.store %c2, %m[%i] : memref<1xi32> }", 2),
        ("func.call @clear(%m) : (memref<1xi32>) -> ()", 2),
    ],
)
def test_loads_merge_unless_something_may_write_in_between(between, loads):
    clear = """func.func private @clear(%m: memref<1xi32>) {
        %zero = arith.constant 0 : i32
        affine.store %zero, %m[0] : memref<1xi32>
        return
    }"""
    body = f"""
        %i = arith.constant 0 : index
        %m = memref.alloca() : memref<1xi32>
        %alias = memref.cast %m : memref<1xi32> to memref<?xi32>
        memref.store %x, %m[%i] : memref<1xi32>
        %first = affine.load %m[0] : memref<1xi32>
        {between}
        %second = affine.load %m[0] : memref<1xi32>
        %sum = arith.addi %first, %second : i32
        return %sum : i32"""
    program = main(body, clear)
    assert mlir_opt(write(program.module), "--cse").count(".load") == loads
    assert simplified(program).count("load") == loads


def test_a_load_in_a_loop_is_not_the_load_before_it():
    program = main("""
        %m = memref.alloca() : memref<i32>
        memref.store %x, %m[] : memref<i32>
        %first = memref.load %m[] : memref<i32>
        affine.for %i = 0 to 3 {
          %old = memref.load %m[] : memref<i32>
          %new = arith.addi %old, %first : i32
          memref.store %new, %m[] : memref<i32>
        }
        %last = memref.load %m[] : memref<i32>
        return %last : i32""")
    assert simplified(program).count("load") == 3


def test_an_infinite_bf16_folds():
    program = explorer.parse("""func.func @main() -> bf16 {
        %up = arith.constant 0x7F80 : bf16
        %down = arith.negf %up : bf16
        return %down : bf16
    }""")
    assert "arith.constant 0xFF80 : bf16" in mlir_opt(write(program.simplify().module))
