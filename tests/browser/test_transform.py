"""The Transform tab, in real JupyterLab."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import explorer
from tests.support.browser import click, downloaded, part, press, row, select, settle
from tests.support.cases import case


def open_example(lab, name):
    return lab.widget(f"w = explorer.explore(explorer.example({name!r})); p = w.program; w")


def at(root, step, edit=0):
    expect(root).to_have_attribute("data-step", str(step))
    expect(root).to_have_attribute("data-edit", str(edit))


def test_bert_forwards_back_into_a_step_and_to_the_end(lab, screenshot):
    path = case("onnx/exported/bert")
    steps = len(explorer.load(path, inline=True).steps)
    root = lab.widget(f"w = explorer.explore({str(path)!r}); w")
    at(root, 0)
    height = root.bounding_box()["height"]

    at(press(root, *["ArrowRight"] * 50), 50)
    at(press(root, *["ArrowLeft"] * 47), 3)
    at(click(root, "Forward"), 4)
    expect(part(root, "caption")).to_contain_text("Inline Embedding into main_graph")
    expect(part(root, "cell.irx-removed")).to_contain_text("call @Embedding")
    expect(part(root, "cell.irx-added")).to_contain_text("Gather")
    screenshot(root, "step")

    at(click(root, "Edits"), 4, 1)
    expect(part(root, "caption")).to_contain_text("Bind")
    expect(part(root, "cell.irx-added")).to_have_count(0)
    at(press(root, "ArrowRight"), 4, 2)
    expect(part(root, "row.irx-focus")).to_contain_text("Gather")
    screenshot(root, "edit")
    at(press(root, "u"), 4)
    expect(part(select(root, "%16 = call"), "inspector")).to_contain_text("removed by this step")

    part(root, "transport").get_by_label("Position").fill("20")
    at(root, 20)
    at(press(root, "End"), steps)
    expect(part(root, "figures")).to_contain_text("functions 2 → 1")
    assert lab.printed("w.program.position, w.position") == f"{steps} {steps}"
    assert root.bounding_box()["height"] == height


def test_python_and_clicks_move_each_other_and_two_explorers_do_not(lab):
    first = open_example(lab, "collatz")
    second = lab.widget("v = explorer.explore(explorer.example('collatz')); v")
    lab.run("p.seek(2)")
    at(first, 2)
    at(press(second, "ArrowRight"), 1)
    select(second, "arith.andi")
    at(first, 2)
    expect(part(first, "inspector")).to_have_count(0)
    assert lab.printed("p.position, v.program.position") == "2 1"


def test_text_marks_rewiring_lights_values_and_folds(lab):
    root = press(open_example(lab, "collatz"), "ArrowRight")
    expect(part(root, "t-rewired")).to_have_text("%first")
    expect(part(root, "cell.irx-added").first.locator(".irx-sign")).to_have_text("+")
    row(root, "%start = ").get_by_text("%start").first.click()
    # The definition on both sides, the call's use before, and the three cloned uses after.
    expect(part(root, "lit")).to_have_count(6)

    press(root, "Escape")
    rows = part(root, "row").count()
    row(root, "scf.for").get_by_role("button").last.click()
    expect(part(root, "row")).to_have_count(rows - 2)
    part(root, "fold").first.click()
    expect(row(root, "func.func private @collatz")).to_be_visible()
    expect(part(press(root, "s"), "heads")).to_have_count(0)


def test_any_two_positions_compare_and_export_as_svg(lab):
    root = press(open_example(lab, "collatz"), "ArrowRight", "ArrowRight")
    expect(part(root, "cell.irx-removed")).to_have_count(1)
    part(root, "item").first.click(modifiers=["Shift"])
    expect(part(root, "cell.irx-removed")).to_have_count(2)
    for name, text in [
        ("Code", "func.call"),
        ("Graph", "execute_region"),
        ("Call graph", "dead"),
    ]:
        svg = ElementTree.fromstring(downloaded(root, f"{name} as SVG"))
        assert text in "".join(svg.itertext())


def test_each_pane_of_the_dataflow_has_its_own_state(lab):
    root = press(open_example(lab, "collatz"), "ArrowRight", "ArrowRight", "d", "s")
    before, after = part(root, "before"), part(root, "after")
    expect(after.locator(".heading", has_text="execute_region")).to_have_count(1)
    expect(after.locator(".edge.branch")).to_have_count(8)  # four for each inlined call
    expect(after.locator(".edge", has_text="i64").first).to_be_attached()
    expect(before.locator(".node.added")).to_have_count(0)
    expect(after.locator(".node.removed")).to_have_count(0)


def test_the_call_graph_follows_the_timeline_without_moving(lab):
    root = press(open_example(lab, "lstm"), "g")
    graph = part(root, "calls")

    def node(name):
        return graph.locator(".node", has_text=re.compile(rf"\b{name}\b"))

    place = node("LSTM").locator("path").get_attribute("d")
    expect(part(press(root, "ArrowRight"), "calls").locator(".edge.active")).to_have_count(1)
    expect(node("Cell")).to_have_class(re.compile("dead"))
    part(root, "item").filter(has_text="Mark main_graph").click()
    settle(root)
    expect(node("main_graph")).to_have_class(re.compile("marked"))
    press(root, "End")
    expect(node("Cell")).to_have_css("opacity", "0")
    assert node("LSTM").locator("path").get_attribute("d") == place

    press(root, "Home")
    box = node("LSTM").bounding_box()
    assert press(root, "+") and node("LSTM").bounding_box()["width"] > 1.2 * box["width"]
    area = graph.bounding_box()
    x = node("LSTM").bounding_box()["x"]
    lab.page.mouse.move(area["x"] + 20, area["y"] + 20)
    lab.page.mouse.down()
    lab.page.mouse.move(area["x"] + 70, area["y"] + 20)
    lab.page.mouse.up()
    assert node("LSTM").bounding_box()["x"] == pytest.approx(x + 50, abs=1)
    click(root, "Fit")
    node("LSTM").click()
    expect(row(root, "function @LSTM")).to_be_visible()


def test_an_edge_offers_to_inline_or_keep_and_the_code_reproduces_it(lab):
    root = press(open_example(lab, "lstm"), "g")
    part(root, "calls").locator(".edge:not(.gone) polygon").first.click()
    expect(part(root, "inspector")).to_contain_text("call @Cell")
    at(click(root, "Inline this call"), 1)
    select(press(root, "t"), "call @LSTM")
    click(root, "Keep")
    press(root, "End", "e")
    click(root, "Copy as Python")
    expect(part(root, "sheet")).to_contain_text("on the clipboard")
    code = lab.page.evaluate("navigator.clipboard.readText()")
    assert "p.inline_call(p.find(callee='Cell')[0])\np.inline(keep=['LSTM'])" in code
    assert lab.printed(f"exec({code!r}, g := {{}}) or str(g['p']) == str(w.program)") == "True"
    assert lab.printed("[f.label for f in p.module.functions]") == "['main_graph', 'LSTM']"


def test_a_pass_takes_options_an_error_is_a_sentence_and_check_answers(lab):
    root = press(open_example(lab, "lstm"), "p")
    root.get_by_label("keep").fill("LSTN")
    click(root, "Inline")
    expect(part(root, "sheet")).to_contain_text("There is no function LSTN (did you mean LSTM?)")
    root.get_by_label("keep").fill("")
    root.get_by_label("policy").select_option("single-use")
    at(click(root, "Inline"), 1)
    expect(part(root, "steps")).to_contain_text("the policy is single-use")
    expect(part(press(root, "End", "c"), "notice")).to_contain_text("Same")


def test_search_finds_ops_and_the_inspector_leads_to_their_origin(lab):
    root = press(open_example(lab, "lstm"), "End", "/")
    lab.page.keyboard.type("layernorm axis=-1")
    expect(part(root, "findings")).to_contain_text("1 match")
    inspector = part(press(root, "Enter"), "inspector")
    expect(inspector).to_contain_text("This is layer normalization")
    expect(inspector).to_contain_text("epsilon")
    expect(inspector).to_contain_text(re.compile("main_graph › Cell.* › Sequential.* › LayerNorm"))
    inspector.get_by_role("button", name="made by step").click()
    expect(part(root, "caption")).to_contain_text("Inline LayerNorm")
    inspector.get_by_role("button", name="node 0 of LayerNorm").click()
    expect(root).to_have_attribute("data-tab", "import")
    expect(part(root, "source-node")).to_contain_text("LayerNormalization")


def test_play_help_and_keys_that_stay_out_of_jupyter(lab):
    root = open_example(lab, "collatz")
    cells = lab.page.locator(".jp-Cell").count()
    expect(part(root, "caption")).to_have_attribute("aria-live", "polite")
    at(press(root, " "), 5)
    expect(root.get_by_role("button", name="Play or pause")).to_have_attribute(
        "aria-pressed", "false"
    )
    expect(part(press(root, "?"), "sheet")).to_contain_text("play, pause")
    press(root, "Escape", "a", "b", "j", "Tab")
    expect(root.locator(":focus-visible")).to_have_css("outline-style", "solid")
    assert lab.page.locator(".jp-Cell").count() == cells


def test_a_problem_leads_to_its_op_with_the_shapes_of_its_call_site(lab):
    root = open_example(lab, "second_call")
    expect(part(root, "calls").locator(".node.faulty")).to_contain_text("Linear")
    part(root, "finding").click()
    expect(part(settle(root), "row.irx-selected")).to_contain_text("MatMul")
    expect(part(root, "hint")).to_contain_text("f32[16,8]")
    expect(part(root, "crumbs")).to_contain_text("encoder › Block › FeedForward › Linear")
    expect(part(press(root, "Backspace"), "row.irx-selected")).to_contain_text("call @Linear")


def test_the_worklist_stands_beside_the_code(lab):
    root = press(open_example(lab, "transpose"), *["ArrowRight"] * 5)
    expect(part(root, "worklist")).to_contain_text(re.compile(r"Ready \(\d.*waits for"))


def test_a_flat_model_gets_its_functions_with_one_click(lab):
    root = open_example(lab, "bert_flat")
    expect(part(root, "notice")).to_contain_text("still name the modules")
    click(root, "Recover its functions")
    expect(part(root, "calls").locator(".edge", has_text="×3").first).to_be_attached()


@pytest.mark.parametrize("width", [700, 1300])
def test_both_themes_at_both_widths(lab, screenshot, width):
    lab.page.set_viewport_size({"width": width, "height": 900})
    root = press(open_example(lab, "collatz"), "ArrowRight")
    expect(part(root, "heads")).to_have_count(int(width > 700))
    for theme, paper in (("Dark", "rgb(33, 33, 33)"), ("Light", "rgb(255, 255, 255)")):
        lab.theme(theme)
        expect(root).to_have_css("background-color", paper)
        screenshot(root, theme)
    for bar in part(root, "bar").all():
        assert bar.evaluate("(bar) => bar.scrollWidth <= bar.clientWidth")


def test_escape_closes_a_notice_or_an_empty_search_before_it_leaves_the_widget(lab):
    root = lab.widget("explorer.explore(explorer.example('collatz').inline())")
    expect(part(press(root, "c"), "notice")).to_contain_text("Same")
    expect(part(press(root, "Escape"), "notice")).to_have_count(0)
    expect(root).to_be_focused()
    expect(press(root, "/", "Escape")).to_be_focused()
    expect(press(root, "Escape")).not_to_be_focused()


def test_enter_right_after_typing_opens_the_first_hit_of_the_whole_query(lab):
    root = lab.widget("explorer.explore(explorer.example('bert'))")
    press(root, "/", *"softmax", "Enter")
    expect(part(root, "inspector")).to_contain_text("onnx.Softmax")
