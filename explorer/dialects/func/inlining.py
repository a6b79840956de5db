"""The inliner hooks of func."""

from explorer.ir.hooks.inlining import Inlining


class FuncInlining(Inlining):
    pass


hooks = [FuncInlining()]
