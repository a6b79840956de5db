"""Arithmetic may be cloned anywhere."""

from explorer.hooks.inlining import Inlining

hooks = [Inlining()]
