"""Random ONNX models of nested functions."""

import numpy as np
from onnx import AttributeProto, TensorProto, helper, numpy_helper

OPSETS = [helper.make_opsetid("", 20), helper.make_opsetid("lib", 1)]
INPUTS = {"x": np.float32([[0.5, -1.5], [2, -0.25], [-1, 1]]), "z": np.float32([0.75, -2])}


def _typed(name, shape=None, element=TensorProto.FLOAT):
    return helper.make_tensor_value_info(name, element, shape)


class ModelWriter:
    """Functions take (a, b, low) and give two results. Every function reuses the same names.

    `low` is a scalar that calls may leave out. `alpha` is an attribute that calls may leave out,
    and `weight` a tensor attribute. With `defaults`, some functions have a default for `alpha`.
    """

    def __init__(self, random, defaults=True):
        self.random, self.defaults = random, defaults
        self.functions = []

    def model(self):
        for index in range(self.random.randint(1, 4)):
            self.functions.append(self.function(index))
        self.count, self.inside = 0, False
        values = ["z", "w", "x"]
        nodes = self.nodes(values, 1) + self.call(values, self.functions[-1])
        nodes += self.nodes(values, 1)
        nodes.append(helper.make_node("Sum", ["x", *values[-2:]], ["y"]))
        weights = [self.tensor([2], "w"), self.tensor([], "low")]
        inputs = [_typed("x", ["n", 2]), _typed("z", [2])]
        graph = helper.make_graph(nodes, "main", inputs, [_typed("y", ["n", 2])], weights)
        return helper.make_model(
            graph, functions=self.functions, opset_imports=OPSETS, ir_version=10
        )

    def function(self, index):
        self.count, self.inside = 0, True
        values = ["a", "b"]
        nodes = self.nodes(values, 2)
        nodes.append(helper.make_node("Sub", self.pair(values), ["r"]))
        nodes.append(helper.make_node("Identity", [self.random.choice(values)], ["s"]))
        function = helper.make_function(
            "lib", f"F{index}", ["a", "b", "low"], ["r", "s"], nodes, OPSETS, ["weight"]
        )
        if self.defaults and self.random.random() < 0.5:
            function.attribute_proto.append(helper.make_attribute("alpha", self.number()))
        else:
            function.attribute.append("alpha")
        return function

    def number(self):
        return self.random.randint(-8, 8) / 4

    def tensor(self, shape, name=""):
        numbers = [self.number() for _ in range(int(np.prod(shape)))]
        return numpy_helper.from_array(np.float32(numbers).reshape(shape), name)

    def name(self):
        self.count += 1
        return f"t{self.count}"

    def pair(self, values):
        """The newest value, so that it counts, and any other, in either order."""
        return self.random.sample([values[-1], self.random.choice(values)], 2)

    def node(self, op_type, inputs, values, **attributes):
        values.append(self.name())
        return helper.make_node(op_type, inputs, values[-1:], **attributes)

    def with_alpha(self, node):
        """Given outright, left out, or passed on."""
        choice = self.random.randrange(4 if self.inside else 2)
        if choice == 0:
            node.attribute.append(helper.make_attribute("alpha", self.number()))
        elif choice > 1:
            node.attribute.add(name="alpha", ref_attr_name="alpha", type=AttributeProto.FLOAT)
        return node

    def with_weight(self, node, name):
        if self.inside and self.random.random() < 0.5:
            node.attribute.add(name=name, ref_attr_name="weight", type=AttributeProto.TENSOR)
        else:
            node.attribute.append(helper.make_attribute(name, self.tensor([2])))
        return node

    def call(self, values, callee):
        inputs = self.pair(values) + self.random.choice([["low"], ["low"], [""], []])
        outputs = [self.name() for _ in range(self.random.randint(1, 2))]
        values += outputs
        node = helper.make_node(callee.name, inputs, [*outputs, ""][:2], domain="lib")
        return [self.with_weight(self.with_alpha(node), "weight")]

    def subgraph(self, values, depth, inputs=(), outputs=()):
        values = list(values)
        nodes = self.nodes(values, depth - 1)
        # Adding `x` gives both branches, and every iteration, the same shape.
        nodes.append(self.node("Add", [values[-1], values[0]], values))
        return helper.make_graph(nodes, "body", inputs, [*outputs, _typed(values[-1])])

    def nodes(self, values, depth):
        return [n for _ in range(self.random.randint(1, 3)) for n in self.piece(values, depth)]

    def piece(self, values, depth):
        choices = ["binary", "alpha", "clip", "constant", "defined"]
        choices += ["call"] * 4 * bool(self.functions) + ["if", "loop"] * bool(depth)
        last, hidden = values[-1], []
        match self.random.choice(choices):
            case "binary":
                return [self.node(self.random.choice(["Add", "Sub"]), self.pair(values), values)]
            case "alpha":
                op_type = self.random.choice(["LeakyRelu", "Elu", "HardSigmoid"])
                return [self.with_alpha(self.node(op_type, [last], values))]
            case "clip":
                return [self.node("Clip", [last, "low"], values)]
            case "constant":
                constant = self.with_weight(self.node("Constant", [], hidden), "value")
                return [constant, self.node("Mul", [last, *hidden], values)]
            case "defined":
                op_type = self.random.choice(["Gelu", "Softmax", "Softsign", "HardSwish"])
                return [self.node(op_type, [last], values)]
            case "call":
                return self.call(values, self.random.choice(self.functions))
            case "if":
                total = self.node("ReduceSum", [last], hidden, keepdims=0)
                zero = self.node("Constant", [], hidden, value_float=0.123)
                test = self.node("Less", hidden[:], hidden)
                branches = {f"{b}_branch": self.subgraph(values, depth) for b in ("then", "else")}
                return [total, zero, test, self.node("If", hidden[-1:], values, **branches)]
        trips = self.node("Constant", [], hidden, value_int=2)
        index, going, carried, still = (self.name() for _ in range(4))
        inputs = [_typed(index, [], TensorProto.INT64), _typed(going, [], TensorProto.BOOL)]
        inputs.append(_typed(carried))
        body = self.subgraph(
            [*values, carried], depth, inputs, [_typed(still, [], TensorProto.BOOL)]
        )
        body.node.append(helper.make_node("Identity", [going], [still]))
        return [trips, self.node("Loop", [*hidden, "", last], values, body=body)]
