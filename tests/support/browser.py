"""A private Jupyter server, and Chromium on it. Nothing may leave the machine."""

import contextlib
import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

from tests.support.tools import require_tool

PATIENCE = 120_000
WIDTH = 1300
expect.set_options(timeout=30_000)

_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}
_FOLDERS = (
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "IPYTHONDIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
)
_KERNEL_IDLE = """() => {
  const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
  return kernel?.connectionStatus === "connected" && kernel.status === "idle";
}"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def private_environment(folder):
    environment = os.environ | {name: str(folder / name) for name in _FOLDERS}
    for plugin, settings in _SETTINGS.items():
        path = Path(environment["JUPYTERLAB_SETTINGS_DIR"], f"{plugin}.jupyterlab-settings")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    return environment


def fetch(url):
    """The answer of a server on this machine, which may still be starting."""
    for _ in range(PATIENCE // 200):
        with contextlib.suppress(OSError):
            return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url).read()
        time.sleep(0.2)
    raise TimeoutError("Jupyter did not answer")


def stop(process):
    process.terminate()
    try:
        process.wait(20)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class Server:
    def __init__(self, folder):
        self.folder = folder / "notebooks"
        self.folder.mkdir()
        self.token, port = secrets.token_hex(8), free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.process = subprocess.Popen(
            [
                *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
                *("--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={self.token}"),
                f"--ServerApp.root_dir={self.folder}",
                "--LabApp.expose_app_in_browser=True",
                "--JupyterNotebookApp.expose_app_in_browser=True",
                "--LabApp.extension_manager=readonly",
                # The build check starts Node.js, which can keep the server from stopping.
                "--ServerApp.tornado_settings={'page_config_data': {'buildCheck': False}}",
                "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            ],
            env=private_environment(folder),
            stdout=subprocess.DEVNULL,
            stderr=(folder / "server.log").open("w"),
        )


@contextlib.contextmanager
def jupyter_server(folder):
    server = Server(folder)
    try:
        fetch(f"{server.url}/api/status?token={server.token}")
        yield server
    finally:
        stop(server.process)


@contextlib.contextmanager
def chromium():
    path = require_tool("chromium", "chromium-browser", "google-chrome")
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


@contextlib.contextmanager
def guarded_page(browser, allowed, width=WIDTH, **options):
    """A page that fails the test if it asks for anything but `allowed`, or if our script throws."""
    context = browser.new_context(viewport={"width": width, "height": 900}, **options)
    strays, errors = [], []
    context.route(
        lambda url: not url.startswith((allowed, "blob:", "data:")),
        lambda route: (strays.append(route.request.url), route.abort()),
    )
    page = context.new_page()
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", lambda error: errors.append(error.stack or ""))
    try:
        yield page
    finally:
        context.close()
    assert strays == []
    assert [stack for stack in errors if "blob:" in stack or "file:" in stack] == []


def _new_notebook(server):
    name = f"{secrets.token_hex(3)}.ipynb"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell("")]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, server.folder / name)
    return name


class Notebook:
    """A notebook that is open in JupyterLab, or with `app="notebooks"` in Notebook 7."""

    def __init__(self, page, server, app="lab"):
        self.page = page
        self.name = _new_notebook(server)
        route = "lab/tree" if app == "lab" else app
        page.goto(f"{server.url}/{route}/{self.name}?token={server.token}&reset")
        page.wait_for_function(_KERNEL_IDLE)
        if app == "lab":
            self.command("application:toggle-left-area")
        self.run("import explorer")

    def replace(self, server):
        """Open an empty notebook with a new kernel in this one's place, as JupyterLab began."""
        self.page.evaluate(
            """async () => {
              const panel = window.jupyterapp.shell.currentWidget;
              await panel.sessionContext.shutdown();
              panel.dispose();
            }"""
        )
        self.page.set_viewport_size({"width": WIDTH, "height": 900})
        if self.page.locator('body[data-jp-theme-light="false"]').count():
            self.theme("Light")
        self.name = _new_notebook(server)
        self.command("docmanager:open", path=self.name)
        self.page.wait_for_function(_KERNEL_IDLE)
        self.run("import explorer")

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def run(self, code, waits=True):
        """Run `code` in a new last cell, and return that cell."""
        self.page.evaluate(
            """(source) => {
              const notebook = window.jupyterapp.shell.currentWidget.content;
              const cells = notebook.model.sharedModel;
              const metadata = { trusted: true };
              cells.insertCell(cells.cells.length, { cell_type: "code", source, metadata });
              notebook.deselectAll();
              notebook.activeCellIndex = cells.cells.length - 1;
            }""",
            code,
        )
        if waits:
            self.command("notebook:run-cell")
        else:
            self.page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-cell'); }")
        cells = self.page.locator(".jp-Notebook .jp-Cell")
        return cells.nth(cells.count() - 1)

    def printed(self, expression):
        output = self.run(f"print({expression})").locator(".jp-OutputArea-output")
        expect(output).not_to_be_empty()  # JupyterLab fills in a stream's text later
        return output.inner_text().strip()

    def widget(self, code):
        root = self.run(code).locator(".irx-root")
        root.first.wait_for()
        root.first.scroll_into_view_if_needed()
        return root

    def restart_kernel(self):
        session = "window.jupyterapp.shell.currentWidget.sessionContext"
        self.page.evaluate(f"async () => {{ await {session}.restartKernel(); }}")
        self.page.wait_for_function(_KERNEL_IDLE)

    def theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        light = str(name == "Light").lower()
        self.page.wait_for_selector(f'body[data-jp-theme-light="{light}"]', state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")


def settle(root):
    """Wait until the kernel has answered everything that the widget has asked."""
    expect(root).not_to_have_class(re.compile("irx-waiting"))
    return root


def press(root, *keys):
    if not root.evaluate("(root) => root.matches(':focus-within')"):
        root.focus()
    for key in keys:
        root.page.keyboard.press(key)
    return settle(root)


def click(root, name):
    root.get_by_role("button", name=name, exact=True).click()
    return settle(root)


def part(root, name):
    """The visible elements of one of the widget's classes, such as "caption" or "row.irx-focus"."""
    return root.locator(f".irx-{name}").filter(visible=True)


def row(root, text):
    return part(root, "row").filter(has_text=text).first


def select(root, text):
    """Select the op whose line has this text."""
    row(root, text).locator(".irx-sign").last.click()
    return settle(root)


def downloaded(root, name):
    press(root, "e")
    with root.page.expect_download() as download:
        root.get_by_role("button", name=name, exact=True).click()
    settle(root)
    return Path(download.value.path()).read_text(encoding="utf-8")
