"""Which values are constants, found without changing anything.

`constant` is one known value, `folder` computes one op, and `propagation` follows the constants
through a program. `shapes` adds what is constant because a shape is known.
"""
