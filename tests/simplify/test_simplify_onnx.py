"""What the clean-up passes do to ONNX, and what they refuse to do."""

import numpy as np
import onnx
import pytest
from onnx import numpy_helper

import explorer
from explorer.dialects.onnx.tensors import Tensor
from tests.support.models import onnx_model, onnx_program
from tests.support.onnx_oracle import assert_same_arrays, run_onnxruntime

X = {"x": np.float32([[1, -2, 3], [4, 5, -6]])}


def simplified(model, inputs=X):
    """The program, once its saved model has been checked and has given the old outputs."""
    model = onnx_model(model) if isinstance(model, str) else model
    program = explorer.load(model).simplify()
    saved = program.to_onnx()
    onnx.checker.check_model(saved)
    assert_same_arrays(run_onnxruntime(saved, inputs), run_onnxruntime(model, inputs))
    assert (saved.graph.input, saved.graph.output) == (model.graph.input, model.graph.output)
    return program


def nodes(program):
    return [node.op_type for node in program.to_onnx().graph.node if node.op_type != "Constant"]


def refusals(program):
    return [step.refused for step in program.steps if step.refused]


def test_a_fold_shows_its_sum_and_keeps_name_and_origin():
    program = onnx_program(
        "main () => (int64 y) <int64 a = {2}> { y = lib.F (a) }",
        "F (v) => (r) { three = Constant <value_int = 3> ()  [plus] r = Add (v, three) }",
    )
    origin = str(program.inline().find("Add")[0].origin)
    assert program.fold_constants().steps[-1].caption == "Fold `y` in `main`: 2 + 3 = 5"
    [constant] = program.find(name="y")
    assert (constant.op_type, constant.label, str(constant.origin)) == ("Constant", "plus", origin)


def test_an_if_on_a_known_size_gives_way_to_its_branch():
    program = simplified(
        """main (float[n,3] x) => (float[n,3] y) <int64[1] one = {1}, int64[1] three = {3}> {
          s = Shape (x)  d = Gather (s, one)  c = Equal (d, three)
          q = If (c) <
            then_branch = t () => (float[?,?] a) <float w = {2}> {
              [same] y = Mul (x, w)  a = Neg (y)
            },
            else_branch = e () => (float[?,?] b) { b = Identity (x) }>
          [same] y = Relu (q)
        }"""
    )
    assert nodes(program) == ["Mul", "Neg", "Relu"]


def test_an_open_size_stays_whatever_the_file_declares_inside():
    program = simplified(
        "main (float[n,3] x) => (int64[2] y) <float[1,3] t> { t = Neg (x)  y = Shape (t) }"
    )
    assert nodes(program) == ["Neg", "Shape"]
    fixed = onnx_program("main (float[n,3] x) => (int64 y) { t = Neg (x)  y = Size (t) }")
    assert nodes(fixed.infer_shapes(dims={"n": 2}).simplify()) == []
    assert fixed.run(X) == [6]


def test_a_shape_that_differs_between_calls_stays():
    program = onnx_program(
        "main (float[2] a, float[3] b) => (int64 y, int64 z) { y = lib.F (a)  z = lib.F (b) }",
        "F (v) => (r) { r = Size (v) }",
    )
    assert program.simplify().run() == [2, 3]


def test_a_shape_that_grows_in_a_loop_stays():
    simplified(
        """main (float[2,3] x) => (float[?,3] y, int64[?] sizes) <int64 n = {3}> {
          y, sizes = Loop (n, "", x) <body = b (int64 i, bool c, float[?,3] v)
              => (bool d, float[?,3] w, int64 size) {
            d = Identity (c)  w = Concat <axis = 0> (v, v)  size = Size (v)
          }>
        }"""
    )


@pytest.mark.parametrize(
    ("data", "body", "reason"),
    [
        ("float[2] a = {1, 2}", "y = RandomUniformLike (a)", "it is random"),
        ("int64 a = {1}, int64 b = {0}", "y = Div (a, b)", "divides an integer by zero"),
        ("int64 a = {1}, int64 b = {0}", "y = Mod (a, b)", "divides an integer by zero"),
        ("float a = {1e30}", "y = Cast <to = 6> (a)", "does not fit i32"),
        ("int64[2] a = {1, 2}, int64 b = {2}", "y = Gather (a, b)", "out of"),
        ("int64 a = {1}, float b = {2}", "y = Add (a, b)", "type"),
        ("int64[2] a = {100, 100}", "y = ConstantOfShape (a)", "much larger: 40,000 bytes"),
        ("int64[2] a = {1000000, 1000000}", "y = ConstantOfShape (a)", "limit folded_bytes"),
        ("int8[2] a = {1, 2}, float b = {0.5}", "y = DequantizeLinear (a, b)", "quantization"),
        ("float a = {1}", "y = lib.Unknown (a)", "may have effects"),
        ("float a = {1}", "y = SequenceConstruct (a)", "no constant here"),
    ],
)
def test_a_refusal_gives_its_reason(data, body, reason):
    model = onnx_model(f"main () => (float y) <{data}> {{ {body} }}")
    model.graph.output[0].ClearField("type")
    program = explorer.load(model).simplify()
    [step] = program.steps
    assert reason in step.refused


def test_a_default_is_no_constant():
    program = onnx_program("main (float w) => (float y) <float w = {2}> { y = Neg (w) }").simplify()
    assert refusals(program) == ["`w` is an input, so its default may be overridden"]
    assert program.run({"w": 5}) == [-5]


def test_a_weight_that_training_updates_is_no_constant():
    model = onnx_model("main () => (float y) <float w = {2}, float idle = {1}> { y = Neg (w) }")
    training = model.training_info.add()
    for name in ("w", "idle"):
        training.update_binding.add(key=name, value="new")
    program = explorer.load(model).simplify()
    assert not any(step.edits for step in program.steps)


@pytest.mark.parametrize("ir_version", [3, 4])
def test_an_old_opset_gets_no_constant_of_integers(ir_version):
    model = onnx.parser.parse_model(
        f'<ir_version: {ir_version}, opset_import: ["" : 8]>'
        "main (float[2,3] x) => (int64[2] y) { y = Shape (x) }"
    )
    saved = simplified(model).to_onnx()
    onnx.checker.check_model(saved, full_check=True)
    assert [node.op_type for node in saved.graph.node] == ["Shape"] * (ir_version == 3)


def with_weights(body):
    model = onnx_model(f"main (float[2,3] x) => (float[2,1000] y) {{ {body} }}")
    values = np.arange(3000, dtype=np.float32)
    for name, shape in {"w": (3, 1000), "v": (1000, 3), "unused": (3000,)}.items():
        model.graph.initializer.append(numpy_helper.from_array(values.reshape(shape), name))
    return model


def test_a_folded_weight_is_a_weight():
    saved = simplified(with_weights("t = Transpose (v)  y = MatMul (x, t)")).to_onnx()
    assert [each.name for each in saved.graph.initializer] == ["t"]
    assert len(saved.graph.node) == 1


@pytest.mark.parametrize("method", ["simplify", "fold_constants", "cse"])
def test_weights_are_not_read_for_nothing(method, monkeypatch):
    body = "idle = Neg (v)  s = Shape (w)  t = Transpose (v)  u = Add (w, t)  y = MatMul (x, u)"
    program = explorer.load(with_weights(body), limits=explorer.Limits(folded_bytes=10_000))
    read, array = [], Tensor.array
    monkeypatch.setattr(Tensor, "array", lambda self: read.append(self.size) or array(self))
    getattr(program, method)()
    assert max(read, default=0) < 3000


def test_random_and_unknown_ops_are_neither_merged_nor_removed():
    program = onnx_program(
        """main (float[2] x) => (float[2] y) {
          a = RandomNormalLike (x)  b = RandomNormalLike (x)  y = Sub (a, b)
          c = lib.Log (x)  d = lib.Log (x)
        }"""
    ).simplify()
    assert program.module.size == 5
    assert refusals(program) == ["nothing uses it, but it may have effects"] * 2


def test_zero_is_not_minus_zero():
    program = simplified(
        """main (float[2,3] x) => (float[2,3] y, float[2,3] z) <float a = {0.0}, float b = {-0.0}> {
          y = Div (x, a)  z = Div (x, b)
        }"""
    )
    assert program.steps[:] == []


def test_equal_outputs_keep_both_names():
    program = simplified(
        "main (float[2,3] x) => (float[2,3] y, float[2,3] z) { y = Neg (x)  z = Neg (x) }"
    )
    assert nodes(program) == ["Neg", "Identity"]


def test_a_branch_may_come_to_return_a_weight_or_an_outer_value():
    model = onnx_model(
        """main (float[2,3] x, bool c) => (float[2,3] y, float z) {
          n = Neg (x)
          a, z = If (c) <
            then_branch = t () => (float[2,3] p, float q) <float w = {2}> {
              p = Neg (x)  q = Abs (w)
            },
            else_branch = e () => (float[2,3] r, float s) {
              r = Abs (x)  s = Constant <value_float = 3.0> ()
            }>
          y = Add (a, n)
        }"""
    )
    for condition in (True, False):
        assert len(simplified(model, {**X, "c": np.array(condition)}).find("Neg")) == 1


@pytest.mark.parametrize(
    ("body", "left"),
    [
        ("t = Identity (x)", 0),
        ("t = Cast <to = 1> (x)", 0),
        ("h = Cast <to = 10> (x)  t = Cast <to = 1> (h)", 2),
        ("t = CastLike (x, zero)", 0),
        ("t = Reshape (x, open)", 0),
        ("u = Reshape (x, flat)  t = Reshape (u, open)", 2),
        ("t = Expand (x, row)", 0),
        ("u = Transpose (x)  t = Transpose <perm = [1, 0]> (u)", 0),
        ("u = Transpose <perm = [0, 1]> (x)  v = Transpose (u)  t = Transpose (v)", 0),
        ("t = Add (x, zero)", 1),
        ("i = Cast <to = 7> (x)  j = Mul (one, i)  t = Cast <to = 1> (j)", 2),
        ("i = Cast <to = 7> (x)  j = Mul (i, deep)  k = Squeeze (j)  t = Cast <to = 1> (k)", 4),
    ],
)
def test_patterns_are_exact(body, left):
    data = """float zero = {0}, int64 one = {1}, int64[1,1,1] deep = {1},
        int64[2] open = {-1, 3}, int64[1] flat = {-1}, int64[2] row = {1, 3}"""
    text = f"main (float[n,3] x) => (float[n,3] y) <{data}> {{ {body}  y = Sin (t) }}"
    assert len(nodes(simplified(text))) == left + 1


def test_a_node_takes_over_the_name_of_the_output_that_copied_it():
    program = simplified("main (float[2,3] x) => (float[a,b] y) { t = Neg (x)  y = Identity (t) }")
    [node] = program.to_onnx().graph.node
    assert (node.op_type, node.output) == ("Neg", ["y"])


def test_a_malformed_function_is_left_whole():
    program = onnx_program("main () => (float y) { a = Neg (gone)  y = Abs (a)  b = Abs (a) }")
    assert {step.refused for step in program.simplify().steps} == {
        "`gone` is not defined in `main`"
    }


def test_an_op_of_many_operands_is_redirected_rightly_again_after_undoing():
    copies = " ".join(f"a{n} = Neg (x)  t{n} = Identity (a{n})" for n in range(40))
    terms = ", ".join(f"t{n}, a{n % 3}, t{n // 2}" for n in range(40))
    text = f"main (float[2,3] x) => (float[2,3] y) {{ {copies}  y = Sum ({terms}) }}"
    program = simplified(text)
    end = str(program)
    assert nodes(program) == ["Neg", "Sum"]
    for position in (60, 20, 0):
        assert str(program.seek(position).cse().simplify()) == end


def test_an_output_that_both_branches_agree_on_keeps_its_name():
    branch = "g () => (float k) { k = Constant <value_float = 2.0> () }"
    choice = f"If (c) <then_branch = {branch}, else_branch = {branch}>"
    text = f"main (bool c) => (float y) {{ y = {choice} }}"
    [node] = simplified(text, {"c": np.array(True)}).to_onnx().graph.node
    assert (node.op_type, node.output) == ("Constant", ["y"])


@pytest.mark.parametrize("size", [4, 5])
def test_a_pool_has_no_window_that_starts_in_its_padding(size):
    simplified(
        f"""main (float[1,1,{size}] x) => (int64[3] y, int64[3] z) {{
          a, at = MaxPool <kernel_shape = [2], strides = [2], pads = [1, 1], ceil_mode = 1> (x)
          y = Shape (a)  z = Shape (at)
        }}""",
        {"x": np.ones((1, 1, size), np.float32)},
    )


def test_a_transposed_convolution_that_shrinks_keeps_its_rank():
    program = simplified(
        """main (float[1,1,5,5] x, float[1,1,3,3] w) => (int64[?] y) {
          a = ConvTranspose <output_shape = [6, 4]> (x, w)  y = Shape (a)
        }""",
        {"x": np.ones((1, 1, 5, 5), np.float32), "w": np.ones((1, 1, 3, 3), np.float32)},
    )
    assert nodes(program) == []


def test_an_op_that_onnxruntime_reads_otherwise_is_not_folded():
    program = simplified("main () => (int64[?,?] y) <float a = {2}> { y = NonZero (a) }", {})
    [reason] = refusals(program)
    assert "onnxruntime departs from the specification" in reason


@pytest.mark.parametrize("name", ["value", "value_float", ""])
def test_a_constant_whose_attribute_has_no_type_is_neither_folded_nor_run(name):
    model = onnx_model("g () => (float y) { c = Constant<value_float=1.0>()  y = Identity(c) }")
    model.graph.node[0].attribute[0].CopyFrom(onnx.AttributeProto(name=name))
    program = explorer.load(model).fold_constants()
    assert "y = Identity(%c)" in str(program)
    with pytest.raises(explorer.ExplorerError, match="holds no tensor, number or string"):
        program.run()
