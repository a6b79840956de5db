"""Samples of convolutions, pools, normalisations, attention and operators on images."""

import numpy as np

from tests.support.operator_samples.dice import i64, makes


@makes("MaxPool AveragePool LpPool")
def _pool(d):
    sizes, attributes = d.window()
    attributes |= d.some(count_include_pad=1, p=d.randint(1, 3), storage_order=1)
    attributes |= d.some(ceil_mode=1)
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
    attributes = d.some(epsilon=0.01, momentum=0.8)
    if d.name[0] == "B" and d.opset >= 14 and d.flip():
        return [x, *vectors], attributes | {"training_mode": 1}, 3
    return [x, *vectors], attributes, 1


@makes("LayerNormalization RMSNormalization")
def _layer_normalization(d):
    x = d.floats(*d.ints(d.randint(1, 4), 3, 4))
    axis = d.axis(x)
    vectors = [d.floats(*x.shape[axis:]) for _ in range(1 + (d.name[0] == "L" and d.flip()))]
    results = d.choice([1, 3]) if d.name[0] == "L" else 1
    return [x, *vectors], {"axis": axis} | d.some(epsilon=0.01), results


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


@makes("RoiAlign")
def _roi_align(d):
    boxes = np.concatenate([d.floats(2, 2, low=0, high=2), d.floats(2, 2, low=3, high=5)], 1)
    attributes = d.some(output_height=2, output_width=3, sampling_ratio=2, spatial_scale=0.5)
    attributes |= d.some(coordinate_transformation_mode="output_half_pixel", mode="max")
    return [d.floats(2, 2, 6, 6), boxes, i64([1, 0])], attributes, 1


@makes("Resize Upsample")
def _resize(d):
    rank = d.choice([1, 2, 2, 3])
    x = d.floats(1, 2, *d.choices([1, 4, 5, 7, 10], k=rank))
    factors = [1, 2, 3, 1.5, 1.1] + [0.5, 0.6, 0.7, 1.3] * (d.name == "Resize")
    scales = np.float32([1, 1, *d.choices(factors, k=rank)])
    if d.opset < 11:
        attributes = d.some(mode="linear")
        if d.opset < 9:
            return [x], attributes | {"scales": scales.tolist()}, 1
        return [x, scales], attributes, 1
    coordinates = ["half_pixel", "pytorch_half_pixel", "align_corners", "asymmetric"]
    coordinates += ["tf_crop_and_resize", *["half_pixel_symmetric"] * (d.opset >= 19)]
    attributes = d.some(
        mode=d.choice(["linear", "cubic"]),
        coordinate_transformation_mode=d.choice(coordinates),
        nearest_mode=d.choice(["floor", "ceil", "round_prefer_ceil"]),
    )
    if d.random() < 0.3:
        attributes |= d.some(antialias=1, exclude_outside=1, cubic_coeff_a=-0.5)
    roi = empty = np.float32([]) if d.opset < 13 else None
    if attributes.get("coordinate_transformation_mode") == "tf_crop_and_resize":
        roi = np.float32([0, 0, *[0.2] * rank, 1, 1, *[1.2] * rank])
    if d.flip():
        return [x, roi, scales], attributes, 1
    sizes = d.ints(rank, 1, 8)
    if d.opset >= 18 and roi is None and d.flip():
        attributes |= d.some(keep_aspect_ratio_policy=d.choice(["not_larger", "not_smaller"]))
        return [x, None, None, i64(sizes)], attributes | {"axes": range(2, x.ndim)}, 1
    return [x, roi, empty, i64([1, 2, *sizes])], attributes, 1


@makes("GridSample")
def _grid_sample(d):
    modes = ["bilinear", "bicubic"] if d.opset < 20 else ["linear", "cubic"]
    attributes = d.some(
        mode=d.choice(["nearest", *modes]),
        padding_mode=d.choice(["border", "reflection"]),
        align_corners=1,
    )
    return [d.floats(1, 2, 3, 4), d.floats(1, 2, 3, 2, low=-1.3, high=1.3)], attributes, 1


@makes("MeanVarianceNormalization")
def _mean_variance(d):
    return [d.floats(*d.ints(4, 2, 3))], d.some(axes=d.choice([[2, 3], [0, 1, 2, 3]])), 1


@makes("NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss")
def _loss(d):
    x = d.floats(3, 4, *d.ints(d.randint(0, 2), 1, 3))
    labels = i64(d.floats(3, *x.shape[2:], low=0, high=4))
    attributes = d.some(reduction=d.choice(["none", "sum"]), ignore_index=1)
    return [x, labels, d.maybe(d.floats(4, low=0.1))], attributes, 1


@makes("Attention")
def _attention(d):
    heads, past = d.choice([2, 4]), d.flip()
    q, k, v = d.floats(2, heads, 3, 4), d.floats(2, 2, 5, 4), d.floats(2, 2, 5, 4)
    if d.flip():
        return [q, k, v], d.some(is_causal=1, scale=0.3), 1
    mask = d.floats(3, 5 + 2 * past)
    caches = [d.floats(2, 2, 2, 4) for _ in range(2 * past)]
    attributes = d.some(is_causal=1, scale=0.3, softcap=1.5, qk_matmul_output_mode=d.randint(1, 3))
    return [q, k, v, d.choice([None, mask, mask > -1]), *caches], attributes, d.choice([3, 4])


@makes("RotaryEmbedding")
def _rotary(d):
    turned, positions = d.choice([4, 8]), d.maybe(i64([d.ints(3, 0, 5), d.ints(3, 0, 5)]))
    tables = [d.floats(*([2, 3] if positions is None else [6]), turned // 2) for _ in range(2)]
    x = d.choice([d.floats(2, 2, 3, 8), d.floats(2, 3, 16)])
    attributes = {"num_heads": 2, "rotary_embedding_dim": turned} | d.some(interleaved=1)
    return [x, *tables, positions], attributes, 1


@makes("AffineGrid")
def _affine_grid(d):
    rank = d.randint(2, 3)
    size = i64([2, 1, *d.ints(rank, 1, 4)])
    return [d.floats(2, rank, rank + 1), size], d.some(align_corners=1), 1


@makes("Col2Im")
def _columns_to_image(d):
    image, block, strides = i64(d.ints(2, 4, 6)), i64(d.ints(2, 1, 3)), d.ints(2, 1, 2)
    pad = d.randint(0, 1)
    x = d.floats(2, 2 * block.prod(), ((image + 2 * pad - block) // strides + 1).prod())
    return [x, image, block], {"strides": strides, "pads": [pad] * 4}, 1


@makes("DeformConv")
def _deformable(d):
    group, offsets = d.ints(2, 1, 2)
    operands = [d.floats(1, 2, 4, 4), d.floats(2, 2 // group, 2, 2), d.floats(1, offsets * 8, 3, 3)]
    optional = [d.maybe(d.floats(2)), d.maybe(d.floats(1, offsets * 4, 3, 3))]
    return operands + optional, {"group": group, "offset_group": offsets}, 1


@makes("MaxRoiPool")
def _roi_pool(d):
    boxes = np.float32([[d.randint(0, 1), *d.ints(2, 0, 2), *d.ints(2, 3, 5)] for _ in range(2)])
    attributes = {"pooled_shape": d.ints(2, 1, 3)} | d.some(spatial_scale=0.5)
    return [d.floats(2, 2, 6, 6), boxes], attributes, 1


@makes("MaxUnpool")
def _unpool(d):
    places = i64(d.sample(range(32), 8)).reshape(1, 2, 2, 2)
    operands = [d.floats(1, 2, 2, 2), places, d.maybe(i64([1, 2, 4, 4]))]
    return operands, {"kernel_shape": [2, 2], "strides": [2, 2]}, 1


@makes("NonMaxSuppression")
def _suppression(d):
    limits = [i64([d.randint(0, 4)]), d.floats(1, low=0, high=1), d.maybe(d.floats(1))]
    d.data = (1,)
    return [d.floats(2, 6, 4, low=0), d.floats(2, 2, 6), *limits], d.some(center_point_box=1), 1
