"""Programs that would take for ever, and passes that are interrupted."""

import signal

import pytest

import explorer
from explorer.ir import Module
from explorer.ir.verifier import verify
from tests.support.models import tower


def mlir_tower(levels):
    call = "func.call @F{} : (i32) -> i32"
    functions = (
        f"""func.func private @F{n}(%x: i32) -> i32 {{
            %y = {call.format(f"{n + 1}(%x)")}
            %z = {call.format(f"{n + 1}(%y)")}
            return %z : i32 }}"""
        for n in range(levels)
    )
    return f"""{"".join(functions)}
        func.func private @F{levels}(%x: i32) -> i32 {{
            %y = arith.addi %x, %x : i32  return %y : i32 }}
        func.func @main(%x: i32) -> i32 {{ %y = {call.format("0(%x)")}  return %y : i32 }}"""


@pytest.fixture(params=["onnx", "mlir"])
def doubling(request):
    if request.param == "mlir":
        return explorer.parse(mlir_tower(40))
    return explorer.load(tower(40, calls=2))


def test_forty_doubling_functions_draw_and_get_their_diagnostics(doubling):
    assert doubling.diagnostics == []
    assert doubling.call_graph().to_svg().count('class="node"') == 42
    assert doubling.infer_shapes().specialize().remove_dead_functions().diagnostics == []


def test_inlining_them_all_is_refused_but_single_calls_are_not(doubling):
    with pytest.raises(explorer.ExplorerError, match=f"{2**40:,} ops; the limit inlined_ops"):
        doubling.inline()
    assert not doubling.steps
    doubling.inline_call(doubling.find(callee="F0")[0])
    assert len(doubling.find(callee="F1")) == 4


def test_the_explorer_opens_on_them_and_says_why_it_has_no_steps(doubling):
    assert f"{2**40:,} ops" in str(explorer.explore(doubling)._frame)


def test_running_them_meets_a_limit():
    program = explorer.parse(mlir_tower(40), limits=explorer.Limits(interpreter_steps=1000))
    with pytest.raises(explorer.ExplorerError, match="interpreter_steps"):
        program.run()


PASSES = {
    "inline": ("collatz", lambda p: p.inline()),
    "inline onnx": ("maze", lambda p: p.inline()),
    "flatten": ("regions", lambda p: p.flatten_regions(force=True)),
    "dead functions": ("dead_cycles", lambda p: p.remove_dead_functions()),
    "specialize": ("transpose", lambda p: p.specialize()),
    "lift": ("maze", lambda p: p.lift_initializers()),
    "outline": ("bert_flat", lambda p: p.outline()),
}


@pytest.mark.parametrize("name", PASSES)
@pytest.mark.parametrize("share", [0, 0.4, 0.99])
def test_an_interrupt_inside_an_edit_leaves_whole_steps(name, share, monkeypatch):
    example, run_pass = PASSES[name]
    whole, program = explorer.example(example), explorer.example(example)
    real, edits, fatal = Module.unlink, [], [None]

    def unlink(module, node):
        real(module, node)
        edits.append(node)
        if len(edits) == fatal[0]:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Module, "unlink", unlink)
    run_pass(whole)
    fatal[0] = len(edits) + 1 + int(len(edits) * share)
    with pytest.raises(KeyboardInterrupt):
        run_pass(program)
    assert 0 < program.position == len(program.steps)
    assert verify(program.module) == []
    assert str(program) == str(whole.seek(program.position))
    assert str(program.seek(0)) == str(whole.seek(0))


def test_an_interrupted_seek_stops_between_steps(monkeypatch):
    program = explorer.example("maze").inline()
    text, real = str(program), Module.link

    def link(*arguments):
        real(*arguments)
        monkeypatch.undo()
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Module, "link", link)
    with pytest.raises(KeyboardInterrupt):
        program.seek(0)
    assert program.position == len(program.steps) - 1
    assert verify(program.module) == []
    assert str(program.step()) == text
