"""The wheel is whole: from another folder, it draws, and opens JupyterLab on the tour."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.browser import fetch, free_port, private_environment, stop

PROJECT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """An environment in which `explorer` is the wheel's, not the checkout's."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, PROJECT]
    subprocess.run(build, check=True, capture_output=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")
    return private_environment(folder) | {"PYTHONPATH": str(folder / "site")}


def test_examples_and_web_files_are_included(installed, tmp_path):
    code = (
        "import explorer; print(explorer.__file__);"
        "[explorer.example(name) for name in explorer.examples()];"
        "explorer.example('collatz').inline().save('steps.html')"
    )
    ran = subprocess.run(
        [sys.executable, "-c", code], env=installed, cwd=tmp_path, capture_output=True, text=True
    )
    assert ran.stdout.startswith(installed["PYTHONPATH"]), ran.stderr
    assert "irx-root" in (tmp_path / "steps.html").read_text(encoding="utf-8")


def test_lab_serves_the_tour(installed, tmp_path):
    command = [sys.executable, "-m", "explorer", "lab", "--no-browser", f"--port={free_port()}"]
    with subprocess.Popen(
        command, env=installed, cwd=tmp_path, stderr=subprocess.PIPE, text=True
    ) as lab:
        try:
            addresses = (
                re.search(r"(http://127.0.0.1:\d+)/\S*(\?token=\w+)", line) for line in lab.stderr
            )
            host, token = next(filter(None, addresses)).groups()
            tour = fetch(f"{host}/api/contents/01-tour.ipynb{token}")
        finally:
            stop(lab)
    assert b"explorer.explore" in tour
