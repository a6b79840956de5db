"""Models of one node, with random attributes, shapes and opsets, for two runtimes to compare on.

Each maker returns the operands (`None` for one left out), the attributes and how many results.
"""

import random

import numpy as np
import onnx
from onnx import helper

MAKERS = {}


def makes(names):
    return lambda maker: MAKERS.update(dict.fromkeys(names.split(), maker))


class Dice(random.Random):
    def floats(self, *shape, low=-2, high=2):
        values = [self.uniform(low, high) for _ in range(int(np.prod(shape)))]
        return np.array(values, np.float32).reshape(shape)

    def ints(self, count, low, high):
        return [self.randint(low, high) for _ in range(count)]

    def tensor(self, least_rank=1, **limits):
        return self.floats(*self.ints(self.randint(least_rank, 4), 1, 4), **limits)

    def axis(self, x):
        return self.randrange(-x.ndim if self.opset >= 11 else 0, x.ndim)

    def axes(self, x):
        axes = self.sample(range(x.ndim), self.randint(1, x.ndim))
        return [axis - x.ndim * (self.opset >= 11 and self.flip()) for axis in axes]

    def flip(self):
        return self.random() < 0.5

    def some(self, **attributes):
        return {name: value for name, value in attributes.items() if self.flip()}

    def window(self):
        """The sizes of an image, and the attributes of a window that slides over it."""
        rank = self.choice([1, 2, 2, 3])
        kernel = self.ints(rank, 1, 3)
        attributes = {"kernel_shape": kernel} | self.some(strides=self.ints(rank, 1, 3))
        if self.random() < 0.25:
            attributes["auto_pad"] = self.choice(["SAME_UPPER", "SAME_LOWER", "VALID"])
            if (
                "strides" in attributes and "Pool" in self.name
            ):  # onnxruntime pads by less than nothing
                attributes["strides"] = list(map(min, attributes["strides"], kernel))
        else:
            attributes |= self.some(pads=[self.randrange(size) for size in kernel * 2])
            attributes |= self.some(dilations=self.ints(rank, 1, 2))
        return self.ints(rank, 5, 8 - rank // 3 * 2), attributes


def i64(values):
    return np.array(values, np.int64)


@makes("MaxPool AveragePool LpPool")
def _pool(d):
    sizes, attributes = d.window()
    attributes |= d.some(count_include_pad=1, p=d.randint(1, 3), storage_order=1)
    attributes |= d.some(ceil_mode=1)
    if {"ceil_mode", "dilations"} <= attributes.keys():  # onnxruntime departs from ONNX's tests
        attributes.pop("count_include_pad", None)
    return [d.floats(*d.ints(2, 1, 3), *sizes)], attributes, 1 + (d.name == "MaxPool" and d.flip())


@makes("GlobalMaxPool GlobalAveragePool GlobalLpPool")
def _global_pool(d):
    return [d.floats(*d.ints(d.randint(3, 5), 1, 4))], d.some(p=3), 1


@makes("Conv ConvTranspose")
def _convolution(d):
    sizes, attributes = d.window()
    group, inner, outer = d.ints(3, 1, 3)
    channels = (group * outer, inner) if d.name == "Conv" else (group * inner, outer)
    weights = d.floats(*channels, *attributes["kernel_shape"])
    attributes |= {"group": group}
    if d.flip():
        del attributes["kernel_shape"]
    if "strides" in attributes and "auto_pad" not in attributes:
        strides = attributes["strides"]
        attributes |= d.some(output_padding=[d.randrange(stride) for stride in strides])
        if d.random() < 0.3:
            attributes["output_shape"] = [(n - 1) * s + d.flip() for n, s in zip(sizes, strides)]
    x = d.floats(d.randint(1, 2), group * inner, *sizes)
    return [x, weights, *[d.floats(group * outer)] * d.flip()], attributes, 1


@makes("BatchNormalization InstanceNormalization")
def _per_channel(d):
    x = d.floats(*d.ints(d.randint(3, 4), 2, 4))
    vectors = [d.floats(x.shape[1], low=0.5) for _ in range(4 if d.name[0] == "B" else 2)]
    return [x, *vectors], d.some(epsilon=0.01, momentum=0.8), 1


@makes("LayerNormalization RMSNormalization")
def _layer_normalization(d):
    x = d.floats(*d.ints(d.randint(1, 4), 3, 4))
    axis = d.axis(x)
    vectors = [d.floats(*x.shape[axis:]) for _ in range(1 + (d.name[0] == "L" and d.flip()))]
    return [x, *vectors], {"axis": axis} | d.some(epsilon=0.01), 1


@makes("GroupNormalization")
def _group_normalization(d):
    groups, size = d.ints(2, 1, 3)
    vectors = [d.floats(groups * size) for _ in range(2)]
    return [d.floats(2, groups * size, 3, 2), *vectors], {"num_groups": groups}, 1


@makes("LRN")
def _lrn(d):
    attributes = {"size": d.choice([1, 3, 5])} | d.some(alpha=0.5, beta=0.6, bias=2.0)
    return [d.floats(*d.ints(4, 1, 5))], attributes, 1


@makes("RNN GRU LSTM")
def _recurrent(d):
    length, batch, features, hidden = d.ints(4, 1, 4)
    direction = d.choice(["forward", "reverse", "bidirectional"])
    ways, gates = 1 + (direction == "bidirectional"), {"RNN": 1, "GRU": 3, "LSTM": 4}[d.name]
    states = 1 + (d.name == "LSTM")
    optional = [
        d.floats(ways, 2 * gates * hidden),
        np.array(d.ints(batch, 0, length), np.int32),
        *(d.floats(ways, batch, hidden) for _ in range(states)),
        *[d.floats(ways, 3 * hidden)] * (d.name == "LSTM"),
    ]
    attributes = {"hidden_size": hidden, "direction": direction}
    attributes |= d.some(linear_before_reset=1, clip=1.5, input_forget=1)
    if d.flip():
        names = ["Relu", "Tanh", "Sigmoid", "Softsign", "Softplus", "HardSigmoid", "LeakyRelu"]
        attributes |= {"activation_alpha": d.floats(6, low=0, high=1), "activation_beta": [0.3] * 6}
        attributes["activations"] = d.choices(names, k=ways * (gates - (gates > 1)))
    operands = [d.floats(length, batch, features)]
    operands += [d.floats(ways, gates * hidden, n, low=-1, high=1) for n in (features, hidden)]
    return operands + [each if d.flip() else None for each in optional], attributes, 1 + states


@makes(
    "ReduceSum ReduceMean ReduceMax ReduceMin ReduceProd ReduceL1 ReduceL2 ReduceLogSum "
    "ReduceLogSumExp ReduceSumSquare"
)
def _reduce(d):
    x, attributes = d.tensor(low=0.1), d.some(keepdims=0)
    if d.opset < (13 if d.name == "ReduceSum" else 18):
        return [x], attributes | d.some(axes=d.axes(x)), 1
    return [x, *[i64(d.axes(x))] * d.flip()], attributes | d.some(noop_with_empty_axes=1), 1


@makes("Softmax LogSoftmax Hardmax Flatten LpNormalization ArgMax ArgMin")
def _along_an_axis(d):
    x = d.tensor(2)
    x = np.round(x) if d.name.startswith("Arg") else x
    return [x], d.some(axis=d.axis(x), keepdims=0, select_last_index=1, p=1), 1


@makes(
    "Abs Ceil Celu Cos Elu Erf Exp Floor Gelu HardSigmoid HardSwish LeakyRelu Mish Neg Relu Round "
    "Selu Shrink Sigmoid Sign Softplus Softsign Tanh ThresholdedRelu Swish Shape Size NonZero"
)
def _unary(d):
    attributes = d.some(alpha=0.3, beta=0.4, gamma=1.5, lambd=1.0, bias=0.2, approximate="tanh")
    x = d.tensor(d.name == "NonZero") * d.choice([1, 1, 100])
    return [np.asarray(x, np.float32)], attributes | d.some(start=-2, end=d.randint(-3, 5)), 1


@makes("Add Sub Mul Div Pow Mod Min Max Sum Mean Less Greater Equal LessOrEqual PRelu")
def _binary(d):
    a = d.tensor(0, low=-9, high=9)
    b = d.floats(*(d.choice([1, n]) for n in a.shape[d.randint(0, a.ndim) :]), low=1, high=3)
    b = np.asarray(np.round(b) * (1 if d.name == "Pow" else d.choice([1, -1])), np.float32)
    if d.flip() and d.name not in ("Sum", "Mean"):
        return [a.astype(np.int64), b.astype(np.int64)], d.some(fmod=1), 1
    return [a, b], {"fmod": 1}, 1


@makes("Gemm")
def _gemm(d):
    (m, k, n), transposed = d.ints(3, 1, 4), d.some(transA=1, transB=1)
    a, b = d.floats(m, k), d.floats(k, n)
    a, b = a.T if "transA" in transposed else a, b.T if "transB" in transposed else b
    c = d.floats(*d.choice([(), (n,), (m, 1), (m, n)]))
    return [a, b, *[c] * (d.opset < 11 or d.flip())], transposed | d.some(alpha=0.5, beta=2.0), 1


@makes("Clip")
def _clip(d):
    if d.opset < 11:
        return [d.tensor()], d.some(min=-0.5, max=0.7), 1
    return [d.tensor(), *(np.float32(v) if d.flip() else None for v in (-0.5, 0.7))], {}, 1


@makes("Pad")
def _pad(d):
    x = d.floats(*d.ints(d.randint(1, 3), 4, 5))
    mode = d.choice(["constant", "reflect", "edge", *["wrap"] * (d.opset >= 19)])
    axes = d.axes(x) if d.opset >= 18 and d.flip() else None
    pads = d.ints(2 * len(axes or x.shape), -1 if mode == "constant" else 0, 2)
    if d.opset < 11:
        return [x], {"pads": pads, "mode": mode} | d.some(value=1.5), 1
    return (
        [x, i64(pads), np.float32(1.5) if d.flip() else None, axes and i64(axes)],
        {"mode": mode},
        1,
    )


@makes("Slice")
def _slice(d):
    axes = d.axes(x := d.tensor())
    starts, ends = d.ints(len(axes), -6, 6), d.ints(len(axes), -6, 6)
    if d.opset < 10:
        return [x], {"starts": starts, "ends": ends, "axes": axes}, 1
    steps = d.choices([1, 2, -1, -2], k=len(axes))
    return [x, i64(starts), i64(ends), i64(axes), *[i64(steps)] * d.flip()], {}, 1


@makes("Split")
def _split(d):
    parts = d.ints(d.randint(1, 3), 1, 3)
    x = d.floats(2, sum(parts))
    if d.opset >= 18 and d.flip():
        return [x], {"axis": -1, "num_outputs": len(parts)}, len(parts)
    operands, attributes = ([x], {"split": parts}) if d.opset < 13 else ([x, i64(parts)], {})
    return operands, attributes | {"axis": 1}, len(parts)


@makes("Squeeze Unsqueeze")
def _squeeze(d):
    axes = d.axes(x := d.tensor())
    ones = {axis % x.ndim for axis in axes}
    shape = [1 if axis in ones else size for axis, size in enumerate(x.shape)]
    x = d.floats(*(shape if d.name == "Squeeze" else np.delete(shape, list(ones))))
    return ([x], {"axes": axes}, 1) if d.opset < 13 else ([x, i64(axes)], {}, 1)


@makes("Gather GatherElements ScatterElements")
def _gather(d):
    axis = d.axis(x := d.tensor())
    size = x.shape[axis]
    shape = (
        d.ints(d.randint(0, 2), 1, 3) if d.name == "Gather" else [d.randint(1, n) for n in x.shape]
    )
    indices = i64(d.ints(int(np.prod(shape)), -size * (d.opset >= 11), size - 1)).reshape(shape)
    if d.name != "ScatterElements":
        return [x, indices], {"axis": axis}, 1
    reduction = d.choice(["add", "mul", *["max", "min"] * (d.opset >= 18)])
    return [x, indices, d.floats(*shape)], {"axis": axis, "reduction": reduction}, 1


@makes("TopK")
def _top(d):
    axis = d.axis(x := np.round(d.tensor()))
    k, attributes = d.randint(1, x.shape[axis]), {"axis": axis} | d.some(largest=0)
    return ([x], attributes | {"k": k}, 2) if d.opset < 10 else ([x, i64([k])], attributes, 2)


@makes("CumSum")
def _cumulative(d):
    return (
        [x := d.tensor(), i64(d.axis(x)).reshape([1] * d.flip())],
        d.some(exclusive=1, reverse=1),
        1,
    )


@makes("OneHot")
def _one_hot(d):
    indices, depth = i64(d.ints(3, 0, 3)), i64(4).reshape([1] * d.flip())
    return [indices, depth, d.floats(2)], d.some(axis=0), 1


@makes("RoiAlign")
def _roi_align(d):
    boxes = np.concatenate([d.floats(2, 2, low=0, high=2), d.floats(2, 2, low=3, high=5)], 1)
    attributes = d.some(output_height=2, output_width=3, sampling_ratio=2, spatial_scale=0.5)
    attributes |= d.some(coordinate_transformation_mode="output_half_pixel")
    return [d.floats(2, 2, 6, 6), boxes, i64([1, 0])], attributes, 1


@makes("Trilu")
def _triangle(d):
    return [d.tensor(2), *[i64(d.randint(-2, 2))] * d.flip()], d.some(upper=0), 1


@makes("DepthToSpace SpaceToDepth")
def _blocks(d):
    return [d.floats(2, 8, 4, 6)], {"blocksize": 2} | d.some(mode="CRD"), 1


@makes("Resize Upsample")
def _resize(d):
    x = d.floats(1, 2, *d.choices([4, 5, 7, 10], k=2))
    factors = [1, 2, 3, 1.5] + [0.5, 0.6, 0.7, 1.3] * (d.name == "Resize")
    scales = np.float32([1, 1, *d.choices(factors, k=2)])
    if d.opset < 11:
        attributes = d.some(mode="linear")
        if d.opset < 9:
            return [x], attributes | {"scales": scales.tolist()}, 1
        return [x, scales], attributes, 1
    coordinates = d.choice(["half_pixel", "pytorch_half_pixel", "align_corners", "asymmetric"])
    attributes = d.some(
        mode=d.choice(["linear", "cubic"]),
        coordinate_transformation_mode=coordinates,
        nearest_mode=d.choice(["floor", "ceil", "round_prefer_ceil"]),
    )
    empty = np.float32([]) if d.opset < 13 else None
    if d.flip():
        return [x, empty, scales], attributes, 1
    return [x, empty, empty, i64([1, 2, *d.ints(2, 1, 8)])], attributes, 1


@makes("GridSample")
def _grid_sample(d):
    modes = ["bilinear", "bicubic"] if d.opset < 20 else ["linear", "cubic"]
    attributes = d.some(
        mode=d.choice(["nearest", *modes]),
        padding_mode=d.choice(["border", "reflection"]),
        align_corners=1,
    )
    if "cubic" in attributes.get("mode", "") and attributes.get("padding_mode") == "border":
        del attributes["padding_mode"]  # onnxruntime clamps the point, not the pixels around it
    return [d.floats(1, 2, 3, 4), d.floats(1, 2, 3, 2, low=-1.3, high=1.3)], attributes, 1


@makes("QuantizeLinear DequantizeLinear")
def _quantize(d):
    x, dtype = d.tensor(2), d.choice([np.int8, np.uint8])
    axis = d.axis(x)
    shape = [x.shape[axis]] if d.opset >= 13 and d.flip() else []
    x = x if d.name[0] == "Q" else np.abs(x * 50).astype(dtype)
    zero = d.floats(*shape, low=0, high=9).astype(dtype)
    return [x, d.floats(*shape, low=0.01, high=0.1), zero], {"axis": axis}, 1


@makes("Cast")
def _cast(d):
    x = np.abs(d.tensor() * 9).astype(d.choice([np.float32, np.float16, np.int64, bool]))
    return [x], {"to": d.choice([1, 2, 3, 6, 7, 9, 10, 11])}, 1


def sample(name, seed):
    """A model and its inputs. It may well be one that onnxruntime does not take."""
    d = Dice(f"{name}{seed}")
    schemas = [
        s for s in onnx.defs.get_all_schemas_with_history() if (s.name, s.domain) == (name, "")
    ]
    schemas = [s for s in schemas if not s.deprecated and s.since_version <= 24]
    schema = d.choice([s for s in schemas if s.since_version > 1] or schemas)
    d.name, d.opset = name, max(schema.since_version, 7)
    schema = onnx.defs.get_schema(name, d.opset)
    operands, attributes, results = MAKERS[name](d)
    while operands[-1] is None:
        operands.pop()
    inputs = {f"x{i}": np.array(each) for i, each in enumerate(operands) if each is not None}
    node = helper.make_node(
        name,
        [f"x{i}" * (each is not None) for i, each in enumerate(operands)],
        [f"y{i}" for i in range(results)],
        **{key: value for key, value in attributes.items() if key in schema.attributes},
    )
    ports = [
        helper.make_tensor_value_info(key, helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)
        for key, x in inputs.items()
    ]
    outputs = [onnx.ValueInfoProto(name=each) for each in node.output]
    graph = helper.make_graph([node], "main", ports, outputs)
    opsets = [helper.make_opsetid("", d.opset)]
    return helper.make_model(graph, ir_version=10, opset_imports=opsets), inputs
