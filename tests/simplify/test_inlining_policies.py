"""Weighing calls, the bottom-up order, and the work that a run counts."""

import pytest

import explorer
from explorer.cli import main

TEXT = """
func.func private @leaf(%x: i32, %slow: i1) -> i32 {
  %r = scf.if %slow -> i32 {
    %a = arith.muli %x, %x : i32
    %b = arith.muli %a, %a : i32
    %c = arith.muli %b, %b : i32
    scf.yield %c : i32
  } else {
    %d = arith.addi %x, %x : i32
    scf.yield %d : i32
  }
  return %r : i32
}
func.func private @quick(%x: i32) -> i32 {
  %no = arith.constant false
  %r = call @leaf(%x, %no) : (i32, i1) -> i32
  return %r : i32
}
func.func @main(%x: i32, %slow: i1) -> i32 {
  %a = call @quick(%x) : (i32) -> i32
  %b = call @leaf(%a, %slow) : (i32, i1) -> i32
  return %b : i32
}"""


def decisions(program):
    return [step for step in program.steps if step.kind == "inline"]


def test_constant_arguments_make_a_call_cheap():
    _, cheap, dear = explorer.parse(TEXT).inline("cost", threshold=2).steps
    numbers = "its cost is 1 (5 ops, less 4 that constant arguments fold away)"
    assert f"{numbers}, within the threshold of 2" in cheap.caption
    assert dear.refused == ("its cost is 5 (5 ops), over the threshold of 2")


@pytest.mark.parametrize(("simplify", "cost"), [(False, 6), (True, 1)])
def test_bottom_up_weighs_a_callee_as_it_has_become(simplify, cost):
    program = explorer.parse(TEXT).inline("cost", threshold=2, order="bottom-up", simplify=simplify)
    first, second, _ = decisions(program)
    assert first.caption.startswith("Inline `leaf` into `quick`")
    assert f"its cost is {cost} " in second.caption
    assert bool(second.refused) != simplify
    assert program.run([3, False]) == [12]


def test_bottom_up_stops_at_a_cycle_that_folding_has_revealed():
    program = explorer.parse("""
    func.func private @again(%x: i32) -> i32 {
      %f = func.constant @again : (i32) -> i32
      %r = func.call_indirect %f(%x) : (i32) -> i32
      return %r : i32
    }
    func.func @main(%x: i32) -> i32 {
      %r = call @again(%x) : (i32) -> i32
      return %r : i32
    }""").inline(order="bottom-up", simplify=True)
    assert {step.refused for step in decisions(program)} == {"`again` calls itself"}


def test_a_policy_says_no_with_a_reason_and_yes_with_anything_true():
    def policy(site):
        return "fine" if site.callee.label == "quick" else explorer.Refusal("it branches")

    steps = explorer.parse(TEXT).inline(policy).steps
    assert [step.refused for step in steps] == [None, "it branches", "it branches"]


@pytest.mark.parametrize(
    "options", [{"order": "sideways"}, {"threshold": "9"}, {"threshold": 9}, {"policy": "x"}]
)
def test_a_wrong_option_is_named(options):
    with pytest.raises(explorer.ExplorerError, match=next(iter(options))):
        explorer.parse(TEXT).inline(**options)


def test_a_run_counts_its_work():
    program = explorer.parse(TEXT)
    debugger = program.debug([3, False]).resume()
    assert (debugger.ops_executed, debugger.calls_executed) == (8, 3)
    before, after = program.run([3, False]), program.inline(simplify=True).run([3, False])
    assert before == after == [12]
    assert (before.ops_executed, before.calls_executed) == (8, 3)
    assert (after.ops_executed, after.calls_executed) == (3, 0)


def test_the_command_has_the_passes_and_the_policy(tmp_path, capsys):
    path = tmp_path / "program.mlir"
    path.write_text(TEXT)
    flags = "--inline --policy cost --threshold 2 --order bottom-up --clean --fold-constants --cse"
    flags += " --remove-dead-ops --rewrite --simplify --remove-dead-functions"
    assert main(["opt", str(path), *flags.split()]) == 0
    text = capsys.readouterr().out
    assert "@quick" not in text and text.count("call @leaf") == 1
    assert main(["run", str(path), "--count", "--input", "x=3", "--input", "slow=false"]) == 0
    assert capsys.readouterr().err == "executed 8 ops, including 3 calls\n"
