"""Each side of a view is taken by itself, and the two are paired afterwards."""

import explorer
from explorer.controller.actions.passes import ensure_steps
from explorer.controller.controller import Controller
from explorer.controller.page import Page
from explorer.views import snapshot
from explorer.views.diff import align
from explorer.views.listing import plain_text
from tests.support.models import onnx_program


def whole(program):
    return snapshot.take(program.module, snapshot.Extent([program.module.root.id]))


def contents(taken):
    return [(line.key, line.content) for lines in taken.windows.values() for line in lines]


def controller_at(name, step, view="text"):
    controller = Controller(explorer.example(name))
    ensure_steps(controller.context)
    controller.open(Page())
    controller.answer({"type": "go", "step": step})
    controller.answer({"type": "view", "view": view})
    controller.answer({"type": "split_graph"})
    return controller


def test_lines_are_paired_by_their_ops():
    program = onnx_program("main (float x) => (float y) { z = Exp (x)  a = Neg (x)  y = Abs (a) }")
    rows = align(whole(program), whole(program.remove_dead_ops()))
    changes = [(row.change, plain_text(row.line.spans)) for row in rows if row.change]
    assert changes == [("removed", "%z = Exp(%x)")]


def test_a_snapshot_outlives_changes():
    program = explorer.example("collatz")
    before = whole(program)
    assert contents(whole(program.inline())) != contents(before)
    assert contents(whole(program.seek(0))) == contents(before)


def test_the_totals_of_a_position_are_known_without_going_there():
    program = explorer.example("dead_cycles").inline().remove_dead_functions()
    recorded = [program.timeline.totals(n) for n in range(len(program.steps) + 1)]
    for position, totals in enumerate(recorded):
        module = program.seek(position).module
        assert totals == (sum(each.size for each in module.symbols), len(module.functions))
    assert recorded[0] != recorded[-1]


def test_the_before_pane_lacks_the_shape_that_the_step_infers():
    before, after = controller_at("transpose", 5, "flow").frame["flow"]["pictures"]
    assert before.count("f64[*]") > after.count("f64[*]")


def test_the_before_pane_has_an_op_in_the_region_that_it_leaves():
    before, after = controller_at("regions", 1, "flow").frame["flow"]["pictures"]
    assert before.count('class="cluster op') > after.count('class="cluster op')
