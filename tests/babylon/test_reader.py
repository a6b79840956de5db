import random
import warnings

import numpy as np
import onnx
import pytest

import explorer
from explorer.formats.babylon import read_initializers
from explorer.ir import LimitError, ParseError
from explorer.ir.verifier import verify
from tests.support.mutation import mutated
from tests.support.onnx_oracle import run_onnxruntime

pytestmark = pytest.mark.filterwarnings("ignore:.*infer_shapes")

T, B, F = "tensor<int64>", "tensor<bool>", "tensor<float32>"
FARE = f"""module ()void -> {{
    func @"fare" (%0 : {T}, %1 : {T}, %2 : init<{T}, bus.Fares.child>,
        %3 : init<{T}, bus.Fares.half>, %4 : init<{T}, bus.Fares.senior>,
        %5 : init<{T}, bus.Fares.rebate>){T} -> {{
        %6 : {B} = Equal %1 %2;
        %7 : {T} = If %6
            (){T} -> {{
                %8 : {T} = Div %0 %3;
                return %8 @loc="12:9";
            }}
            (){T} -> {{
                %9 : {B} = Equal %1 %4;
                %10 : {T} = If %9
                    (){T} -> {{
                        %11 : {T} = Sub %0 %5;
                        return %11;
                    }}
                    (){T} -> {{
                        return %0;
                    }};
                return %10;
            }};
        return %7 @loc="11:5";
    }};
}};
"""
DATA = {"child": 1, "bus.Fares.half": np.array([2, 2]), "senior": np.int64(2), "rebate": [3, 4]}
MAZE = explorer.example("maze").module.text


def function(body, parameters=f"%0 : {T}", returns=T, name="f"):
    return f'func @"{name}" ({parameters}){returns} -> {{ {body} }};\n'


def only_node(statement, parameters=f"%0 : {F}, %1 : {F}"):
    program = explorer.parse(function(f"%9 : {F} = {statement}; return %9;", parameters, F))
    (node,) = program.to_onnx().graph.node
    return node


@pytest.mark.parametrize(("kind", "expected"), [(1, [5, 10]), (2, [7, 16]), (3, [10, 20])])
def test_each_branch_in_onnxruntime(kind, expected, tmp_path):
    explorer.parse(FARE, initializers=DATA).save(tmp_path / "fare.onnx")
    inputs = {"0": np.array([10, 20]), "1": np.array(kind)}
    assert run_onnxruntime(tmp_path / "fare.onnx", inputs)["7"].tolist() == expected


def test_saving_without_shapes_warns(tmp_path):
    with pytest.warns(UserWarning, match="infer_shapes"):
        explorer.parse(FARE, initializers=DATA).save(tmp_path / "fare.onnx")
    graph = onnx.load(tmp_path / "fare.onnx").graph
    assert not any(p.type.tensor_type.HasField("shape") for p in (*graph.input, *graph.output))


def test_inferred_shapes_satisfy_the_checker():
    program = explorer.parse(FARE, initializers=DATA).infer_shapes(inputs={"0": (2,), "1": ()})
    with warnings.catch_warnings(action="error"):
        onnx.checker.check_model(program.to_onnx(), full_check=True)


def test_without_data_it_inlines_and_names_what_is_missing():
    program = explorer.parse(MAZE, initializers={"start": [3, 1]}, inline=True)
    assert len(program.module.functions) == 1
    with pytest.raises(explorer.ExplorerError, match=r"Maze\.walls.*Maze\.goal"):
        program.to_onnx()
    with pytest.raises(explorer.ExplorerError, match="walls"):
        program.run()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"chlid": 1}, "no initializer `chlid`.*`child`"),
        ({7: 1}, "no initializer `7`"),
        ({"child": np.float32(1)}, "must be int64, but is float32"),
        ({"child": [1.5]}, "not int64"),
        ({"child": 2**70}, "not int64"),
        ({"child": "one"}, "not int64"),
        ({"child": None}, "not int64"),
        ({"child": [[1], [2, 3]]}, "`child` does not fit"),
        ({"child": 1, "bus.Fares.child": 1}, "given twice"),
    ],
)
def test_wrong_data(data, message):
    with pytest.raises(explorer.ExplorerError, match=message):
        explorer.parse(FARE, initializers=data)


def test_fields_that_end_alike_need_their_full_names():
    text = function(
        f"%2 : {T} = Sub %0 %1; return %2;", f"%0 : init<{T}, A.w>, %1 : init<{T}, B.w>"
    )
    with pytest.raises(explorer.ExplorerError, match="give the full name"):
        explorer.parse(text, initializers={"w": 1})
    model = explorer.parse(text, initializers={"B.w": 1, "A.w": 5}).to_onnx()
    assert run_onnxruntime(model, {})["2"] == 4


@pytest.mark.parametrize("name", ["%1", "1", "weights"])
def test_plain_parameters_take_data_by_name_or_from_the_end(name):
    text = function(f"%2 : {T} = Sub %0 %1; return %2;", f"%0 : {T}, %1 : {T}")
    model = explorer.parse(text, initializers={name: 3}).to_onnx()
    assert run_onnxruntime(model, {"0": np.array(5)})["2"] == 2


@pytest.mark.parametrize("content", ["[1]", "{", "[" * 100_000])
def test_a_wrong_data_file(content, tmp_path):
    (tmp_path / "data.json").write_text(content)
    with pytest.raises(explorer.ExplorerError, match=r"data\.json"):
        read_initializers(tmp_path / "data.json")


def test_locations_are_those_of_the_text_and_of_the_java_source():
    (division,) = explorer.parse(FARE).find(op_type="Div")
    assert (division.location.line, division.location.column) == (8, 17)
    assert division.next.location.stated == "12:9"


@pytest.mark.parametrize(
    "text",
    [
        FARE,
        MAZE,
        function("return %0;"),
        f'func @loc="1:1:file:///A.java" @"f" (%0 : {T}){T} -> {{ return %0; }}',
        'module ()java.type:"void" -> {' + function("return %0;") + "unreachable; };",
        function("return %0;", ", ".join(f"%{n} : {T}" for n in range(300))),
    ],
    ids=range(6),
)
def test_detected_by_content(text, tmp_path):
    (tmp_path / "model.txt").write_text(text)
    assert explorer.load(tmp_path / "model.txt").module.root.name == "onnx.model"


def test_attributes_take_their_types_from_the_schema():
    node = only_node('Conv %0 %1 @group="1" @strides="[2, 2]" @auto_pad="VALID"')
    values = {a.name: onnx.helper.get_attribute_value(a) for a in node.attribute}
    assert values == {"group": 1, "strides": [2, 2], "auto_pad": b"VALID"}
    assert only_node("LeakyRelu %0 @alpha=1").attribute[0].f == 1.0
    assert only_node("LeakyRelu %0 @alpha=-2.5E-1f").attribute[0].f == -0.25


def test_attributes_of_an_unknown_operator_are_guessed():
    node = only_node('my.Op %0 @a="0" @b="1.5" @c="[1, 2]" @d="x, y" @e="[]" @f="[u, v]"')
    values = [onnx.helper.get_attribute_value(a) for a in node.attribute]
    assert (node.domain, values) == ("my", [0, 1.5, [1, 2], b"x, y", b"[]", [b"u", b"v"]])


def test_optional_inputs_keep_their_positions():
    assert list(only_node('Clip %0 %1 @optional_inputs="[max]"').input) == ["0", "", "1"]


def test_an_op_with_several_results_gives_a_tuple():
    body = f"""%1 : {T} = Constant @value_ints="[2]";
        %2 : Tuple<{T}, {T}> = TopK %0 %1;
        %3 : {T} = tuple.load %2 @1;
        %4 : Tuple<{T}, {T}> = tuple %3 %3;
        return %4;"""
    model = explorer.parse(function(body, returns=f"Tuple<{T}, {T}>")).to_onnx()
    results = run_onnxruntime(model, {"0": np.array([4, 9, 7])})
    assert [each.tolist() for each in results.values()] == [[1, 2], [1, 2]]


def test_the_entry_is_the_last_function_that_is_not_called():
    caller = function(f'%1 : {T} = func.call @"g" %0; return %1;')
    model = explorer.parse(caller + function("return %0;", name="g")).to_onnx()
    assert (model.graph.name, [f.name for f in model.functions]) == ("f", ["g"])


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return %5;", "`%5` is not defined"),
        (f"%0 : {T} = Neg %0; return %0;", "defined more than once"),
        (f"%1 : {T} = Neg %0;", "does not end in a `return`"),
        ("return %0; return %0;", "must be the last op"),
        ("return %0 %0;", "returns 2"),
        (f'%1 : {T} = func.call %0 @"helpr"; return %1;', "no function `helpr`.*`helper`"),
        (f'%1 : {T} = func.call %0 %0 @"helper"; return %1;', "takes 1 input"),
        (f'%1 : {T} = func.call %0 @"f"; return %1;', "is the entry"),
        (f'%1 : {T} = tuple.load %0 @"0"; return %1;', "must be a tuple"),
        (f'%1 : Tuple<{T}> = tuple %0; %2 : {T} = tuple.load %1 @"1"; return %2;', "1 member"),
        (f"%1 : {T} = If %0 (){T} -> {{ return %0; }}; return %1;", "takes 2 bodies"),
        (f'%1 : {T} = Transpose %0 @perm="[I@2b4bac49"; return %1;', "its value is lost"),
        (f'%1 : {T} = Flatten %0 @axis="one"; return %1;', "not a 64-bit integer"),
        (f'%1 : {T} = Clip %0 %0 @optional_inputs="[top]"; return %1;', "no `top`"),
        (f"%1 : {T} = var.load %0; return %1;", "not an ONNX operator"),
    ],
)
def test_a_wrong_program_loads_and_shows_but_does_not_save(body, message):
    program = explorer.parse(function("return %0;", name="helper") + function(body))
    assert "graph @f" in str(program)
    assert any(each.severity == "error" and each.location.line == 2 for each in program.diagnostics)
    with pytest.raises(explorer.ExplorerError, match=message):
        program.to_onnx()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (function(f"%1 : {T} = Add %0, %0;"), "1:77: operands are separated by spaces"),
        (function("return %0"), "expected `;`"),
        (function("return %0;", "%0 : tensor<int46>"), "`int46` is not an element type"),
        (function('return %0 @loc="1;'), "not closed"),
        (FARE[:-4], "found the end of the text"),
        ("module ()void -> { };", "no function"),
        ("return;", "expected a function"),
        (function("return %0;", "%0 : " + "Tuple<" * 5000), "types are nested"),
    ],
    ids=range(8),
)
def test_text_that_does_not_parse(text, message):
    with pytest.raises(ParseError, match=message):
        explorer.parse(text, "babylon")


def test_nesting_is_limited():
    def nested(depth):
        opening = "".join(f"%{n + 1} : {B} = If %0 (){B} -> {{" for n in range(depth))
        closing = [f"}} (){B} -> {{ return %0; }}; return %{n};" for n in range(depth, 0, -1)]
        return function(f"{opening} return %0; {''.join(closing)}", f"%0 : {B}", B)

    assert len(explorer.parse(nested(200)).find(op_type="If")) == 200
    with pytest.raises(LimitError, match="region_nesting"):
        explorer.parse(nested(201))


def test_a_chain_of_5000_calls():
    call = f'%1 : {T} = func.call %0 @"f{{}}"; return %1;'
    functions = [function(call.format(n), name=f"f{n + 1}") for n in range(5000)]
    text = function(f"%1 : {T} = Neg %0; return %1;", name="f0") + "".join(functions)
    assert explorer.parse(text, inline=True).module.size == 1


@pytest.mark.parametrize("seed", range(4))
def test_mutated_text_loads_or_gives_a_clear_error(seed):
    rng, sound = random.Random(seed), 0
    for _ in range(80):
        text, data = rng.choice([(FARE, DATA), (MAZE, {"walls": [[0]], "start": 0, "goal": 0})])
        try:
            program = explorer.parse(mutated(text, rng), "babylon", initializers=data)
            assert str(program)
            program.lift_initializers().inline().outline().remove_dead_functions().to_onnx()
        except explorer.ExplorerError:
            continue
        assert verify(program.module) == []
        sound += 1
    assert sound
