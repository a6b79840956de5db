"""OpenJDK Babylon's textual code model, read into the ONNX dialect."""

from explorer.formats.babylon.data import read_initializers
from explorer.formats.babylon.reader import read

__all__ = ["read", "read_initializers"]
