"""ONNX's own suite of node tests. Building it takes seconds, so it is built once."""

import functools
import os
import random
import warnings

import numpy as np
import onnx


@functools.cache
def backend_cases():
    """By name. Each has a `model`, `data_sets` of (inputs, outputs), `rtol` and `atol`."""
    from onnx.backend.test.case.node import collect_testcases

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return {case.name: case for case in collect_testcases(None)}


def sample(names, size):
    """A seeded sample of the names; with FULL_SUITE=1 in the environment, all of them."""
    names = sorted(names)
    return names if os.environ.get("FULL_SUITE") else random.Random(0).sample(names, size)


def passes(case, run):
    """Does `run`, given the inputs by name, return the outputs that the case expects?"""
    names = [port.name for port in case.model.graph.input]
    for inputs, outputs in case.data_sets:
        with np.errstate(all="ignore"):
            actual = run(dict(zip(names, map(_plain, inputs))))
        if not _close(list(actual), [*map(_plain, outputs)], case):
            return False
    return True


def _plain(value):
    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else value


def _close(actual, expected, case):
    if isinstance(expected, list):
        pairs = zip(actual, expected)
        return len(actual) == len(expected) and all(_close(a, e, case) for a, e in pairs)
    actual, expected = np.asarray(actual), np.asarray(expected)
    if (actual.shape, actual.dtype) != (expected.shape, expected.dtype):
        return False
    if expected.dtype.kind in "OUSb":
        return np.array_equal(actual, expected)
    rtol = max(case.rtol, 2**-6) if expected.dtype.name == "bfloat16" else case.rtol
    return np.allclose(actual.astype(float), expected.astype(float), rtol, case.atol, True)
