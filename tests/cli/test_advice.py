"""The command's messages name flags, and its results have names."""

import pytest

import explorer
from explorer.cli import main
from tests.support.capped import run_capped
from tests.support.pages import stored

TWO = """func.func @one() -> (i32, i32) {
  %a = arith.constant 1 : i32
  %b = arith.constant 2 : i32
  return %a, %b : i32, i32
}
func.func @none() { return }"""
MODEL = """<ir_version: 10, opset_import: ["" : 18]>
main (int64 x) => (int64 less, int64 more) { less = Neg (x)  more = Add (x, x) }"""


@pytest.fixture
def run(capsys, tmp_path):
    def run(text, *flags):
        (path := tmp_path / "program.txt").write_text(text)
        return main(["run", str(path), *flags]), *capsys.readouterr()

    return run


def test_names_leave_standard_output_as_it_is(run):
    assert run(MODEL, "--input=x=3") == (0, "-3\n6\n", "less:\nmore:\n")
    assert run(TWO, "--entry=one") == (0, "1\n2\n", "result_0:\nresult_1:\n")


def test_advice_works_when_followed(run):
    assert "with --entry:" in run(TWO)[2]
    assert "--chunk 0 to --chunk 1" in run(f"{TWO}\n// -----\n{TWO}")[2]
    nested = "func.func @main() { scf.execute_region { scf.yield }\n return }"
    assert "pass --limit region_nesting=N" in run(nested, "--limit=region_nesting=0")[2]
    assert run(nested, "--limit=region_nesting=1e2,layout_seconds=inf")[0] == 0
    with pytest.raises(explorer.ExplorerError, match="with limits="):
        explorer.parse(nested, limits=explorer.Limits(region_nesting=0))


def test_a_slow_layout_costs_the_page_only_its_pictures(tmp_path):
    (tmp_path / "model.onnxtxt").write_text(MODEL)
    command = ["html", "model.onnxtxt", "--limit=layout_seconds=0.0001", "-o", "page.html"]
    run_capped(f"from explorer.cli import main\nassert main({command}) == 0", tmp_path)
    frames = str(stored(tmp_path / "page.html"))
    assert "pass --limit layout_seconds=N" in frames
    assert "Neg" in frames
