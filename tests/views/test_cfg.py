"""The control-flow graph: its blocks and branches, and the marks of a step."""

from xml.etree import ElementTree

import pytest

import explorer
from explorer.views import layout
from explorer.views.figures import blocks, cfg
from tests.support.models import hostile_model

LOOP = """
func.func @halve(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^test(%n : i32)
^orphan:
  cf.br ^out
^test(%x: i32):
  %more = arith.cmpi sgt, %x, %one : i32
  cf.cond_br %more, ^again, ^pick
^again:
  %half = arith.shrui %x, %one : i32
  cf.br ^test(%half : i32)
^pick:
  cf.switch %x : i32, [default: ^out, -1: ^pick, 7: ^out]
^out:
  return %one : i32
}
"""


def lines(svg):
    """The text of each line of code, by where it stands."""
    rows = {}
    for group in ElementTree.fromstring(svg).findall(".//{*}g[@id]"):
        if group.get("class", "").startswith("node"):
            for text in group.findall(".//{*}text"):
                key = float(text.get("y")), group.get("id")
                rows[key] = rows.get(key, "") + text.text
    return [" ".join(rows[key].split()) for key in sorted(rows)]


def marked(program, step):
    function = program.module.ops[program.timeline.steps[step].function_id]
    before = blocks.take(program.seek(step).module, function)
    dot = cfg.to_dot(blocks.take(program.step().module, function), before)
    return layout.draw_svgs([dot], 60)[0]


def test_each_branch_is_an_edge_with_its_label():
    graph = explorer.parse(LOOP).cfg().to_networkx()
    assert list(graph) == ["entry", "orphan", "test", "again", "pick", "out"]
    assert sorted(graph.edges(data="label")) == [
        ("again", "test", ""),
        ("entry", "test", ""),
        ("orphan", "out", ""),
        ("pick", "out", "7"),
        ("pick", "out", "default"),
        ("pick", "pick", "-1"),
        ("test", "again", "true"),
        ("test", "pick", "false"),
    ]


def test_the_entry_is_on_top_and_all_code_is_there():
    drawn = lines(explorer.parse(LOOP).cfg("halve").to_svg())
    assert drawn[0] == "func.func @halve(%n: i32) -> i32"
    assert {"^orphan: // unreachable", "%half = arith.shrui %x, %one : i32"} <= set(drawn)
    assert drawn.index("^test(%x: i32):") < drawn.index("^again:") < drawn.index("^out:")


def test_regions_are_boxes_inside_their_block_in_the_order_of_the_text():
    program = explorer.example("regions")
    graph = program.cfg().to_networkx()
    assert [parent for _, parent in graph.nodes(data="parent")] == [None] + ["entry"] * 5
    drawn = lines(program.cfg().to_svg())
    order = ["%product =", "%too_big =", "^cap:", "%sum =", "return"]
    places = [next(i for i, line in enumerate(drawn) if line.startswith(each)) for each in order]
    assert places == sorted(places)


def test_inlining_marks_what_came_and_went_but_not_what_moved():
    svg = marked(explorer.example("collatz").inline(), 0)
    assert "− %first = func.call @collatz(%start) : (i64) -> i64" in lines(svg)
    assert {"+ ^odd.1:", "%c0 = arith.constant 0 : index"} <= set(lines(svg))
    assert svg.count('class="node block added"') == 3
    assert svg.count('class="edge branch added"') == 4


def test_a_long_block_says_how_much_it_leaves_out():
    body = "".join(f"%c{i} = arith.constant {i} : i32\n" for i in range(199))
    drawn = lines(explorer.parse(f"func.func @f() {{ {body} return }}").cfg().to_svg())
    (note,) = [line for line in drawn if line.startswith("…")]
    assert int(note.split()[1]) + len(drawn) - 2 == 200


def test_hostile_names_stay_text():
    svg = explorer.load(hostile_model()).cfg().to_svg()
    tags = {element.tag.partition("}")[2] for element in ElementTree.fromstring(svg).iter()}
    assert not tags & {"script", "img"}
    assert "模型" in "".join(lines(svg))


@pytest.mark.parametrize(
    ("name", "message"),
    [(None, "there are `f` and `g`"), ("h", "only declared"), ("k", "no function `k`")],
)
def test_the_function_must_be_clear(name, message):
    text = "func.func @f() { return }\nfunc.func @g() { return }\nfunc.func private @h()"
    with pytest.raises(explorer.ExplorerError, match=message):
        explorer.parse(text).cfg(name)


def test_a_long_block_keeps_its_regions():
    half = "".join(f"arith.constant {i} : i32\n" for i in range(50))
    text = f"func.func @f() {{ {half} scf.execute_region {{ scf.yield }} {half} return }}"
    assert {"scf.execute_region {", "scf.yield"} <= set(lines(explorer.parse(text).cfg().to_svg()))
