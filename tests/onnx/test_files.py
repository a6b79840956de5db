"""External data that changes or is linked, protobuf's text forms, and what saving must mend."""

import os

import numpy as np
import onnx
import onnx_ir
import pytest

import explorer
from explorer import ExplorerError
from explorer.cli import main
from tests.support.cases import arrays, case
from tests.support.onnx_oracle import run_onnxruntime

TEXT = """<ir_version: 10, opset_import: ["" : 18]>
main (float[2] x, bool c) => (float[2] y) <float[2] a = {1, 2}, float[2] b = {10, 20}> {
  s = Add(x, a)  y = Add(s, b) }"""
NESTED = """<ir_version: 10, opset_import: ["" : 18]>
main (float[2] x, bool c) => (float[2] y) {
  y = If(c) <then_branch = t () => (float[2] p) <float[2] a = {11, 22}> { p = Add(x, a) },
             else_branch = e () => (float[2] q) { q = Neg(x) }> }"""
INPUTS = {"x": np.array([100, 200], np.float32), "c": np.array(True)}
ANSWER = [111, 222]


def with_data(folder, text=TEXT):
    proto = onnx.parser.parse_model(text)
    graphs = [proto.graph, *(a.g for node in proto.graph.node for a in node.attribute)]
    for tensor in (tensor for graph in graphs for tensor in graph.initializer):
        tensor.CopyFrom(
            onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(tensor), tensor.name)
        )
    folder.mkdir(exist_ok=True)
    path = folder / "m.onnx"
    onnx.save(proto, path, save_as_external_data=True, location="m.data", size_threshold=0)
    return path


def answer(source):
    return explorer.load(source).run(INPUTS)[0].tolist()


@pytest.mark.parametrize("cause", ["has changed since", "is missing"])
def test_data_that_changes_after_loading_is_refused(tmp_path, cause):
    path, data = with_data(tmp_path), tmp_path / "m.data"
    p, before, status = explorer.load(path).inline(), path.read_bytes(), data.stat()
    data.write_bytes(data.read_bytes()[::-1])
    os.utime(data, ns=(status.st_atime_ns, status.st_mtime_ns))
    if cause == "is missing":
        data.unlink()
    (tmp_path / "other").mkdir()
    for action in (p.run, lambda: p.save(path), lambda: p.save(tmp_path / "other/m.onnx")):
        with pytest.raises(ExplorerError, match=f"`m.data`.* {cause}"):
            action()
    assert path.read_bytes() == before
    try:
        report = p.check(INPUTS)
    except ExplorerError as error:
        assert cause in str(error)
    else:
        assert not report.ok and cause in str(report)


@pytest.fixture
def cached(tmp_path):
    """As in Hugging Face's cache."""
    blobs, snapshot = with_data(tmp_path / "blobs").parent, tmp_path / "snapshot"
    snapshot.mkdir()
    for name, blob in (("m.onnx", "a1"), ("m.data", "b2")):
        (blobs / name).rename(blobs / blob)
        (snapshot / name).symlink_to(f"../blobs/{blob}")
    return snapshot / "m.onnx"


def test_a_model_and_its_data_may_be_links_into_one_folder(cached, tmp_path):
    p = explorer.load(cached)
    assert p.diagnostics == []
    assert answer(cached) == ANSWER
    assert p.check(INPUTS, against="onnxruntime").ok
    for target in (tmp_path / "copy.onnx", cached.with_name("copy.onnx")):
        p.save(target)
        assert run_onnxruntime(onnx.load(target), INPUTS)["y"].tolist() == ANSWER


def test_any_other_link_is_refused_as_a_link(cached, tmp_path):
    (tmp_path / "blobs/b2").rename(tmp_path / "b2")
    (tmp_path / "blobs/b2").symlink_to("../b2")
    with pytest.raises(ExplorerError, match="outside the model's folder, as a link leads"):
        answer(cached)


def test_the_length_of_external_data_is_optional(tmp_path):
    path = with_data(tmp_path)
    proto = onnx.load(path, load_external_data=False)
    for tensor in proto.graph.initializer:
        tensor.external_data.remove(next(e for e in tensor.external_data if e.key == "length"))
    onnx.save(proto, path)
    assert answer(path) == ANSWER


def test_an_onnx_ir_model_may_hold_its_data_in_a_subgraph(tmp_path):
    assert answer(onnx_ir.load(with_data(tmp_path, NESTED))) == ANSWER


@pytest.mark.parametrize("name", ["m.prototxt", "m.txtpb", "m.json", "m.onnxjson"])
def test_protobufs_text_forms(tmp_path, name):
    proto = onnx.load(case("onnx/exported/lstm"))
    onnx.save(proto, tmp_path / name)
    text = (tmp_path / name).read_text()
    assert explorer.load(tmp_path / name, format="onnx").to_onnx() == proto
    assert explorer.parse(text).to_onnx() == proto
    (tmp_path / name).write_text(text[:3000])
    with pytest.raises(ExplorerError, match=rf"(?s){name}:\d+:\d+: .*cut short"):
        explorer.load(tmp_path / name)


def test_json_of_something_else_is_named():
    with pytest.raises(ExplorerError, match=r'not an ONNX model in JSON: .*"hidden_size"'):
        explorer.parse('{"hidden_size": 384}')


@pytest.mark.parametrize("values", [np.float32(1), np.ones((2, 3), np.float32), np.arange(3)])
def test_a_lone_tensor_is_named(tmp_path, values):
    raw = onnx.numpy_helper.from_array(np.asarray(values), "x")
    listed = onnx.helper.make_tensor("x", raw.data_type, raw.dims, np.ravel(values).tolist())
    for tensor in (raw, listed):
        onnx.save_tensor(tensor, tmp_path / "input_0.pb")
        with pytest.raises(ExplorerError, match=r"one ONNX tensor \(`x`, .*--input"):
            explorer.load(tmp_path / "input_0.pb")


def test_inlining_renames_sharded_tensors():
    path = case("onnx/reported/multi_device_inline")
    p = explorer.load(path, inline=True)
    for node in p.to_onnx().graph.node:
        (configuration,) = node.device_configurations
        assert [s.tensor_name for s in configuration.sharding_spec] == [*node.input, *node.output]
    assert p.run(arrays(path, "inputs"))[0].tolist() == [-1, 0]


def test_expansion_leaves_no_unused_import():
    double = onnx.parser.parse_function(
        '<domain: "my", opset_import: ["" : 20]> Double (v) => (r) { r = Add (v, v) }'
    )
    text = """<ir_version: 10, opset_import: ["" : 20, "my" : 1]>
      main (float[2] x) => (float[2] y) { a = my.Double(x)  b = Gelu(a)  y = my.Double(b) }"""
    p = explorer.parse(text, inline=True, expand=[double, "Gelu"])
    assert [entry.domain for entry in p.to_onnx().opset_import] == [""]
    for position in range(len(p.steps)):
        p.seek(position)
        onnx.checker.check_model(p.to_onnx())


def test_expansion_says_when_it_finds_nothing(tmp_path, capsys):
    (tmp_path / "m.onnxtxt").write_text(TEXT)
    assert main(["opt", str(tmp_path / "m.onnxtxt"), "--inline", "--expand", "all"]) == 0
    assert "nothing to expand" in capsys.readouterr().err


def test_saving_replaces_neither_a_read_only_file_nor_a_pipe(tmp_path):
    kept, pipe = tmp_path / "kept.onnx", tmp_path / "pipe.onnx"
    kept.write_text("mine")
    kept.chmod(0o444)
    os.mkfifo(pipe)
    for path, cause in ((kept, "read-only"), (pipe, "a pipe")):
        with pytest.raises(ExplorerError, match=cause):
            explorer.parse(TEXT).save(path)
    assert kept.read_text() == "mine"
    assert pipe.is_fifo()


def test_a_long_misspelt_name_gets_its_hint():
    name = "/model/decoder/layers.{}/self_attn/q_proj/MatMul_output_0".format
    nodes = "".join(f'"{name(i)}" = Neg(x)\n' for i in range(200))
    one, other = name(57).replace("attn", "atn"), name(57).replace("model", "modl")
    text = f"""<ir_version: 10, opset_import: ["" : 18]> main (float[2] x) => (float[2] y) {{
      {nodes} y = Add("{one}", "{other}") }}"""
    messages = [problem.message for problem in explorer.parse(text).diagnostics]
    assert [f"did you mean `{name(57)}`" in message for message in messages] == [True, True]


def test_a_no_break_space_in_text_is_named():
    with pytest.raises(ExplorerError, match=r"(?s)3:\d+: .*no-break space"):
        explorer.parse(TEXT.replace("s = Add", "s\N{NO-BREAK SPACE}= Add"))
