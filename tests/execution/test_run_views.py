"""The data that the Run tab is painted from."""

import json

import ml_dtypes
import numpy as np
import pytest

import explorer
from explorer.views.running.run_state import run_state, value_view
from explorer.views.running.values import describe_value
from tests.support.cases import case, each_case

BRANCH = """
func.func @main(%c: i1, %a: i8) -> i8 {
  %r = scf.if %c -> i8 {
    %t = arith.addi %a, %a : i8
    scf.yield %t : i8
  } else {
    scf.yield %a : i8
  }
  return %r : i8
}
"""
RECURSIVE = """
func.func @main(%a: i8) -> i8 {
  %r = func.call @main(%a) : (i8) -> i8
  return %r : i8
}
"""


def assert_small_json(data):
    assert len(json.dumps(data, allow_nan=False)) < 100_000


def summaries(rows):
    return [(row["name"], row["summary"]) for row in rows]


def test_a_small_tensor_is_shown_in_full():
    view = describe_value(np.float32([[0.1, np.nan], [-np.inf, 2]]))
    assert view["grids"][0]["cells"] == [["0.1", "nan"], ["-inf", "2.0"]]
    assert (view["dtype"], view["shape"], view["nans"], view["infinities"]) == ("f32", [2, 2], 1, 1)
    assert (view["min"], view["max"], view["mean"]) == ("0.1", "2.0", "1.05")


def test_one_nan_in_a_large_tensor_shows_in_its_heat_map():
    array = np.arange(640 * 960, dtype=np.float32).reshape(2, 320, 960)
    array[0, 25, 45] = np.nan
    view = describe_value(array)
    cells = view["heat_map"]["cells"]
    assert [(r, c) for r, row in enumerate(cells) for c, x in enumerate(row) if x == "nan"] == [
        (2, 2)
    ]
    assert cells[0][0] == pytest.approx(array[0, :10, :20].mean(), rel=1e-4)
    assert view["first_nan"] == [0, 25, 45]
    assert sum(view["histogram"]["counts"]) == array.size - 1
    assert view["summary"] == "f32[2,320,960] from 0.0 to 614399.0, 1 NaN"


@pytest.mark.parametrize("shape", [(7,), (3, 20), (500,), (2, 2, 3), (3, 40, 50), (2, 3, 4, 5)])
def test_every_cell_is_the_element_at_its_index(shape):
    array = np.arange(np.prod(shape)).reshape(shape)
    last = [size - 1 for size in shape]
    seen = set()
    for grid in describe_value(array, element=last)["grids"]:
        for row, line in enumerate(grid["cells"], grid["row"]):
            for column, text in enumerate(line, grid["column"]):
                index = (*grid["slice"], row, column)[-len(shape) :]
                assert text == str(array[index])
                seen.add(index)
    assert tuple(last) in seen


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "value",
    [
        np.full(500, np.nan),
        np.full((20, 20), 3),
        np.array([1.7e308, -1.7e308] * 200),
        np.array([5e-324, 0] * 200),
        np.zeros((3, 0)),
        np.ones(300, bool),
        np.ones(300, ml_dtypes.bfloat16),
        np.ones(300, ml_dtypes.float8_e4m3fn),
        np.ones(300, ml_dtypes.int4),
        np.ones(300, np.complex64),
        np.array(["long" * 999] * 999, object),
        [np.random.default_rng(0).random((99, 99))] * 999,
        [{"a": 0.5}],
        dict.fromkeys(range(9999), 1.0),
        pytest.param(2**20000, id="huge"),
        np.float16(np.inf),
        True,
        None,
    ],
)
def test_any_value_gives_small_json(value):
    view = describe_value(value)
    assert view["summary"]
    assert_small_json(view)


def test_the_state_inside_a_branch():
    program = explorer.parse(BRANCH)
    [branch], [add] = program.find(op_type="if"), program.find(op_type="addi")
    debugger = program.debug([True, 100]).break_at(add)
    assert run_state(debugger)["untaken"] == []

    state = run_state(debugger.resume().step())
    assert [frame["note"] for frame in state["frames"]] == ["", "then branch"]
    assert state["untaken"] == [(branch.id, 1)]
    assert state["breakpoints"][0]["op"] == add.id
    assert summaries(state["produced"]) == summaries(state["operands"]) == [("t", "i8 -56")]
    assert summaries(state["values"]) == [("t", "i8 -56"), ("a", "i8 100"), ("c", "i1 true")]
    assert [row["name"] for row in run_state(debugger, frame=0)["values"]] == ["a", "c"]
    assert value_view(debugger, add.results[0].key)["grids"][0]["cells"] == [["-56"]]
    assert value_view(debugger, branch.results[0].key) is None

    assert summaries(run_state(debugger.step())["produced"]) == [("r", "i8 -56")]
    assert summaries(run_state(debugger.resume())["results"]) == [("r", "i8 -56")]
    state = run_state(debugger.seek(0))
    assert (state["untaken"], state["moment"], state["furthest"]) == ([], 0, 4)


def test_a_deep_stack_shows_its_ends_and_the_chosen_frame():
    state = run_state(explorer.parse(RECURSIVE).debug().seek(5000), frame=2000)
    assert {0, 2000, 5000} < {frame["index"] for frame in state["frames"]}
    assert state["made_up"] == ["a"]
    assert_small_json(state)


def test_a_value_that_was_not_kept_is_computed_when_it_is_selected():
    limits = explorer.Limits(recorded_bytes=0)
    debugger = explorer.load(case("onnx/flat/bert_names"), limits=limits).debug().seek(30)
    row = run_state(debugger)["values"][10]
    assert "not kept" in row["summary"]
    assert value_view(debugger, row["key"])["shape"] == list(debugger[row["name"]].shape)


@each_case("onnx/valid", "onnx/broken", "onnx/exported", "mlir/valid", "mlir/stablehlo")
def test_every_state_is_small_json(path):
    debugger = explorer.load(path).debug()
    for moment in (*range(12), 2000):
        assert_small_json(state := run_state(debugger.seek(moment)))
        for row in state["values"][:2]:
            assert_small_json(value_view(debugger, row["key"]))
