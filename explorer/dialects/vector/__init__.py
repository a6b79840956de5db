"""Of the vector dialect we know only `vector.print`, with which MLIR programs print."""

from explorer.dialects.opaque.known import Reading

hooks = [Reading()]
