import re
import warnings

import onnx
import pytest

import explorer
from tests.support.onnx_oracle import run_onnxruntime


def right_hand_walk():
    """The path through the maze that is drawn in the example's opening comment."""
    text = explorer.example("maze").module.text
    rows = [row.split() for row in re.findall(r"^//\s+(#.*)", text, re.MULTILINE)]
    grid = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    (row, column), (down, right), path = next(c for c in grid if grid[c] == "S"), (1, 0), []
    while grid[row, column] != "G":
        down, right = right, -down
        while grid[row + down, column + right] == "#":
            down, right = -right, down
        row, column = row + down, column + right
        path.append([row, column])
    return path


PASSES = {
    "none": lambda p: p,
    "single-use": lambda p: p.inline("single-use").remove_dead_functions(),
    "all": lambda p: p.inline().remove_dead_functions(),
    "lifted": lambda p: p.lift_initializers(),
    "lifted and inlined": lambda p: p.lift_initializers().inline(),
    "inlined and outlined": lambda p: p.inline().remove_dead_functions().outline(),
}


@pytest.mark.parametrize("passes", PASSES)
def test_the_walker_finds_its_way(passes, tmp_path):
    program = PASSES[passes](explorer.example("maze"))
    with warnings.catch_warnings(action="error"):
        program.save(tmp_path / "maze.onnx")
    onnx.checker.check_model(tmp_path / "maze.onnx", full_check=True)
    (path,) = run_onnxruntime(tmp_path / "maze.onnx", {}).values()
    assert path.tolist() == program.run()[0].tolist() == right_hand_walk()


def test_single_use_inlining_leaves_exactly_the_shared_helpers():
    model = PASSES["single-use"](explorer.example("maze")).to_onnx()
    assert [function.name for function in model.functions] == ["turn", "ahead", "isOpen"]


def test_it_has_no_problems():
    assert explorer.example("maze").diagnostics == []
