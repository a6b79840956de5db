"""How a tensor constant in an ONNX function becomes an initializer of the main graph."""

from __future__ import annotations

from onnx import SparseTensorProto, TensorProto, helper

from explorer.dialects.onnx import headers, ops
from explorer.dialects.onnx.scoping import is_attribute_value
from explorer.dialects.onnx.tensors import Tensor
from explorer.ir import Op, Region, Rewriter, Value
from explorer.ir.hooks.lifting import Lifting

_ELEMENTS = {
    int: TensorProto.INT64,
    float: TensorProto.FLOAT,
    bytes: TensorProto.STRING,
}
_LISTS = {"value_ints": int, "value_floats": float, "value_strings": bytes}
_SCALARS = {"value_int": int, "value_float": float, "value_string": bytes}


class OnnxLifting(Lifting):
    def is_constant(self, op: Op) -> bool:
        return op.kind in (ops.INITIALIZER, ops.operator("Constant")) and len(op.results) == 1

    def refuse_constant(self, constant: Op) -> str | None:
        for attribute in constant.attrs.values():
            if reference := getattr(attribute, "reference", ""):
                return f"its value is the attribute `{reference}`, which each call chooses"
        tensor = _tensor(constant)
        if tensor is None:
            return "it does not have exactly one value"
        if isinstance(tensor.proto, SparseTensorProto):
            return "it is sparse, and few operators accept a sparse initializer"
        return None

    def is_sealed(self, region: Region) -> bool:
        return is_attribute_value(region)

    def initializer(self, constant: Op, name: str) -> Op:
        tensor = _tensor(constant)
        assert tensor is not None
        result = Value(name, tensor.type)
        return Op(ops.INITIALIZER, (), [result], {"value": tensor}, location=constant.location)

    def allow_initializers(self, rewriter: Rewriter) -> None:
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


hooks = [OnnxLifting()]
