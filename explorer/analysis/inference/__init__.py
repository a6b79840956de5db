"""Shape inference: the type of every value at every call site, found without changing anything."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from explorer.analysis.inference.engine import Engine
from explorer.analysis.inference.inferred import Inferred
from explorer.analysis.inference.inputs import fix_sizes
from explorer.ir import Module
from explorer.ir.interrupts import collector_paused

__all__ = ["Inferred", "infer"]


@collector_paused()
def infer(
    module: Module,
    inputs: Mapping[str, Any] | None = None,
    dims: Mapping[str, int] | None = None,
    skip: Collection[int] = (),
) -> Inferred:
    """Infer the live functions. It raises only if `inputs` or `dims` do not fit the module.

    The ops whose ids are in `skip` are known to be wrong, and keep their declared types.
    """
    engine = Engine(module, fix_sizes(module, inputs or {}, dims or {}), set(skip))
    return Inferred(module, engine.run(), engine.gave_up_at)
