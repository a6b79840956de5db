import pytest

from tests.support.browser import Notebook, chromium, guarded_page, jupyter_server


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with jupyter_server(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture(scope="package")
def jupyterlab(browser, server):
    """It takes seconds to load, so all files share it."""
    permissions = ["clipboard-read", "clipboard-write"]
    with guarded_page(browser, server.url, permissions=permissions) as page:
        yield Notebook(page, server)


@pytest.fixture(scope="module")
def lab(jupyterlab, server):
    """One notebook in JupyterLab, to which each test of a file adds its own cells."""
    if jupyterlab.page.locator(".irx-root").count():
        jupyterlab.replace(server)
    return jupyterlab


@pytest.fixture
def screenshot(tmp_path):
    """Saves a picture of an element in the test's temporary folder, for a person to look at."""
    return lambda element, name: element.screenshot(path=tmp_path / f"{name}.png")
