import numpy as np
import onnx
import pytest
from onnx import helper

import explorer
from explorer.analysis.scopes import has_scopes
from tests.support.onnx_oracle import assert_same_arrays, run_onnxruntime
from tests.support.scoped_graphs import INPUTS, calls, constant, model, node, outlined, port


def reasons(program):
    return " | ".join(step.caption for step in program.steps if step.refused)


def block(path, source, result, weight="w", **attributes):
    return [
        node(f"{path}/Mul_{result}", f"{source} {weight}", f"{result}_"),
        node(f"{path}/LeakyRelu_{result}", f"{result}_", result, **attributes),
    ]


def scaled(path, source, result, factor):
    return [
        constant(f"{path}/Constant", f"{result}k", factor),
        *block(path, source, result, f"{result}k"),
    ]


def function(program, name):
    return next(f for f in program.to_onnx().functions if f.name == name)


def test_no_scopes_gives_one_remark():
    program = outlined(model([node("Relu", "x", "t"), node("/Neg", "t", "y")]))
    assert not has_scopes(program.module)
    (step,) = program.steps
    assert step.caption.startswith("Outline nothing") and not step.edits


def test_a_single_op_is_not_wrapped():
    program = outlined(model([node("/a/b/Relu", "x", "t"), node("/Neg", "t", "y")]))
    assert not calls(program) and not has_scopes(program.module)
    assert "Leave `a`: a function would only wrap `Relu`" in reasons(program)


def test_steps_name_the_function_and_move_its_ops():
    proto = model([*block("/a.0", "x", "t"), *block("/a.1", "t", "y")], weights="w")
    program = explorer.load(proto)
    first = program.find(op_type="Mul")[0]
    program.outline()
    assert first.owner.label == "a"
    assert [(s.kind, s.target_id) for s in program.timeline.steps] == [
        ("outline", first.owner.id)
    ] * 2
    assert [call.results[0].name for call in program.find(callee="a")] == ["t", "y"]


def test_a_scope_on_a_cycle_is_split_and_a_module_called_twice_is_shared():
    nodes = [*block("/a", "x", "t"), node("/Neg", "t", "s"), *block("/a", "s", "y")]
    program = outlined(model(nodes, weights="w"))
    assert calls(program) == {("main", "a"): 2}
    assert "Split `a` into 2 parts: `Neg` must run in between" in reasons(program)


def test_a_module_called_twice_in_a_row():
    program = outlined(model([*block("/a", "x", "t"), *block("/a", "t", "y")], weights="w"))
    assert calls(program) == {("main", "a"): 2}


def test_interleaved_scopes_are_reordered_not_split():
    (a1, a2), (b1, b2) = block("/b.0", "x", "s"), block("/b.1", "x", "t", "u")
    program = outlined(model([a1, b1, a2, b2, node("/Add", "s t", "y")], weights="w u"))
    assert calls(program) == {("main", "b"): 2}
    assert not reasons(program)


def test_layers_listed_in_different_orders_share():
    def layer(path, x, y, order):
        pair = [node(f"{path}/Relu", x, f"{y}1"), node(f"{path}/Neg", x, f"{y}2")]
        return [*pair[::order], node(f"{path}/Sub", f"{y}1 {y}2", y)]

    program = outlined(model([*layer("/l.0", "x", "t", 1), *layer("/l.1", "t", "y", -1)]))
    assert calls(program) == {("main", "l"): 2}


@pytest.mark.parametrize(("second", "inside"), [(2, True), (3, False)])
def test_equal_constants_go_in_and_differing_ones_become_arguments(second, inside):
    program = outlined(model([*scaled("/l.0", "x", "t", 2), *scaled("/l.1", "t", "y", second)]))
    assert calls(program) == {("main", "l"): 2}
    assert ("Constant" in [n.op_type for n in function(program, "l").node]) == inside


def test_a_constant_of_one_layer_that_all_use_is_an_argument():
    nodes = [*scaled("/e/l.0", "x", "t", 2), *block("/e/l.1", "t", "y", "tk")]
    program = outlined(model(nodes))
    assert calls(program) == {("main", "e"): 1, ("e", "l"): 2}
    assert [n.op_type for n in function(program, "e").node] == ["Constant", "l", "l"]


def test_a_large_constant_is_a_weight():
    nodes = [
        constant("/a/Constant", "k", np.ones((50, 2))),
        node("/a/Mul", "x k", "t"),
        node("/a/ReduceMax", "t", "y", axes=[0], keepdims=0),
    ]
    assert [n.op_type for n in outlined(model(nodes)).to_onnx().graph.node] == ["Constant", "a"]


def test_weights_merged_in_one_layer_do_not_prevent_sharing():
    nodes = [node("/l.0/Mul", "x w", "a"), node("/l.0/Add", "a w", "b")]
    nodes += [node("/l.1/Mul", "b w", "c"), node("/l.1/Add", "c u", "y")]
    assert calls(outlined(model(nodes, weights="w u"))) == {("main", "l"): 2}


def test_a_value_that_leaves_one_layer_only_does_not_prevent_sharing():
    nodes = [*block("/l.0", "x", "t"), *block("/l.1", "t", "y")]
    program = outlined(model(nodes, "y t_", "w"))
    assert calls(program) == {("main", "l"): 2}


def test_near_twins_are_named_by_their_place():
    nodes = [
        *block("/l.0", "x", "s", alpha=0.5),
        *block("/l.1", "s", "t"),
        *block("/l.2", "t", "y"),
    ]
    assert calls(outlined(model(nodes, weights="w"))) == {("main", "l"): 2, ("main", "l.0"): 1}


def test_twins_of_one_class_are_named_by_their_place_too():
    nodes = []
    for index, (source, result, alpha) in enumerate(zip("xabc", "abcy", [0.1, 0.1, 0.2, 0.2])):
        for each in block("", source, result, alpha=alpha):
            stage = f"stage{index // 2}"
            names, classes = (
                ["", stage, f"{stage}.{index}", "op"],
                ["Net", "Seq", "lib.Block", "op"],
            )
            each.metadata_props.add(key="pkg.torch.onnx.name_scopes", value=repr(names))
            each.metadata_props.add(key="pkg.torch.onnx.class_hierarchy", value=repr(classes))
            nodes.append(each)
    assert calls(outlined(model(nodes, weights="w"))) == {
        ("main", "Seq"): 1,
        ("main", "Seq_stage1"): 1,
        ("Seq", "Block"): 2,
        ("Seq_stage1", "Block_stage1_item"): 2,
    }


@pytest.mark.parametrize("version", [3, 7])
def test_the_ir_version_is_raised_with_a_step(version):
    proto = model(block("/a", "x", "y"), weights="w", ir_version=version)
    proto.graph.input.append(port("w"))
    program = outlined(proto)
    assert program.steps[0].caption.startswith(f"Raise the IR version from {version} to 8")
    assert program.to_onnx().ir_version == 8
    assert [each.name for each in program.to_onnx().graph.input] == ["x", "w"]
    assert program.seek(0).to_onnx().ir_version == version


def test_scopes_inside_a_function_forward_its_attributes():
    body = [*block("/f/a.0", "p", "t", "p"), *block("/f/a.1", "t", "q", "p")]
    for each in body[1::2]:
        each.attribute.add(name="alpha", ref_attr_name="slope", type=onnx.AttributeProto.FLOAT)
    opsets = [helper.make_opsetid("", 17)]
    existing = helper.make_function("lib", "a", ["p"], ["q"], body, opsets, ["slope"])
    nodes = [node("/m/a", "x", "t", domain="lib", slope=0.5), node("/m/Neg", "t", "y")]
    program = outlined(model(nodes, functions=[existing]))
    assert calls(program) == {("main", "m"): 1, ("m", "a"): 1, ("a", "f.a"): 2}


def test_scopes_inside_a_branch_take_what_they_capture():
    def branch(path, y):
        return helper.make_graph(block(path, "x", y), "branch", [], [port(y)])

    nodes = [
        node("/m/ReduceSum", "x", "s", keepdims=0),
        node("/m/Cast", "s", "c", to=onnx.TensorProto.BOOL),
        node(
            "/m/If", "c", "y", then_branch=branch("/m/e.0", "a"), else_branch=branch("/m/e.1", "b")
        ),
    ]
    assert calls(outlined(model(nodes, weights="w"))) == {("main", "m"): 1, ("m", "e"): 2}


def test_the_users_function_places_only_ops_without_a_scope():
    nodes = [*block("/a", "x", "t"), node("Neg", "t", "s"), node("Abs", "s", "y")]
    program = outlined(model(nodes, weights="w"), lambda op: ["tail"])
    assert calls(program) == {("main", "a"): 1, ("main", "tail"): 1}


@pytest.mark.parametrize("scope", ["a", lambda op: 3, lambda op: [None]])
def test_a_wrong_scope_function_is_an_error(scope):
    program = explorer.load(model([node("Relu", "x", "y")]))
    with pytest.raises(explorer.ExplorerError, match="scope="):
        program.outline(scope)
    assert not program.steps


@pytest.mark.parametrize("text", ["[print('evaluated')]", "[" * 10_000, "['a', 1]", ""])
def test_metadata_that_is_no_list_of_strings_is_passed_over(text, capsys):
    nodes = block("/a", "x", "y")
    for each in nodes:
        each.metadata_props.add(key="pkg.torch.onnx.name_scopes", value=text)
    assert calls(outlined(model(nodes, weights="w"))) == {("main", "a"): 1}
    assert not capsys.readouterr().out


def chain_of_calls(length):
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("lib", 1)]
    functions = []
    for n in range(length):
        inner = (
            node(f"f{n + 1}", "t", "s", domain="lib") if n + 1 < length else node("Abs", "t", "s")
        )
        body = [node("Neg", "p", "t"), inner, node("Sin", "s", "q")]
        functions.append(helper.make_function("lib", f"f{n}", ["p"], ["q"], body, opsets))
    return model([node("f0", "x", "y", domain="lib")], functions=functions)


def test_calls_nest_no_deeper_than_the_checker_allows():
    program = explorer.load(chain_of_calls(1500), inline=True).outline()
    assert len(calls(program)) == 100
    assert "calls may not nest more than 100 deep" in reasons(program)
    onnx.checker.check_model(program.to_onnx())


def test_existing_calls_count_towards_the_depth():
    proto = chain_of_calls(100)
    proto.graph.node[0].name, proto.graph.node[0].input[0] = "/a/call", "t"
    proto.graph.node.insert(0, node("/a/Neg", "x", "t"))
    program = explorer.load(proto).outline()
    assert "Leave `a`" in reasons(program)
    onnx.checker.check_model(program.to_onnx())


def test_a_shortened_call_path_gives_back_what_it_still_has():
    program = outlined(explorer.load(chain_of_calls(40), inline=True).to_onnx())
    assert set(calls(program)) == {("main", "f0"), *((f"f{n}", f"f{n + 1}") for n in range(31))}
    assert "call paths were shortened" in reasons(program)


def test_a_path_of_thousands_of_levels():
    program = outlined(model(block("/a" * 5000, "x", "y"), weights="w"))
    assert sum(calls(program).values()) == 1


def test_other_formats_get_a_remark():
    program = explorer.parse("func.func @main() { return }").outline().lift_initializers()
    assert [step.caption.partition(":")[0] for step in program.steps] == [
        "Outline nothing",
        "Lift nothing",
    ]


def test_scopes_of_one_op_share_a_step():
    nodes = [node("/a/Relu", "x", "s"), node("/b/Neg", "s", "t"), *block("/c", "t", "y")]
    assert [step.caption for step in outlined(model(nodes, weights="w")).steps] == [
        "Leave 2 scopes of a single op or call: "
        "a function would only wrap `Relu` in `a` and `Neg` in `b`",
        "Move the 2 ops of the scope `c` into a new function, `c`, and call it",
    ]


def annotate(proto, name):
    proto.graph.quantization_annotation.add(tensor_name=name)


def annotate_with(proto, name):
    annotation = proto.graph.quantization_annotation.add(tensor_name="x")
    annotation.quant_parameter_tensor_names.add(key="SCALE_TENSOR", value=name)


def train_on(proto, name):
    algorithm = helper.make_graph([node("Neg", name, "loss")], "train", [], [port("loss")])
    proto.training_info.add(algorithm=algorithm)


def update_with(proto, name):
    training = proto.training_info.add(algorithm=helper.make_graph([], "train", [], [port(name)]))
    training.update_binding.add(key="w", value=name)


@pytest.mark.parametrize("refer", [annotate, annotate_with, train_on, update_with])
@pytest.mark.parametrize("name", ["t_", "y_", "yk"])
def test_a_value_that_the_model_refers_to_by_name_stays_in_the_main_graph(refer, name):
    nodes = [*scaled("/m/a.0", "x", "t", [2, 3]), *scaled("/m/a.1", "t", "y", [2, 3])]
    proto = model(nodes, weights="w")
    refer(proto, name)
    program = outlined(proto)
    assert calls(program) == {("main", "m"): 1, ("m", "a"): 2}
    saved = program.to_onnx()
    for each in (proto, saved):
        each.graph.output.append(port(name))
    assert_same_arrays(run_onnxruntime(saved, INPUTS), run_onnxruntime(proto, INPUTS))


def test_nodes_that_pytorch_added_itself_are_in_no_module():
    program = explorer.parse(
        '<ir_version: 10, opset_import: ["" : 18]>'
        "g (float x) => (float y) { n = Neg (x) y = Abs (n) }"
    )
    model = program.to_onnx()
    for each in model.graph.node:
        scopes = ["_empty_nn_module_stack_from_metadata_hook", each.output[0]]
        each.metadata_props.add(key="pkg.torch.onnx.name_scopes", value=str(scopes))
    assert len(explorer.load(model).outline().module.functions) == 1
