"""onnx's own reader and checker, and onnxruntime, as judges."""

import numpy as np
import onnx
import onnxruntime

from tests.support.cases import arrays


def read_proto(path):
    if path.suffix == ".onnxtxt":
        return onnx.parser.parse_model(path.read_text())
    return onnx.load(path)


def run_onnxruntime(model, inputs):
    """The outputs, by name, of a ModelProto or of the model at a path."""
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    source = model.SerializeToString() if isinstance(model, onnx.ModelProto) else str(model)
    session = onnxruntime.InferenceSession(source, options)
    return dict(zip([o.name for o in session.get_outputs()], session.run(None, inputs)))


def assert_same_arrays(actual, expected):
    assert list(actual) == list(expected)
    for name, array in expected.items():
        np.testing.assert_allclose(actual[name], array, 1e-4, 1e-5, err_msg=name, strict=True)


def assert_answers(model, path):
    """`model` gives, in onnxruntime, the outputs that the case at `path` expects."""
    assert_same_arrays(run_onnxruntime(model, arrays(path, "inputs")), arrays(path, "outputs"))
