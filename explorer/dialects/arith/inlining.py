"""Arithmetic may be cloned anywhere."""

from explorer.ir.hooks.inlining import Inlining

hooks = [Inlining()]
