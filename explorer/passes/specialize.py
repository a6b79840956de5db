"""Specialisation: one copy of a function for each signature that it is called with.

Callers go before callees, so every call of a function exists by the time it is copied. Afterwards
all calls of each function agree, and shape inference can write every type into its body.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from explorer.analysis.calls import (
    call_cycles,
    call_graph,
    callers_first,
    live_symbols,
    users_by_symbol,
)
from explorer.analysis.inference import Inferred, infer
from explorer.analysis.inference.instances import Instance, Names, compose, named, named_text
from explorer.analysis.size import size_after_inlining
from explorer.hooks.inference import Fact, Inference
from explorer.ir import LimitError, Module, Op, Symbol, Timeline
from explorer.ir.clone import Cloner
from explorer.ir.words import count, listing
from explorer.passes.infer_shapes import infer_shapes
from explorer.shapes import sizes_of

_LONGEST_SUFFIX = 32


class Variant(NamedTuple):
    """A function at one signature. Unlike inference, this tells `[n]` from `[m]`."""

    instance: Instance
    names: Names

    @property
    def arguments(self) -> list[Fact]:
        signature = self.instance.signature
        return [named(fact, self.names) for fact in signature.arguments] if signature else []

    def callees(self) -> dict[Op, Variant]:
        return {
            call: Variant(instance, compose(names, self.names))
            for call, (instance, names) in self.instance.sites.items()
        }


def specialize(timeline: Timeline) -> None:
    module, start = timeline.module, timeline.position
    inferred = infer(module)
    variants = _variants(inferred)
    specializer = _Specializer(timeline, variants)
    for function in specializer.callers_first():
        specializer.decide(function)
    specializer.remove_replaced()
    if timeline.position == start:
        caption = "There is nothing to specialise: no live function takes its types from its calls"
        timeline.remark("specialize", caption, next(iter(variants), module.root))
    elif specializer.replaced:
        timeline.remark("specialize", _sharing(module), next(iter(variants)))
    infer_shapes(timeline)


def _sharing(module: Module) -> str:
    live = [symbol for symbol in live_symbols(module) if symbol.kind.function]
    cycles = call_cycles(call_graph(module))
    inlined = size_after_inlining(module, lambda calls: calls.target not in cycles).ops
    limit = module.limits.inlined_ops
    made = f"{inlined:,}" if inlined <= limit else f"over {limit:,}"
    return (
        f"With a body for each signature, {count(len(live), 'function')} hold "
        f"{count(sum(f.size for f in live), 'op')}; inlining everything would make {made}"
    )


def _variants(inferred: Inferred) -> dict[Symbol, list[Variant]]:
    """The variants of each live function. Too many are refused before anything is cloned."""
    limit, ops = inferred.module.limits.inlined_ops, 0
    if inferred.gave_up_at is not None:
        cause = "there are too many different call signatures to make a copy for each"
        raise LimitError(cause, "inlined_ops", limit)
    variants: dict[Symbol, list[Variant]] = {}
    found = [Variant(root, ()) for root in inferred.roots]
    seen = set(found)
    for variant in found:
        function = variant.instance.function
        variants.setdefault(function, []).append(variant)
        if (ops := ops + max(function.size, 1)) > limit:
            raise LimitError("a copy for each signature makes too many ops", "inlined_ops", limit)
        for callee in variant.callees().values():
            if callee not in seen:
                seen.add(callee)
                found.append(callee)
    return variants


class _Specializer:
    def __init__(self, timeline: Timeline, variants: dict[Symbol, list[Variant]]) -> None:
        self.timeline = timeline
        self.module = timeline.module
        self.variants = variants
        self.graph = call_graph(self.module)
        self.cycles = call_cycles(self.graph)
        self.calls: dict[Variant, list[Op]] = {}
        """The calls that need each variant, in the bodies that are final so far."""
        self.replaced: list[Symbol] = []
        self.labels = {symbol.label for symbol in self.module.symbols}

    def callers_first(self) -> list[Symbol]:
        groups = callers_first(self.graph.subgraph(self.variants))
        return [function for group in groups for function in group]

    def decide(self, function: Symbol) -> None:
        variants = self.variants[function]
        called = [v for v in variants if v.instance.signature is not None and v in self.calls]
        name = f"`{function.label}`"
        if called and (reason := self._obstacle(function)):
            self.timeline.refuse("specialize", f"Leave {name} generic", reason, function, function)
        elif called and len(variants) == 1:
            calls = self.calls[called[0]]
            caption = f"Keep one {name}: {_calls_with(calls, called[0])}"
            self.timeline.remark("specialize", caption, calls[0], function)
        elif called:
            for variant, suffix in zip(called, _suffixes(called)):
                self._copy(variant, suffix)
            self.replaced.append(function)
            variants = [variant for variant in variants if variant not in called]

        # A call in a body that several variants share can be redirected only if they agree on it.
        targets = [variant.callees() for variant in variants]
        if not targets:
            return
        for call, callee in targets[0].items():
            if call.owner is function and all(each.get(call) == callee for each in targets):
                self.calls.setdefault(callee, []).append(call)

    def _obstacle(self, function: Symbol) -> str | None:
        if function in self.cycles:
            return "it is recursive, so it may have no end of signatures"
        return self.module.fault_in(function)

    def _copy(self, variant: Variant, suffix: str) -> None:
        function, calls = variant.instance.function, self.calls[variant]
        copy = self._clone(function, suffix)
        caption = f"Copy `{function.label}` as `{copy.label}`: {_calls_with(calls, variant)}"
        with self.timeline.step("specialize", caption, calls[0], copy) as rewriter:
            rewriter.insert_as_is(copy, function.block, function, "Add the copy")
            for call in calls:
                refs = [(*call.refs[0][:-1], copy.symbol), *call.refs[1:]]
                rewriter.set_refs(call, refs, f"Call `{copy.label}` instead")
        callees = variant.callees()
        for original, clone in zip(function.walk(), copy.walk()):
            if original in callees:
                self.calls.setdefault(callees[original], []).append(clone)

    def _clone(self, function: Symbol, suffix: str) -> Symbol:
        hooks = Inference.of(function) or Inference()
        number = 1
        while True:
            copy = Cloner(function.regions[0]).op(function)
            assert isinstance(copy, Symbol)
            copy.visibility, copy.aliases = "private", (function.label, *function.aliases)
            hooks.rename(copy, suffix if number == 1 else f"{suffix}_{number}")
            if copy.symbol not in function.owner.members and copy.label not in self.labels:
                self.labels.add(copy.label)
                return copy
            number += 1

    def remove_replaced(self) -> None:
        """An original goes once nothing names it. A dead function that calls it keeps it."""
        users = users_by_symbol(self.module)
        for function in self.replaced:
            is_named = any(user in self.module for user in users.get(function, ()))
            if not is_named and function.visibility != "public":
                caption = f"Remove the generic `{function.label}`: its copies took over every call"
                with self.timeline.step("specialize", caption, function) as rewriter:
                    rewriter.erase(function)


def _calls_with(calls: list[Op], variant: Variant) -> str:
    signature = variant.instance.signature
    passed = listing(map(_argument, variant.arguments), most=6) or "no operands"
    bound = f" with {signature.bound}" if signature and str(signature.bound or "") else ""
    verb = "passes" if len(calls) == 1 else "pass"
    return named_text(f"{count(len(calls), 'call')} {verb} {passed}{bound}", ())


def _argument(fact: Fact) -> str:
    if fact.absent or fact.type is None:
        return "nothing" if fact.absent else "an unknown type"
    elements = ("?" if each is None else str(each) for each in fact.constant or ())
    return f"{fact.type} {{{', '.join(elements)}}}" if fact.constant else str(fact.type)


def _suffixes(variants: list[Variant]) -> list[str]:
    """The shapes that tell the variants apart, as in "_2x3"; numbers, where shapes do not."""
    columns = zip(*([_shape_word(fact) for fact in variant.arguments] for variant in variants))
    telling = [column for column in columns if len(set(column)) > 1]
    suffixes = ["".join(f"_{word}" for word in words) for words in zip(*telling)]
    if len(set(suffixes)) == len(variants) and max(map(len, suffixes)) <= _LONGEST_SUFFIX:
        return suffixes
    return [f"_{number}" for number in range(1, len(variants) + 1)]


def _shape_word(fact: Fact) -> str:
    if fact.absent or fact.type is None or not fact.type.has_shape:
        return "absent" if fact.absent else "any"
    word = "x".join("n" if size is None else str(size) for size in sizes_of(fact.type))
    return re.sub(r"[^A-Za-z0-9]", "", word) or "scalar"
