"""How often each function is used by live code, kept current while calls are inlined."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from explorer.analysis.calls import is_root, live_symbols, references
from explorer.ir import Module, Op, Symbol


class Usage:
    def __init__(self, module: Module) -> None:
        self._module = module
        self.live = set(live_symbols(module))
        self.calls: Counter[Symbol] = Counter()
        self._uses: Counter[Symbol] = Counter()
        for symbol in self.live:
            self._count_body(symbol, +1)

    def is_used_beyond(self, call: Op, callee: Symbol) -> bool:
        return is_root(callee) or self._uses[callee] > (call.owner in self.live)

    def update(self, caller: Symbol, removed: Iterable[Op], added: Iterable[Op]) -> None:
        """Account for ops that name symbols having left and entered a live function."""
        if caller not in self.live:
            return
        changed = []
        for sign, ops in ((+1, added), (-1, removed)):
            for op in ops:
                for index, ref in enumerate(dict.fromkeys(op.refs)):
                    for target in self._module.resolve_path(caller, ref):
                        self._uses[target] += sign
                        self.calls[target] += sign * (op.kind.call and index == 0)
                        changed.append(target)
        while changed:
            symbol = changed.pop()
            if symbol in self.live and not self._uses[symbol] and not is_root(symbol):
                self.live.remove(symbol)
                changed += self._count_body(symbol, -1)

    def _count_body(self, symbol: Symbol, sign: int) -> list[Symbol]:
        targets = []
        for _, target, is_call, ops in references(self._module, symbol):
            self._uses[target] += sign * len(ops)
            self.calls[target] += sign * len(ops) * is_call
            targets.append(target)
        return targets
