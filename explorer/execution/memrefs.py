"""Inside a run, a memref refers to a buffer. Outside, it is an array of that buffer's contents."""

from __future__ import annotations

from typing import Any

import numpy as np

from explorer.dialects.elements import is_memref
from explorer.dialects.memref.memory import Memory, Memref
from explorer.ir import Type


def brought_in(value: Any, type: Type | None, memory: Memory) -> Any:
    return memory.holding(value) if is_memref(type) and isinstance(value, np.ndarray) else value


def taken_out(value: Any, memory: Memory) -> Any:
    return memory.contents(value) if isinstance(value, Memref) else value
