"""Following another tool: a step after which the module is what that tool wrote."""

from explorer.passes.follow.driver import follow

__all__ = ["follow"]
