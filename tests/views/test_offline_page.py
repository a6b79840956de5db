"""The page shares and skips much work. What it holds must be what a fresh look gives."""

import json
import os
import sys

import pytest

import explorer
from explorer.screen.screen import Screen
from explorer.views.frames.inspector import inspect
from explorer.views.graph.dot import to_dot
from explorer.views.history import History
from tests.support.pages import stored

PASSES = {
    "second_call": lambda p: p.infer_shapes().inline().remove_dead_functions().outline(),
    "regions": lambda p: p.inline().flatten_regions().simplify(),
    "dead_cycles": lambda p: p.inline().remove_dead_functions(),
    "keypad": lambda p: p.follow(explorer.example("keypad_int8")),
}


@pytest.fixture(scope="module", params=PASSES)
def saved(request, tmp_path_factory):
    program = PASSES[request.param](explorer.example(request.param))
    path = tmp_path_factory.mktemp("page") / "page.html"
    program.save(path)
    return program, stored(path)


def as_stored(data):
    return json.loads(json.dumps(data))


def test_a_steps_frame_is_that_of_a_new_screen(saved):
    program, page = saved
    for position, (frame, *_) in enumerate(page["steps"]):
        fresh = as_stored(Screen(program.seek(position).timeline).frame())
        for name in ("status", "list", "code", "crumbs"):
            assert frame[name] == fresh[name], (position, name)
        assert frame["graph"]["sizes"] == fresh["graph"]["sizes"]
    assert position == len(program.steps) > 0


def test_an_inspector_has_the_values_and_links_of_its_step(saved):
    program, page = saved
    history, checked = History(program.timeline), 0

    def ports(inspector):
        both = inspector["operands"] + inspector["results"]
        return [(port["name"], port["type"], [to["op"] for to in port["links"]]) for port in both]

    for position in range(len(program.steps) + 1):
        ops = program.seek(position).module.ops
        for id, versions in page["inspectors"].items():
            if earlier := [inspector for start, inspector in versions if start <= position]:
                is_present = bool(earlier[-1] and earlier[-1]["present"])
                assert is_present == (int(id) in ops)
                if is_present:
                    assert ports(earlier[-1]) == ports(inspect(ops[int(id)], history, ()))
                    checked += 1
    assert checked > 20


def test_the_graph_is_true_while_dead_functions_go():
    program = explorer.example("bert").inline().remove_dead_functions()
    timeline = program.timeline
    screen = Screen(timeline)

    def drawn(screen):
        frame, [graph] = screen.transform.flow_without_pictures()
        return frame["notes"], to_dot(graph)

    last = len(program.steps)
    notes = set()
    for position in (last - 3, last - 2, last, last - 1, last - 3):
        timeline.seek(position)
        assert drawn(screen) == drawn(Screen(timeline))
        notes.add(tuple(drawn(screen)[0]))
    assert len(notes) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_files_name_need_not_be_unicode(tmp_path):
    source = tmp_path / os.fsdecode(b"caf\xe9.mlir")
    source.write_text(str(explorer.example("collatz")))
    explorer.load(source).save(tmp_path / "page.html")
    assert ascii(source.name)[1:-1] in ascii(stored(tmp_path / "page.html")["inspectors"])


def test_a_frame_of_the_import_tab_stays_as_it_was():
    imports = Screen(explorer.example("second_call").timeline).imports
    first = imports.frame(0)
    as_made = as_stored(first)
    imports.frame(1)
    assert as_stored(first) == as_made
