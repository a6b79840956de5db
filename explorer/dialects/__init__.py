"""What ops mean and how they are spelt. Each dialect is imported on first use."""

from explorer.ir.hooks.registry import declare

for _name in ("arith", "builtin", "cf", "func", "onnx", "opaque", "scf", "toy"):
    declare(_name, f"{__name__}.{_name}")
