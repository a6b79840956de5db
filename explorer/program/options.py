"""The options of passes, as people type them in the widget and on the command line."""

from __future__ import annotations

import ast
import json
import re
from typing import Any

from explorer.ir import ExplorerError


def parse_names(text: str) -> list[str]:
    """ "LSTM, Gelu" """
    return [name.strip() for name in text.split(",") if name.strip()]


def parse_operators(text: str) -> list[str] | bool:
    """Names, or True for "all" and "*"."""
    return text.strip() in ("all", "*") or parse_names(text)


def parse_count(text: str) -> int:
    if not re.fullmatch(r"\d{1,18}", text.strip()):
        raise ExplorerError(f"cannot read `{text}`: write a whole number, like `25`")
    return int(text)


def parse_dims(text: str) -> dict[str, int]:
    """ "batch=2, length=8" """
    return {name: int(size) for name, size in _pairs(text, r"\d+", "batch=2")}


def parse_limits(text: str) -> dict[str, float]:
    """ "inlined_ops=2e7, layout_seconds=inf" """
    pairs = _pairs(text, r"\d+(?:\.\d+)?(?:e\d+)?|inf", "inlined_ops=20000000")
    return {name: int(number) if number.isdecimal() else float(number) for name, number in pairs}


def parse_shapes(text: str) -> dict[str, tuple[int, ...]]:
    """ "x=2x3, y=[4,5], scalar=[]" """
    pairs = _pairs(text, r"\[[\d\s,]*\]|\d+(?:x\d+)*", "x=2x3")
    return {name: tuple(map(int, re.findall(r"\d+", shape))) for name, shape in pairs}


def parse_literal(text: str) -> Any:
    """JSON, which has true, false and NaN, or else Python. Raises `ValueError`."""
    try:
        return json.loads(text)
    except ValueError:
        try:
            return ast.literal_eval(text)
        except (SyntaxError, TypeError) as error:
            raise ValueError(text) from error


def _pairs(text: str, value: str, example: str) -> list[tuple[str, str]]:
    pair = rf"\s*([^=,]+?)\s*=\s*({value})\s*(?:,|$)"
    if re.sub(pair, "", text).strip():
        raise ExplorerError(f"cannot read `{text}`: write it like `{example}`, with commas between")
    return re.findall(pair, text)
