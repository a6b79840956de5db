"""A user's pass makes nodes from an operator's name and plain values."""

from __future__ import annotations

from typing import Any

import numpy as np
from onnx import numpy_helper

from explorer.dialects.onnx.attributes import Attribute, attribute
from explorer.dialects.onnx.ops import normal_domain, operator
from explorer.dialects.onnx.tensors import Tensor
from explorer.ir import ExplorerError, OpKind
from explorer.ir.hooks.building import Building


class OnnxBuilding(Building):
    def kind(self, kind: OpKind) -> OpKind:
        if kind != OpKind("onnx", kind.name):
            return kind
        domain, _, op_type = kind.name.removeprefix("onnx.").rpartition(".")
        return operator(op_type, normal_domain(domain))

    def attribute(self, value: Any) -> Any:
        if value is None or isinstance(value, Attribute | Tensor):
            return value
        try:
            return attribute(
                numpy_helper.from_array(value) if isinstance(value, np.ndarray) else value
            )
        except (TypeError, ValueError) as error:
            raise ExplorerError(f"ONNX has no attribute value like {value!r}: {error}") from None


hooks = [OnnxBuilding()]
