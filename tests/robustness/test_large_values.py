"""Values that are too large end in a message, in a process with caps on its memory and time."""

import tracemalloc

import numpy as np
import pytest

import explorer
from explorer.comparison.tolerance import difference
from explorer.views.running import values
from tests.support.capped import run_capped

HEADER = '<ir_version: 10, opset_import: ["" : 18]>\nmain () => (float[M, N] y) '
SHAPE = "s = Constant <value_ints = [SIZE, SIZE]> ()"
COLUMN = "t = Constant <value_ints = [SIZE, 1]> ()  a = ConstantOfShape (t)  b = Transpose (a)"
PROGRAMS = {
    "splat": """func.func @main() -> tensor<SIZExSIZExf32> {
      %t = arith.constant dense<1.0> : tensor<SIZExSIZExf32>
      %u = arith.addf %t, %t : tensor<SIZExSIZExf32>
      return %u : tensor<SIZExSIZExf32> }""",
    "memref": """func.func @main() -> index {
      %n = arith.constant SIZE : index
      %m = memref.alloc(%n, %n) : memref<?x?xf32>
      return %n : index }""",
    "empty": """func.func @main() -> index {
      %n = arith.constant SIZE : index
      %t = tensor.empty(%n, %n) : tensor<?x?xf32>
      return %n : index }""",
    "toy": "def main() { var a<SIZE, SIZE> = 1; print(a); }",
    "filled": f"{HEADER}{{ {SHAPE}  y = ConstantOfShape (s) }}",
    "expanded": f"{HEADER}{{ {SHAPE}  x = Constant <value_float = 1.0> ()  y = Expand (x, s) }}",
    "broadcast": f"{HEADER}{{ {COLUMN}  y = Add (a, b) }}",
    "product": f"{HEADER}{{ {COLUMN}  y = MatMul (a, b) }}",
}
CAPPED = """
import base64, gzip, re
import explorer

def message(work):
    try:
        work()
    except explorer.ExplorerError as error:
        return str(error)

programs, limits, cause = {programs!r}, explorer.Limits({limits}), {cause!r}
for name, text in programs.items():
    program = explorer.parse(text.replace("SIZE", "100000"), limits=limits)
    said = message(program.run)
    assert "cannot run `" in said and cause in said, (name, said)
    report = program.check()
    assert report.verdict == "cannot judge" and cause in report.message, (name, report)
    if name in ("splat", "filled"):
        program.save("page.html")
        packed = re.findall(r"H4sI[\\w+/=]+", open("page.html", encoding="utf-8").read())
        assert cause in gzip.decompress(b"".join(map(base64.b64decode, packed))).decode(), name
    if name == "splat":
        assert cause in message(lambda: program.find("constant")[0].attribute("value"))
"""


@pytest.mark.parametrize(
    ("limits", "cause"), [("", "the limit value_bytes"), ("value_bytes=2**50", "not enough memory")]
)
def test_a_huge_value_stops_the_run_on_its_op(limits, cause, tmp_path):
    run_capped(CAPPED.format(programs=PROGRAMS, limits=limits, cause=cause), tmp_path)


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_limit_can_be_set(name):
    text = PROGRAMS[name].replace("SIZE", "10")
    assert explorer.parse(text, limits=explorer.Limits(value_bytes=800)).debug().resume().done
    with pytest.raises(explorer.ExplorerError, match="the limit value_bytes is 399"):
        explorer.parse(text, limits=explorer.Limits(value_bytes=399)).run()


@pytest.mark.parametrize(
    "text",
    [
        PROGRAMS["splat"].replace("1.0", "0.0").replace("addf", "divf"),
        HEADER.replace("()", "(float[SIZE, SIZE] x)") + "{ y = ReduceMax (x) }",
    ],
    ids=["result", "input"],
)
def test_check_needs_less_than_three_times_a_large_value(text):
    explorer.parse(text.replace("SIZE", "2")).check()  # imports are not to be counted
    program = explorer.parse(text.replace("SIZE", "4500"))
    tracemalloc.start()
    try:
        assert program.check().verdict == ("cannot judge" if "divf" in text else "same")  # all NaN
        assert tracemalloc.get_traced_memory()[1] < 3 * 4 * 4500**2
    finally:
        tracemalloc.stop()


def test_the_page_needs_less_than_three_times_a_large_value(tmp_path):
    explorer.parse(PROGRAMS["filled"].replace("SIZE", "2")).save(tmp_path / "page.html")
    program = explorer.parse(PROGRAMS["filled"].replace("SIZE", "3500"))
    tracemalloc.start()
    try:
        program.save(tmp_path / "page.html")
        assert tracemalloc.get_traced_memory()[1] < 3 * 4 * 3500**2
    finally:
        tracemalloc.stop()


def test_a_tensor_is_described_alike_in_parts(monkeypatch):
    tensor = np.arange(70 * 90, dtype="f").reshape(70, 90).T
    tensor[3, 4], tensor[80, 60] = np.nan, np.inf
    whole = values.describe_value(tensor)
    monkeypatch.setattr(values, "_AT_ONCE", 1000)
    assert values.describe_value(tensor) == whole


@pytest.mark.parametrize("stored", [[np.nan], [1, np.inf, 5, np.nan], [[2], [np.inf], [-3]]])
def test_a_broadcast_tensor_is_described_like_its_copy(stored, monkeypatch):
    monkeypatch.setattr(values, "_AT_ONCE", 10)
    tensor = np.broadcast_to(np.array(stored, "f"), (50, 3, 4))
    assert values.describe_value(tensor) == values.describe_value(tensor.copy())


def test_a_difference_is_found_and_counted_in_any_part_of_a_large_tensor():
    expected = np.ones((3, 400_000), "f").T
    actual = expected.copy()
    actual[300_000, 1] = actual[399_999, 2] = 2
    assert "2 of 1,200,000 elements, first at [300000, 1]" in difference(actual, expected).text


def test_a_run_shares_nothing_with_its_inputs_or_among_its_results():
    text = """func.func @main(%a: T) -> (T, T, T) {
      %b = arith.addi %a, %a : T
      return %a, %b, %b : T, T, T }"""
    given = np.ones(3, "i4")
    results = explorer.parse(text.replace("T", "tensor<3xi32>")).run([given])
    for number, result in enumerate(results):
        result += number + 10
    assert [each[0] for each in (given, *results)] == [1, 11, 13, 14] and given.flags.writeable
