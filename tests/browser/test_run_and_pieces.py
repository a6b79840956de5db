"""The Run and Import tabs, the pieces, the cell magic and long work, in real Jupyter."""

import re

import onnx
from playwright.sync_api import expect

from tests.support.browser import Notebook, click, guarded_page, part, press, row, settle
from tests.support.cases import case
from tests.support.models import hostile_model, tower


def test_a_nan_is_found_three_calls_deep_in_a_loop_and_traced_to_its_operand(lab, screenshot):
    root = lab.widget("explorer.explore(explorer.example('nan_hunt'))")
    for name in ("Run", "NaN", "Resume"):
        click(root, name)
    expect(part(root, "caption")).to_contain_text(re.compile("Log.*produced 1 NaN"))
    expect(part(root, "state")).to_contain_text(re.compile("iteration 3.*Step.*Entropy.*Surprise"))
    expect(part(root, "odd")).to_have_text("nan")
    moment = int(root.get_attribute("data-moment"))
    expect(click(root, "Back")).to_have_attribute("data-moment", str(moment - 1))
    part(root, "row.irx-focus").get_by_text("%p", exact=True).click()
    expect(part(root, "value-head")).to_contain_text("%p")
    assert float(part(root, "numbers").locator("td").last.inner_text()) < 0
    screenshot(root, "operand")


def test_the_margin_sets_a_breakpoint_and_the_untaken_branch_is_dimmed(lab):
    path = str(case("onnx/valid/clash_with_later_branch"))
    code = f"d = explorer.widgets.Debugger({path!r}, {{'x': [1., 2., 3.], 'c': False}}); d"
    root = lab.widget(code)
    row(root, "Identity").locator(".irx-margin").click()
    expect(part(root, "breakpoint")).to_have_count(1)
    expect(part(click(root, "Resume"), "row.irx-focus")).to_contain_text("Identity")
    expect(part(root, "dim").first).to_contain_text("Neg")
    lab.run("d.debugger.resume()")
    expect(part(root, "numbers").locator("td")).to_have_text(["2.0", "6.0", "12.0"])
    assert lab.printed("d.moment == d.debugger.moment > 0") == "True"


def test_a_big_value_is_a_heat_map_and_a_run_follows_the_timeline(lab, screenshot):
    root = lab.widget("w = explorer.explore(explorer.example('bert')); w")
    press(root, "3", *["ArrowRight"] * 3)
    part(root, "finding").filter(has_text="f32[16,16]").first.click()
    expect(part(root, "heat")).to_be_visible()
    expect(part(root, "histogram")).to_be_visible()
    screenshot(root, "heat")
    lab.run("w.program.seek(3)")
    expect(root).to_have_attribute("data-moment", "0")


def test_the_import_tab_shows_names_and_bindings(lab):
    root = lab.widget(f"explorer.explore({str(case('onnx/valid/attr_default'))!r})")
    expect(part(press(root, "1"), "source-node")).to_contain_text(re.compile("slope.*default.*0.5"))
    expect(part(press(root, "ArrowRight"), "name.irx-defines")).to_contain_text("given")
    broken = lab.widget(f"explorer.explore({str(case('onnx/broken/undefined_value'))!r})")
    expect(part(press(broken, "1", "End"), "name.irx-undefined")).to_contain_text("offset")


def test_pieces_compose_link_and_observe(lab):
    roots = lab.widget(
        "import ipywidgets as iw\n"
        "from explorer.widgets import BeforeAfter, CallGraph, Stepper\n"
        "p = explorer.example('lstm').inline().seek(0)\n"
        "stepper, graph, view, slider = Stepper(p), CallGraph(p), BeforeAfter(p), iw.IntSlider()\n"
        "iw.link((stepper, 'position'), (slider, 'value'))\n"
        "iw.link((graph, 'function'), (view, 'function'))\n"
        "seen = []; view.observe(lambda change: seen.append(change.new), 'position')\n"
        "iw.VBox([stepper, iw.HBox([graph, view])])"
    )
    stepper, graph, view = roots.nth(0), roots.nth(1), roots.nth(2)
    click(stepper, "Forward")
    expect(part(view, "cell.irx-removed")).to_contain_text("call @Cell")
    lab.run("slider.value = 2")
    expect(stepper).to_have_attribute("data-step", "2")
    click(graph, "Fit").locator(".node", has_text="GELU").click()
    expect(row(view, "function @GELU")).to_be_visible()
    assert lab.printed("seen, slider.value") == "[1, 2] 2"
    assert graph.bounding_box()["width"] == view.bounding_box()["width"] > 400


def test_the_magic_steps_through_its_cell_and_points_at_an_error(lab):
    lab.run("%load_ext explorer")
    source = "%%explore toy as q\ndef f(a) { return a + a; }\ndef main() { print(f([1, 2])); }"
    root = press(lab.widget(source), "ArrowRight")
    expect(part(root, "cell.irx-added").filter(has_text="toy.add")).to_have_count(1)
    assert lab.printed("q.position") == "1"
    error = lab.run(source.replace("a + a", "a + ")).locator(".jp-OutputArea-output")
    expect(error).to_contain_text(re.compile(r":2:23: .*def f\(a\) \{ return a \+ ; \}\s+\^", re.S))


def test_long_work_shows_progress_and_stops_at_a_step(lab, server):
    onnx.save(tower(21, calls=2), server.folder / "tower.onnx")
    root = lab.widget(
        "p = explorer.load('tower.onnx').remove_dead_functions(); explorer.explore(p)"
    )
    press(root, "p").get_by_role("button", name="Inline", exact=True).click()
    expect(part(root, "notice")).to_contain_text(re.compile(r"Running the pass… [\d,]+ steps"))
    expect(part(click(root, "Stop"), "notice")).to_contain_text("Stopped")
    assert lab.printed("p.position == len(p.steps) > 23, p.find(callee='F0')") == "True []"
    expect(press(root, "ArrowLeft")).not_to_have_attribute("data-step", "0")


def test_a_big_call_graph_shows_a_neighbourhood(lab, server):
    onnx.save(tower(300), server.folder / "chain.onnx")
    root = lab.widget("explorer.widgets.CallGraph(explorer.load('chain.onnx'))")
    expect(root.locator(".node:not(.more)")).to_have_count(24)
    click(root, "Fit").locator(".node.more", has_text="+1 more").click()
    expect(settle(root).locator(".node", has_text="F30")).to_have_count(1)


def test_hostile_names_stay_text(lab, server, screenshot):
    onnx.save(hostile_model(), server.folder / "hostile.onnx")
    dialogs = []
    lab.page.on("dialog", lambda dialog: (dialogs.append(dialog.message), dialog.dismiss()))
    root = lab.widget("explorer.explore('hostile.onnx')")
    for keys in (["ArrowRight"], ["ArrowDown"], ["d"], ["g"], ["1"], ["3", "ArrowRight"]):
        expect(press(root, *keys)).to_contain_text("<script>")
        expect(root).to_contain_text("模型")
        expect(root.locator("script, img")).to_have_count(0)
        expect(part(root, "notice")).to_have_count(0)
        screenshot(root, keys[0])
    stills = lab.run("p = explorer.load('hostile.onnx').inline(); display(p, p.steps[0])")
    expect(stills.locator(".jp-OutputArea")).to_contain_text("<script>alert(")
    assert dialogs == []


def test_stepping_in_notebook_7(browser, server):
    with guarded_page(browser, server.url) as page:
        notebook = Notebook(page, server, app="notebooks")
        root = notebook.widget("explorer.explore(explorer.example('collatz'))")
        expect(press(root, "ArrowRight", "ArrowRight", "ArrowLeft")).to_have_attribute(
            "data-step", "1"
        )
        expect(part(root, "cell.irx-removed")).to_contain_text("func.call @collatz")


def test_the_menu_picks_the_function_to_run(lab):
    root = lab.widget("explorer.explore(explorer.example('collatz'))")
    part(press(root, "3"), "entry").locator("select").select_option("collatz")
    expect(part(settle(root), "caption")).to_contain_text("in collatz")
