"""Input values from .npy, .npz and .pb files."""

import numpy as np
import onnx
import pytest

from explorer import ExplorerError
from explorer.formats.arrays import read_array, read_arrays

X = np.arange(6, dtype=np.float32).reshape(2, 3)


def test_each_format_gives_its_arrays_by_name(tmp_path):
    np.save(tmp_path / "a.npy", X)
    np.savez_compressed(tmp_path / "a.npz", x=X, y=-X)
    onnx.save_tensor(onnx.numpy_helper.from_array(X, "x"), tmp_path / "a.pb")
    for file, names in [("a.npy", [""]), ("a.npz", ["x", "y"]), ("a.pb", ["x"])]:
        assert list(read_arrays(tmp_path / file)) == names
        np.testing.assert_array_equal(read_array(tmp_path / file, "x"), X, strict=True)
    with pytest.raises(ExplorerError, match=r"2 arrays \(`x` and `y`\), and none is called `z`"):
        read_array(tmp_path / "a.npz", "z")


@pytest.mark.parametrize("name", ["a.npy", "a.npz", "a.pb"])
def test_a_file_that_is_cut_short_is_named(tmp_path, name):
    path = tmp_path / name
    if name == "a.pb":
        onnx.save_tensor(onnx.numpy_helper.from_array(X), path)
    else:
        (np.save if name == "a.npy" else np.savez)(path, X)
    whole = path.read_bytes()
    for length in (0, 9, len(whole) - 5):
        path.write_bytes(whole[:length])
        with pytest.raises(ExplorerError, match=name):
            read_arrays(path)


def test_pickles_are_not_loaded(tmp_path):
    np.save(tmp_path / "a.npy", np.array(["a"], object))
    with pytest.raises(ExplorerError, match="dtype=str"):
        read_arrays(tmp_path / "a.npy")
