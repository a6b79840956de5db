"""The programs that are measured. Unless a function says otherwise, it is given a number of ops."""

import os
import random
from pathlib import Path

import onnx
from onnx import ModelProto, TensorProto, helper

_OPSETS = [helper.make_opsetid("", 18), helper.make_opsetid("lib", 1)]
_OPERATORS = ("Add", "Tanh", "Mul", "Sin")
_BODY = 20
_LEVEL = 12
_WEIGHT_BYTES = 4_000_000


def write(name: str, size: int, folder: Path) -> Path:
    path, program = folder / f"{name}_{size}", globals()[name](size)
    if isinstance(program, str):
        path = path.with_suffix(".mlir" if program.startswith("func.func") else ".txt")
        path.write_text(program)
        return path
    path = path.with_suffix(".onnx")
    path.write_bytes(program.SerializeToString())
    if name == "external":
        with (folder / "weights.data").open("wb") as file:
            os.truncate(file.fileno(), size * 10**6)  # zeros, which take no room on disk
    return path


# ONNX


def wide(ops: int) -> ModelProto:
    """Twenty functions of 20 ops, which the main graph calls in turn."""
    functions = [_function(f"F{n}", _work(_BODY)) for n in range(20)]
    return _model(_calls(f"F{n % 20}" for n in range(ops // _BODY)), functions)


def tree(ops: int) -> ModelProto:
    """Each level has 12 ops, and calls the next twice. Main enters at the levels that add up."""
    functions, entered = [], []
    for height in range((ops // _LEVEL + 1).bit_length() - 1, 0, -1):
        below = [f"F{height - 1}"] * 2 if height > 1 else []
        functions.append(_function(f"F{height}", _work(_LEVEL) + _calls(below, _LEVEL)))
        times, ops = divmod(ops, _LEVEL * (2**height - 1))
        entered += [f"F{height}"] * times
    return _model(_calls(entered), functions[::-1])


def chain(calls: int) -> ModelProto:
    """Each function has one op, and calls the next."""
    functions = [_function(f"F{n}", _work(1) + _calls([f"F{n + 1}"], 1)) for n in range(calls - 1)]
    return _model(_calls(["F0"]), [*functions, _function(f"F{calls - 1}", _work(1))])


def ring(calls: int) -> ModelProto:
    """Each function calls the next, and the last one the first."""
    functions = [_function(f"F{n}", _calls([f"F{(n + 1) % calls}"])) for n in range(calls)]
    return _model(_calls(["F0"]), functions)


def tangle(functions: int) -> ModelProto:
    """Each function calls two later ones, picked at random."""
    chance, last = random.Random(0), functions - 1
    callees = [chance.choices(range(n + 1, functions), k=2) for n in range(last)]
    callers = [_function(f"F{n}", _calls(f"F{m}" for m in two)) for n, two in enumerate(callees)]
    return _model(_calls(["F0"]), [*callers, _function(f"F{last}", _work(1))])


def layers(ops: int) -> ModelProto:
    """A flat model whose layers of five ops, named as PyTorch does, all read three values."""
    shared = [helper.make_node(op_type, ["t0"], [op_type]) for op_type in ("Abs", "Neg", "Exp")]
    steps = [("Add", "Abs"), ("Mul", "Neg"), ("Sub", "Exp"), ("Tanh",), ("Sin",)]
    nodes = []
    for n in range(ops):
        op_type, *other = steps[n % 5]
        name = f"/net/layer.{n // 5}/{op_type}"
        nodes.append(helper.make_node(op_type, [f"t{n}", *other], [f"t{n + 1}"], name))
    return _model([*shared, *nodes], [])


def heads(boxes: int) -> ModelProto:
    """Six modules, each of which has so many ops in five parallel heads."""
    nodes = []
    for block, letter in enumerate("abcdef"):
        ends = []
        for head in range(5):
            value = f"t{block}"
            for n in range(boxes // 5):
                name = f"/block_{letter}/head_{'vwxyz'[head]}/op{n}"
                op_type = ("Tanh", "Sin", "Abs")[(n * head + block) % 3]
                nodes.append(helper.make_node(op_type, [value], [name], name))
                value = name
            ends.append(value)
        nodes.append(helper.make_node("Sum", ends, [f"t{block + 1}"], f"/block_{letter}/Sum"))
    return _model(nodes, [])


def gathered(ops: int) -> ModelProto:
    """Like `wide`, but all calls take the input, and one op sums their results."""
    calls = _calls(f"F{n % 20}" for n in range(ops // _BODY))
    for call in calls:
        call.input[0] = "t0"
    total = helper.make_node("Sum", [call.output[0] for call in calls], ["sum"])
    return _model([*calls, total], wide(0).functions)


def summed(operands: int) -> ModelProto:
    """One op sums this many results, each of a call to a function of one op."""
    calls = _calls(["F"] * operands)
    for call in calls:
        call.input[0] = "t0"
    total = helper.make_node("Sum", [call.output[0] for call in calls], ["sum"])
    return _model([*calls, total], [_function("F", _work(1))])


def conditional(ops: int) -> ModelProto:
    """Calls to a function that is one `If`, with two ops in each branch."""
    branch = helper.make_graph(_work(2), "branch", [], [onnx.ValueInfoProto(name="t2")])
    true = helper.make_tensor("", TensorProto.BOOL, [], [True])
    body = [
        helper.make_node("Constant", [], ["c"], value=true),
        helper.make_node("If", ["c"], ["r"], then_branch=branch, else_branch=branch),
    ]
    return _model(_calls(["F"] * (ops // 6)), [_function("F", body)])


def doubling(functions: int) -> ModelProto:
    """Each function calls the next twice."""
    callers = [_function(f"F{n}", _calls([f"F{n + 1}"] * 2)) for n in range(functions)]
    return _model(_calls(["F0"]), [*callers, _function(f"F{functions}", _work(1))])


def flat(ops: int) -> ModelProto:
    return _model(_work(ops), [])


def mixed(ops: int) -> ModelProto:
    """Layers of eight ops of the usual kinds, on four numbers."""
    nodes = []
    for n in range(ops // 8):
        lines = [
            ("Reshape", [f"t{n}", "square"], f"matrix{n}", {}),
            ("MatMul", [f"matrix{n}", "weight"], f"product{n}", {}),
            ("Add", [f"product{n}", "bias"], f"sum{n}", {}),
            ("Relu", [f"sum{n}"], f"positive{n}", {}),
            ("Transpose", [f"positive{n}"], f"turned{n}", {"perm": [1, 0]}),
            ("Softmax", [f"turned{n}"], f"shares{n}", {"axis": -1}),
            ("Sigmoid", [f"shares{n}"], f"gate{n}", {}),
            ("Reshape", [f"gate{n}", "row"], f"t{n + 1}", {}),
        ]
        nodes += [helper.make_node(op, xs, [y], **attributes) for op, xs, y, attributes in lines]
    model = _model(nodes, [])
    model.graph.initializer.extend(
        [
            helper.make_tensor("weight", TensorProto.FLOAT, [2, 2], [1, 2, 3, 4]),
            helper.make_tensor("bias", TensorProto.FLOAT, [2], [1, -1]),
            helper.make_tensor("square", TensorProto.INT64, [2], [2, 2]),
            helper.make_tensor("row", TensorProto.INT64, [1], [4]),
        ]
    )
    return model


def redundant(ops: int) -> ModelProto:
    """Layers of ten ops, of which simplifying leaves two."""
    nodes = []
    for n in range(ops // 10):
        lines = [
            ("Shape", [f"t{n}"], "shape"),
            ("Reshape", [f"t{n}", f"shape{n}"], "same"),
            ("Identity", [f"same{n}"], "copy"),
            ("Tanh", [f"copy{n}"], "left"),
            ("Tanh", [f"t{n}"], "right"),
            ("Add", [f"shape{n}", f"shape{n}"], "twice"),
            ("Sub", [f"twice{n}", f"shape{n}"], "again"),
            ("Expand", [f"right{n}", f"again{n}"], "wide"),
            ("Neg", [f"wide{n}"], "unused"),
        ]
        nodes += [helper.make_node(op, inputs, [f"{name}{n}"]) for op, inputs, name in lines]
        nodes.append(helper.make_node("Add", [f"left{n}", f"wide{n}"], [f"t{n + 1}"]))
    return _model(nodes, [])


def reshaped(ops: int) -> ModelProto:
    """Reshapes, each to a shape that is known only once the one before it has been folded."""
    nodes = [helper.make_node("Constant", [], ["axis"], value_int=0)]
    for n in range(ops // 3):
        nodes += [
            helper.make_node("Shape", [f"t{n}"], [f"shape{n}"]),
            helper.make_node("CumSum", [f"shape{n}", "axis"], [f"same{n}"]),
            helper.make_node("Reshape", [f"t{n}", f"same{n}"], [f"t{n + 1}"]),
        ]
    return _model(nodes, [])


def library(ops: int) -> ModelProto:
    """Functions of 20 ops, one of them a constant. Half are called once, and half are dead."""
    constant = helper.make_node("Constant", [], ["c"], value_floats=[1, 2, 3, 4])
    body = [constant, helper.make_node("Add", ["t0", "c"], ["t1"]), *_work(_BODY - 2, 1)]
    functions = [_function(f"F{n}", body) for n in range(ops // _BODY)]
    return _model(_calls(function.name for function in functions[::2]), functions)


def polymorphic(ops: int) -> ModelProto:
    """Like `wide`, but no two calls have the same shape."""
    nodes = []
    for n in range(ops // _BODY):
        nodes.append(helper.make_node("Concat", [f"t{n}", "t0"], [f"u{n}"], axis=0))
        nodes.append(helper.make_node(f"F{n % 20}", [f"u{n}"], [f"t{n + 1}"], domain="lib"))
    return _model(nodes, wide(0).functions, result_size="n")


def scoped(ops: int) -> ModelProto:
    """Flat, with node names that tell of layers, each made of two blocks of ten ops."""
    model = flat(ops)
    for n, node in enumerate(model.graph.node):
        node.name = f"/layer.{n // 20}/{'attention' if n % 20 < 10 else 'mlp'}/{node.op_type}_{n}"
    return model


def defined(ops: int) -> ModelProto:
    """Flat, of an operator that ONNX defines by a function."""
    nodes = [helper.make_node("HardSwish", [f"t{n}"], [f"t{n + 1}"]) for n in range(ops // 2)]
    return _model(nodes, [])


def heavy(megabytes: int) -> ModelProto:
    """Layers that each have a matrix of 4 MB."""
    model = _layers(megabytes)
    for weight in model.graph.initializer:
        weight.raw_data = os.urandom(_WEIGHT_BYTES)
    return model


def external(megabytes: int) -> ModelProto:
    """`heavy`, with its weights in a file beside it."""
    model = _layers(megabytes)
    for n, weight in enumerate(model.graph.initializer):
        weight.data_location = TensorProto.EXTERNAL
        place = {"location": "weights.data", "offset": n * _WEIGHT_BYTES, "length": _WEIGHT_BYTES}
        for key, value in place.items():
            weight.external_data.add(key=key, value=str(value))
    return model


def onnx_text(ops: int) -> str:
    return onnx.printer.to_text(flat(ops))


def _layers(megabytes: int) -> ModelProto:
    body = [helper.make_node("MatMul", ["t0", "w"], ["t1"]), *_work(_BODY - 1, 1)]
    layer = helper.make_function("lib", "Layer", ["t0", "w"], body[-1].output, body, _OPSETS)
    nodes = _calls(["Layer"] * (megabytes * 10**6 // _WEIGHT_BYTES))
    for n, node in enumerate(nodes):
        node.input.append(f"w{n}")
    model = _model(nodes, [layer], 1000, 1000)
    for n in range(len(nodes)):
        model.graph.initializer.add(name=f"w{n}", data_type=TensorProto.FLOAT, dims=[1000, 1000])
    return model


def _work(ops, start=0):
    """Ops in a row, from `t<start>` on. Every other one also reads the value before the last."""
    return [
        helper.make_node(
            _OPERATORS[n % 4], [f"t{n}", f"t{max(n - 1, 0)}"][: 2 - n % 2], [f"t{n + 1}"]
        )
        for n in range(start, start + ops)
    ]


def _calls(names, start=0):
    return [
        helper.make_node(name, [f"t{n}"], [f"t{n + 1}"], domain="lib")
        for n, name in enumerate(names, start)
    ]


def _function(name, nodes):
    return helper.make_function("lib", name, ["t0"], nodes[-1].output, nodes, _OPSETS)


def _model(nodes, functions, input_size=4, result_size=4):
    result = nodes[-1].output[0] if nodes else "t0"
    graph = helper.make_graph(
        nodes,
        "main",
        [helper.make_tensor_value_info("t0", TensorProto.FLOAT, [input_size])],
        [helper.make_tensor_value_info(result, TensorProto.FLOAT, [result_size])],
    )
    return helper.make_model(graph, functions=functions, opset_imports=_OPSETS, ir_version=10)


# Other text


def mlir(ops: int) -> str:
    """Functions of 20 `arith` ops, each called once."""
    names = ("addi", "muli", "subi", "xori")
    body = "".join(
        f"  %t{n + 1} = arith.{names[n % 4]} %t{n}, %t{max(n - 1, 0)} : i32\n" for n in range(_BODY)
    )
    count = ops // (_BODY + 1)
    functions = (
        f"func.func private @f{n}(%t0: i32) -> i32 {{\n{body}  return %t{_BODY} : i32\n}}\n"
        for n in range(count)
    )
    return "".join(functions) + _mlir_main("func.call @f{n}(%t{n}) : (i32) -> i32", count)


def misspelt(ops: int) -> str:
    """`mlir`, with every call to a function that does not exist."""
    return mlir(ops).replace("call @f", "call @ff")


_BRANCHES = """
  %zero = arith.constant 0 : i32
  %negative = arith.cmpi slt, {x}, %zero : i32
  cf.cond_br %negative, ^flip, ^keep
^flip:
  %flipped = arith.subi %zero, {x} : i32
  {leave} %flipped : i32
^keep:
  {leave} {x} : i32
"""


def branching_calls(ops: int) -> str:
    """One long function, all of calls to a function of three blocks."""
    body = _BRANCHES.format(x="%x", leave="return")
    callee = f"func.func private @abs(%x: i32) -> i32 {{{body}}}\n"
    return callee + _mlir_main("func.call @abs(%t{n}) : (i32) -> i32", ops // 6)


def decided_calls(ops: int) -> str:
    """`branching_calls` on a constant, so that every branch can be decided."""
    start = "@main() -> i32 {\n  %t0 = arith.constant -7 : i32"
    return branching_calls(ops).replace("@main(%t0: i32) -> i32 {", start)


def switch(ops: int) -> str:
    """One `cf.switch`, which passes the same value to each of its blocks."""
    numbers = range(ops // 2)
    cases = ", ".join(f"{n}: ^b{n}(%x : i32)" for n in numbers)
    block = "^b{n}(%a{n}: i32):\n  %r{n} = arith.muli %a{n}, %a{n} : i32\n  return %r{n} : i32\n"
    blocks = "".join(block.format(n=n) for n in numbers)
    start = (
        f"func.func @main(%x: i32) -> i32 {{\n  cf.switch %x : i32, [default: ^other, {cases}]\n"
    )
    return f"{start}{blocks}^other:\n  return %x : i32\n}}\n"


def branching_regions(ops: int) -> str:
    """One long function, all of regions of three blocks."""
    body = _BRANCHES.format(x="%t{n}", leave="scf.yield")
    return _mlir_main("scf.execute_region -> i32 {{" + body + "}}", ops // 6)


def plain_regions(ops: int) -> str:
    """One long function, all of regions of one block."""
    body = "\n  %sum = arith.addi %t{n}, %t0 : i32\n  scf.yield %sum : i32\n"
    return _mlir_main("scf.execute_region -> i32 {{" + body + "}}", ops // 3)


def _mlir_main(op, times):
    body = "".join(f"  %t{n + 1} = {op.format(n=n)}\n" for n in range(times))
    return f"func.func @main(%t0: i32) -> i32 {{\n{body}  return %t{times} : i32\n}}\n"


def toy(ops: int) -> str:
    body = "".join(f"  var t{n + 1} = t{n} * t0;\n" for n in range(ops))
    return f"def main() {{\n  var t0 = [1, 2];\n{body}  print(t{ops});\n}}\n"


def babylon(ops: int) -> str:
    tensor = "tensor<float32>"
    body = "".join(f"  %{n + 1} : {tensor} = Add %{n} %0;\n" for n in range(ops))
    return f'func @"main" (%0 : {tensor}){tensor} -> {{\n{body}  return %{ops};\n}};\n'
