"""Moving through a run, and stopping it."""

import random

import numpy as np
import pytest

import explorer
from explorer import ExplorerError, Limits
from explorer.ir.interrupts import listening
from tests.support.cases import arrays, case, each_case

COUNTDOWN = """
<ir_version: 10, opset_import: ["" : 18, "lib" : 1]>
main (float[2] x) => (float[2] y) {
  n = Constant <value = int64 {4}> ()
  y = Loop (n, , x) <body = body (int64 i, bool go, float[2] v) => (bool more, float[2] next) {
    more = Identity (go)
    [outer_call] l = lib.Outer (v)
    one = Constant <value = float {1}> ()
    next = Sub (v, one)
  }>
}
<domain: "lib", opset_import: ["" : 18, "lib" : 1]>
Outer (a) => (b) { m = lib.Middle (a)  b = Neg (m) }
<domain: "lib", opset_import: ["" : 18, "lib" : 1]>
Middle (c) => (d) { d = lib.Inner (c) }
<domain: "lib", opset_import: ["" : 18]>
Inner (e) => (g) { f = Identity (e)  g = Log (f) }
"""
X = {"x": [9.0, 1.5]}
ENDLESS = """
func.func @main() -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.br ^loop(%zero : i64)
^loop(%i: i64):
  %next = arith.addi %i, %one : i64
  cf.br ^loop(%next : i64)
}
"""


def countdown(inlined=False, **limits):
    program = explorer.parse(COUNTDOWN, limits=Limits(**limits))
    return (program.inline().remove_dead_functions() if inlined else program).debug(X)


def stack(debugger):
    return [(frame.function, frame.note) for frame in debugger.frames]


def test_step_goes_in_over_goes_past_and_out_leaves():
    debugger = countdown().step().step()
    assert stack(debugger) == [("main", ""), ("main", "iteration 0")]
    assert debugger.step().op.label == "outer_call"
    assert debugger.step().frames[-1].function == "Outer"
    assert debugger.over().op.op_type == "Neg"
    np.testing.assert_allclose(debugger["m"], np.log(X["x"]), rtol=1e-6)
    assert debugger.out().op.op_type == "Constant"
    assert stack(debugger.out()) == [("main", "")]
    assert debugger.results is None
    assert debugger.out().done
    assert debugger.results[0].tolist() == debugger["y"].tolist() == [5.0, -2.5]
    assert debugger.step().reason == "done"
    assert not debugger.back().done


@pytest.mark.parametrize("inlined", [False, True])
def test_nan_breakpoint_stops_where_it_was_born_and_back_shows_the_operand(inlined):
    debugger = countdown(inlined).break_at(nan=True).resume()
    assert (debugger.reason, debugger.op.op_type) == ("nan", "Log")
    assert stack(debugger) == [
        ("main", ""),
        ("main", "iteration 2"),
        ("Outer", ""),
        ("Middle", ""),
        ("Inner", ""),
    ]
    assert [frame.virtual for frame in debugger.frames] == [False, False, *[inlined] * 3]
    assert debugger.frames[2].call == "outer_call"
    assert np.isnan(debugger[debugger.op.results[0].name]).tolist() == [False, True]
    assert debugger.back().op.op_type == "Log"
    assert debugger.operands[0].tolist() == [7.0, -0.5]
    # Neg only passes the NaN on.
    assert stack(debugger.resume().resume())[1] == ("main", "iteration 3")
    assert debugger.resume().done


def test_an_infinite_mask_is_no_stop_but_the_nan_made_of_it_is():
    program = explorer.parse("""<ir_version: 10, opset_import: ["" : 18]>
        main (float[1] x) => (float[1] y) {
          mask = Constant <value = float {-inf}> ()  m = Add (x, mask)  y = Sub (m, m) }""")
    assert program.debug().break_at(nan=True).resume().op.op_type == "Sub"


@pytest.mark.parametrize("inlined", [False, True])
@pytest.mark.parametrize(
    "where",
    [
        {"function": "Inner"},
        {"function": "Outer"},
        {"op_type": "Log"},
        {"function": "Inner", "op_type": "Identity"},
        {"when": lambda debugger: debugger.op.op_type == "Sub"},
    ],
)
def test_a_breakpoint_holds_once_in_each_iteration(where, inlined):
    debugger, notes = countdown(inlined).break_at(**where), []
    while not debugger.resume().done:
        notes.append(debugger.frames[1].note)
    assert notes == [f"iteration {index}" for index in range(4)]


def test_out_leaves_a_virtual_frame():
    debugger = countdown(inlined=True).break_at(function="Inner").resume()
    assert debugger.out().op.op_type == "Neg"


def test_breakpoints_on_the_programs_ops_can_be_listed_and_cleared():
    program = explorer.parse(COUNTDOWN)
    [log], [first, _] = program.find(op_type="Log"), program.find(op_type="Constant")
    debugger = program.debug(X).break_at(log).break_at(log.id).break_at(first)
    assert [point.op for point in debugger.breakpoints] == [log.id, first.id]
    assert (debugger.resume().op.id, debugger.moment) == (first.id, 0)
    assert debugger.resume().op.id == log.id
    assert len(debugger.clear(log).breakpoints) == 1
    assert debugger.clear(debugger.breakpoints[0]).breakpoints == []
    assert debugger.break_at(nan=True).clear().resume().done


def test_a_condition_reads_values_and_its_failure_stops_the_run():
    debugger = countdown().break_at(op_type="Sub", when=lambda d: d["i"] == 2).resume()
    assert debugger["v"].tolist() == [7.0, -0.5]
    assert "ZeroDivisionError" in countdown().break_at(when=lambda d: 1 / 0).resume().status


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda d: d.break_at(), "say where"),
        (lambda d: d.break_at(10_000), "no op 10000"),
        (lambda d: d.break_at("Inner"), "function="),
        (lambda d: d.break_at(function="Iner"), "did you mean `Inner`"),
        (lambda d: d.break_at(op_type="Logg"), "did you mean `Log`"),
        (lambda d: d.seek(-1), "no moment"),
        (lambda d: d.value("y"), "no value"),
        (lambda d: d.value("x", 3), "no frame 3"),
    ],
)
def test_mistakes_are_explained(mistake, words):
    with pytest.raises(ExplorerError, match=words):
        mistake(countdown())


@each_case("onnx/valid", "mlir/valid")
def test_any_moment_looks_the_same_when_it_is_recomputed(path):
    def look(debugger):
        visible = {each.value.name: debugger[each.value.name] for each in debugger._visible(-1)}
        return repr((debugger.op, debugger.frames, debugger.operands, visible))

    roomy, seen = explorer.load(path).debug(), []
    while not roomy.done and roomy.moment < 80:
        seen.append(look(roomy))
        roomy.step()
    tight = explorer.load(path, limits=Limits(recorded_bytes=0)).debug()
    for moment in random.Random(0).choices(range(len(seen)), k=10):
        assert look(tight.seek(moment)) == look(roomy.seek(moment)) == seen[moment]


def test_values_stay_within_the_budget_and_dead_ones_are_let_go():
    nodes = "\n".join(f"v{i + 1} = Add (v{i}, v0)" for i in range(100))
    text = f"""<ir_version: 10, opset_import: ["" : 18]>
        main (float[1000] v0) => (float[1000] v100) {{ {nodes} }}"""
    program = explorer.parse(text, limits=Limits(recorded_bytes=40_000))
    debugger = program.debug([np.ones(1000)]).seek(99)
    history = debugger.history
    assert history.records.get(3) is None
    assert len(history._machine.frame.values) < 5
    assert debugger["v3"][0] == 4
    assert 0 < history.records.bytes <= 40_000
    assert debugger.resume().results[0][0] == 101


def test_a_random_value_is_the_same_when_it_is_recomputed():
    text = """<ir_version: 10, opset_import: ["" : 18]>
        main (float[4] x) => (float[4] y) {
          a = RandomUniformLike (x)  b = RandomUniformLike (x)  c = Add (a, b)  y = Neg (c) }"""
    debugger = explorer.parse(text, limits=Limits(recorded_bytes=0)).debug().resume()
    assert (debugger["a"] != debugger["b"]).all()
    np.testing.assert_array_equal(-(debugger["a"] + debugger["b"]), debugger.results[0])


def test_recorded_values_cannot_be_changed():
    x = np.array([9, 1.5], np.float32)
    debugger = explorer.parse(COUNTDOWN).debug([x])
    x[0] = 0
    with pytest.raises(ValueError, match="read-only"):
        debugger["x"][0] = 0
    assert debugger.resume().results[0][0] == 5


def test_an_endless_loop_stops_at_the_limit_and_can_be_resumed():
    program = explorer.parse(ENDLESS, limits=Limits(interpreter_steps=101))
    debugger = program.debug().resume()
    assert (debugger.reason, debugger.moment, debugger["i"]) == ("limit", 101, 49)
    assert debugger.resume().moment == 202
    assert [each.value.name for each in debugger._visible(-1)] == ["next", "i", "one", "zero"]
    assert debugger.seek(10**9).reason == "limit"
    with pytest.raises(ExplorerError, match="interpreter_steps is 101"):
        program.run()


def test_a_listener_can_stop_a_move_and_observers_hear_once_of_each():
    def stop(progress):
        if int(progress.split()[0]) > 40:
            raise KeyboardInterrupt

    debugger, heard = explorer.parse(ENDLESS, limits=Limits(interpreter_steps=100)).debug(), []
    debugger.observers.append(lambda: heard.append(debugger.reason))
    with listening(stop), pytest.raises(KeyboardInterrupt):
        debugger.resume()
    paused_at = debugger.moment
    assert debugger.resume().moment == paused_at + 100 > 140
    assert heard == ["paused", "limit"]


def test_an_interrupted_run_goes_on_correctly():
    calls = []

    def log(x):
        calls.append(x)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return x

    debugger = explorer.parse(COUNTDOWN).debug(X, ops={"Log": log})
    with pytest.raises(KeyboardInterrupt):
        debugger.resume()
    assert debugger.op.op_type == "Log"
    assert debugger.resume().results[0].tolist() == [5.0, -2.5]


def test_it_runs_a_copy_and_knows_when_the_program_has_moved_on():
    program = explorer.parse(COUNTDOWN)
    debugger = program.debug(X).break_at(op_type="Log")
    program.inline().remove_dead_functions()
    assert debugger.stale
    assert not any(frame.virtual for frame in debugger.resume().frames)
    program.seek(0)
    assert not debugger.stale


def test_weights_are_no_steps_of_their_own():
    path = case("onnx/flat/bert_names")
    debugger = explorer.load(path).debug(arrays(path, "inputs"))
    assert (debugger.moment, debugger.op.kind.bookkeeping) == (0, False)


def chain(length, calls):
    body = "".join(
        f"%v{i + 1} = func.call @f{{next}}(%v{i}) : (i64) -> i64\n" for i in range(calls)
    )
    functions = [
        f"func.func private @f{n}(%v0: i64) -> i64 {{\n{body.format(next=n + 1)}"
        f"return %v{calls} : i64\n}}"
        for n in range(length)
    ]
    last = f"func.func private @f{length}(%v: i64) -> i64 {{\n%r = arith.addi %v, %v : i64\n"
    return "\n".join([*functions, last + "return %r : i64\n}"])


def test_a_chain_of_5000_calls():
    program = explorer.parse(chain(5000, 1))
    assert program.run([21], entry="f0") == [42]
    debugger = program.debug([21], entry="f0").break_at(op_type="addi").resume()
    assert len(debugger.frames) == 5001
    assert debugger.resume().results == [42]


def test_exponentially_many_calls_hit_the_step_limit():
    program = explorer.parse(chain(40, 2), limits=Limits(interpreter_steps=5000))
    with pytest.raises(ExplorerError, match="interpreter_steps"):
        program.run([1], entry="f0")


def test_the_notes_of_a_repr_start_on_lines_of_their_own():
    lines = repr(explorer.example("second_call").debug().resume()).splitlines()
    assert lines[-1].startswith("Made-up inputs: `tokens`")


def test_the_nan_stop_can_pass_infinities():
    program = explorer.parse(
        """<ir_version: 10, opset_import: ["" : 18]>
        main (float x) => (float z) { mask = Reciprocal (x)  z = Sub (mask, mask) }"""
    )
    assert program.debug([0]).break_at(nan=True).resume().op.op_type == "Reciprocal"
    assert program.debug([0]).break_at(nan=True, infinities=False).resume().op.op_type == "Sub"
