"""ONNX files, binary and text."""

from explorer.formats.onnx.reader import read, read_binary, read_object
from explorer.formats.onnx.writer import save

__all__ = ["read", "read_binary", "read_object", "save"]
