"""Replacing operators by calls to the functions that define them, which can then be inlined."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from explorer.analysis.calls import live_symbols
from explorer.analysis.diagnostics import errors_and_types
from explorer.analysis.inference import Inferred
from explorer.dialects.onnx import is_onnx
from explorer.dialects.onnx.expansion import ExpansionError, Plan, UnknownTypesError
from explorer.ir import ExplorerError, Module, Op, TensorType, Timeline, Type, Value
from explorer.ir.words import count
from explorer.passes.inline.driver import Policy, inline

if TYPE_CHECKING:
    from explorer.dialects.onnx.expansion.expander import Expander

Request = bool | Sequence[object]
"""True for all operators, or a list of names and of bodies that the user defines."""


def inline_and_expand(
    timeline: Timeline, policy: Policy, keep: Sequence[str], expand: Request
) -> None:
    """The two take turns, since an operator's body may depend on types that inlining reveals."""
    module = timeline.module
    expander = _checked_expander(module, expand) if expand else None
    kept = {function for function in module.functions if any(map(function.answers_to, keep))}
    for name in keep:
        if expander is None or not _names_an_operator(module, expander, name):
            kept.update(module.functions_named(name))

    decided: set[Op] = set()
    inline(timeline, policy, kept, decided)
    while expander and _expand_operators(timeline, expand, keep, decided):
        inline(timeline, policy, kept, decided)


def _expand_operators(
    timeline: Timeline, expand: Request, keep: Collection[str], decided: set[Op]
) -> int:
    """Expand the operators of live functions, and return how many. Refused ones join `decided`.

    An operator that lacks types is refused only in a round that expands nothing, since another
    operator's body may yet reveal them.
    """
    module = timeline.module
    expander = _new_expander(module, expand)  # anew, as it remembers the module's functions
    wanted = [op for op in _wanted(module, expander, expand) if op not in decided]
    if not wanted:
        return 0

    # Ask for all types now: inference knows nothing of the values that the steps will make.
    errors, inferred = errors_and_types(module)
    types = {value: _type(inferred, value) for op in wanted for value in op.operands}
    left_out = set(filter(inferred.may_be_absent, types))
    waiting: dict[Op, str] = {}
    expanded = 0
    for op in wanted:
        if op not in module:  # it went into the body of an operator that held it
            continue
        try:
            if any(name in keep for name in expander.names(op)):
                raise ExpansionError("it is to be kept")
            if expand is True and (caution := expander.caution(op)):
                raise ExpansionError(f"{caution}; name it in expand= to open it all the same")
            if op.id in errors:
                raise ExpansionError(errors[op.id].message)
            plan = expander.plan(op, types.get, left_out)
        except UnknownTypesError as reason:
            waiting[op] = str(reason)
        except ExpansionError as reason:
            _refuse(timeline, expander, op, str(reason), decided)
        else:
            types.update((new, types.get(old)) for old, new in _pairs(op, plan))
            _replace(timeline, expander, op, plan)
            expanded += 1
    for op, why in () if expanded else waiting.items():
        _refuse(timeline, expander, op, why, decided)
    return expanded


def _checked_expander(module: Module, expand: Request) -> Expander | None:
    """It raises if `expand` names something that can never be expanded."""
    items = () if isinstance(expand, bool) else expand
    if not is_onnx(module):
        if items:
            raise ExplorerError("expand= opens ONNX operators, and this program is not ONNX")
        return None
    expander = _new_expander(module, expand)
    for item in items:
        if isinstance(item, str):
            expander.check_name(item)
    return expander


def _new_expander(module: Module, expand: Request) -> Expander:
    from explorer.dialects.onnx.expansion.expander import Expander

    items = () if isinstance(expand, bool) else expand
    return Expander(module, [item for item in items if not isinstance(item, str)])


def _names_an_operator(module: Module, expander: Expander, name: str) -> bool:
    """May `keep` hold this name, though no function has it? It may come up in a body."""
    try:
        expander.check_name(name)
    except ExplorerError:
        return any(name in expander.names(op) for op in module.ops.values())
    return True


def _wanted(module: Module, expander: Expander, expand: Request) -> Iterator[Op]:
    names = set() if isinstance(expand, bool) else {n for n in expand if isinstance(n, str)}
    is_wanted: Callable[[Op], bool] = expander.has_body if expand is True else expander.was_given
    for function in live_symbols(module):
        for op in function.walk() if function.kind.function else ():
            if is_wanted(op) or not names.isdisjoint(expander.names(op)):
                yield op


def _type(inferred: Inferred, value: Value) -> Type | None:
    """In a function whose calls differ in their shapes, the element type may still be known."""
    types = inferred.types_of(value)
    common = {TensorType(t.element) if isinstance(t, TensorType) else None for t in types}
    return inferred.type_of(value) or (common.pop() if len(common) == 1 else None)


def _replace(timeline: Timeline, expander: Expander, op: Op, plan: Plan) -> None:
    module, function = timeline.module, plan.function
    size = sum(not inner.kind.bookkeeping for inner in function.walk()) - 1
    caption = (
        f"Expand `{expander.names(op)[0]}` in `{op.owner.label}` into a call to "
        f"`{function.label}`, the function of {count(size, 'op')} that {plan.source}"
    )
    with timeline.step("expand", caption, op, function) as rewriter:
        expander.prepare(plan, op, rewriter)
        if function not in module:
            rewriter.append(function, op.owner.block, "Add the function")
        rewriter.insert(plan.call, op)
        for old, new in _pairs(op, plan):
            rewriter.redirect(old, new)
        rewriter.erase(op)


def _pairs(op: Op, plan: Plan) -> Iterator[tuple[Value, Value]]:
    """Each result of the op, with the call's. A call may lack those that have no name."""
    return zip(*([value for value in each.results if value.name] for each in (op, plan.call)))


def _refuse(timeline: Timeline, expander: Expander, op: Op, reason: str, decided: set[Op]) -> None:
    decided.add(op)
    timeline.refuse("expand", f"Leave `{expander.names(op)[0]}` in `{op.owner.label}`", reason, op)
