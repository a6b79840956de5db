"""Dead-function removal: mark what the roots can reach, then sweep away the rest.

Counting references would not do, because the functions of a dead cycle refer to each other.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, auto

from explorer.analysis.calls import Reached, call_graph, callers_first, reach
from explorer.ir import Symbol, Timeline
from explorer.ir.words import listing


class Phase(Enum):
    """The `details` of each step, by which a call graph knows what to mark."""

    MARK = auto()
    SWEEP = auto()


def remove_dead_functions(timeline: Timeline, roots: Iterable[Symbol] | None = None) -> None:
    module = timeline.module
    live = set()
    for reached in reach(module, roots):
        live.add(reached.symbol)
        if reached.symbol is not module.root:
            _mark(timeline, reached, roots_chosen=roots is not None)

    # Callers go before their callees, and a cycle goes in one step: no call is left dangling.
    graph = call_graph(module)
    dead = graph.subgraph([s for s in graph if s not in live and s.owner in live])
    for symbols in callers_first(dead):
        callers = [s for s in graph.predecessors(symbols[0]) if s not in symbols]
        caption = _why_dead(symbols, callers)
        with timeline.step("remove", caption, symbols[0], details=Phase.SWEEP) as rewriter:
            for symbol in symbols:
                rewriter.erase(symbol)


def _mark(timeline: Timeline, reached: Reached, roots_chosen: bool) -> None:
    symbol, through = reached
    name = f"`{symbol.label}`" if symbol.label else "the unnamed module"
    if through is None:
        why = "it was given as a root" if roots_chosen and symbol.kind.function else "it is public"
        why = "it is the entry point" if symbol.kind.entry else why
        timeline.remark("mark", f"Mark {name} as live: {why}", symbol, symbol, Phase.MARK)
        return
    op, source = through.first_op, f"`{through.source.label or 'the module'}`"
    why = f"{source} calls it" if through.is_call else f"`{op.name}` in {source} names it"
    timeline.remark("mark", f"Mark {name} as live: {why}", op, symbol, Phase.MARK)


def _why_dead(symbols: list[Symbol], callers: list[Symbol]) -> str:
    names = listing(f"`{symbol.label}`" for symbol in symbols)
    if len(symbols) > 1:
        return f"Remove {names}: they refer to each other, but no root reaches them"
    if users := listing(f"`{caller.label}`" for caller in callers):
        return f"Remove {names}: only dead code used it ({users})"
    return f"Remove {names}: no root reaches it"
