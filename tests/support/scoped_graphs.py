"""Small ONNX models whose node names are paths, written by hand or at random."""

import random
from collections import Counter

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

import explorer
from explorer.ir.verifier import verify
from tests.support.onnx_oracle import assert_same_arrays, run_onnxruntime

INPUTS = {"x": np.array([0.5, -1.5], np.float32)}


def port(name, element=TensorProto.FLOAT, shape=(2,)):
    return helper.make_tensor_value_info(name, element, shape)


def node(name, inputs, output, op_type=None, **attributes):
    """The operator is the last part of `name`, less a number: "/a/Relu_1"."""
    op_type = op_type or name.rpartition("/")[2].partition("_")[0]
    return helper.make_node(op_type, inputs.split(), output.split(), name=name, **attributes)


def constant(name, output, value):
    return node(name, "", output, value=numpy_helper.from_array(np.float32(value), output))


def model(nodes, outputs="y", weights="", ir_version=8, functions=()):
    tensors = [
        numpy_helper.from_array(np.array([n + 1, -0.5], np.float32), name)
        for n, name in enumerate(weights.split())
    ]
    graph = helper.make_graph(nodes, "main", [port("x")], map(port, outputs.split()), tensors)
    opsets = [helper.make_opsetid("", 17)]
    opsets += [helper.make_opsetid(domain, 1) for domain in {f.domain for f in functions}]
    return helper.make_model(
        graph, opset_imports=opsets, ir_version=ir_version, functions=functions
    )


def calls(program):
    """How often each function calls each other one."""
    found = (op for op in program.module.walk() if op.kind.call)
    return Counter((op.owner.label, program.module.callee(op).label) for op in found)


def operators(program):
    return Counter(
        op.name
        for op in program.module.walk()
        if not op.kind.bookkeeping and not op.kind.function and op.parent
    )


def assert_sound_steps(program, text):
    """No step adds a verifier error, and undoing them all gives `text` again."""
    end, result = program.position, str(program)
    for position in reversed(range(end + 1)):
        assert verify(program.seek(position).module) == []
    assert str(program) == text
    assert str(program.seek(end)) == result


def outlined(proto, scope=None, inputs=INPUTS):
    """Outline the model, and check all that must hold whatever its scopes are."""
    program = explorer.load(proto)
    text = str(program)
    assert_sound_steps(program.outline(scope), text)
    saved = program.to_onnx()
    onnx.checker.check_model(saved, full_check=True)
    assert_same_arrays(run_onnxruntime(saved, inputs), run_onnxruntime(proto, inputs))
    return program


def random_model(seed):
    """Scopes are partly tidy and partly arbitrary. Blocks recur, so that there is some to share."""
    rng, numbers = random.Random(seed), iter(range(10**6))
    disorder = rng.choice([0, 0.1, 0.6])

    def graph(visible, size, depth, shape, path):
        nodes, visible = [], list(visible)

        def name(op_type):
            where = path
            if rng.random() < disorder:
                where = "".join(f"/{rng.choice('abc')}" for _ in range(rng.randrange(4)))
            slash = "" if rng.random() < disorder / 3 else f"{where}/"
            return f"{slash}{op_type}_{next(numbers)}"

        def add(op_type, inputs, **attributes):
            nodes.append(node(name(op_type), inputs, f"v{next(numbers)}", **attributes))
            return nodes[-1].output[0]

        def branch(*inputs):
            inner, values = graph(
                [*visible, *(p.name for p in inputs[2:])], 3, depth + 1, shape, path
            )
            inner.append(node(name("Tanh"), values[-1], f"v{next(numbers)}"))
            outputs = [*inputs[1:2], port(inner[-1].output[0])]
            return helper.make_graph(inner, "branch", inputs, outputs)

        for _ in range(size):
            a, b = visible[-1], shape.choice(visible[-3:] if shape.random() < 0.7 else visible[:3])
            kind = shape.choice(["unary", "binary", "binary", "constant", "block", "block", "flow"])
            if kind == "block" and depth < 3:
                again = random.Random(shape.randrange(3))
                inner, values = graph(visible, 3, depth + 1, again, f"{path}/{rng.choice('abc')}")
                nodes += inner
                visible += values[-2:]
            elif kind == "flow" and depth < 2 and shape.random() < 0.5:
                total = add("ReduceSum", a, keepdims=0)
                truth = add("Cast", add("Relu", total), to=TensorProto.BOOL)
                visible.append(add("If", truth, then_branch=branch(), else_branch=branch()))
            elif kind == "flow" and depth < 2:
                n = next(numbers)
                i, go = port(f"i{n}", TensorProto.INT64, ()), port(f"c{n}", TensorProto.BOOL, ())
                trips = add("Constant", "", value_int=2)
                visible.append(add("Loop", f"{trips} _ {a}", body=branch(i, go, port(f"s{n}"))))
                nodes[-1].input[1] = ""
            elif kind == "constant":
                value = numpy_helper.from_array(np.float32([rng.choice([1, 1, 2]), 0.5]))
                visible.append(add("Constant", "", value=value))
                visible.append(add("Mul", f"{a} {visible[-1]}"))
            elif kind == "binary":
                visible.append(add(shape.choice(["Add", "Sub"]), f"{a} {b}"))
            else:
                visible.append(add("LeakyRelu", b, alpha=rng.choice([0.1, 0.1, 0.3])))
        return nodes, visible

    nodes, values = graph(["w", "u", "x"], rng.randint(3, 12), 0, rng, "")
    made = [each.output[0] for each in nodes if each.output[0] in values]
    return model(nodes, " ".join({made[-1]: 0, rng.choice(made): 0}), "w u")
