"""Types as MLIR spells them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from explorer.ir import FunctionType, OpaqueType, ScalarType, TensorType, Type

I1 = ScalarType("i1")
INDEX = ScalarType("index")

_SCALAR = r"[su]?i\d{1,8}|index|b?f16|t?f32|f64|f80|f128|f\d+E\d+M\d+\w*"
_SIZES = r"\*x|(?:(?:\d{1,19}|\?)x)*"
_SCALAR_TYPE = re.compile(_SCALAR)
_SHAPED_TYPE = re.compile(rf"(tensor|vector)<({_SIZES})({_SCALAR})>")
_ELEMENT = re.compile(rf"^((?:tensor|vector)<[\d?*x\[\] ]*)({_SCALAR})(?=\s*[,>])")


def simple_type(text: str) -> Type | None:
    """The scalar or tensor type with this spelling, which has no spaces; else `None`."""
    if _SCALAR_TYPE.fullmatch(text):
        return ScalarType(text)
    match = _SHAPED_TYPE.fullmatch(text)
    return TensorType(match[3], _shape(match[2])) if match and match[1] == "tensor" else None


def shape_and_element(type: Type | None) -> tuple[tuple[int | str | None, ...] | None, str]:
    """A scalar has the shape (). What is not known is `None` for a shape, "" for an element."""
    if isinstance(type, ScalarType):
        return (), type.name
    if isinstance(type, TensorType):
        return type.shape, type.element
    match = _SHAPED_TYPE.fullmatch(str(type).replace(" ", ""))
    return (_shape(match[2]), match[3]) if match else (None, "")


def with_element(type: Type, element: str) -> Type | None:
    """The type of the same shape with other elements; `None` if we cannot tell."""
    if isinstance(type, ScalarType):
        return ScalarType(element)
    if isinstance(type, TensorType):
        return TensorType(element, type.shape)
    text, found = _ELEMENT.subn(rf"\g<1>{element}", str(type))
    return OpaqueType(text) if found else None


def differ(one: Type | None, other: Type | None) -> bool:
    """Are they surely two types? Layouts and the types of unknown dialects have many spellings."""
    if one is other or one is None or other is None or one == other:
        return False
    if isinstance(one, FunctionType) and isinstance(other, FunctionType):
        return any_differ(one.inputs, other.inputs) or any_differ(one.results, other.results)
    if isinstance(one, OpaqueType) and isinstance(other, OpaqueType):
        return _certain_part(one.text) != _certain_part(other.text)
    return True


def any_differ(some: Sequence[Type | None], others: Sequence[Type | None]) -> bool:
    return len(some) != len(others) or any(map(differ, some, others))


def format_type(type: Type | None) -> str:
    if isinstance(type, ScalarType):
        return type.name
    if isinstance(type, TensorType):
        if type.shape is None:
            return f"tensor<*x{type.element}>"
        sizes = "".join(f"{size}x" if isinstance(size, int) else "?x" for size in type.shape)
        return f"tensor<{sizes}{type.element}>"
    if isinstance(type, FunctionType):
        return f"({format_types(type.inputs)}) -> {format_results(type.results)}"
    return "?" if type is None else str(type)


def format_types(types: Iterable[Type | None]) -> str:
    return ", ".join(map(format_type, types))


def format_results(types: Sequence[Type | None]) -> str:
    """What follows an arrow: a single type needs no parentheses."""
    if len(types) == 1 and not isinstance(types[0], FunctionType):
        return format_type(types[0])
    return f"({format_types(types)})"


def _shape(sizes: str) -> tuple[int | None, ...] | None:
    if sizes == "*x":
        return None
    return tuple(None if size == "?" else int(size) for size in sizes.split("x")[:-1])


def _certain_part(text: str) -> str:
    text = text.replace(" ", "")
    return re.split(r"[<.]" if text.startswith("!") else r"[,>!]", text, maxsplit=1)[0]
