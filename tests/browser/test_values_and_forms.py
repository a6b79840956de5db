"""What the widget shows must be true, and what it asks for must be possible to give."""

import re
from xml.etree import ElementTree

import numpy as np
import onnx
from playwright.sync_api import expect

from tests.support.browser import click, downloaded, part, press, row, select, settle

MASKED = """<ir_version: 10, opset_import: ["" : 18]>
main (float[batch, 40, 60] x, float[batch, 1, 1] y) => (float[batch, 40, 60] z) {
  ratio = Div (x, y)
  z = Sub (ratio, ratio)
}"""


def example(lab, name):
    return lab.widget(f"w = explorer.explore(explorer.example({name!r})); w")


def masked(lab, arguments=""):
    return press(lab.widget(f"w = explorer.explore(explorer.parse({MASKED!r}){arguments}); w"), "3")


def run_at(root, key):
    """The Run tab, at the step that the key goes to."""
    return press(press(press(root, "2"), key), "3")


def enter(root, label, text):
    field = root.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")
    return settle(root)


def test_a_failed_run_shows_true_rows_its_whole_error_and_each_frames_operands(lab, screenshot):
    root = press(example(lab, "second_call"), "3", "r")
    lines = part(root, "numbers").first.locator("tr:has(td)")
    expect(lines).to_have_count(2)
    expect(lines.last.locator("td")).to_have_count(32)
    expect(lines.last.locator("th")).to_have_text("1")
    caption = part(root, "caption")
    expect(caption).to_contain_text("Linear (narrow)")
    assert caption.evaluate("(caption) => caption.scrollHeight <= caption.clientHeight")
    screenshot(root, "error")

    part(root, "item").first.click()
    operands = part(settle(root), "state").locator("h4:text('Operands') ~ .irx-finding")
    expect(operands.first).to_contain_text("%hidden")

    expect(part(click(root, "Problems 1"), "findings")).to_contain_text("1 problem")
    expect(part(press(root, "1", "End"), "path")).to_contain_text("Block (second_block) › Feed")


def test_a_heat_map_tells_index_and_value_and_leads_to_its_first_nan(lab, screenshot):
    lab.run(
        "import numpy as np; x = np.arange(7200, dtype='f').reshape(3, 40, 60)\n"
        "x[2, 31, 17] = np.nan"
    )
    root = masked(lab, ", [x, np.ones((3, 1, 1))]")
    part(root, "finding").filter(has_text="%x").click()
    part(root, "heat").hover(position={"x": 1, "y": 1})
    expect(part(root, "heat-note")).to_have_text("[0, 0, 0] 0")
    click(root, "first NaN at [2, 31, 17]")
    expect(part(root, "odd")).to_have_attribute("aria-current", "true")
    screenshot(root, "first nan")
    enter(root, "Index on axis 0", "1")
    expect(part(root, "numbers").locator("[aria-current]")).to_have_text(f"{2400 + 31 * 60 + 17}.0")


def test_inputs_come_from_literals_files_variables_sizes_and_seeds(lab, server, screenshot):
    ones = np.ones((3, 40, 60), np.float32)
    np.save(server.folder / "x.npy", ones)
    np.savez(server.folder / "all.npz", x=2 * ones, y=ones[:, :1, :1])
    onnx.save_tensor(onnx.numpy_helper.from_array(3 * ones), server.folder / "x.pb")
    lab.run("import numpy as np; mine = np.full((5, 40, 60), 4)")
    root = masked(lab, ", dims={'batch': 7}")
    state = part(root, "state")
    expect(state).to_contain_text("f32[7,40,60]")
    expect(part(enter(click(root, "Inputs…"), "batch", "4"), "state")).to_contain_text("[4,1,1]")
    before = state.inner_text()
    click(press(root, "i"), "New seed")
    assert state.inner_text() != before

    for text, number in (("x.npy", 1), ("all.npz", 2), ("x.pb", 3), ("mine", 4)):
        enter(press(root, "i"), "x", text)
        expect(state).to_contain_text(f"from {number}.0 to {number}.0")
    expect(state).to_contain_text("f32[5,1,1]")  # made up to fit

    moment = press(root, "ArrowRight").get_attribute("data-moment")
    enter(press(root, "i"), "y", "[1, 2]")
    expect(part(root, "field").nth(1)).to_contain_text("but its shape is [2]")
    expect(root.get_by_label("y", exact=True)).to_have_value("[1, 2]")
    expect(root).to_have_attribute("data-moment", moment)
    screenshot(root, "complaint")


def test_the_nan_hunt_ends_well_from_another_start(lab):
    root = press(example(lab, "nan_hunt"), "3", "i")
    expect(root.get_by_label("start", exact=True)).to_have_attribute("placeholder", "its default")
    press(enter(root, "start", "[0.1, 0.1, 0.8]"), "n", "r")
    expect(part(root, "caption")).to_contain_text("Finished")


def test_the_nan_stop_can_ignore_infinities_and_play_heeds_it(lab):
    root = masked(lab, ", [[[[1] * 60] * 40], [[[0]]]]")
    expect(part(press(root, "n", "r"), "caption")).to_contain_text("2,400 infinite values")
    press(click(root, "Stop at an infinity too"), "Home", " ")
    expect(part(root, "caption")).to_contain_text(re.compile("Sub.*2,400 NaNs"))
    play = root.get_by_role("button", name="Play or pause")
    expect(play).to_have_attribute("aria-pressed", "false")
    expect(part(root, "caption")).to_contain_text("NaNs")


def test_breakpoints_outlast_a_change_of_step_or_function(lab, screenshot):
    root = press(example(lab, "collatz"), "3")
    part(root, "entry").locator("select").select_option("collatz")
    row(settle(root), "^odd:").locator(".irx-margin").click()
    expect(part(settle(root), "breakpoint")).to_have_count(1)
    part(root, "entry").locator("select").select_option("main")
    expect(part(press(settle(root), "r"), "caption")).to_contain_text("at its breakpoint")
    expect(part(press(run_at(root, "End"), "r"), "caption")).to_contain_text(
        re.compile("inlined.*at its breakpoint")
    )

    run_at(root, "Home")
    row(root, "call @collatz").locator(".irx-margin").click()
    run_at(settle(root), "End")
    expect(part(root, "stop").last).to_contain_text("is not in the program at this step")
    screenshot(root, "waiting")
    expect(part(run_at(root, "Home"), "breakpoint")).to_have_count(1)


def test_the_run_steps_over_weights_and_their_copies(lab):
    root = press(example(lab, "bert"), "3", "ArrowRight")
    expect(part(root, "row.irx-focus")).not_to_contain_text(re.compile("initializer|Identity"))
    assert int(root.get_attribute("data-moment")) > 10
    expect(press(root, "ArrowLeft")).to_have_attribute("data-moment", "0")


def test_check_says_how_many_steps_it_covers(lab):
    root = press(example(lab, "lstm"), "ArrowRight", "ArrowRight", "c")
    notice = part(root, "notice")
    expect(notice).to_contain_text(re.compile(r"Checked 2 of \d+ steps; not the \d+ after"))
    expect(notice).to_have_attribute("data-kind", "info")
    notice.get_by_role("button", name="Check all").click()
    expect(notice).to_have_attribute("data-kind", "good")


def test_enter_works_in_fields_and_space_plays_after_a_click(lab, screenshot):
    root = press(example(lab, "collatz"), "ArrowRight", "ArrowRight")
    expect(part(enter(root, "vs. step", "0"), "cell.irx-removed")).to_have_count(2)

    enter(press(root, "p"), "dims", "batch:2")
    expect(part(root, "complaint")).to_contain_text("write it like batch=2")
    expect(root.get_by_label("dims")).to_have_value("batch:2")
    screenshot(root, "typo")
    expect(part(enter(root, "roots", "main"), "sheet")).to_have_count(0)

    press(click(root, "To the start"), " ")
    expect(root).not_to_have_attribute("data-step", "0")
    press(root, " ")


def test_a_comparison_with_a_later_step_is_titled_and_ordered_truly(lab, screenshot):
    root = enter(example(lab, "collatz"), "vs. step", "2")
    title = "from step 0 (before) to step 2 (after)"
    expect(part(root, "caption")).to_contain_text(title)
    expect(part(root, "cell.irx-removed")).to_contain_text(["call @collatz"] * 2)
    screenshot(root, "later")
    assert title in downloaded(root, "Code as SVG")
    assert "from step 0" in downloaded(root, "Graph as SVG")
    assert lab.printed("w.position") == "0"


def test_exported_pictures_have_whole_lines_and_the_marks_on_screen(lab):
    root = press(example(lab, "second_call"), "ArrowRight")
    calls = "".join(ElementTree.fromstring(downloaded(root, "Call graph as SVG")).itertext())
    assert "! Linear" in calls and "› Block" in calls

    root = press(example(lab, "bert"), "ArrowRight")
    code = "".join(ElementTree.fromstring(downloaded(root, "Code as SVG")).itertext())
    call = lab.printed(
        "next(line for line in repr(w.program.steps[0].show()).split('\\n') if line[0] == '-')"
    )
    assert len(call) > 500
    assert "".join(call[1:].split()) in "".join(code.split())


def test_the_end_shows_the_result_and_origin_links_keep_their_op_in_sight(lab, screenshot):
    root = press(example(lab, "bert"), "End")
    expect(part(root, "caption")).to_contain_text("this is the result")
    expect(part(root, "cell.irx-removed")).to_have_count(0)
    screenshot(root, "end")

    press(root, "/", *"softmax", "Enter")
    expect(part(root, "finding").first).to_contain_text("Softmax")
    for name in ("made by step", "main_graph", "BertEncoder"):
        part(root, "origin").get_by_role("button", name=name).first.click()
        expect(part(settle(root), "inspector")).to_be_visible()
        expect(part(root, "row.irx-selected")).to_be_in_viewport()
    expect(part(root, "row.irx-selected")).to_contain_text("call @BertLayer")
    screenshot(root, "origin")


def test_a_piece_lists_its_own_keys(lab):
    root = lab.widget("explorer.widgets.Debugger(explorer.example('collatz'))")
    expect(part(press(root, "?"), "sheet")).to_contain_text("breakpoint on the selected op")
    expect(part(root, "sheet")).not_to_contain_text("search")
    expect(part(press(root, "Escape"), "sheet")).to_have_count(0)


def test_a_removed_call_is_not_spoken_of_by_its_id(lab):
    root = select(press(example(lab, "collatz"), "ArrowRight"), "call @collatz(%start)")
    expect(part(press(root, "x"), "notice")).to_contain_text("not in the program at this step")


def test_stills_follow_the_dark_theme_and_nothing_is_clipped_at_600_pixels(lab, screenshot):
    cell = lab.run("p = explorer.example('collatz').inline(); display(p.call_graph(), p.steps[0])")
    lab.theme("Dark")
    text = cell.locator("td", has_text="func.func").first
    expect(text).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(text).to_have_css("color", re.compile(r"255, 255, 255"))
    expect(cell.get_by_alt_text("call graph")).to_have_css("color-scheme", "dark")
    screenshot(cell, "stills")

    lab.page.set_viewport_size({"width": 600, "height": 900})
    root = example(lab, "second_call")
    for tab in "123":
        press(root, tab)
        screenshot(root, f"narrow {tab}")
        for bar in part(root, "bar").all():
            assert bar.evaluate("(bar) => bar.scrollWidth <= bar.clientWidth")
    lab.page.set_viewport_size({"width": 1300, "height": 900})
    lab.theme("Light")
