"""`ir-explorer lab`: notebooks in a folder of the user's, and JupyterLab on them."""

from __future__ import annotations

import itertools
import json
import os
import shutil
import subprocess
import sys
import urllib.parse
from argparse import Namespace
from pathlib import Path

from explorer.formats.files import write_file
from explorer.ir import ExplorerError
from explorer.program.loading import load

_PACKAGE = Path(__file__).parent.parent


def lab(options: Namespace) -> int:
    try:
        options.dir.mkdir(parents=True, exist_ok=True)
        notebook = (
            new_notebook(options.file, options.dir) if options.file else copy_course(options.dir)
        )
    except OSError as error:
        raise ExplorerError(f"cannot put notebooks in {options.dir}: {error.strerror}") from error
    command = [sys.executable, "-m", "jupyterlab", str(notebook.resolve())]
    command.append(f"--ServerApp.root_dir={options.dir.resolve()}")
    command.append(f"--LabApp.default_url=/lab/tree/{urllib.parse.quote(notebook.name)}")
    command += ["--no-browser"] if options.no_browser else []
    command += [f"--port={options.port}"] if options.port else []
    command += ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    if os.name == "posix":
        os.execv(sys.executable, command)  # so that Ctrl-C and other signals go to Jupyter
    return subprocess.call(command)


def copy_course(folder: Path) -> Path:
    """Copy the notebooks that are not there yet, and return the first of them all."""
    # A wheel has them inside the package, and a checkout beside it.
    course = next(p for p in (_PACKAGE / "notebooks", _PACKAGE.parent / "notebooks") if p.is_dir())
    notebooks = sorted(course.glob("*.ipynb"))
    for notebook in notebooks:
        if not (folder / notebook.name).exists():
            shutil.copyfile(notebook, folder / notebook.name)
    return folder / notebooks[0].name


def new_notebook(file: Path, folder: Path) -> Path:
    """A notebook that explores `file`. One made for it earlier is used again, edits and all."""
    import nbformat

    load(file)  # a bad file is best reported here, before a browser opens
    path = str(file.resolve())
    code = f"import explorer\n\nexplorer.explore({path!r})"
    for number in itertools.count(1):
        target = folder / f"{file.stem}{'' if number == 1 else f'-{number}'}.ipynb"
        if not target.exists():
            break
        if json.dumps(path, ensure_ascii=False) in target.read_text(
            encoding="utf-8", errors="replace"
        ):
            return target
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(
        cells=[
            nbformat.v4.new_markdown_cell("Run the cell below with Shift+Enter."),
            nbformat.v4.new_code_cell(code),
        ],
        metadata={"kernelspec": kernel, "explores": path},
    )
    write_file(target, nbformat.writes(notebook))
    return target
