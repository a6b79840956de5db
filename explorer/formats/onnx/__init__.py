"""ONNX files, binary and text."""

from explorer.formats.onnx.reader import read, read_binary, read_object, read_tensor
from explorer.formats.onnx.writer import save

__all__ = ["read", "read_binary", "read_object", "read_tensor", "save"]
