"""Names for sizes that depend on the data, so that what is computed from them stays related."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from explorer.hooks.inference import Fact, InferenceContext
from explorer.ir import Op, Symbol, TensorType
from explorer.shapes import contradict, refine, sizes_of
from explorer.shapes.sizes import symbols_in

COUNTING = {"Compress", "NonMaxSuppression", "NonZero", "Range", "Unique"}


def with_named_count(op: Op, results: Sequence[Fact], context: InferenceContext) -> Sequence[Fact]:
    """Only an op of the main graph itself gets a name: any other may run with several counts."""
    function = context.function
    if not (results and function.kind.entry and op.parent is function):
        return results
    type, declared = results[0].type, op.results[0].type
    if not isinstance(type, TensorType) or sizes_of(type).count(None) != 1:
        return results
    if not contradict(type, declared) and None not in sizes_of(refine(type, declared)):
        return results
    if _free_names not in context.memo:
        context.memo[_free_names] = _free_names(function)
    name = next(context.memo[_free_names])
    shape = tuple(name if size is None else size for size in sizes_of(type))
    return [Fact(TensorType(type.element, shape)), *results[1:]]


def _free_names(function: Symbol) -> Iterator[str]:
    results = (result for op in function.walk() for result in op.results)
    types = {value.type for value in (*function.regions[0].entry.args, *results)}
    taken = {name for type in types for size in sizes_of(type) for name in symbols_in(size)}
    names = (f"count_{number}" for number in itertools.count(1))
    return (name for name in names if name not in taken)
