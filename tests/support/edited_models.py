"""What other tools do to an ONNX model: strip its names, optimise it, halve its floats."""

import numpy as np
import onnx
from onnx import AttributeProto, TensorProto, helper, numpy_helper


def graphs(body):
    yield body
    for node in body.node:
        for attribute in node.attribute:
            if attribute.type == AttributeProto.GRAPH:
                yield from graphs(attribute.g)


def stripped(model, chance):
    """With no node names or metadata, and values numbered at random. The interface stays."""
    model = onnx.ModelProto.FromString(model.SerializeToString())
    numbers = iter(chance.sample(range(100_000), 20_000))
    ports = [port.name for port in (*model.graph.input, *model.graph.output)]
    for body in (model.graph, *model.functions):
        names = {"": ""} | ({name: name for name in ports} if body is model.graph else {})

        def renamed(name, names=names):
            if name not in names:
                names[name] = f"v{next(numbers)}"
            return names[name]

        for graph in graphs(body):
            del graph.value_info[:]
            for node in graph.node:
                node.name = node.doc_string = ""
                del node.metadata_props[:]
                node.input[:], node.output[:] = (
                    map(renamed, [*node.input]),
                    map(renamed, [*node.output]),
                )
            if isinstance(graph, onnx.FunctionProto):
                graph.input[:], graph.output[:] = (
                    map(renamed, [*graph.input]),
                    map(renamed, [*graph.output]),
                )
            else:
                for named in (*graph.input, *graph.output, *graph.initializer):
                    named.name = renamed(named.name)
    return model


def shuffled(model, chance):
    """With the main graph's nodes in another order that is valid too."""
    nodes = [onnx.NodeProto.FromString(node.SerializeToString()) for node in model.graph.node]
    missing = {name for node in nodes for name in node.output if name}
    del model.graph.node[:]
    while nodes:
        ready = [index for index, node in enumerate(nodes) if missing.isdisjoint(node.input)]
        node = nodes.pop(chance.choice(ready))
        missing.difference_update(node.output)
        model.graph.node.append(node)
    return model


def with_initializers(model):
    """The main graph's Constant nodes become initializers."""
    for node in [node for node in model.graph.node if node.op_type == "Constant"]:
        if node.attribute[0].name == "value":
            model.graph.initializer.append(node.attribute[0].t)
            model.graph.initializer[-1].name = node.output[0]
            model.graph.node.remove(node)
    return model


def optimised(model, folder):
    """What onnxruntime makes of it, with fused operators of its own."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(folder / "optimised.onnx")
    options.log_severity_level, options.intra_op_num_threads = 3, 1
    onnxruntime.InferenceSession(model.SerializeToString(), options)
    return onnx.load(options.optimized_model_filepath)


def halved(model):
    """With f16 for f32 everywhere, the interface too."""
    model = onnx.ModelProto.FromString(model.SerializeToString())

    def halve(tensor):
        if tensor.data_type == TensorProto.FLOAT:
            array = np.clip(numpy_helper.to_array(tensor), -1e4, 1e4).astype(np.float16)
            tensor.CopyFrom(numpy_helper.from_array(array, tensor.name))

    for body in (model.graph, *model.functions):
        del body.value_info[:]
        for attribute in (attribute for node in body.node for attribute in node.attribute):
            if attribute.HasField("t"):
                halve(attribute.t)
            elif attribute.name == "to" and attribute.i == TensorProto.FLOAT:
                attribute.i = TensorProto.FLOAT16
    for tensor in model.graph.initializer:
        halve(tensor)
    for port in (*model.graph.input, *model.graph.output):
        if port.type.tensor_type.elem_type == TensorProto.FLOAT:
            port.type.tensor_type.elem_type = TensorProto.FLOAT16
    return model


_OTHER_OPERATOR = {"Add": "Sub", "Mul": "Div", "Div": "Mul", "Erf": "Tanh", "Tanh": "Sigmoid"}
_OTHER_ATTRIBUTE = {
    "Softmax": ("axis", 1),
    "LayerNormalization": ("epsilon", 0.5),
    "Gemm": ("alpha", 2.0),
}


def plant_fault(model, kind, chance):
    """Changes the model, and gives the name of the value at fault, or None if it has no place."""
    nodes = [node for body in (model.graph, *model.functions) for node in body.node]
    if kind == "weight":
        tensor = chance.choice(
            [t for t in model.graph.initializer if t.data_type == TensorProto.FLOAT]
        )
        array = numpy_helper.to_array(tensor)
        noise = np.random.default_rng(0).normal(0, 0.1 + array.std(), array.shape)
        tensor.CopyFrom(numpy_helper.from_array((array + noise).astype(np.float32), tensor.name))
        return tensor.name
    known = _OTHER_OPERATOR if kind == "operator" else _OTHER_ATTRIBUTE
    if not (candidates := [node for node in nodes if node.op_type in known]):
        return None
    node = chance.choice(candidates)
    if kind == "operator":
        node.op_type = known[node.op_type]
    else:
        name, value = known[node.op_type]
        others = [attribute for attribute in node.attribute if attribute.name != name]
        del node.attribute[:]
        node.attribute.extend([*others, helper.make_attribute(name, value)])
    return node.output[0]
