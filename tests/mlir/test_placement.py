"""Allocas and affine indices, whose meaning depends on where inlining puts them."""

import pytest

from explorer.formats.mlir import write
from tests.support.cases import answers, case
from tests.support.mlir_oracle import after, mlir_opt, mlir_result, named, read, refusals

both_forms = pytest.mark.parametrize(
    "flags", [[], ["--mlir-print-op-generic"]], ids=["custom", "generic"]
)
CALL = "func.call @f(%m, {}) : (memref<8xf32>, index) -> ()"
AROUND = {
    "top": CALL.format("%n"),
    "if": "scf.if %c {\n" + CALL.format("%n") + "\n}",
    "scf counter": "scf.for %i = %n to %n step %n {\n" + CALL.format("%i") + "\n}",
    "affine counter": "affine.for %i = 0 to 8 {\n" + CALL.format("%i") + "\n}",
    "parameter": "affine.for %i = 0 to 8 {\n" + CALL.format("%n") + "\n}",
    "parallel": "scf.parallel (%i) = (%n) to (%n) step (%n) {\n" + CALL.format("%i") + "\n}",
    "blocks": "cf.br ^loop\n^loop:\n" + CALL.format("%n") + "\ncf.cond_br %c, ^loop, ^end\n^end:",
    "recursion": CALL.format("%n") + "\ncall @main(%m, %n, %c) : (memref<8xf32>, index, i1) -> ()",
}


def inlined(body, around, flags):
    """The module after inlining, and why `f` was left; "" if it was not."""
    text = f"""
        func.func private @f(%m: memref<8xf32>, %k: index) {{
          {body}
          return
        }}
        func.func @main(%m: memref<8xf32>, %n: index, %c: i1) {{
          {AROUND[around]}
          return
        }}"""
    module = read(mlir_opt(text, *flags))
    reasons = [reason for reason in refusals(after(module)) if "`f`" in reason]
    mlir_opt(write(module))
    return module, "".join(reasons)


def test_an_alloca_does_not_overflow_the_stack():
    path = case("mlir/foreign/alloca_in_loop")
    module = read(path.read_text())
    assert refusals(after(module)) == []
    assert mlir_result(write(module)) == answers(path)["result"]


FIXED = "%a = memref.alloca() : memref<4xf32>"
OPEN = "%a = memref.alloca(%k) : memref<?xf32>"
LATE = f"%t = arith.constant true\nscf.if %t {{\n{FIXED}\n}}"


@both_forms
@pytest.mark.parametrize(
    ("body", "around", "outcome"),
    [
        (FIXED, "scf counter", "func.func"),
        (FIXED, "affine counter", "func.func"),
        (FIXED, "blocks", "func.func"),
        (FIXED, "recursion", "func.func"),
        (OPEN, "if", "scf.if"),
        (f"memref.alloca_scope {{\n{OPEN}\n}}", "scf counter", "memref.alloca_scope"),
        (FIXED, "parallel", "the rounds may run at the same time"),
        (OPEN, "scf counter", "round of `scf.for`, and cannot be hoisted as its size is not fixed"),
        (OPEN, "blocks", "round of the loop through ^bb1"),
        (LATE, "scf counter", "it is not in the entry block"),
        (FIXED.replace("4x", "32x32x"), "recursion", "at each level of `main`"),
    ],
)
def test_an_alloca_is_hoisted_or_refused(body, around, outcome, flags):
    module, reason = inlined(body, around, flags)
    (alloca,) = named(module, "memref.alloca")
    if " " in outcome:
        assert outcome in reason
    else:
        assert (reason, alloca.parent.name, alloca.block.prev) == ("", outcome, None)


LOAD = "%v = affine.load %m[{}] : memref<8xf32>"
SHIFT = "%j = affine.apply affine_map<(d0) -> (d0 + 1)>(%k)\n"
SUM = "%j = arith.addi %k, %k : index\n"
LOOP = "affine.for %j = 0 to %k {\n}"


@both_forms
@pytest.mark.parametrize(
    ("body", "around", "is_valid"),
    [
        (LOAD.format("%k"), "affine counter", True),
        (LOAD.format("%k"), "scf counter", False),
        (LOAD.format("%k"), "if", True),
        (LOAD.format("symbol(%k)"), "affine counter", False),
        (LOAD.format("symbol(%k)"), "parameter", True),
        (SHIFT + LOAD.format("%j"), "affine counter", True),
        (SHIFT + LOAD.format("symbol(%j)"), "affine counter", False),
        (SUM + LOAD.format("%j"), "affine counter", False),
        (SUM + LOAD.format("%j"), "parameter", True),
        (LOOP, "affine counter", False),
        (LOOP, "parameter", True),
        ("affine.for %j = 0 to affine_map<(d0) -> (d0)>(%k) {\n}", "affine counter", True),
        ("affine.if affine_set<(d0) : (d0 >= 2)>(%k) {\n}", "affine counter", True),
        ("%j = memref.dim %m, %k : memref<8xf32>\n" + LOAD.format("%j"), "parameter", True),
        ("%j = x.make\n" + LOAD.format("%j"), "parameter", False),
    ],
)
def test_an_affine_index_is_judged_where_it_lands(body, around, is_valid, flags):
    _, reason = inlined(body.replace("x.make", '"x.make"() : () -> index'), around, flags)
    assert reason == "" if is_valid else "would not be a valid affine index" in reason
