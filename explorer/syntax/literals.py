"""Does a constant fit its type? The rules are those of MLIR's parser."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from explorer.ir import ScalarType
from explorer.ir.words import count
from explorer.syntax.attributes import ELEMENT, Literal, bit_width, integer_range, is_float
from explorer.syntax.types import format_type, shape_and_element

_INTEGER = re.compile(r"-?(?:0x[0-9a-fA-F]+|\d{1,4000})")
_FLOAT = re.compile(r"-?\d+\.\d*(?:[eE][+-]?\d+)?")
_BITS = re.compile(r"0x[0-9a-fA-F]+")
_DENSE = re.compile(r"dense ?<(.*)>")
_SPARSE = re.compile(r"sparse ?< ?(\[[\d,\[\] -]*?\]) ?, ?(\[[^\[\]]*\]|[^\[\]]*?) ?>")


def literal_misfit(literal: Literal) -> str | None:
    """Why the constant does not fit its type; `None` if it does, or if we cannot tell."""
    text, type = literal.text, literal.type
    shape, element = shape_and_element(type)
    if not element or text.startswith("#"):
        return None
    if isinstance(type, ScalarType):
        return _element_misfit(text, element)
    if not text.startswith(("dense", "sparse")):
        return f"`{text[:40]}` is not a literal of the type {format_type(type)}"

    sizes = [size for size in shape or () if isinstance(size, int)]
    if shape is None or len(sizes) < len(shape):
        return f"a constant needs a fixed shape, which {format_type(type)} has not"
    if dense := _DENSE.fullmatch(text):
        body = dense[1].strip()
        if body.startswith('"'):
            return _bytes_misfit(body, sizes, element)
        return _shape_misfit(body, sizes) or _elements_misfit(body, element)
    if sparse := _SPARSE.fullmatch(text):
        return _indices_misfit(sparse[1], sizes) or _elements_misfit(sparse[2], element)
    return None


def _elements_misfit(body: str, element: str) -> str | None:
    if body.startswith('"'):
        return None
    for text in dict.fromkeys(ELEMENT.findall(body.replace("- ", "-"))):
        if reason := _element_misfit(text, element):
            return reason
    return None


def _element_misfit(text: str, element: str) -> str | None:
    text = text.replace("- ", "-")
    is_of_another_type = f"`{text[:40]}` is not a literal of the type {element}"
    if text in ("true", "false"):
        return None if bit_width(element) == 1 else is_of_another_type
    if is_float(element):
        if not _BITS.fullmatch(text):
            return None if _FLOAT.fullmatch(text) else is_of_another_type
        fits = int(text, 16).bit_length() <= bit_width(element)
        return None if fits else f"`{text[:40]}` has more bits than {element}"
    if not _INTEGER.fullmatch(text):
        return is_of_another_type
    allowed = integer_range(element)
    if int(text, 16 if "x" in text else 10) in allowed:
        return None
    bounds = f", which holds {allowed[0]} to {allowed[-1]}" if bit_width(element) <= 128 else ""
    return f"`{text[:40]}` does not fit in {element}{bounds}"


def _shape_misfit(body: str, sizes: Sequence[int]) -> str | None:
    wanted, found = math.prod(sizes), len(ELEMENT.findall(body.replace("- ", "-")))
    is_splat = found == 1 and not body.startswith("[")
    if is_splat or wanted == found == 0:
        return None
    if found != wanted:
        return f"the constant has {count(found, 'element')}, but its type has {wanted:,}"
    nesting = ""
    for size in reversed(sizes):
        nesting = f"[{','.join([nesting] * size)}]"
    if re.sub(r"[^\[\],]+", "", body) != nesting:
        return f"the brackets of the constant do not make the shape {list(sizes)}"
    return None


def _bytes_misfit(string: str, sizes: Sequence[int], element: str) -> str | None:
    if bit_width(element) == 1 or element == "tf32":  # how these are packed depends on the version
        return None
    found, each = (len(string) - len('"0x"')) // 2, math.ceil(bit_width(element) / 8)
    wanted = each * math.prod(sizes)
    if found in (each, wanted):
        return None
    return f"the constant has {count(found, 'byte')}, but its type needs {wanted:,}"


def _indices_misfit(indices: str, sizes: Sequence[int]) -> str | None:
    numbers = map(int, re.findall(r"-?\d{1,20}", indices))
    for position, index in enumerate(numbers if sizes else ()):
        if not 0 <= index < sizes[position % len(sizes)]:
            return f"the index {index} of the constant is outside the shape {list(sizes)}"
    return None
