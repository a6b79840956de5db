"""Samples of elementwise operators, reductions, products and transforms."""

import numpy as np

from tests.support.operator_samples.dice import i64, makes


@makes(
    "ReduceSum ReduceMean ReduceMax ReduceMin ReduceProd ReduceL1 ReduceL2 ReduceLogSum "
    "ReduceLogSumExp ReduceSumSquare"
)
def _reduce(d):
    x, attributes = d.tensor(0, low=d.choice([0.1, -2])), d.some(keepdims=0)
    if not x.ndim:
        return [x], attributes, 1
    if d.opset < (13 if d.name == "ReduceSum" else 18):
        return [x], attributes | d.some(axes=d.axes(x)), 1
    return [x, *[i64(d.axes(x))] * d.flip()], attributes | d.some(noop_with_empty_axes=1), 1


@makes("Softmax LogSoftmax Hardmax Flatten LpNormalization ArgMax ArgMin")
def _along_an_axis(d):
    x = d.tensor(d.choice([1, 2]))
    x = np.round(x) if d.name.startswith("Arg") else x
    return [x], d.some(axis=d.axis(x), keepdims=0, select_last_index=1, p=1), 1


@makes(
    "Abs Ceil Celu Cos Elu Erf Exp Floor Gelu HardSigmoid HardSwish LeakyRelu Mish Neg Relu Round "
    "Selu Shrink Sigmoid Sign Softplus Softsign Tanh ThresholdedRelu Swish Shape Size NonZero "
    "Acos Acosh Asin Asinh Atan Atanh Cosh Sin Sinh Tan Log Sqrt Reciprocal IsInf IsNaN"
)
def _unary(d):
    attributes = d.some(alpha=0.3, beta=0.4, gamma=1.5, lambd=1.0, bias=0.2, approximate="tanh")
    x = d.tensor(0) * d.choice([1, 1, 100])
    attributes |= d.some(detect_negative=0, detect_positive=0)
    return [np.asarray(x, np.float32)], attributes | d.some(start=-2, end=d.randint(-3, 5)), 1


@makes(
    "Add Sub Mul Div Pow Mod Min Max Sum Mean PRelu Less Greater Equal LessOrEqual GreaterOrEqual"
)
def _binary(d):
    a = d.tensor(0, low=-9, high=9)
    b = d.broadcasting(a, low=1, high=3) * d.choice([1, -1])
    operands = [a, np.asarray(np.round(b) if d.flip() else b, np.float32)]
    if d.name in ("Min", "Max", "Sum", "Mean"):
        operands = [*operands, d.broadcasting(a)][: d.randint(1, 3)]
    if d.name not in ("PRelu", "Div", "Mod"):
        d.shuffle(operands)
    d.data = (0, 1)
    return operands, d.some(fmod=1), 1


@makes("And Or Xor Not BitwiseAnd BitwiseOr BitwiseXor BitwiseNot BitShift")
def _bits(d):
    a = d.tensor(0, low=-40, high=40)
    b = d.broadcasting(a, low=-2, high=d.choice([2, 30]))
    d.data = (0, 1)
    return [a, b][: 1 if "Not" in d.name else 2], {"direction": d.choice(["LEFT", "RIGHT"])}, 1


@makes("MatMul")
def _matmul(d):
    (m, k, n), batch = d.choices(range(5), [1, 4, 4, 4, 4], k=3), d.ints(d.randint(0, 2), 1, 3)
    a = d.floats(*d.choice([[k], [*batch, m, k]]))
    b = d.floats(*d.choice([[k], [k, n], [*(d.choice([1, size]) for size in batch), k, n]]))
    d.data = (0, 1)
    return [a, b], {}, 1


@makes("Einsum")
def _einsum(d):
    equations = ["ij,jk->ik", "bij,bjk->bik", "ii->i", "ii", "ij->", "ij -> ji", "i,i", "i,j->ij"]
    equations += ["...ij,...jk->...ik", "ij,jk,kl->il", "kj,ji", "bhqd,bhkd->bhqk", "iJ,Jk", "...i"]
    equation = d.choice(equations)
    sizes = {letter: d.randint(1, 3) for letter in sorted(set(equation))}
    terms = equation.split("->")[0].strip().replace("...", ".").split(",")
    shapes = [[d.choice([1, sizes[c]]) if c in "b." else sizes[c] for c in t] for t in terms]
    return [d.floats(*shape) for shape in shapes], {"equation": equation}, 1


@makes("Det")
def _determinant(d):
    return [d.floats(*d.ints(d.randint(0, 2), 1, 3), *d.ints(1, 1, 4) * 2)], {}, 1


@makes("DFT")
def _fourier(d):
    x = d.floats(*d.ints(d.randint(2, 3), 2, 8), d.randint(1, 2))
    axis, length = d.randrange(1, x.ndim - 1), d.maybe(i64(d.randint(2, 9)))
    attributes = {"axis": axis} | d.some(inverse=1, onesided=1)
    return [x, length, i64(axis) if d.opset >= 20 else None], attributes, 1


@makes("STFT")
def _short_time_fourier(d):
    length, signal = d.randint(2, 8), d.floats(2, 20, *d.choice([[], [1], [2]]))
    operands = [signal, i64(d.randint(1, 5)), d.maybe(d.floats(length)), i64(length)]
    return operands, d.some(onesided=0), 1


@makes("BlackmanWindow HammingWindow HannWindow")
def _window(d):
    d.data = ()
    return [i64(d.randint(1, 9))], d.some(periodic=0, output_datatype=11), 1


@makes("MelWeightMatrix")
def _mel_weights(d):
    d.data = ()
    sizes = [i64(d.randint(2, 8)), i64(d.choice([16, 32, 50])), i64(8000)]
    return [*sizes, d.floats(low=0, high=300), d.floats(low=2000, high=3900)], {}, 1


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
    return [d.tensor(), *(d.maybe(d.floats()) for _ in range(2))], {}, 1


@makes("CumSum CumProd")
def _cumulative(d):
    axis = np.array(d.axis(x := d.tensor()), d.choice([np.int32, np.int64]))
    return [x, axis.reshape([1] * d.flip())], d.some(exclusive=1, reverse=1), 1
