"""Tensor data that is missing, out of bounds, or of another size than its shape."""

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

import explorer
from explorer.dialects.onnx.tensors import Tensor


def with_weights(*tensors):
    graph = helper.make_graph([], "main", [], [], tensors)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])


def ones(name, size=300):
    return numpy_helper.from_array(np.ones(size, np.float32), name)


def messages(source):
    return [each.message for each in explorer.load(source).diagnostics]


@pytest.fixture
def path(tmp_path):
    """A model whose two weights are in the file `weights` beside it."""
    (tmp_path / "model").mkdir()
    path = tmp_path / "model" / "m.onnx"
    model = with_weights(ones("a"), ones("b"))
    onnx.save(model, path, save_as_external_data=True, location="weights", size_threshold=0)
    return path


def test_external_data_is_checked_without_being_read(path, monkeypatch):
    monkeypatch.setattr(Tensor, "array", lambda tensor: pytest.fail("a weight was read"))
    assert messages(path) == []


def test_a_lost_file_is_one_error(path):
    path.with_name("weights").unlink()
    [message] = messages(path)
    assert "`a` is in the file `weights`, which is missing" in message
    assert "1 more tensor" in message


def test_a_file_cut_short(path):
    path.with_name("weights").write_bytes(bytes(1500))
    [message] = messages(path)
    assert "`b`" in message and "too short" in message


def test_data_outside_the_folder(path):
    path.with_name("weights").rename(path.parent.with_name("weights"))
    model = onnx.load(path, load_external_data=False)
    for tensor in model.graph.initializer:
        tensor.external_data[0].value = "../weights"
    path.write_bytes(model.SerializeToString())
    [message] = messages(path)
    assert "outside the model's folder" in message


def test_a_constant_in_a_function_has_lost_its_data(tmp_path):
    model = onnx.parser.parse_model(
        '<ir_version: 10, opset_import: ["" : 18, "lib" : 1]> main () => (float[300] y)'
        ' { y = lib.F () } <domain: "lib", opset_import: ["" : 18]> F () => (r)'
        " { r = Constant <value = float[1] {1}> () }"
    )
    tensor = model.functions[0].node[0].attribute[0].t
    tensor.CopyFrom(ones("w"))
    onnx.external_data_helper.set_external_data(tensor, "gone")
    tensor.ClearField("raw_data")
    (tmp_path / "m.onnx").write_bytes(model.SerializeToString())
    [error] = explorer.load(tmp_path / "m.onnx").diagnostics
    assert "`gone`" in error.message
    assert error.call_path == ("main", "F")


@pytest.mark.parametrize("code", sorted(helper.get_all_tensor_dtypes()))
def test_each_element_type_fits_its_shape_and_no_larger_one(code):
    is_text = code == TensorProto.STRING
    array = np.array(["a"] * 5, object) if is_text else np.ones(5, np.float32)
    array = array.astype(helper.tensor_dtype_to_np_dtype(code))
    for tensor in numpy_helper.from_array(array, "w"), helper.make_tensor("w", code, [5], array):
        assert messages(with_weights(tensor)) == []
        tensor.dims[0] = 9
        [message] = messages(with_weights(tensor))
        assert "the tensor `w` has" in message


@pytest.mark.parametrize(
    ("change", "phrase"),
    [({"dims": [-3]}, "negative"), ({"dims": [2**40] * 9}, "more than"), ({"data_type": 99}, "99")],
)
def test_impossible_tensors(change, phrase):
    tensor = TensorProto(
        **{"name": "w", "data_type": 1, "dims": [1], "raw_data": bytes(4)} | change
    )
    [message] = messages(with_weights(tensor))
    assert phrase in message
