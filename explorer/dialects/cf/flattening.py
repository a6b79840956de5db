"""Tells flattening which branches always go one way."""

from __future__ import annotations

from explorer.dialects.cf import BR
from explorer.hooks.flattening import Flattening
from explorer.ir import Op


class CfFlattening(Flattening):
    def is_jump(self, terminator: Op) -> bool:
        return terminator.kind is BR


hooks = [CfFlattening()]
