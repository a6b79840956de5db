"""The value that a text in the inputs editor stands for."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from explorer.formats.arrays import ARRAY_SUFFIXES, read_array
from explorer.ir import ExplorerError
from explorer.ir.errors import did_you_mean
from explorer.program.options import parse_literal


def typed_value(text: str, name: str, variables: Mapping[str, Any]) -> Any:
    """A variable, a file or a literal. Of several named arrays, the one called `name` is meant."""
    if text in variables:
        held = variables[text]
        return held[name] if isinstance(held, Mapping) and name in held else held
    if text.lower().endswith(ARRAY_SUFFIXES):
        return read_array(Path(text).expanduser(), name)
    try:
        return parse_literal(text)
    except ValueError:
        if text.isidentifier():
            cause = f"the notebook has no variable `{text}`{did_you_mean(text, list(variables))}"
        else:
            cause = f"cannot read `{text[:60]}`: give a literal like `[1, 2]`, a file or a variable"
        raise ExplorerError(cause) from None
