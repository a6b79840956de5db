"""A memref's type states its sizes as a tensor's does."""

from explorer.dialects.tensor.simplification import TensorSimplification

hooks = [TensorSimplification()]
