"""Samples of casts, quantised operators and operators on strings."""

import ml_dtypes
import numpy as np
from onnx import helper

from tests.support.operator_samples.dice import i64, makes

BYTES = [np.int8, np.uint8]
SMALL = [ml_dtypes.int4, ml_dtypes.uint4, ml_dtypes.float8_e4m3fn, ml_dtypes.float8_e5m2]
WORDS = ["the", "The", "café", "", "a b", "a,,b", " x ", "12", "٣"]


@makes("Cast CastLike")
def _cast(d):
    dtypes = [*BYTES, *SMALL, np.float16, np.float32, np.float64, np.int32, np.int64, np.uint64]
    to = np.dtype(d.choice([*dtypes, bool, object, ml_dtypes.bfloat16]))
    x = d.tensor(0, low=0 if "int" in to.name else -7, high=7)
    if d.name == "CastLike":
        d.keeps_types = True
        return [x, np.array(["0"], object) if to.kind == "O" else np.zeros(1, to)], {}, 1
    return [x], {"to": helper.np_dtype_to_tensor_dtype(to)} | d.some(saturate=0), 1


@makes("BitCast")
def _bit_cast(d):
    d.keeps_types = True
    return [d.tensor(0)], {"to": d.choice([1, 6, 12])}, 1


@makes("QuantizeLinear DequantizeLinear")
def _quantize(d):
    x, d.keeps_types = d.tensor(2), True
    dtype = np.dtype(d.choice([*BYTES * 3, np.int16, np.uint16, *SMALL]))
    attributes, shape = {"axis": (axis := d.axis(x))}, []
    if d.opset >= 21 and d.random() < 0.3:
        attributes["block_size"], shape = 2, list(x.shape)
        shape[axis] = (shape[axis] + 1) // 2
    elif d.opset >= 13 and d.flip():
        shape = [x.shape[axis]]
    scale = d.floats(*shape, low=0.01, high=0.1) * d.choice([1, 1, 1e-8, 30])
    real = d.choice([np.float32, np.float32, np.float16]) if d.opset >= 19 else np.float32
    is_integer = "int" in dtype.name
    zero = d.integers(dtype, *shape) if is_integer else np.zeros(shape, dtype)
    if d.name == "QuantizeLinear":
        x = x.astype(real)
    else:
        x = d.integers(dtype, *x.shape) if is_integer else x.astype(dtype)
    return [x, scale.astype(real), d.choice([zero, zero, None])], attributes | d.some(saturate=0), 1


@makes("DynamicQuantizeLinear")
def _dynamic(d):
    return [np.asarray(d.tensor(0, low=d.choice([-2, 0])) * d.choice([0, 1, 1, 1e4]), "f")], {}, 3


@makes("MatMulInteger QLinearMatMul ConvInteger QLinearConv")
def _integer_product(d):
    (left, right), d.keeps_types, d.data = d.choices(BYTES, k=2), True, ()
    channels, attributes = d.randint(1, 3), {}
    if "Conv" in d.name:
        sizes, attributes = d.window()
        a, b = d.integers(left, 1, 2, *sizes), [channels, 2, *attributes["kernel_shape"]]
    else:
        inner = d.choice([1, 3, 700])
        a, b = d.integers(left, *d.ints(d.randint(1, 2), 1, 3), inner), [inner, channels]
    b, each = d.integers(right, *b), d.choice([[], [1], [channels]])
    a_zero, b_zero = d.integers(left), d.integers(right, *each)
    if "Integer" in d.name:
        return [a, b, d.maybe(a_zero), d.maybe(b_zero)], attributes, 1
    a_scale, b_scale, scale = (d.floats(*shape, low=0.01, high=0.1) for shape in ([], each, []))
    bias = d.maybe(np.int32(d.ints(channels, -999, 999))) if "Conv" in d.name else None
    return [a, a_scale, a_zero, b, b_scale, b_zero, scale, d.integers(left), bias], attributes, 1


@makes("StringConcat StringNormalizer StringSplit RegexFullMatch")
def _strings(d):
    length, d.data = d.randint(1, 4), ()
    operands = [np.array(d.choices(WORDS, k=length), object) for _ in range(1 + ("Con" in d.name))]
    attributes = {"pattern": d.choice([r"\w+", r"\pL*", r"\d+", "a.*"]), "locale": "C.UTF-8"}
    attributes |= d.some(delimiter=",", maxsplit=1, stopwords=["the"], is_case_sensitive=1)
    attributes |= d.some(case_change_action=d.choice(["LOWER", "UPPER"]))
    return operands, attributes, 1 + (d.name == "StringSplit")


@makes("TfIdfVectorizer")
def _n_grams(d):
    attributes = {"min_gram_length": 1, "max_gram_length": d.randint(1, 2), "ngram_counts": [0, 2]}
    attributes |= {"max_skip_count": d.randint(0, 1), "mode": d.choice(["TF", "IDF", "TFIDF"])}
    attributes |= {"ngram_indexes": d.sample(range(4), 4), "pool_int64s": [1, 2, 1, 2, 2, 1]}
    return [i64(d.ints(6, 1, 3))], attributes | d.some(weights=[0.5, 2.0, 3.0, 4.0]), 1
