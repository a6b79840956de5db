"""Branches may be cloned anywhere that their blocks may."""

from explorer.ir.hooks.inlining import Inlining

hooks = [Inlining()]
