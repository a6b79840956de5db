import onnx
import pytest

import explorer
from explorer.analysis.scopes import has_scopes
from explorer.ir.verifier import verify
from tests.support.cases import arrays, case, each_case
from tests.support.onnx_oracle import assert_answers
from tests.support.scoped_graphs import assert_sound_steps, calls, operators, outlined

BY_CLASS = {
    ("main_graph", "BertModel"): 1,
    ("BertModel", "BertEmbeddings"): 1,
    ("BertModel", "BertEncoder"): 1,
    ("BertEncoder", "BertLayer"): 3,
    ("BertLayer", "BertAttention"): 1,
    ("BertLayer", "BertIntermediate"): 1,
    ("BertLayer", "BertOutput"): 1,
    ("BertAttention", "BertSelfAttention"): 1,
    ("BertAttention", "BertSelfOutput"): 1,
    ("BertSelfAttention", "Linear"): 3,
    ("BertSelfOutput", "Linear"): 1,
    ("BertIntermediate", "Linear"): 1,
    ("BertOutput", "Linear"): 1,
}
BY_NAME = {
    ("main_graph", "m"): 1,
    ("m", "embeddings"): 1,
    ("m", "encoder"): 1,
    ("encoder", "layer"): 3,
    ("layer", "attention"): 1,
    ("layer", "intermediate"): 1,
    ("layer", "output"): 1,
    ("attention", "attention.self"): 1,
    ("attention", "output"): 1,
    ("attention.self", "dense"): 3,
    ("intermediate", "dense"): 1,
    ("intermediate", "intermediate_act_fn"): 1,
    ("output", "dense"): 1,
}


@pytest.mark.parametrize(("name", "expected"), [("metadata", BY_CLASS), ("names", BY_NAME)])
def test_call_graph_reads_like_the_architecture(name, expected):
    path = case(f"onnx/flat/bert_{name}")
    program = outlined(onnx.load(path), inputs=arrays(path, "inputs"))
    assert calls(program) == expected
    assert_answers(program.to_onnx(), path)


@each_case("onnx/flat")
def test_inlining_again_gives_the_original_ops(path):
    again = explorer.load(explorer.load(path).outline().to_onnx(), inline=True)
    assert operators(again) == operators(explorer.load(path))
    assert_answers(again.to_onnx(), path)


@each_case("onnx/flat")
def test_functions_keep_nothing_of_one_call_site(path):
    for function in explorer.load(path).outline().to_onnx().functions:
        assert not function.value_info
        for node in function.node:
            assert not [
                e.key for e in node.metadata_props if "torch" in e.key or e.key == "namespace"
            ]
            if function.name in ("Linear", "dense", "BertLayer", "layer"):
                assert "layer.0" not in " ".join([node.name, *node.input, *node.output])


@each_case("onnx/flat")
def test_has_scopes_until_it_is_outlined(path):
    program = explorer.load(path)
    assert has_scopes(program.module)
    once = calls(program.outline())
    assert not has_scopes(program.module)
    assert calls(program.outline()) == once


@pytest.mark.parametrize("dropped", [["name_scopes"], ["name_scopes", "class_hierarchy"]])
def test_namespace_alone_is_enough(dropped):
    proto = onnx.load(case("onnx/flat/bert_metadata"))
    for node in proto.graph.node:
        for entry in list(node.metadata_props):
            if entry.key.rpartition(".")[2] in dropped:
                node.metadata_props.remove(entry)
    assert calls(explorer.load(proto).outline()) == BY_CLASS


def test_nodes_that_lost_their_metadata_do_not_break_up_the_layers():
    path = case("onnx/flat/bert_metadata")
    proto = onnx.load(path)
    for node in proto.graph.node:
        if node.op_type in ("Transpose", "Softmax"):
            del node.metadata_props[:]
    program = outlined(proto, inputs=arrays(path, "inputs"))
    assert calls(program) == BY_CLASS
    assert any("`Softmax` as part of" in step.caption for step in program.steps)


@each_case("onnx/flat")
def test_inlined_calls_go_back_into_the_modules_that_they_stood_in(path):
    program = explorer.load(explorer.load(path, inline=True, expand=["Softmax"]).to_onnx())
    found, plain = calls(program.outline()), calls(explorer.load(path).outline())
    assert plain < found
    assert [callee for _, callee in found - plain] == ["Softmax"]
    assert_answers(program.to_onnx(), path)


def test_parameters_are_named_after_the_weights():
    functions = {f.name: f for f in explorer.example("bert_flat").outline().to_onnx().functions}
    assert list(functions["output"].input) == [
        *("input", "input_2", "dense.weight", "dense.bias", "LayerNorm.weight", "LayerNorm.bias")
    ]


@each_case("onnx/exported")
def test_exported_model_gets_its_calls_back(path):
    original = explorer.load(path)
    assert not has_scopes(original.module)
    flat = explorer.load(explorer.load(path, inline=True).to_onnx())
    assert has_scopes(flat.module)
    assert calls(flat.outline()) == calls(original)
    onnx.checker.check_model(flat.to_onnx())
    assert_answers(flat.to_onnx(), path)


@each_case("onnx/exported")
def test_functions_that_are_still_there_are_called_again(path):
    original = explorer.load(path)
    program = explorer.load(path).inline().outline()
    assert len(program.module.functions) == len(original.module.functions)
    assert calls(program) == calls(original)
    assert_answers(program.to_onnx(), path)


@each_case("onnx/valid")
@pytest.mark.parametrize("saved", [False, True])
def test_hard_cases_survive_the_round_trip(path, saved):
    program = explorer.load(path).remove_dead_functions()
    before = sum(calls(program).values())
    program.inline()
    if saved:
        program = explorer.load(program.remove_dead_functions().to_onnx())
    text = str(program.copy().seek(0))
    assert_sound_steps(program.outline().remove_dead_functions(), text)
    assert sum(calls(program).values()) == before
    onnx.checker.check_model(program.to_onnx())
    assert_answers(program.to_onnx(), path)


@each_case("onnx/broken")
def test_broken_models_are_left_or_outlined_without_new_faults(path):
    program = explorer.load(path)
    faults = len(verify(program.module))
    assert program.outline(lambda op: "all").steps
    assert len(verify(program.module)) == faults
