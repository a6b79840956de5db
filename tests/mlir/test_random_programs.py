"""Random passes on random programs: every step is valid, and every step can be undone."""

import random

import pytest

import explorer
from explorer.formats.mlir import write
from explorer.ir.verifier import verify
from tests.support.mlir_oracle import mlir_result
from tests.support.mlir_programs import ProgramWriter


def transformed(seed):
    """A random program's text, and the program after some random passes."""
    generator = random.Random(seed)
    text = ProgramWriter(generator).program()
    program = explorer.parse(text)
    passes = [
        lambda: program.inline(),
        lambda: program.inline("single-use"),
        lambda: program.inline(lambda site: generator.random() < 0.5),
        lambda: [program.inline_call(op) for op in program.find("call")[:1]],
        lambda: program.flatten_regions(force=generator.random() < 0.5),
        lambda: program.remove_dead_functions(),
        lambda: program.fold_constants(),
        lambda: program.cse(),
        lambda: program.remove_dead_ops(),
        lambda: program.rewrite(),
        lambda: program.simplify(),
        lambda: program.inline("cost", threshold=5, order="bottom-up", simplify=True),
        lambda: program.seek(generator.randint(0, program.position)),
    ]
    for run in generator.choices(passes, k=5):
        run()
    return text, program


@pytest.mark.parametrize("seed", range(30))
def test_each_step_verifies_and_position_zero_is_the_original(seed):
    text, program = transformed(seed)
    assert program.module.problems == []
    for position in reversed(range(len(program.steps) + 1)):
        assert verify(program.seek(position).module) == []
    assert str(program) == str(explorer.parse(text))


@pytest.mark.parametrize("seed", range(100, 108))
def test_the_result_stays_the_same(seed):
    text, program = transformed(seed)
    program.inline().flatten_regions()
    assert mlir_result(write(program.module)) == mlir_result(text)


@pytest.mark.parametrize("seed", range(200, 204))
def test_the_program_can_be_shown_between_any_two_edits(seed):
    program = transformed(seed)[1].seek(0).inline().flatten_regions(force=True).simplify()
    for position, step in list(enumerate(program.steps))[-8:]:
        shown = [str(program.seek(position, edit)) for edit in range(len(step.edits) + 1)]
        assert (shown[0] != shown[-1]) == bool(step.edits)
