import os
import shutil

import pytest


def require_tool(*names):
    """The path of the first of these programs on PATH. Without one, skip; under CI, fail."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return stop(f"this test needs {names[0]}, which is not on PATH")
