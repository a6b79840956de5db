"""Run ONNX's backend node tests through `explorer.load(...).run(...)` and onnx.reference.

Exits with 1 if we fail any test that onnx.reference passes. Arguments select tests by a part of
their name.
"""

import sys
import warnings

import numpy as np
import onnx
from onnx import numpy_helper
from onnx.backend.test.case.node import collect_testcases
from onnx.reference import ReferenceEvaluator

import explorer

DECODERS = {
    onnx.TensorProto: numpy_helper.to_array,
    onnx.SequenceProto: numpy_helper.to_list,
    onnx.OptionalProto: numpy_helper.to_optional,
}


def all_cases():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return collect_testcases()


def run_ours(model, inputs):
    return explorer.load(model).run(inputs)


def run_reference(model, inputs):
    return ReferenceEvaluator(model).run(None, inputs)


def failure(case, run):
    """Why `run` fails the test case; `None` if it passes."""
    names = [port.name for port in case.model.graph.input]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for inputs, outputs in case.data_sets:
                actual = run(case.model, dict(zip(names, map(decoded, inputs))))
                assert_close(list(actual), list(map(decoded, outputs)), case.rtol, case.atol)
    except Exception as error:
        return " ".join(f"{type(error).__name__}: {error}".split())[:300]
    return None


def decoded(value):
    if isinstance(value, np.generic):
        return np.asarray(value)
    return DECODERS[type(value)](value) if type(value) in DECODERS else value


def assert_close(actual, expected, rtol, atol):
    if expected is None or isinstance(expected, list):
        assert type(actual) is type(expected), f"{type(actual)} instead of {type(expected)}"
        for one, other in zip(actual or (), expected or (), strict=True):
            assert_close(one, decoded(other), rtol, atol)
        return
    expected = np.asarray(expected)
    assert actual.shape == expected.shape, f"shape {actual.shape} instead of {expected.shape}"
    if expected.dtype.kind in "OUS":
        assert actual.tolist() == expected.tolist(), "the strings differ"
        return
    assert actual.dtype == expected.dtype, f"{actual.dtype} instead of {expected.dtype}"
    if "int" in expected.dtype.name or expected.dtype == bool:
        np.testing.assert_array_equal(actual, expected)
        return
    if expected.dtype.name == "bfloat16":  # as ONNX's own runner does
        rtol = max(rtol, 2**-6)
    wide = np.complex128 if expected.dtype.kind == "c" else np.float64
    np.testing.assert_allclose(actual.astype(wide), expected.astype(wide), rtol, atol)


def main(parts):
    cases = [case for case in all_cases() if not parts or any(p in case.name for p in parts)]
    passed = reference_passed = behind = 0
    for case in cases:
        ours, theirs = failure(case, run_ours), failure(case, run_reference)
        passed += ours is None
        reference_passed += theirs is None
        behind += ours is not None and theirs is None
        if ours is not None:
            print(f"{'both fail' if theirs else 'WE FAIL'}: {case.name}: {ours}")
    print(
        f"onnx {onnx.__version__}: of {len(cases)} tests we pass {passed}, and onnx.reference "
        f"passes {reference_passed}; we fail {behind} that it passes"
    )
    return 1 if behind or not cases else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
