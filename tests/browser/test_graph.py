"""The graph view, in real JupyterLab and in the offline page."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import explorer
from tests.support.browser import click, downloaded, guarded_page, part, press, select, settle


def open_example(lab, name):
    return lab.widget(f"w = explorer.explore(explorer.example({name!r})); w")


def box(root, text):
    return part(root, "flow").locator(".node", has_text=text).first


def heading(root, text):
    return part(root, "flow").locator(".heading", has_text=text).first


def toggle(root, element):
    element.locator("text").first.click()
    root.page.wait_for_timeout(50)
    settle(root).evaluate(
        "(root) => Promise.all(root.getAnimations({subtree: true}).map((a) => a.finished))"
    )


def is_in_view(root, element):
    pane, place = (
        part(root, "flow").locator(".irx-pane").last.bounding_box(),
        element.bounding_box(),
    )
    is_across = pane["x"] <= place["x"] + place["width"] / 2 <= pane["x"] + pane["width"]
    return is_across and pane["y"] <= place["y"] <= pane["y"] + pane["height"] - 20


def test_a_flat_model_opens_on_its_graph_and_a_group_opens_where_it_is(lab, screenshot):
    root = open_example(lab, "bert_flat")
    expect(part(root, "overview")).to_contain_text(re.compile(r"148.*Inputs.*i64\[1,6\]"))
    expect(part(root, "transport")).to_have_count(0)
    screenshot(root, "first")
    closed = box(root, "attention").bounding_box()
    toggle(root, box(root, "attention"))
    expect(box(root, "self")).to_contain_text("23 ops · 816 weights")
    opened = root.locator(".cluster.selected").bounding_box()
    assert opened["y"] == pytest.approx(closed["y"], abs=6)
    middles = [place["x"] + place["width"] / 2 for place in (opened, closed)]
    assert middles[0] == pytest.approx(middles[1], abs=6)
    toggle(root, heading(root, "attention"))
    assert box(root, "attention").bounding_box() == pytest.approx(closed, abs=8)
    assert lab.printed("w.program.position, len(w.program.steps)") == "0 1"


def test_search_opens_the_way_keys_follow_edges_and_the_export_has_the_same_boxes(lab):
    root = open_example(lab, "bert_flat")
    press(root, "/", *"layer.1 softmax", "Enter")
    selected = part(root, "flow").locator(".node.selected")
    expect(selected).to_have_text("Softmax")
    expect(part(root, "crumbs")).to_contain_text("encoder › layer.1 › attention › self")
    lab.page.wait_for_timeout(400)
    assert is_in_view(root, selected)
    expect(part(press(root, "ArrowUp"), "inspector")).to_contain_text(
        re.compile(r"Mul.*f32\[1,2,6,6\]")
    )
    press(root, "ArrowDown", "ArrowDown")
    expect(selected).to_have_text("MatMul")

    svg = ElementTree.fromstring(downloaded(root, "Graph as SVG"))
    exported = {g.get("id") for g in svg.iter() if g.get("class", "").startswith("node")}
    on_screen = (
        part(root, "flow").locator(".node").evaluate_all("(all) => all.map((n) => n.dataset.id)")
    )
    assert exported == set(on_screen)
    assert "Dataflow of main_graph" in "".join(svg.itertext())

    press(root, "Backspace")
    expect(selected).to_contain_text("▸ self")
    expect(part(press(root, "Enter"), "flow").locator(".cluster.selected")).to_have_count(1)


def test_an_operand_is_a_link_and_a_weight_opens_with_its_values(lab):
    root = open_example(lab, "bert_flat")
    press(root, "/", *"gather word_embeddings", "Enter")
    part(root, "inspector").get_by_role("button", name="initializer").click()
    expect(part(root, "histogram")).to_be_visible()
    expect(part(root, "value-head")).to_contain_text(re.compile(r"f32\[50,16\].*min .* max"))
    part(root, "inspector").get_by_role("button", name="Gather").click()
    expect(part(root, "inspector")).to_contain_text("onnx.Gather")


def test_inlining_opens_a_box_in_view_and_sizes_have_a_switch(lab, screenshot):
    root = press(open_example(lab, "bert"), "d", *["ArrowRight"] * 3)
    expect(part(root, "crumbs")).to_contain_text("BertEmbeddings")
    frame = part(root, "flow").locator(".cluster.inlined.added")
    lab.page.wait_for_timeout(400)
    assert is_in_view(root, frame)
    screenshot(root, "inlined")
    expect(part(root, "key")).to_contain_text("size arithmetic folded away")
    expect(box(root, "+ Shape")).to_have_count(0)
    expect(box(press(root, "m"), "+ Shape")).to_be_attached()


def test_a_problem_and_a_selection_in_the_code_lead_to_their_box(lab):
    root = press(open_example(lab, "second_call"), "d")
    expect(part(root, "flow").locator(".node.group.faulty")).to_contain_text("! 1 error")
    part(root, "finding").click()
    expect(part(root, "flow").locator(".node.selected.faulty")).to_contain_text("MatMul")
    select(press(root, "t", "Backspace"), "Gelu(")
    expect(part(press(root, "d"), "flow").locator(".node.selected")).to_contain_text("Gelu")


def test_the_graph_follows_a_run(lab):
    root = press(open_example(lab, "nan_hunt"), "3", "d", "n", "r")
    expect(part(root, "flow").locator(".node.cursor.nan")).to_contain_text(
        re.compile("Log.*NaN", re.S)
    )
    text = (
        "func.func @main() -> i1 { %t = arith.constant true  %r = scf.if %t -> i1 "
        "{ %a = arith.andi %t, %t : i1  scf.yield %a : i1 } else "
        "{ %o = arith.ori %t, %t : i1  scf.yield %o : i1 }  return %r : i1 }"
    )
    root = press(lab.widget(f"explorer.explore(explorer.parse({text!r}))"), "3", "d", "r")
    expect(part(root, "flow").locator(".node.untaken").first).to_contain_text("arith.ori")
    expect(part(root, "flow").locator(".cluster.untaken")).to_contain_text("not taken")


def test_the_blocks_view_marks_an_inlining_step_and_selects_a_line(lab):
    root = press(open_example(lab, "collatz"), "b", "ArrowRight")
    expect(part(root, "blocks").locator(".node.added")).to_have_count(3)
    part(root, "blocks").get_by_text("arith.shrui").click()
    expect(part(root, "inspector")).to_contain_text("arith.shrui")


def test_the_widget_fills_the_screen(lab):
    root = press(open_example(lab, "bert_flat"), "w")
    lab.page.wait_for_function("document.fullscreenElement?.matches('.irx-root')")
    assert root.bounding_box()["height"] == lab.page.evaluate("innerHeight")
    click(root, "Fill the screen")
    lab.page.wait_for_function("!document.fullscreenElement")


def test_groups_open_and_close_in_the_offline_page(browser, tmp_path):
    path = tmp_path / "flat.html"
    explorer.example("bert_flat").remove_dead_functions().seek(0).save(path)
    with guarded_page(browser, path.as_uri()) as page:
        page.goto(path.as_uri())
        root = page.locator(".irx-root")
        expect(part(root, "overview")).to_contain_text("148")
        toggle(root, box(root, "embeddings"))
        box(root, "word_embeddings").click()
        expect(part(root, "inspector")).to_contain_text("onnx.Gather")
        toggle(root, heading(root, "embeddings"))
        expect(box(root, "word_embeddings")).to_have_count(0)
