"""How captions and messages name a value."""

import re

from explorer.ir.core import Value

_NUMBER = re.compile(r"\d[\d.#]*")  # also a clone, %3.1, and one of several results, %3#1


def quoted(value: Value | str) -> str:
    """Its name in backticks. A name like 3 keeps its `%`, lest it read as a number."""
    name = str(value.name if isinstance(value, Value) else value)
    return f"`%{name}`" if _NUMBER.fullmatch(name) else f"`{name}`"
