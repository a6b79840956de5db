"""Operators with random attributes, in all their opsets, against onnxruntime."""

import os

import numpy as np
import pytest

import explorer
from tests.support.onnx_oracle import assert_same_arrays, run_onnxruntime
from tests.support.operator_samples import MAKERS, sample

SAMPLES = int(os.environ.get("SAMPLES", "12"))
DRAWS = 10 * SAMPLES
"""onnxruntime does not take every sample, so further ones are drawn in place of those."""


@pytest.mark.parametrize("name", MAKERS)
def test_as_onnxruntime(name):
    compared = 0
    for seed in range(DRAWS):
        model, inputs = sample(name, seed)
        try:
            expected = run_onnxruntime(model, inputs)
        except Exception:  # it lacks this type or opset, or the sample is invalid
            continue
        if name in ("RNN", "GRU", "LSTM") and not all(
            np.abs(y).max() < 100 for y in expected.values()
        ):
            continue  # rounding errors grow as fast as the state
        assert_same_arrays(dict(zip(expected, explorer.load(model).run(inputs))), expected)
        compared += 1
        if compared == SAMPLES:
            break
    assert compared == SAMPLES
