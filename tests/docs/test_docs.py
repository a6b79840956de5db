"""The examples of the manual run, its links lead somewhere, and it covers the public names."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import explorer
from explorer.cli import main

PROJECT = Path(__file__).parents[2]
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    examples = Path(explorer.__file__).parent / "examples"
    shutil.copy(examples / "lstm.onnx", tmp_path / "model.onnx")
    shutil.copy(examples / "collatz.mlir", tmp_path / "program.mlir")
    shutil.copy(examples / "bert_flat.onnx", tmp_path / "flat.onnx")
    monkeypatch.chdir(tmp_path)


@pages_with("python")
def test_python_examples_run(page, folder):
    namespace = {"__name__": "__main__"}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), namespace)


def test_command_examples_succeed(folder):
    lines = "".join(blocks(PROJECT / "docs/cli.md", "sh")).splitlines()
    commands = [shlex.split(line, comments=True)[1:] for line in lines if " lab" not in line]
    assert [main(command) for command in commands] == [0] * len(commands) != []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    links = re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_api_page_names_everything_public():
    text = (PROJECT / "docs/api.md").read_text(encoding="utf-8")
    members = [name for name in dir(explorer.Program) if not name.startswith("_")]
    names = [*explorer.__all__, *explorer.widgets.__all__, *members]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", text)] == []
