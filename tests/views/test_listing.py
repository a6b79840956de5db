import pytest

import explorer
from explorer.views import listing

PASSES = {
    "lstm": lambda p: p.infer_shapes().specialize().inline().simplify().remove_dead_functions(),
    "second_call": lambda p: p.specialize().inline().outline(),
    "maze": lambda p: p.lift_initializers().inline(),
    "keypad": lambda p: p.follow(explorer.example("keypad_int8")).outline(),
}


@pytest.mark.parametrize("name", PASSES)
def test_a_remembered_line_is_the_line_as_it_is_now(name):
    program = PASSES[name](explorer.example(name))
    module = program.module
    for position, step in enumerate(program.steps):
        for edit in range(1, len(step.edits) + 1):
            program.seek(position, edit)
            remembered = listing.window(module, module.root, None, 400)
            listing._node_lines.clear()
            assert listing.window(module, module.root, None, 400) == remembered, step.caption
    assert program.position > 0
