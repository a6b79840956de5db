import pytest

import explorer
from explorer import extend
from explorer.hooks.inlining import Inlining
from tests.support.cases import case
from tests.support.models import onnx_program, tower

SHARED = (
    "main (float[2] x) => (float[2] y) { a = lib.Once (x)  y = lib.Shared (a) }",
    "Once (v) => (r) { t = lib.Shared (v)  r = lib.Inner (t) }",
    "Shared (v) => (r) { r = lib.Below (v) }",
    "Inner (v) => (r) { r = Abs (v) }",
    "Below (v) => (r) { r = Neg (v) }",
    "Dead (v) => (r) { r = lib.Inner (v) }",
)


def functions(program):
    return [function.label for function in program.module.functions]


def reasons(program):
    return [step.refused for step in program.steps if step.refused]


def test_single_use_counts_only_live_call_sites():
    program = onnx_program(*SHARED).inline("single-use").remove_dead_functions()
    assert functions(program) == ["main", "Shared"]
    assert reasons(program) == ["`Shared` has 2 call sites, and the policy is single-use"] * 2


def test_a_policy_is_told_of_each_site_as_the_counts_change():
    seen = []

    def policy(site):
        seen.append((site.caller.label, site.callee.label, site.live_calls, site.used_elsewhere))
        return site.callee.label != "Below"

    program = onnx_program(*SHARED).inline(policy)
    assert seen == [
        ("main", "Once", 1, False),
        ("main", "Shared", 2, True),
        ("main", "Below", 2, True),
        ("main", "Inner", 1, False),
        ("main", "Shared", 1, False),
        ("main", "Below", 2, True),
    ]
    assert reasons(program) == ["the policy said no"] * 2


def test_kept_functions_are_inlined_into_and_dead_ones_are_left_alone():
    program = onnx_program(*SHARED).inline(keep="Shared")
    assert functions(program) == ["main", "Once", "Shared", "Inner", "Below", "Dead"]
    assert program.find(callee="Below") == []
    assert [op.owner.label for op in program.find(callee="Inner")] == ["Once", "Dead"]


def test_keeping_a_name_keeps_its_numbered_variants():
    program = explorer.example("bert").inline(keep="BertLayer").remove_dead_functions()
    assert sorted(functions(program)) == ["BertLayer", "BertLayer.1", "main_graph"]


def test_a_step_opens_into_its_edits():
    step = explorer.load(case("onnx/valid/attr_default")).inline().steps[0]
    assert [edit.caption for edit in step.edits][:6] == [
        "Bind %v := %x",
        "Bind @slope := 0.5 (the default)",
        "Clone `LeakyRelu`",
        "Drop the return: %r.1 will stand for the call",
        "Redirect the use of %by_default to %r.1",
        "Erase the call to `Leak`",
    ]


@pytest.mark.parametrize("policy", ["all", "single-use", lambda site: True])
def test_every_policy_refuses_a_cycle(policy):
    program = explorer.load(case("mlir/valid/mutual-recursion")).inline(policy)
    assert program.steps
    assert all("calls itself through" in step.refused for step in program.steps)


def test_a_recursive_call_can_be_unrolled_by_hand():
    program = explorer.load(case("mlir/valid/self-recursion"))
    result = program.run()
    inner = next(op for op in program.find(op_type="call") if op.owner.label != "main")
    size = inner.owner.size
    function = inner.owner
    assert not program.inline_call(inner).steps[-1].refused
    assert function.size >= 2 * size - 1
    assert program.run() == result


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("opset_conflict", "`Softmax` may mean one thing in opset 11"),
        ("undefined_value", "`offset` is not defined"),
        ("too_many_arguments", "takes 1 input"),
        ("duplicate_output_name", "`partial` is defined more than once"),
    ],
)
def test_a_broken_call_is_refused_with_its_reason(name, reason):
    (only,) = reasons(explorer.load(case(f"onnx/broken/{name}")).inline())
    assert reason in only


def test_a_default_that_would_be_lost_is_refused():
    program = explorer.load(case("onnx/valid/attr_forwarded_absent")).inline(keep="Outer")
    assert "the default of `slope` would be lost" in reasons(program)[-1]


def test_a_chain_of_5000_calls_needs_no_recursion():
    program = explorer.load(tower(5000), inline=True)
    (op,) = program.find(op_type="Neg")
    assert len(op.origin.calls) == 5001
    assert "4970 calls" in program.to_onnx().graph.node[0].metadata_props[0].value
    assert str(program.copy().seek(0)).count("call @") == 5001


def test_an_explosion_is_refused_before_anything_is_cloned():
    program = explorer.load(tower(40, calls=2))
    with pytest.raises(explorer.ExplorerError, match=f"{2**40:,} ops; the limit inlined_ops"):
        program.inline()
    assert not program.steps
    assert not program.inline_call(program.find(callee="F0")[0]).steps[0].refused


def test_a_users_policy_meets_the_limit_too():
    program = explorer.load(tower(40, calls=2), limits=explorer.Limits(inlined_ops=500))
    with pytest.raises(explorer.ExplorerError, match="inlined_ops is 500"):
        program.inline(lambda site: True)
    assert len(program.module.ops) <= 500


GADGET = """
func.func private @f(%x: i32) -> i32 {
  %y = "DIALECT.op"(%x) : (i32) -> i32
  return %y : i32
}
func.func @main(%x: i32) -> i32 {
  %a = call @f(%x) : (i32) -> i32
  %b = call @f(%a) : (i32) -> i32
  return %b : i32
}
"""


def gadget_program(dialect, *hooks):
    extend.register(dialect, extend.Syntax([extend.OpKind(dialect, f"{dialect}.op")]), *hooks)
    return explorer.parse(GADGET.replace("DIALECT", dialect))


def test_a_dialect_must_opt_in_and_may_do_so_later():
    program = gadget_program("timid").inline()
    assert (
        reasons(program) == ["the dialect `timid` of `timid.op` has not opted in to inlining"] * 2
    )
    extend.register("timid", Inlining())
    assert reasons(program.seek(0).inline()) == []


def test_a_hook_is_told_whether_the_callee_is_used_elsewhere():
    class Unique(Inlining):
        def refuse_op(self, op, destination, site):
            return "it must not be duplicated" if site.used_elsewhere else None

    assert reasons(gadget_program("unique", Unique()).inline()) == ["it must not be duplicated"] * 2
    once = GADGET.replace("DIALECT", "unique").replace(
        "call @f(%a) : (i32) -> i32", "arith.addi %a, %a : i32"
    )
    assert reasons(explorer.parse(once).inline()) == []


def test_hooks_name_the_dialect_that_they_lack():
    class Needy(Inlining):
        depends_on = ("nowhere",)

    with pytest.raises(explorer.ExplorerError, match="depend on the dialect `nowhere`"):
        gadget_program("needy", Needy()).inline()
