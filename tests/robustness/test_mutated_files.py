"""Damaged files of every format, taken the whole way from their bytes to a saved file.

The tests of each reader change tokens and fields. These also change bytes and encodings, splice
formats together, and leave the format to be detected. MUTANTS=10000 makes a long run.
"""

import os
import random
from pathlib import Path

import pytest

import explorer
from explorer.formats.babylon import read_initializers
from tests.support.cases import case_files
from tests.support.mutation import mutated

pytestmark = pytest.mark.filterwarnings("ignore:.*infer_shapes")

EXAMPLES = Path(explorer.__file__).parent / "examples"
MAZE_DATA = read_initializers(EXAMPLES / "maze.json")
FILES = [
    *sorted(EXAMPLES.iterdir()),
    *case_files("onnx/valid", "onnx/broken", "mlir/valid", "mlir/stablehlo"),
]
SUFFIXES = [".onnx", ".onnxtxt", ".mlir", ".toy", ".babylon"]
INSERTS = [
    *(text.encode() for text in '\0\r\t\f"\\{}()<>[]%@#^-é٣²\ufeff\u2028😀'),
    *(b"\xff", b"//", b"1e999", b"-1", b"0x", b"9" * 30, b"9" * 5000, b"(" * 3000, b"<" * 3000),
]


def mutant(suffix, chance):
    data = chance.choice([path for path in FILES if path.suffix == suffix]).read_bytes()
    if suffix != ".onnx" and chance.random() < 0.5:
        text = mutated(data.decode(), chance)
        data = text.encode(chance.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"]))
        if chance.random() < 0.8:
            return data
    at, length = chance.randrange(len(data) + 1), chance.choice([1, 1, 2, 8, 100])
    match chance.randrange(8 if suffix != ".onnx" else 20):
        case 0:
            return data[:at]
        case 1:
            return data[:at] + data[at + length :]
        case 2:
            other = chance.choice(FILES).read_bytes()
            return data[:at] + other[chance.randrange(len(other)) :]
        case 3 | 4 | 5 | 6:
            return data[:at] + chance.choice(INSERTS) + data[at:]
        case _:
            return data[:at] + chance.randbytes(1) + data[at + 1 :]


def outcome(path):
    """How far does it get? If it loads, it must survive all that follows."""
    try:
        program = explorer.load(path, initializers=MAZE_DATA if path.suffix == ".babylon" else None)
    except explorer.ExplorerError as error:
        assert str(error)
        return "not read"
    text, start = str(program), program.position  # a pass log comes with steps
    assert all(map(str, program.diagnostics))
    has_errors = any(problem.severity == "error" for problem in program.diagnostics)
    program.inline().flatten_regions().simplify().remove_dead_functions()
    str(program)
    is_saved = saves(program, path, may_refuse=has_errors)
    assert str(program.seek(start)) == text
    return "saved" if is_saved else "not saved"


def saves(program, source, may_refuse):
    is_onnx = program.module.root.kind.dialect == "onnx"  # a splice may belie its suffix
    saved = source.with_name("saved.onnx" if is_onnx else "saved.mlir")
    saved.unlink(missing_ok=True)
    try:
        program.save(saved)
    except explorer.ExplorerError:
        if not may_refuse:
            raise
        assert not saved.exists()
        return False
    assert len(explorer.load(saved).module.functions) == len(program.module.functions)
    return True


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_mutant_loads_or_raises_an_explorer_error(suffix, tmp_path):
    outcomes = set()
    for seed in range(int(os.environ.get("MUTANTS", 20 if suffix == ".onnx" else 100))):
        path = tmp_path / f"seed_{seed}{suffix}"
        path.write_bytes(mutant(suffix, random.Random(seed)))
        outcomes.add(outcome(path))
        path.unlink()  # one that fails stays, to be looked at
    assert outcomes >= {"not read", "saved"}
