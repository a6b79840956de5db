"""What an operator's schema says of its statement, whose attribute values are all strings."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from onnx import AttributeProto, defs, helper, numpy_helper

from explorer.dialects.onnx.attributes import Attribute, attribute
from explorer.dialects.onnx.ops import Operator, normal_domain, operator
from explorer.dialects.onnx.opsets import schema_of, type_code
from explorer.formats.babylon.data import as_array
from explorer.ir import TensorType, Type, Value
from explorer.ir.words import count

OPSETS = {"": 21, "ai.onnx.ml": 5}
"""The versions that Babylon writes."""

_JAVA_IDENTITY = re.compile(r"(\[+[A-Z][\w.$]*;?|[\w$]+(\.[\w$]+)+)@[0-9a-f]+")
_Option = defs.OpSchema.FormalParameterOption


def find_operator(name: str) -> tuple[Operator, defs.OpSchema | None]:
    domain, _, op_type = name.rpartition(".")
    for each in [normal_domain(domain)] if domain else OPSETS:
        if schema := schema_of(op_type, each, OPSETS.get(each, 1)):
            return operator(op_type, each), schema
    return operator(op_type, normal_domain(domain)), None


def body_names(schema: defs.OpSchema | None) -> list[str]:
    """The graph attributes that the bodies stand for, in the order in which they are written."""
    attributes = schema.attributes.values() if schema else ()
    names = [each.name for each in attributes if each.type == defs.OpSchema.AttrType.GRAPH]
    return sorted(names, key=lambda name: name != "then_branch")


def in_position(
    values: list[Value],
    formals: Sequence[defs.OpSchema.FormalParameter],
    present: str,
    gap: Callable[[], Value],
) -> list[Value]:
    """`values`, with a `gap` for each optional one that the list `present` does not name."""
    names = _items(present)
    if unknown := [name for name in names if all(name != formal.name for formal in formals)]:
        raise ValueError(f"the operator has no `{unknown[0]}`")
    placed, rest = [], list(values)
    for formal in formals:
        left_out = formal.option == _Option.Optional and formal.name not in names
        if rest:
            placed.append(gap() if left_out else rest.pop(0))
        elif formal.name in names:
            raise ValueError(f"no value is left for `{formal.name}`")
    if rest and not (formals and formals[-1].option == _Option.Variadic):
        raise ValueError(f"that leaves {count(len(rest), 'value')} over")
    return placed + rest


def read_attribute(
    key: str, text: str, schema: defs.OpSchema | None, result: Type | None
) -> Attribute:
    """Raises a `ValueError` that says why the text is no value for this attribute."""
    if _JAVA_IDENTITY.fullmatch(text):
        raise ValueError("Java printed the object's identity, so its value is lost; write it out")
    if schema is None or key not in schema.attributes:
        return attribute(_guess(text))
    wanted = type_code(schema.attributes[key])
    if wanted == AttributeProto.TENSOR and isinstance(result, TensorType):
        return attribute(numpy_helper.from_array(as_array(_json(text), TensorType(result.element))))
    if wanted not in _READERS:
        raise ValueError("an attribute of this kind cannot be written as text")
    return Attribute(helper.make_attribute("", _READERS[wanted](text), attr_type=wanted))


def _integer(text: str) -> int:
    if text in ("true", "false"):
        return int(text == "true")
    if not re.fullmatch(r"[-+]?\d{1,19}[lL]?", text) or int(text.rstrip("lL")) not in _INT64:
        raise ValueError(f"`{text}` is not a 64-bit integer")
    return int(text.rstrip("lL"))


def _float(text: str) -> float:
    try:
        return float(re.sub(r"(?<=\d)[fFdD]$", "", text))
    except ValueError:
        raise ValueError(f"`{text}` is not a number") from None


def _items(text: str) -> list[str]:
    inside = text.strip().removeprefix("[").removesuffix("]").strip()
    return [item.strip() for item in inside.split(",")] if inside else []


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError("a tensor is written as a number or as nested lists") from None


def _guess(text: str) -> Any:
    """Without a schema, the first reading that works."""
    for read in _READERS.values():
        try:
            if value := read(text):
                return value if isinstance(value, list) == text.startswith("[") else text
            if value == 0:
                return value
        except ValueError:
            continue
    return text


_INT64 = range(-(2**63), 2**63)
_READERS: dict[int, Callable[[str], Any]] = {
    AttributeProto.INT: _integer,
    AttributeProto.FLOAT: _float,
    AttributeProto.INTS: lambda text: [_integer(item) for item in _items(text)],
    AttributeProto.FLOATS: lambda text: [_float(item) for item in _items(text)],
    AttributeProto.STRINGS: _items,
    AttributeProto.STRING: str,
}
