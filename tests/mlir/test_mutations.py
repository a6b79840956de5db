"""A damaged file is refused with an ExplorerError, or loads and can then be worked on."""

import contextlib
import random
from pathlib import Path

import pytest

import explorer
from explorer.formats.mlir import write
from explorer.ir.verifier import verify
from tests.support.cases import case_files
from tests.support.mlir_oracle import mlir_opt
from tests.support.mutation import mutated

PROGRAMS = Path(__file__).parent / "programs"
FILES = [*case_files("mlir/valid", "mlir/stablehlo", "mlir/foreign"), *sorted(PROGRAMS.iterdir())]


def survives(text, format="mlir"):
    """Whether the text loaded."""
    try:
        program = explorer.parse(text, format)
    except explorer.ExplorerError:
        return False
    before = str(program)
    program.inline().flatten_regions(force=True).remove_dead_functions()
    faults = verify(program.module)
    assert program.module.problems or not faults, text
    str(program)
    with contextlib.suppress(explorer.ExplorerError):
        write(program.module)
    assert str(program.seek(0)) == before
    return True


def try_mutants(text, number, format="mlir"):
    generator = random.Random(len(text))
    loaded = [survives(mutated(text, generator), format) for _ in range(number)]
    assert any(loaded)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_custom_form(path):
    try_mutants(path.read_text(encoding="utf-8"), 12)


@pytest.mark.parametrize("name", ["known_forms", "c_calls", "other_calls"])
def test_generic_form(name):
    text = (PROGRAMS / f"{name}.mlir").read_text(encoding="utf-8")
    try_mutants(mlir_opt(text, "--mlir-print-op-generic"), 30)


def test_toy():
    program = explorer.example("transpose")
    try_mutants(program.module.text, 80, "toy")
    try_mutants(str(program), 80)
