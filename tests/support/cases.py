"""Programs with right answers. Each has a .json file beside it."""

import json
from pathlib import Path

import numpy as np
import pytest

CASES = Path(__file__).parent.parent / "cases"


def case_files(*folders):
    return [p for f in folders for p in sorted((CASES / f).iterdir()) if p.suffix != ".json"]


def each_case(*folders):
    """Runs a test once for each file of these folders, passed as `path`."""
    return pytest.mark.parametrize("path", case_files(*folders), ids=lambda path: path.stem)


def case(name):
    """The file of a case such as "onnx/exported/bert"."""
    return next(path for path in CASES.glob(f"{name}.*") if path.suffix != ".json")


def answers(path):
    return json.loads(path.with_suffix(".json").read_text())


def arrays(path, side):
    """The "inputs" or the "outputs" of an ONNX case, by name."""
    return {n: np.array(a["value"], a["dtype"]) for n, a in answers(path)[side].items()}
