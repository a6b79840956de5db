import explorer
from explorer.ir.verifier import verify
from tests.support.cases import case


def labels(program):
    return [function.label for function in program.module.functions]


def test_marking_says_how_each_function_was_reached_and_callers_go_first():
    program = explorer.load(case("onnx/valid/dead_and_live_functions")).remove_dead_functions()
    assert [step.caption for step in program.steps] == [
        "Mark `main` as live: it is the entry point",
        "Mark `Top` as live: `main` calls it",
        "Mark `Leaf` as live: `Top` calls it",
        "Remove `Unused`: no root reaches it",
        "Remove `OnlyFromUnused`: only dead code used it (`Unused`)",
    ]


def test_dead_cycles_go_and_no_step_leaves_a_dangling_call():
    program = explorer.load(case("mlir/valid/dead-cycles-and-visibility")).remove_dead_functions()
    assert labels(program) == ["kept_by_export", "export", "named_in_attr", "live", "main"]
    for position in range(len(program.steps)):
        assert verify(program.seek(position).module) == []


def test_keeping_only_main_spares_what_it_needs_and_not_what_is_spelt_like_it():
    program = explorer.load(case("mlir/valid/dead-cycles-and-visibility"))
    assert labels(program.remove_dead_functions(["main"])) == ["named_in_attr", "live", "main"]


def test_the_main_graph_of_a_model_always_stays():
    program = explorer.load(case("onnx/valid/dead_and_live_functions"))
    assert labels(program.remove_dead_functions("OnlyFromUnused")) == [
        *("main", "Top", "OnlyFromUnused", "Leaf")
    ]
