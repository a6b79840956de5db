"""Regions nested up to the limit work everywhere; beyond it, the limit is named."""

import subprocess
import sys

import numpy as np
import onnx
import pytest

import explorer
from explorer.ir.verifier import verify
from tests.support.models import onnx_model

pytestmark = pytest.mark.filterwarnings("ignore:.*infer_shapes")

LIMIT = explorer.Limits().region_nesting
TENSOR = "tensor<int64>"


def nested(depth, opening, middle, closing):
    """`{n}` counts the levels from the outside, and `{m}` is `{n}` + 1."""
    levels = [{"n": n, "m": n + 1} for n in range(depth)]
    return "".join(
        [
            *(opening.format(**level) for level in levels),
            middle.format(n=depth),
            *(closing.format(**level) for level in reversed(levels)),
        ]
    )


def mlir(depth, opening, closing):
    body = nested(depth, opening, "%r{n} = arith.addi %x, %x : i64\n", closing)
    return f"""
    func.func private @deep(%c: i1, %x: i64) -> i64 {{ {body} return %r0 : i64 }}
    func.func @main(%c: i1, %x: i64) -> i64 {{
      %y = func.call @deep(%c, %x) : (i1, i64) -> i64
      return %y : i64
    }}"""


def ifs(depth):
    closing = "scf.yield %r{m} : i64 }} else {{ scf.yield %x : i64 }}\n"
    return mlir(depth, "%r{n} = scf.if %c -> i64 {{\n", closing)


def plain_regions(depth):
    return mlir(depth, "%r{n} = scf.execute_region -> i64 {{\n", "scf.yield %r{m} : i64 }}\n")


def generic_form(depth):
    closing = "scf.yield %r{m} : i64 }}) : () -> i64\n"
    return mlir(depth, '%r{n} = "scf.execute_region"() ({{\n', closing)


def unknown_ops(depth):
    return mlir(depth, "%r{n} = my.wrap %x : i64 {{\n", "my.yield %r{m} : i64 }}\n")


def babylon(depth):
    body = nested(
        depth,
        f"%r{{n}} : {TENSOR} = If %c (){TENSOR} -> {{{{\n",
        f"%r{{n}} : {TENSOR} = Add %x %x;\n",
        f"return %r{{m}}; }}}} (){TENSOR} -> {{{{ return %x; }}}};\n",
    )
    head = f"(%c : tensor<bool>, %x : {TENSOR}){TENSOR}"
    return f"""func @"deep" {head} -> {{ {body} return %r0; }};
    func @"main" {head} -> {{ %y : {TENSOR} = func.call %c %x @"deep"; return %y; }};"""


def onnx_calls(depth):
    """No function is deep, but inlining nests them all."""
    functions = [
        f"""F{n} (c, x) => (r) {{ r = If (c) <
            then_branch = yes () => (int64[1] a) {{ a = lib.F{n + 1} (c, x) }},
            else_branch = no () => (int64[1] b) {{ b = Neg (x) }}> }}"""
        for n in range(depth)
    ]
    main = "main (bool c, int64[1] x) => (int64[1] y) { y = lib.F0 (c, x) }"
    return onnx_model(main, *functions, f"F{depth} (c, x) => (r) {{ r = Add (x, x) }}")


def look_at(program):
    widget = explorer.explore(program)
    for step in (0, 1, len(program.steps)):
        widget._controller.answer({"type": "go", "step": step})
        assert "unexpected" not in str(widget._frame)
    assert widget._repr_mimebundle_() and program._repr_html_() and str(program.copy())
    assert repr(program.diff(0)) and program.steps[0]._repr_html_()
    widget.close()


@pytest.mark.parametrize("make", [ifs, plain_regions, generic_form, unknown_ops, babylon])
def test_text_at_the_limit(make, tmp_path):
    program = explorer.parse(make(LIMIT))
    text = str(program)
    assert [p for p in program.diagnostics if p.severity == "error"] == []
    program.inline().infer_shapes().specialize().remove_dead_functions()
    assert not program.find(callee="deep")
    if make is not babylon:
        program.save(tmp_path / "deep.mlir")
        assert explorer.load(tmp_path / "deep.mlir").module.size == program.module.size
    if make is not unknown_ops:
        assert program.run([True, 21]) == program.debug([True, 21]).resume().results == [42]
        assert program.check([True, 21]).ok
    look_at(program.flatten_regions().lift_initializers().outline())
    assert verify(program.module) == []
    assert str(program.seek(0)) == text


@pytest.mark.parametrize("make", [ifs, generic_form, unknown_ops, babylon])
@pytest.mark.parametrize("depth", [LIMIT + 1, 5000])
def test_text_beyond_the_limit(make, depth):
    with pytest.raises(explorer.ExplorerError, match="the limit region_nesting is 200"):
        explorer.parse(make(depth))


def test_the_limit_can_be_raised():
    program = explorer.parse(ifs(700), limits=explorer.Limits(region_nesting=700), inline=True)
    assert program.run([False, 21]) == [21]
    assert str(program).count("scf.if") == 700


@pytest.mark.parametrize(
    "text",
    [
        f"func.func private @f({'(' * 300}i32{') -> ()' * 300})",
        f"func.func private @f({'() -> (' * 300}i32{')' * 300})",
        "!t0 = i32\n"
        + "".join(f"!t{n + 1} = (!t{n}) -> ()\n" for n in range(400))
        + "func.func private @f(!t400)",
        f"def main() {{ print({'[' * 600}1{']' * 600}); }}",
    ],
    ids=["inputs", "results", "aliases", "toy"],
)
def test_deep_types_and_literals(text):
    """In a new process, as the other tests have raised this one's recursion limit."""
    code = "import explorer, sys; p = explorer.parse(sys.stdin.read()); p.diagnostics; print(p)"
    done = subprocess.run([sys.executable, "-c", code], input=text, capture_output=True, text=True)
    assert "func" in done.stdout, done.stderr[-500:]


def test_inlining_stops_at_the_limit():
    program = explorer.load(onnx_calls(LIMIT + 5)).inline()
    assert "region_nesting" in next(step.refused for step in program.steps if step.refused)
    assert program.run([True, np.array([21])]) == [42]
    assert program.diagnostics == []
    look_at(program)


@pytest.mark.parametrize("depth", [30, 31, 32, 33, 34, LIMIT])
def test_what_protobuf_could_not_read_back_is_not_saved(depth, tmp_path):
    program, path = explorer.load(onnx_calls(depth), inline=True), tmp_path / "deep.onnx"
    if depth <= 31:
        program.save(path)
        onnx.checker.check_model(path)
        return
    for write in (program.to_onnx, lambda: program.save(path)):
        with pytest.raises(explorer.ExplorerError, match=r"`main`.* too deeply.*keep="):
            write()
    assert list(tmp_path.iterdir()) == []
