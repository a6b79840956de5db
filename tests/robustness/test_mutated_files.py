"""Damaged files of every format, taken the whole way from their bytes to a saved file.

The tests of each reader change tokens and fields. These also change bytes and encodings, splice
formats together, and leave the format to be detected. MUTANTS=10000 makes a long run.
"""

import contextlib
import os
import random
from pathlib import Path

import pytest

import explorer
from tests.support.cases import case_files
from tests.support.mutation import mutated

pytestmark = pytest.mark.filterwarnings("ignore:.*infer_shapes")

FILES = [
    *sorted((Path(explorer.__file__).parent / "examples").iterdir()),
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


def loads(path):
    """Does it load? If so, it must survive all that follows."""
    try:
        program = explorer.load(path)
    except explorer.ExplorerError as error:
        assert str(error)
        return False
    text = str(program)
    assert all(map(str, program.diagnostics))
    program.inline().flatten_regions().remove_dead_functions()
    str(program)
    saved = path.with_name("saved.mlir" if path.suffix in (".mlir", ".toy") else "saved.onnx")
    saved.unlink(missing_ok=True)
    with contextlib.suppress(explorer.ExplorerError):
        program.save(saved)
    assert not saved.exists() or explorer.load(saved)
    assert str(program.seek(0)) == text
    return True


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_mutant_loads_or_raises_an_explorer_error(suffix, tmp_path):
    outcomes = set()
    for seed in range(int(os.environ.get("MUTANTS", 20 if suffix == ".onnx" else 100))):
        path = tmp_path / f"seed_{seed}{suffix}"
        path.write_bytes(mutant(suffix, random.Random(seed)))
        outcomes.add(loads(path))
        path.unlink()  # one that fails stays, to be looked at
    assert outcomes == {True, False}
