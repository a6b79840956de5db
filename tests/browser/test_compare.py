"""Check on a followed step, in real JupyterLab."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import click, part, press, settle

DAMAGED = """
model = explorer.example("bert_flat").to_onnx()
[node for node in model.graph.node if node.op_type == "Erf"][1].op_type = "Sigmoid"
w = explorer.explore(explorer.example("bert_flat").follow(model)); w
"""


def test_check_tints_the_graph_and_a_click_opens_both_values(lab, server, screenshot):
    root = press(lab.widget(DAMAGED), "c")
    expect(part(root, "verdict")).to_contain_text("Culprit: ")
    screenshot(root, "tinted")
    click(root, "Show")
    expect(part(root, "pair")).to_contain_text("Difference")
    screenshot(root, "values")
    click(root, "Report")
    expect(part(root, "plot")).to_be_visible()
    lab.theme("Dark")
    screenshot(root, "report")
    with root.page.expect_download() as download:
        click(root, "Save page")
    assert "Culprit" in Path(download.value.path()).read_text(encoding="utf-8")
    part(root, "inspector").get_by_role("button", name="Reproducer").click()
    expect(part(settle(root), "notice")).to_contain_text("Wrote the model")
    assert list(server.folder.glob("reproducer_*/test_data_set_0/output_0.pb"))
