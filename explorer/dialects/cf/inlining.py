"""Branches may be cloned anywhere that their blocks may."""

from explorer.hooks.inlining import Inlining

hooks = [Inlining()]
