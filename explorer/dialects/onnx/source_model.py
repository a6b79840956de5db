"""What a model's file said that the IR forgets once passes have changed it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from explorer.dialects.onnx.ops import ModelInfo

FunctionKey = tuple[str, str, str]
"""Domain, name and overload."""


@dataclass(frozen=True)
class SourceModel(ModelInfo):
    """The `info` of a model that was read from protobuf."""

    functions: Mapping[FunctionKey, bool] = field(default_factory=dict)
    """The functions of the file, and whether it called each. They tell a missing function from
    a custom operator, even after they are removed."""


def function_name(key: FunctionKey) -> str:
    _, name, overload = key
    return f"{name}:{overload}" if overload else name
