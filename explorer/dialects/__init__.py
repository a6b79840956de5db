"""What ops mean and how they are spelt. Each dialect is imported on first use."""

from explorer.ir.registry import declare

for _name in ("arith", "builtin", "cf", "func", "onnx", "opaque", "scf", "toy"):
    declare(_name, f"{__name__}.{_name}")

# These we know in part: their ops are kept as text, but have types and can run.
for _name in ("affine", "index", "math", "memref", "stablehlo", "tensor", "vector"):
    declare(f"opaque.{_name}", f"{__name__}.{_name}")
declare("opaque.chlo", f"{__name__}.stablehlo")
declare("opaque.scf", f"{__name__}.scf.parallel")
