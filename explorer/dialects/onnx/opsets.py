"""Which version of an operator an opset selects."""

from __future__ import annotations

from onnx import AttributeProto, defs


def schema_of(op_type: str, domain: str, version: int | None) -> defs.OpSchema | None:
    """Not cached, because users may register schemas at any time."""
    if version is None or not 0 <= version < 2**31:
        return None
    try:
        return defs.get_schema(op_type, version, domain)
    except defs.SchemaError:
        return None


def means_the_same(op_type: str, domain: str, one: int, other: int) -> bool:
    """Do both opset versions select one definition? Without a schema, we cannot tell."""
    if one == other:
        return True
    first, second = schema_of(op_type, domain, one), schema_of(op_type, domain, other)
    return first is not None and second is not None and first.since_version == second.since_version


def type_code(formal: defs.OpSchema.Attribute) -> AttributeProto.AttributeType:
    return formal.type.value  # type: ignore[attr-defined, no-any-return]


def domain_label(domain: str) -> str:
    return domain or "ai.onnx"
