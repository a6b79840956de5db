import random
import signal

import pytest

import explorer
from explorer.ir.verifier import verify
from tests.support.cases import case


def recorded(name):
    program = explorer.example(name).inline().flatten_regions().remove_dead_functions()
    points = [(n, edit) for n, step in enumerate(program.steps) for edit in range(len(step.edits))]
    return program, [*points, (len(program.steps), 0)]


@pytest.mark.parametrize("name", ["collatz", "regions", "maze", "transpose"])
def test_any_jump_shows_what_walking_there_showed(name):
    program, points = recorded(name)
    texts = {point: str(program.seek(*point)) for point in points}
    assert texts[0, 0] == str(explorer.example(name))
    for point in random.Random(0).choices(points, k=60):
        assert str(program.seek(*point)) == texts[point]
        if not point[1]:
            assert verify(program.module) == []
            assert set(program.module.ops.values()) == set(program.module.walk())


def test_a_copy_has_the_steps_and_goes_its_own_way():
    program, points = recorded("collatz")
    program.seek(*points[5])
    text, copy = str(program), program.copy()
    assert str(copy) == text
    assert [op.id for op in copy.find()] == [op.id for op in program.find()]
    assert not set(copy.find()) & set(program.find())
    end = str(copy.seek(len(copy.steps)))
    assert str(copy.seek(0).remove_dead_functions()) != end
    assert str(program) == text
    assert str(program.seek(len(program.steps))) == end


def test_a_pass_replaces_later_steps_and_gives_the_same_names_but_new_ids():
    program = explorer.example("lstm").inline()
    text, ids = str(program), set(program.module.ops)
    steps = len(program.steps)
    program.seek(2).inline()
    assert (str(program), len(program.steps)) == (text, steps)
    assert set(program.module.ops) != ids


def test_a_pass_that_fails_at_once_loses_no_later_step():
    program = explorer.example("lstm").inline()
    text, steps = str(program), len(program.steps)
    with pytest.raises(explorer.ExplorerError, match="did you mean `LSTM`"):
        program.seek(1).inline(keep="LSTN")
    assert str(program.seek(steps)) == text


def test_a_pass_that_records_nothing_loses_no_later_step():
    program = explorer.example("lstm").inline()
    text, steps = str(program), len(program.steps)
    assert str(program.seek(1).flatten_regions().seek(steps)) == text


def test_a_checkpoint_brings_back_steps_and_their_names():
    program = explorer.example("lstm").inline().seek(1)
    checkpoint, steps = program.timeline.checkpoint(), list(program.steps)
    program.seek(0).inline("single-use")
    program.timeline.restore(checkpoint)
    assert (program.position, list(program.steps)) == (1, steps)
    assert str(program.inline()) == str(explorer.example("lstm").inline())


def test_a_failing_step_rolls_back():
    program = explorer.load(case("onnx/valid/attr_default"))
    text = str(program)

    def failing(timeline):
        call = program.find(callee="Leak")[0]
        with timeline.step("mine", "Erase a call", call) as rewriter:
            rewriter.replace(call, call.operands)
            raise ValueError("changed my mind")

    with pytest.raises(ValueError, match="changed my mind"):
        program.apply(failing)
    assert (str(program), len(program.steps), verify(program.module)) == (text, 0, [])


def test_an_interrupt_waits_for_the_end_of_the_step():
    program = explorer.load(case("onnx/valid/attr_default"))

    def interrupted(timeline):
        for call in program.find(callee="Leak"):
            with timeline.step("mine", "Erase a call", call) as rewriter:
                rewriter.redirect(call.results[0], call.operands[0])
                signal.raise_signal(signal.SIGINT)
                rewriter.erase(call)

    with pytest.raises(KeyboardInterrupt):
        program.apply(interrupted)
    assert (len(program.steps), program.position, len(program.find(callee="Leak"))) == (1, 1, 2)
    assert verify(program.module) == []
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.parametrize("action", ["run", "debug", "check", "inline", "to_onnx"])
def test_half_way_through_a_step_only_looking_is_allowed(action):
    program = explorer.load(case("onnx/valid/attr_default")).inline().seek(0, edit=3)
    assert "%r.1 = LeakyRelu" in str(program)
    with pytest.raises(explorer.ExplorerError, match="half-way through step 1"):
        getattr(program, action)()
    assert program.step().position == 1


@pytest.mark.parametrize("place", [(-1,), (4,), (0, 99), (3, 1), ("1",)])
def test_a_place_that_does_not_exist_is_refused(place):
    program = explorer.load(case("onnx/valid/attr_default")).inline()
    with pytest.raises(explorer.ExplorerError, match=r"no (position|edit)"):
        program.seek(*place)
    assert program.position == 3


def test_observers_hear_once_of_each_call_and_never_of_a_borrowed_cursor():
    program, heard = explorer.example("lstm"), []
    program.timeline.observers.append(lambda: heard.append(program.position))
    program.inline().back()
    program.diff(0, 2)
    program.steps[0].show()
    assert heard == [len(program.steps), len(program.steps) - 1]
