import importlib
import importlib.util
import os
import shutil

import pytest


def require_tool(*names):
    """The path of the first of these programs on PATH. Without one, skip; under CI, fail."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    return _stop(f"this test needs {names[0]}, which is not on PATH")


def require_module(name):
    """The module of this name. If it is not installed, skip; under CI, fail."""
    if importlib.util.find_spec(name):
        return importlib.import_module(name)
    return _stop(f"this test needs {name}, which is not installed")


def _stop(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)
