"""Edits update only what they must; the indexes still match a count from scratch."""

from collections import Counter

import pytest

import explorer
from explorer.ir import ABSENT, Symbol
from tests.support.models import onnx_program


def shared_user():
    """Once the call is gone, `Sum` uses `x` in all three places. Before, it did in one."""
    main = "main (float[2] x) => (float[2] y) { a = lib.Same (x) y = Sum (a, x, a) }"
    return onnx_program(main, "Same (v) => (v) { }").inline()


PROGRAMS = {
    "redirect": shared_user,
    "move": lambda: explorer.example("regions").inline().flatten_regions(force=True),
    "rewire": lambda: explorer.example("maze").lift_initializers(),
    "outline": lambda: explorer.example("maze").inline().remove_dead_functions().outline(),
}


def assert_indexed(module):
    ops = [op for op in module.walk() if not isinstance(op, Symbol)]
    uses = {(value, op) for op in ops for value in op.operands if value is not ABSENT}
    values = {value for value, _ in uses} | {result for op in ops for result in op.results}
    assert {(value, user) for value in values for user in value.users} == uses
    assert {(op.owner, ref, op) for op in ops for ref in op.refs} == {
        (symbol, ref, op)
        for symbol in module.symbols
        for (ref, _), users in symbol.mentions.items()
        for op in users
    }
    sizes = Counter(op.owner for op in ops if not op.kind.bookkeeping)
    assert sizes == Counter({symbol: symbol.size for symbol in module.symbols})


@pytest.mark.parametrize("name", PROGRAMS)
def test_indexes_are_exact_at_every_position(name):
    program = PROGRAMS[name]()
    assert any(step.edits for step in program.steps)
    positions = range(len(program.steps) + 1)
    for position in (*reversed(positions), *positions):
        assert_indexed(program.seek(position).module)
