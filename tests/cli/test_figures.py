"""The options of `graph`."""

from pathlib import Path

import pytest

import explorer
from explorer.cli import main

EXAMPLES = Path(explorer.__file__).parent / "examples"


@pytest.mark.parametrize(
    ("name", "flags", "draw"),
    [
        ("collatz.mlir", "--cfg collatz", lambda p: p.cfg("collatz")),
        ("collatz.mlir", "--inline --cfg", lambda p: p.inline().cfg()),
        (
            "bert.onnx",
            "--root BertEncoder --depth 1 --show macs",
            lambda p: p.call_graph("BertEncoder", 1, "macs"),
        ),
    ],
)
def test_the_command_draws_what_python_does(name, flags, draw, capsys):
    assert main(["graph", str(EXAMPLES / name), *flags.split()]) == 0
    assert capsys.readouterr().out == draw(explorer.load(EXAMPLES / name)).to_dot()


@pytest.mark.parametrize(
    ("flags", "message"),
    [("--cfg main --depth 0", "--depth is for the call graph"), ("--depth=-1", "from 0")],
)
def test_options_that_do_not_fit_are_wrong_usage(flags, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["graph", str(EXAMPLES / "collatz.mlir"), *flags.split()])
    assert message in capsys.readouterr().err
