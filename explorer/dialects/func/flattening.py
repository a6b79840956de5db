"""A function's body takes any blocks that flattening brings."""

from explorer.hooks.flattening import Flattening

hooks = [Flattening()]
