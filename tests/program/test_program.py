import pytest

import explorer
from explorer.program.commands import script
from tests.support.models import tower


def test_explore_records_the_usual_passes_unless_there_are_steps():
    fresh = explorer.explore(explorer.example("transpose")).program
    assert fresh.position == 0
    assert {step.kind for step in fresh.steps} == {"inline", "infer", "cast", "mark", "remove"}
    own = explorer.example("lstm").inline(keep="LSTM").seek(2)
    steps = list(own.steps)
    assert explorer.explore(own).program is own
    assert (own.position, own.steps) == (2, steps)


def test_a_program_too_big_to_inline_still_opens_and_says_why():
    assert "inlined_ops" in explorer.explore(tower(40, calls=2))._frame["notice"]["text"]


def test_the_script_reproduces_a_timeline_that_was_rewritten():
    program = explorer.example("maze").inline().seek(0).inline("single-use").seek(3)
    program.inline_call(program.find(callee="ahead")[-1]).lift_initializers().seek(3, edit=2)
    namespace = {}
    exec(script(program), namespace)
    assert str(namespace["p"]) == str(program)
    assert repr(namespace["p"].steps) == repr(program.steps)


def test_damage_by_a_users_pass_is_reported_and_not_saved(tmp_path):
    def erase_collatz(timeline):
        (function,) = timeline.module.functions_named("collatz")
        with timeline.step("mine", "Erase it", function) as rewriter:
            rewriter.erase(function)

    program = explorer.example("collatz").apply(erase_collatz)
    assert {d.message for d in program.diagnostics} == {"there is no function `collatz`"}
    with pytest.raises(explorer.ExplorerError, match="no function `collatz`"):
        program.save(tmp_path / "broken.mlir")
    assert program.seek(0).diagnostics == []


def test_a_numbered_value_is_found_by_its_number():
    assert [op.name for op in explorer.example("transpose").find(name=2)] == ["toy.mul"]


def test_a_slice_of_steps_keeps_their_numbers():
    steps = explorer.example("lstm").inline().steps
    assert repr(steps[2:3]) == f"[2] {steps[2].caption}"


@pytest.mark.parametrize(
    ("mistake", "hint"),
    [
        (lambda: explorer.load("def main() {\n}"), "use explorer.parse"),
        (lambda: explorer.load(3), "cannot load a int"),
        (lambda: explorer.load("missing.onnx"), "no such file"),
        (lambda: explorer.example("mace"), "did you mean `maze`"),
        (lambda: explorer.parse("def main() {}", keep="f"), "need inline=True"),
        (lambda: explorer.parse("def main() {}", "rust"), "no text format"),
        (lambda: explorer.example("lstm").infer_shapes([(1, 2)]), "by name"),
        (lambda: explorer.example("collatz").inline("most"), "no policy"),
        (lambda: explorer.example("collatz").save("out.txt"), r"use \.onnx, \.mlir or \.html"),
    ],
)
def test_a_mistake_gets_a_hint(mistake, hint):
    with pytest.raises(explorer.ExplorerError, match=hint):
        mistake()
