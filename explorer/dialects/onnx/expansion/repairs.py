"""Slips in ONNX's own bodies that would make an expanded model invalid."""

from __future__ import annotations

from collections.abc import Sequence

from onnx import FunctionProto, NodeProto, helper

from explorer.dialects.onnx.opsets import schema_of, type_code
from explorer.dialects.onnx.protos import find_all
from explorer.ir import Type


def type_references(body: FunctionProto) -> None:
    """Bernoulli's body refers to `@seed` without a type, which the checker rejects."""
    versions = {entry.domain: entry.version for entry in body.opset_import}
    for node in list(find_all(body, NodeProto)):
        for attribute in node.attribute:
            if attribute.ref_attr_name and not attribute.type:
                schema = schema_of(node.op_type, node.domain, versions.get(node.domain))
                if schema is not None and attribute.name in schema.attributes:
                    attribute.type = type_code(schema.attributes[attribute.name])


def squeeze_vectors(body: FunctionProto, types: Sequence[Type | None]) -> None:
    """Runtimes let Range take one-element vectors, as AffineGrid's does. Its body does not."""
    for index, type in enumerate(types):
        if getattr(type, "shape", None) != ():
            name = body.input[index]
            body.input[index] = f"{name}_given"
            body.node.insert(0, helper.make_node("Squeeze", [body.input[index]], [name]))
