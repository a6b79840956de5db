"""Execute the course's notebooks, and store them with outputs that can be read without a kernel.

python scripts/run_notebooks.py [NOTEBOOK ...]

Cell tags, for the tests: `exercise`, `check` and `solution` mark the three cells of an exercise,
`varies` an output whose words are another library's or whose digits are rounding errors, and
`needs-jax` one that is stored as it is with JAX.
"""

import argparse
import base64
import importlib.util
import os
import re
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

COURSE = Path(__file__).parent.parent / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def tagged(notebook: NotebookNode, tag: str) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", ())]


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Run every cell in a new kernel, whose files go to `folder`."""
    client = NotebookClient(
        notebook,
        timeout=300,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(folder)}},
    )
    with tempfile.TemporaryDirectory() as profile:  # the user's start-up files must not run
        client.execute(env=os.environ | {"IPYTHONDIR": profile})


def make_static(notebook: NotebookNode) -> None:
    """Leave only what any viewer can show, and nothing that depends on who ran it."""
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            if "data" in output:
                _keep_one_picture(output.data)


def _keep_one_picture(data: dict[str, str]) -> None:
    # A new kernel has no use for a widget's view, nor for the id that ties its still to it.
    if data.pop(WIDGET_VIEW, None):
        data["text/html"] = "<span></span>"
    elif "text/html" in data:
        data["text/html"] = re.sub(r" irx-still-\w+|<style>.*?</style>", "", data["text/html"])
    # Jupyter hides the SVG output of a notebook that it has not run, but shows an image in HTML.
    if (svg := data.pop("image/svg+xml", None)) and "text/html" not in data:
        source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
        data["text/html"] = f'<img alt="figure" style="max-width:100%" src="{source}">'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("notebooks", nargs="*", type=Path, help="all of the course by default")
    for path in parser.parse_args().notebooks or sorted(COURSE.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        if tagged(notebook, "needs-jax") and not importlib.util.find_spec("jax"):
            print(f"{path.name}: left as it is, since its outputs need the extra `jax`")
            continue
        with tempfile.TemporaryDirectory() as folder:
            execute(notebook, Path(folder))
        make_static(notebook)
        nbformat.write(notebook, path)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
