"""The inliner hooks of scf."""

from __future__ import annotations

from explorer.dialects.scf import EXECUTE_REGION, YIELD
from explorer.hooks.inlining import Inlining
from explorer.ir import Block, Op, Region, Value


class ScfInlining(Inlining):
    def wrapper(self, call: Op) -> Op:
        body = Region([Block(ops=[Op(YIELD, call.results)])], "body")
        results = [Value("", result.type) for result in call.results]
        return Op(EXECUTE_REGION, results=results, regions=[body])


hooks = [ScfInlining()]
