"""How a tensor constant in an ONNX function becomes an initializer of the main graph."""

from __future__ import annotations

from onnx import SparseTensorProto, TensorProto, helper

from explorer.dialects.onnx import headers, ops
from explorer.dialects.onnx.tensors import Tensor
from explorer.ir import Op, Rewriter, Value

_ELEMENTS = {
    int: TensorProto.INT64,
    float: TensorProto.FLOAT,
    bytes: TensorProto.STRING,
}
_LISTS = {"value_ints": int, "value_floats": float, "value_strings": bytes}
_SCALARS = {"value_int": int, "value_float": float, "value_string": bytes}


def refuse_constant(constant: Op) -> str | None:
    """Why this constant cannot become an initializer; `None` if it can."""
    for attribute in constant.attrs.values():
        if reference := getattr(attribute, "reference", ""):
            return f"its value is the attribute `{reference}`, which each call chooses"
    tensor = _tensor(constant)
    if tensor is None:
        return "it does not have exactly one value"
    if isinstance(tensor.proto, SparseTensorProto):
        return "it is sparse, and few operators accept a sparse initializer"
    return None


def initializer(constant: Op, name: str) -> Op:
    """An op for the entry function, whose result `name` is the same tensor."""
    tensor = _tensor(constant)
    assert tensor is not None
    result = Value(name, tensor.type)
    return Op(ops.INITIALIZER, (), [result], {"value": tensor})


def allow_initializers(rewriter: Rewriter) -> None:
    """Make any edits that the module needs before it can hold such an op."""
    why = "where an initializer need not be an input"
    headers.require_ir_version(rewriter, headers.PLAIN_INITIALIZERS_SINCE, why)


def _tensor(constant: Op) -> Tensor | None:
    if len(constant.attrs) != 1:
        return None
    ((name, attribute),) = constant.attrs.items()
    value = attribute if constant.kind is ops.INITIALIZER else attribute.value
    if isinstance(value, Tensor):
        return value
    is_list = isinstance(value, list)
    items, wanted = (value, _LISTS.get(name)) if is_list else ([value], _SCALARS.get(name))
    if wanted is None or not all(isinstance(item, wanted) for item in items):
        return None
    return Tensor(helper.make_tensor("", _ELEMENTS[wanted], [len(items)] * is_list, items))
