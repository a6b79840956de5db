"""A pass makes nodes from an operator's name and plain values."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import numpy_helper

from explorer.dialects.func import CALL
from explorer.dialects.onnx import ops
from explorer.dialects.onnx.attributes import Attribute, attribute
from explorer.dialects.onnx.headers import require_opsets
from explorer.dialects.onnx.ops import normal_domain, operator
from explorer.dialects.onnx.tensors import Tensor, tensor_from_array
from explorer.ir import ExplorerError, Op, OpKind, Rewriter
from explorer.ir.rewriter import Building


class OnnxBuilding(Building):
    def kind(self, kind: OpKind) -> OpKind:
        if kind.name == ops.INITIALIZER.name:
            return ops.INITIALIZER
        if kind.name == CALL.name:
            return CALL
        if kind != OpKind("onnx", kind.name):
            return kind
        domain, _, op_type = kind.name.removeprefix("onnx.").rpartition(".")
        return operator(op_type, normal_domain(domain))

    def attributes(self, op: Op, attrs: Mapping[str, Any]) -> Mapping[str, Any]:
        if op.kind is ops.INITIALIZER or op.kind is ops.DEFAULT:
            value = attrs["value"]
            return {
                "value": value
                if isinstance(value, Tensor)
                else tensor_from_array(np.asarray(value))
            }
        if all(isinstance(value, Attribute) for value in attrs.values()):
            return attrs  # the same object, which tells export that the node's protobuf has them
        # A function's parameter without a default is `None`.
        return {n: v if v is None and op.kind.function else _attribute(v) for n, v in attrs.items()}

    def finish(self, op: Op, rewriter: Rewriter) -> None:
        """A node of a new domain has that imported, at version 1 unless the model has another."""
        if isinstance(op.kind, ops.Operator) and op.info is None:
            main, domain = ops.main_graph(rewriter.module), op.kind.domain
            known = {**op.owner.info.opsets, **main.info.opsets}
            for function in op.owner, main:
                require_opsets(rewriter, function, {domain: known.get(domain, 1)})


def _attribute(value: Any) -> Attribute:
    if isinstance(value, Attribute):
        return value
    try:
        return attribute(numpy_helper.from_array(value) if isinstance(value, np.ndarray) else value)
    except (TypeError, ValueError) as error:
        raise ExplorerError(f"ONNX has no attribute value like {value!r}: {error}") from None


hooks = [OnnxBuilding()]
