import random

import pytest

import explorer
from explorer.ir import Op, Value
from explorer.ir.timeline import FOLLOW
from explorer.views import listing
from explorer.views.changes import Cursor, Point, compare, step_subject
from tests.support.models import onnx_program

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


def test_the_first_edit_of_a_step_shows_though_it_is_far_below_the_steps_op():
    chain = "\n".join(f"t{n + 1} = Neg (t{n})" for n in range(300))
    timeline = onnx_program(f"main (float t0) => (float t300) {{ {chain} }}").timeline
    negations = list(timeline.module.entry.body.entry.ops)[100:170]
    with timeline.recording(), timeline.step("own", "Rename", negations[0]) as rewriter:
        rewriter.insert(Op(negations[0].kind, negations[0].operands, [Value("new")]), negations[-1])
        for op in negations:
            rewriter.set(op.results[0], "name", f"{op.results[0].name}_", "Rename")
    rows = compare(timeline, Point(0), Point(0, 1), step_subject(timeline, 0, 1))
    added = [listing.plain_text(row.line.spans) for row in rows if row.change == "added"]
    assert added == ["%new = Neg(%t100)"]
