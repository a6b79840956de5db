"""Samples of operators that move, pick or make elements."""

import numpy as np
from onnx import numpy_helper

from tests.support.operator_samples.dice import i64, makes


@makes("Pad")
def _pad(d):
    x = d.floats(*d.ints(d.randint(1, 3), 4, 5))
    mode = d.choice(["constant", "reflect", "edge", *["wrap"] * (d.opset >= 19)])
    axes = d.axes(x) if d.opset >= 18 and d.flip() else None
    pads = d.ints(2 * len(axes or x.shape), -1, d.choice([2, 2, 6]))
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
    if d.random() < 0.3:
        ends[0] = d.choice([2**63 - 1, -(2**63), 2**31 - 1])
    if d.opset < 10:
        return [x], {"starts": starts, "ends": ends, "axes": axes}, 1
    steps = d.choices([1, 2, -1, -2], k=len(axes))
    return [x, i64(starts), i64(ends), i64(axes), d.maybe(i64(steps))], {}, 1


@makes("Split")
def _split(d):
    parts = d.ints(d.randint(1, 3), 0, 3)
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
    if d.name == "Squeeze" and d.random() < 0.2:
        return [x], {}, 1
    return ([x], {"axes": axes}, 1) if d.opset < 13 else ([x, i64(axes)], {}, 1)


@makes("Gather GatherElements Scatter ScatterElements")
def _gather(d):
    axis = d.axis(x := d.tensor(may_be_empty=False))
    size = x.shape[axis]
    shape = (
        d.ints(d.randint(0, 2), 1, 3) if d.name == "Gather" else [d.randint(1, n) for n in x.shape]
    )
    indices = i64(d.ints(int(np.prod(shape)), -size * (d.opset >= 11), size - 1)).reshape(shape)
    indices = indices.astype(d.choice([np.int32, np.int64]))
    if d.name.startswith("Gather"):
        return [x, indices], {"axis": axis}, 1
    d.data = (0, 2)
    reduction = d.choice(["none", "add", "mul", *["max", "min"] * (d.opset >= 18)])
    return [x, indices, d.floats(*shape)], {"axis": axis, "reduction": reduction}, 1


@makes("TopK")
def _top(d):
    axis = d.axis(x := np.round(d.tensor()))
    k, attributes = d.randint(0, x.shape[axis]), {"axis": axis} | d.some(largest=0)
    return ([x], attributes | {"k": k}, 2) if d.opset < 10 else ([x, i64([k])], attributes, 2)


@makes("OneHot")
def _one_hot(d):
    indices, depth = d.tensor(low=-6, high=6), i64(4).reshape([1] * d.flip())
    d.data = (2,)
    return [d.choice([indices, i64(indices)]), depth, d.floats(2)], d.some(axis=0), 1


@makes("Trilu")
def _triangle(d):
    return [d.tensor(2), *[i64(d.randint(-2, 2))] * d.flip()], d.some(upper=0), 1


@makes("DepthToSpace SpaceToDepth")
def _blocks(d):
    return [d.floats(2, 8, 4, 6)], {"blocksize": 2} | d.some(mode="CRD"), 1


@makes("GatherND ScatterND")
def _by_coordinates(d):
    x = d.tensor(may_be_empty=False)
    batch = d.randrange(x.ndim) if d.name == "GatherND" and d.opset >= 12 else 0
    depth = d.randint(1, x.ndim - batch)
    outer = [*x.shape[:batch], *d.ints(d.randint(0, 2), 0, 3)]
    sizes = x.shape[batch : batch + depth]
    points = [[d.randrange(-n, n) for n in sizes] for _ in range(int(np.prod(outer)))]
    indices = i64(points).reshape(*outer, depth)
    if d.name == "GatherND":
        return [x, indices], {"batch_dims": batch}, 1
    d.data = (0, 2)
    reduction = d.choice(["none", "add", "mul", *["max", "min"] * (d.opset >= 18)])
    return [x, indices, d.floats(*outer, *x.shape[depth:])], {"reduction": reduction}, 1


@makes("TensorScatter")
def _cache_update(d):
    starts = d.maybe(i64(d.ints(2, 0, 3)))
    return [d.floats(2, 2, 5, 3), d.floats(2, 2, 2, 3), starts], d.some(mode="circular"), 1


@makes("Concat")
def _concat(d):
    axis = d.axis(x := d.tensor())
    others = [np.repeat(x, d.randint(0, 2), axis) + 1 for _ in range(d.randint(0, 2))]
    return [x, *others], {"axis": axis}, 1


@makes("Reshape")
def _reshape(d):
    x = d.tensor(0)
    shape = d.sample([*x.shape, 1], x.ndim + 1)
    shape[d.randint(0, x.ndim)] = -1
    shapes = [shape, x.shape[::-1], [0, -1], [0] * x.ndim]
    return [x, i64(d.choice(shapes))], d.some(allowzero=1), 1


@makes("Transpose Identity Dropout")
def _transpose(d):
    x = d.tensor(0)
    return [x], d.some(perm=d.sample(range(x.ndim), x.ndim)) if x.ndim else {}, 1


@makes("Expand")
def _expand(d):
    whole = d.tensor(0)
    return [d.broadcasting(whole), i64(d.broadcasting(whole).shape)], {}, 1


@makes("Tile")
def _tile(d):
    return [x := d.tensor(), i64(d.choices(range(4), [1, 5, 5, 2], k=x.ndim))], {}, 1


@makes("Where")
def _where(d):
    whole, d.data = d.tensor(0), (1, 2)
    return [d.broadcasting(whole) > 0, d.broadcasting(whole), d.broadcasting(whole)], {}, 1


@makes("Compress")
def _compress(d):
    axis = d.axis(x := d.tensor())
    return [x, d.floats(d.randint(0, x.shape[axis])) > 0], d.some(axis=axis), 1


@makes("Unique")
def _unique(d):
    return [x := np.round(d.tensor())], d.some(axis=d.axis(x), sorted=0), d.randint(1, 4)


@makes("ReverseSequence")
def _reverse(d):
    x, batch = d.floats(*d.ints(d.randint(2, 3), 1, 4)), d.randint(0, 1)
    lengths = i64(d.ints(x.shape[batch], 0, x.shape[1 - batch]))
    return [x, lengths], {"batch_axis": batch, "time_axis": 1 - batch}, 1


@makes("CenterCropPad")
def _crop(d):
    axes = d.axes(x := d.tensor())
    return [x, i64(d.ints(len(axes), 1, 6))], {"axes": axes}, 1


@makes("EyeLike")
def _eye(d):
    return [d.floats(*d.ints(2, 0, 4))], d.some(k=d.randint(-5, 5), dtype=d.choice([1, 7, 11])), 1


@makes("ConstantOfShape")
def _filled(d):
    d.data = ()
    value = d.floats(1, high=9).astype(d.choice([np.float32, np.float16, np.int64, np.int8, bool]))
    return [i64(d.tensor(0).shape)], d.some(value=numpy_helper.from_array(value)), 1


@makes("Range")
def _range(d):
    d.data = ()
    step = np.float32(d.choice([1, 2, -1, -3, 0.7, 1.1]))
    return [d.floats(low=-9, high=9), np.round(d.floats(low=-9, high=9)), step], {}, 1


@makes("SplitToSequence")
def _split_to_sequence(d):
    axis = d.axis(x := d.tensor())
    split = d.choice([None, i64(2), i64([1, x.shape[axis] - 1])])
    return [x, split], {"axis": axis} | d.some(keepdims=0), 1


@makes("SequenceConstruct")
def _sequence(d):
    return [d.tensor(0) for _ in range(d.randint(1, 3))], {}, 1


@makes("ConcatFromSequence SequenceAt SequenceErase SequenceInsert SequenceLength")
def _of_a_sequence(d):
    x, length = d.tensor(), d.randint(1, 3)
    items, position = [x + i for i in range(length)], i64(d.randrange(-length, length))
    others = {
        "SequenceAt": [position],
        "SequenceErase": [d.maybe(position)],
        "SequenceInsert": [-x, d.choice([None, position, i64(length)])],
    }
    d.keeps_types, d.data = True, ()
    return [items, *others.get(d.name, ())], {"axis": d.axis(x)} | d.some(new_axis=1), 1
