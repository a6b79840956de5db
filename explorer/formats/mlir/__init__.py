"""MLIR text, in any dialect."""

from explorer.formats.mlir.reader import read
from explorer.formats.mlir.writer import write

__all__ = ["read", "write"]
