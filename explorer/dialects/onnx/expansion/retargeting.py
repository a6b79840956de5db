"""Making a body that was written for one opset right for the opsets of the model.

Most new versions of an operator only allow more types, so most nodes can stay as they are.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from onnx import AttributeProto, FunctionProto, NodeProto, defs, helper, numpy_helper

from explorer.dialects.onnx.expansion import ExpansionError, UnknownTypesError
from explorer.dialects.onnx.ops import main_graph, normal_domain, opsets_at
from explorer.dialects.onnx.opsets import domain_label, means_the_same, schema_of
from explorer.dialects.onnx.protos import find_all
from explorer.dialects.onnx.types import element_code
from explorer.ir import Module, Op, TensorType, Type
from explorer.ir.words import quoted

_NEW_MEANING = {
    "DFT": 20,
    "GridSample": 20,
    "GroupNormalization": 21,
    "Hardmax": 13,
    "LogSoftmax": 13,
    "Resize": 11,
    "RoiAlign": 16,
    "Scan": 9,
    "Softmax": 13,
}
"""The opsets at which a node that is valid on both sides came to compute something else."""

_BROADCASTING_SINCE = 8
_CAST_LIKE_SINCE = 15
_PLAIN_CONSTANTS_SINCE = 12


def retarget(body: FunctionProto, op: Op, types: Sequence[Type | None], module: Module) -> None:
    """Change `body` to import the opsets in force at `op`, whose operands have these `types`."""
    written = {normal_domain(entry.domain): entry.version for entry in body.opset_import}
    of_model = main_graph(module).info.opsets
    in_force = {**written, **of_model, **opsets_at(op)}
    imports = {}
    for node in list(find_all(body, NodeProto)):
        domain = normal_domain(node.domain)
        if domain not in in_force:
            raise ExpansionError(f"its body uses the domain `{domain}`, which nothing imports")
        new = imports[domain] = in_force[domain]
        old = written.get(domain, new)
        if not domain and new < old:
            _lower(node, new, body, op, types)
        if not _carries_over(node, domain, old, new):
            raise ExpansionError(
                f"its body is written for opset {old} of {domain_label(domain)}, and the "
                f"`{node.op_type}` in it does not carry over to opset {new}"
            )
        other = of_model.get(domain, new)
        if schema_of(node.op_type, domain, new) and not means_the_same(
            node.op_type, domain, new, other
        ):
            raise ExpansionError(
                f"its body uses `{node.op_type}`, on which opset {new} of `{op.owner.label}` "
                f"and opset {other} of the model differ"
            )
    del body.opset_import[:]
    body.opset_import.extend(helper.make_opsetid(*entry) for entry in imports.items())


def _carries_over(node: NodeProto, domain: str, old: int, new: int) -> bool:
    before, after = schema_of(node.op_type, domain, old), schema_of(node.op_type, domain, new)
    if before is None:
        return True  # a call, or a custom operator: the model's version is all there is
    if after is None:
        return False
    if before.since_version == after.since_version:
        return True
    borders = (_BROADCASTING_SINCE, _NEW_MEANING.get(node.op_type, 0))
    if domain or any(min(old, new) < border <= max(old, new) for border in borders):
        return False
    return _fits(node, before, after)


def _fits(node: NodeProto, before: defs.OpSchema, after: defs.OpSchema) -> bool:
    """Is the node valid under `after`, with the same values for the attributes that it omits?"""
    given, old, new = {each.name for each in node.attribute}, before.attributes, after.attributes
    literals = {each.name for each in node.attribute if not each.ref_attr_name}
    shared = old.keys() & new.keys()
    return (
        not after.deprecated
        and after.min_input <= len(node.input) <= after.max_input
        and after.min_output <= len(node.output) <= after.max_output
        and all(name in shared and old[name].type == new[name].type for name in given)
        and all(name in given for name, formal in new.items() if formal.required)
        and all(old[name].default_value == new[name].default_value for name in shared - literals)
    )


def _lower(
    node: NodeProto, version: int, body: FunctionProto, op: Op, types: Sequence[Type | None]
) -> None:
    """Old operators have bodies for opset 18, which use two things that old opsets lack."""
    if node.op_type == "CastLike" and version < _CAST_LIKE_SINCE and len(node.input) == 2:
        if node.input[1] not in body.input[: len(types)]:
            return
        index = list(body.input).index(node.input[1])
        if not isinstance(like := types[index], TensorType):
            raise UnknownTypesError(
                f"opset {version} has no `CastLike`, so its body needs the type of "
                f"{quoted(op.operands[index])}, which is not known"
            )
        node.op_type = "Cast"
        del node.input[1]
        node.attribute.append(helper.make_attribute("to", element_code(like.element)))
    elif node.op_type == "Constant" and version < _PLAIN_CONSTANTS_SINCE:
        for attribute in node.attribute:
            if attribute.name.startswith(("value_float", "value_int")):
                dtype = np.float32 if "float" in attribute.name else np.int64
                array = np.array(helper.get_attribute_value(_bound(attribute, body, op)), dtype)
                attribute.CopyFrom(helper.make_attribute("value", numpy_helper.from_array(array)))


def _bound(attribute: AttributeProto, body: FunctionProto, op: Op) -> AttributeProto:
    if not (name := attribute.ref_attr_name):
        return attribute
    defaults = (each for each in body.attribute_proto if each.name == name)
    value: AttributeProto | None = (
        op.attrs[name].proto if name in op.attrs else next(defaults, None)
    )
    if value is None or value.ref_attr_name:
        raise ExpansionError(f"in so old an opset, its body needs the value of `{name}`")
    return value
