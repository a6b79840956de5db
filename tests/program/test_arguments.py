"""What has an obvious meaning is accepted, and any other slip gets a sentence."""

import math
import pickle
import threading
import warnings

import numpy as np
import pytest

import explorer
from explorer.program.commands import script
from tests.support.models import onnx_model

pytestmark = pytest.mark.filterwarnings("ignore:.*later step")

TEXT = """
func.func private @double(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}
func.func @main(%x: i32) -> i32 {
  %twice = call @double(%x) : (i32) -> i32
  %twice_more = call @double(%twice) : (i32) -> i32
  return %twice_more : i32
}"""
ARRAY = np.ones(2)


@pytest.fixture
def program():
    return explorer.parse(TEXT)


def test_a_function_stands_for_its_name(program):
    (double,) = program.find(name="double")
    assert program.run([3], double) == program.copy().run([3], double) == [6]
    assert program.debug([3]).break_at(function=double).resume().op.op_type == "addi"
    assert len(program.find(callee=double)) == len(program.find(callee="@double")) == 2
    assert explorer.compare(program, program.copy(), entry=double).ok
    assert explorer.widgets.BeforeAfter(program, function=double).function == "double"
    assert program.inline().check([3], entry=double).ok


def test_whole_numbers_of_any_type(program):
    program.inline()
    assert program.seek(len(program.steps) / 2).position == 1
    assert program.seek(np.int64(0), None).position == 0
    assert repr(program.diff(0.0, np.int64(2))) == repr(program.diff(0, 2))
    assert program.debug().seek(np.int64(2)).moment == 2
    call = np.int64(program.find("call")[1].id)
    assert program.debug().break_at(call).resume().op.id == call


@pytest.mark.parametrize("value", [math.inf, 1e9, np.int64(10**9)])
def test_limits_of_any_type(value):
    limits = explorer.Limits(**dict.fromkeys(vars(explorer.Limits()), value))
    program = explorer.parse(TEXT, limits=limits).inline().simplify()
    assert program.debug([1]).resume().results == program.run([1]) == [4]
    assert program.call_graph().to_svg().startswith("<svg")
    again = {}
    exec(script(program.timeline).text, again)
    assert again["p"].module.limits == limits


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda p: p.inline_call(1), "not a call"),
        (lambda p: p.infer_shapes(ARRAY), "by name"),
        (lambda p: p.summary(ARRAY), "by name"),
        (lambda p: p.run(dims=ARRAY), "dims must map"),
        (lambda p: p.run(entry=print), "given by its name"),
        (lambda p: p.check(ARRAY, ARRAY), "cannot check against"),
        (lambda p: p.inline(ARRAY), "policy="),
        (lambda p: p.seek(0.5), "no position 0.5"),
        (lambda p: p.seek(0, "all"), "no edit 'all'"),
        (lambda p: p.diff(p), "no position <Program"),
        (lambda p: p.debug().break_at(function=print), "function= takes one name"),
        (lambda p: p.debug().break_at(op_type=["addi", "call"]), "op_type= takes one name"),
        (lambda p: explorer.example(0), r"examples\(\)"),
        (lambda p: explorer.parse(TEXT, ["mlir"]), "format="),
        (pickle.dumps, "cannot be pickled: save"),
        (lambda p: pickle.dumps(p.debug()), "cannot be pickled"),
    ],
)
def test_a_slip_is_named(program, slip, message):
    with pytest.raises(explorer.ExplorerError, match=message):
        slip(program)
    assert not program.steps


def test_a_misspelt_callee_is_warned_of_but_not_a_removed_one(program):
    with pytest.warns(UserWarning, match="did you mean `double`") as caught:
        assert program.find(callee="duoble") == []
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        assert program.inline().remove_dead_functions().find(callee="double") == []


def test_a_name_is_a_glob_only_where_nothing_has_it():
    body = '"a*" = Neg (x)  ab = Abs ("a*")  y = Neg (ab)'
    program = explorer.load(onnx_model(f"main (float x) => (float y) {{ {body} }}"))
    assert [op.op_type for op in program.find(name="a*")] == ["Neg"]
    assert [op.op_type for op in program.find(name="%a?")] == ["Neg", "Abs"]
    assert program.find("Abs", name="a*") == program.find(name="A?") == []


def test_diff_waits_for_a_pass_in_another_thread(program):
    """The pass has dropped the later steps, and not yet recorded its own."""
    program.inline()
    expected, has_begun, may_end = repr(program.diff(0, 2)), threading.Event(), threading.Event()

    def policy(site):
        has_begun.set()
        return may_end.wait(60)

    worker = threading.Thread(target=program.seek(0).inline, args=[policy])
    worker.start()
    assert has_begun.wait(60)
    threading.Timer(0.2, may_end.set).start()
    assert repr(program.diff(0, 2)) == expected
    worker.join()
