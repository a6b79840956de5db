import random

import pytest

import explorer
from explorer.ir.edits import Move
from explorer.ir.timeline import FOLLOW
from explorer.views import listing
from explorer.views.changes import Cursor, Point, compare, step_subject

PASSES = {
    "lstm": lambda p: p.infer_shapes().specialize().inline().simplify().remove_dead_functions(),
    "second_call": lambda p: p.specialize().inline().outline(),
    "maze": lambda p: p.lift_initializers().inline(),
    "keypad": lambda p: p.follow(explorer.example("keypad_int8")).outline(),
}
MLIR_PASSES = {
    "regions": lambda p: p.inline().flatten_regions().simplify(),
    "collatz": lambda p: p.inline().simplify().remove_dead_functions(),
    "transpose": lambda p: p.inline().infer_shapes().simplify(),
    "stablehlo": lambda p: p.inline().simplify(),
}


def plain(lines):
    return [(line.key, line.content, line.brief, line.group) for line in lines]


def fresh_lines(module):
    listing._written_nodes.clear()
    return listing.window(module, module.root, None, 10_000)


@pytest.mark.parametrize("name", PASSES)
def test_a_remembered_line_is_the_line_as_it_is_now(name):
    program = PASSES[name](explorer.example(name))
    module = program.module
    for position, step in enumerate(program.steps):
        for edit in range(1, len(step.edits) + 1):
            program.seek(position, edit)
            remembered = listing.window(module, module.root, None, 10_000)
            assert plain(fresh_lines(module)) == plain(remembered), step.caption
    assert program.position > 0


@pytest.mark.parametrize("name", [*PASSES, *MLIR_PASSES])
def test_the_rows_of_an_edit_are_true_in_whichever_order_edits_are_visited(name):
    program = (PASSES | MLIR_PASSES)[name](explorer.example(name))
    timeline, dice, checked = program.timeline, random.Random(0), 0

    def text_at(point):
        with timeline.at(*point) as module:
            return {line.key: line.spans for line in fresh_lines(module)}

    own_steps = [(n, step) for n, step in enumerate(program.steps, 1) if step.kind != FOLLOW]
    for number, step in dice.sample(own_steps, min(len(own_steps), 25)):
        before = text_at(Point(number - 1))
        for edit in dice.choices(range(len(step.edits) + 1), k=6):
            cursor, subject = Cursor(number, edit), step_subject(timeline, number - 1, edit)
            after = text_at(cursor.after)
            for row in compare(timeline, cursor.before, cursor.after, subject):
                if row.change != "gap":
                    assert row.before is None or row.before.spans == before[row.line.key]
                    assert row.after is None or row.after.spans == after[row.line.key]
                    checked += 1
    assert checked > 50


def test_each_edit_shows_what_it_has_moved_out_of_a_long_function():
    program = explorer.example("bert_flat").outline()
    timeline = program.timeline
    index, step = max(enumerate(program.steps), key=lambda each: len(each[1].edits))
    for count in range(1, len(step.edits), 10):
        moved = {op.id for edit in step.edits[:count] if type(edit) is Move for op in edit.touched}
        subject = step_subject(timeline, index, count)
        rows = compare(timeline, Point(index), Point(index, count), subject)
        assert moved <= {row.line.id for row in rows if row.change == "removed"}
    assert moved
