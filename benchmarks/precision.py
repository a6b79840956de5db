"""Running a model in 16-bit floats and in 8-bit integers, beside the same model in f32."""

from benchmarks.measuring import at_most, timed

_LAYERS, _TOKENS, _WIDTH, _INNER = 6, 128, 384, 1536
"""The feed-forward blocks of MiniLM."""


def precision(bench):
    plain = bench.call(_run, "f32")
    for element in ("f16", "i8"):
        narrow = bench.call(_run, element)
        how = f"{element}, {narrow} against {plain}"
        yield at_most(2, narrow.seconds / plain.seconds, " times f32", how)


def _run(element):
    import explorer

    program = explorer.load(_model(element))
    program.run()  # the first run also imports the kernels
    return timed(program.run)


def _model(element):
    import numpy as np
    from onnx import TensorProto, helper, numpy_helper

    real = np.dtype(np.float16 if element == "f16" else np.float32)
    generator, nodes, weights = np.random.default_rng(0), [], []

    def node(op_type, *operands, results=1, **attributes):
        names = [f"v{len(nodes)}_{index}" for index in range(results)]
        nodes.append(helper.make_node(op_type, operands, names, **attributes))
        return names[0] if results == 1 else names

    def weight(array):
        weights.append(numpy_helper.from_array(array, f"w{len(weights)}"))
        return weights[-1].name

    def dense(x, *shape):
        levels = generator.integers(-127, 128, shape, np.int8)
        if element != "i8":
            return node("MatMul", x, weight((levels / 2000).astype(real)))
        quantized, scale, zero = node("DynamicQuantizeLinear", x, results=3)
        sums = node("MatMulInteger", quantized, weight(levels), zero)
        scale = node("Mul", scale, weight(np.array(1 / 2000, real)))
        return node("Mul", node("Cast", sums, to=TensorProto.FLOAT), scale)

    x = "x"
    for _ in range(_LAYERS):
        inner = dense(x, _WIDTH, _INNER)
        outer = dense(node("Mul", inner, node("Erf", inner)), _INNER, _WIDTH)
        x = node("LayerNormalization", node("Add", x, outer), weight(np.ones(_WIDTH, real)))
    code = helper.np_dtype_to_tensor_dtype(real)
    ports = [[helper.make_tensor_value_info(name, code, [1, _TOKENS, _WIDTH])] for name in ("x", x)]
    graph = helper.make_graph(nodes, "main", *ports, weights)
    return helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 18)])


ROWS = {"precision": precision}
