"""Of the vector dialect we know only `vector.print`, with which MLIR programs print."""
