"""The ONNX dialect. `ops` describes its ops; `conversion` imports and exports whole models.

Most of its modules import onnx, which is slow. Code that also serves MLIR asks `is_onnx` first,
and imports them only then.
"""

from explorer.ir import Module

MAX_CALL_DEPTH = 100
"""The most functions in one chain of calls, not counting the entry. onnx.checker rejects more."""


def plain_name(symbol: str) -> str:
    """What people call the function of this symbol: its name without its domain."""
    return symbol.partition("::")[2] or symbol


def is_onnx(module: Module) -> bool:
    return module.root.kind.dialect == "onnx"
