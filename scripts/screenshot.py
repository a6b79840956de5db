"""Retakes the README's picture in real JupyterLab: `make screenshot`."""

import tempfile
from pathlib import Path

from tests.support.browser import Notebook, chromium, guarded_page, jupyter_server, press

PICTURE = Path(__file__).parent.parent / "docs/images/explorer.png"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter_server(Path(folder)) as server,
        chromium() as browser,
        guarded_page(browser, server.url, device_scale_factor=1.5) as page,
    ):
        root = Notebook(page, server).widget("explorer.explore(explorer.example('collatz'))")
        press(root, "ArrowRight").screenshot(path=PICTURE, animations="disabled")


if __name__ == "__main__":
    main()
