"""Where a numpy kernel is trusted: only where the sampled tests hold it against onnxruntime."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto
from onnx.defs import OpSchema, onnx_opset_version

from explorer.dialects.elements import integer_width, kind_of
from explorer.dialects.onnx.evaluation.departures import cast_target, departure
from explorer.dialects.onnx.evaluation.nodes import KernelNode
from explorer.dialects.onnx.semantics import may_be_random
from explorer.dialects.onnx.types import element_name

NEWEST_SAMPLED_OPSET = 28
NEWEST_KNOWN_OPSET = onnx_opset_version()
"""One that the installed onnx does not know may have changed what an operator means."""

Condition = Callable[[KernelNode, Sequence[Any]], bool]


def is_trusted(node: KernelNode, schema: OpSchema, operands: Sequence[Any]) -> bool:
    if node.kind.domain:
        return False
    conditions = TRUSTED.get(node.kind.op_type)
    is_known = node.version <= NEWEST_KNOWN_OPSET
    is_sampled = is_known and schema.since_version <= NEWEST_SAMPLED_OPSET
    if is_sampled and conditions is not None and _all_hold(conditions, node, operands):
        return True
    # A random op has no right answer to be held against.
    return may_be_random(node.kind) or departure(node, operands) is not None


def _all_hold(conditions: Sequence[Condition], node: KernelNode, operands: Sequence[Any]) -> bool:
    return not conditions or all(holds(node, operands) for holds in conditions)


def _largest(operands: Sequence[Any]) -> float:
    """The largest size of a number among them; NaN if one is NaN."""
    numbers = (x for x in operands if isinstance(x, np.ndarray) and x.size and x.dtype != object)
    sizes = [abs(float(end)) for x in numbers for end in (x.min(), x.max())]
    return math.nan if any(map(math.isnan, sizes)) else max(sizes, default=0)


def _no_nan(node: KernelNode, operands: Sequence[Any]) -> bool:
    return not np.isnan(_largest(operands))


def _finite(node: KernelNode, operands: Sequence[Any]) -> bool:
    return _largest(operands) < np.inf


def _moderate(node: KernelNode, operands: Sequence[Any]) -> bool:
    """Not even the cube of a number overflows."""
    return _largest(operands) < 1e12


def _floats(node: KernelNode, operands: Sequence[Any]) -> bool:
    return isinstance(operands[0], np.ndarray) and kind_of(operands[0].dtype) == "float"


def _not_empty(node: KernelNode, operands: Sequence[Any]) -> bool:
    return bool(np.size(operands[0]))


def _no_strings(node: KernelNode, operands: Sequence[Any]) -> bool:
    return operands[0].dtype != object and cast_target(node, operands) != TensorProto.STRING


def _defined_cast(node: KernelNode, operands: Sequence[Any]) -> bool:
    """No integer stands for a NaN or an infinity."""
    to_integer = integer_width(element_name(cast_target(node, operands))) is not None
    return not to_integer or not _floats(node, operands) or _finite(node, operands[:1])


def _usual_signal(node: KernelNode, operands: Sequence[Any]) -> bool:
    is_cut = len(operands) > 1 and operands[1] is not None
    is_half_spectrum = node.attribute("inverse") and node.attribute("onesided")
    return np.ndim(operands[0]) >= 3 and not (is_half_spectrum and is_cut)


def _plain_attention(node: KernelNode, operands: Sequence[Any]) -> bool:
    has_options = node.attributes.keys() - {"is_causal", "scale"}
    return len(operands) == 3 and len(node.outputs) == 1 and not has_options


def _not_cropping(node: KernelNode, operands: Sequence[Any]) -> bool:
    return bool(node.attribute("coordinate_transformation_mode") != b"tf_crop_and_resize")


def _has_indices(node: KernelNode, operands: Sequence[Any]) -> bool:
    return bool(np.size(operands[1]))


def _not_all_zero(node: KernelNode, operands: Sequence[Any]) -> bool:
    return bool(np.any(operands[0]))


def _plain_result(node: KernelNode, operands: Sequence[Any]) -> bool:
    """It has one result, and all operands have that result's type."""
    return len(node.outputs) == 1 and len({x.dtype for x in operands if x is not None}) == 1


def _not_reducing(node: KernelNode, operands: Sequence[Any]) -> bool:
    return "reduction" not in node.attributes


def _not_aligning_corners(node: KernelNode, operands: Sequence[Any]) -> bool:
    return bool(node.attribute("coordinate_transformation_mode") != b"align_corners")


def _from_opset_7(node: KernelNode, operands: Sequence[Any]) -> bool:
    return node.version >= 7


def _each(names: str, *conditions: Condition) -> dict[str, tuple[Condition, ...]]:
    return dict.fromkeys(names.split(), conditions)


TRUSTED = {
    **_each("Abs Ceil Floor Neg Reciprocal Round Sqrt Exp Log Erf IsInf IsNaN"),
    **_each("Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh"),
    **_each("Celu Elu Gelu HardSigmoid HardSwish LeakyRelu Mish PRelu Relu Selu Sigmoid"),
    **_each("Softplus Softsign Swish ThresholdedRelu Softmax LogSoftmax"),
    **_each("Add Sub Mul Div Mod Min Max Sum Mean CumSum CumProd ReduceSum"),
    **_each("Equal Greater GreaterOrEqual Less LessOrEqual And Or Xor Not Where"),
    **_each("BitCast BitShift BitwiseAnd BitwiseNot BitwiseOr BitwiseXor"),
    **_each("MatMul Gemm MatMulInteger DequantizeLinear"),
    **_each("Conv ConvTranspose AveragePool GlobalAveragePool"),
    **_each("Shape Size Reshape Flatten Squeeze Unsqueeze Transpose Expand Tile Identity"),
    **_each("Concat Split Slice Pad Trilu DepthToSpace SpaceToDepth ReverseSequence Compress"),
    **_each("Gather GatherElements GatherND NonZero ConstantOfShape EyeLike Range"),
    **_each("SequenceAt SequenceConstruct SequenceEmpty SequenceErase SequenceInsert"),
    **_each("SequenceLength ConcatFromSequence SplitToSequence"),
    **_each("Optional OptionalGetElement OptionalHasElement"),
    **_each("Cast CastLike", _no_strings, _defined_cast),
    **_each("Einsum Pow Shrink ReduceL1 ReduceLogSum ReduceSumSquare", _floats),
    **_each("ReduceMean", _floats, _not_empty),
    **_each("ReduceLogSumExp NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss", _floats, _finite),
    **_each("ArgMax ArgMin Hardmax ReduceMax ReduceMin TopK Sign QuantizeLinear", _no_nan),
    **_each("Scatter ScatterElements ScatterND", _no_nan),
    **_each("Clip MaxPool GlobalMaxPool DynamicQuantizeLinear", _finite),
    **_each("BatchNormalization GroupNormalization InstanceNormalization", _moderate),
    **_each("LayerNormalization RMSNormalization LpNormalization LRN ReduceProd", _moderate),
    **_each("DFT STFT", _moderate, _usual_signal),
    **_each("Attention", _moderate, _plain_attention),
    **_each("LpPool GlobalLpPool ReduceL2 RNN GRU LSTM GridSample RoiAlign", _floats, _moderate),
    **_each("Resize Upsample", _floats, _moderate, _not_cropping),
}
"""Each operator, with the conditions beyond which the samples found the two to differ."""

# Colab's protobuf allows only onnx 1.22, in which some kernels are missing or have more faults.
_FAULTY_BEFORE_ONNX_1_24 = (
    "GlobalLpPool GlobalMaxPool GroupNormalization Softplus "
    "NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss"
)
_CONDITIONS_BEFORE_ONNX_1_24 = {
    **_each("LayerNormalization RMSNormalization", _plain_result),
    "DynamicQuantizeLinear": (_not_all_zero,),
    "Gather": (_has_indices,),
    "Gemm": (_from_opset_7,),
    "Resize": (_not_aligning_corners,),
    "ScatterND": (_not_reducing,),
}
if np.lib.NumpyVersion(onnx.__version__) < "1.24.0":
    for name in _FAULTY_BEFORE_ONNX_1_24.split():
        del TRUSTED[name]
    for name, more in _CONDITIONS_BEFORE_ONNX_1_24.items():
        TRUSTED[name] += more
