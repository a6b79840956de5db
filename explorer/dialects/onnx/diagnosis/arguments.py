"""The attributes that calls give to functions, against what the bodies do with them.

A function does not declare the types of its attribute parameters, nor which are required. Both
follow from the operators that a parameter reaches, perhaps through further calls.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from onnx import AttributeProto

from explorer.dialects.onnx.attributes import Attribute
from explorer.dialects.onnx.diagnosis.attributes import type_name
from explorer.dialects.onnx.diagnosis.survey import Survey, error, subject
from explorer.dialects.onnx.opsets import type_code
from explorer.ir import Diagnostic, Op, Symbol
from explorer.ir.words import listing, quoted

Parameter = tuple[Symbol, str]

_A_VALUE = -1
"""A need, like an attribute type: the parameter must not be absent."""


class _Use(NamedTuple):
    """The attribute of a node that a parameter ends up in."""

    op: Op
    name: str

    def __str__(self) -> str:
        return f"the attribute `{self.name}` of {subject(self.op)} in `{self.op.owner.label}`"


Needs = dict[Parameter, dict[int, _Use]]


def argument_problems(survey: Survey) -> Iterator[Diagnostic]:
    needs = _needs(survey)
    for function in survey.functions:
        for name, default in function.attrs.items():
            if default is not None and (misfit := _misfit(default, needs[function, name])):
                yield error(function, f"the default of `{name}` in `{function.label}` {misfit}")
    for call, callee in survey.calls:
        yield from _call_problems(call, callee, needs, survey)
        for region in call.regions:
            if captured := [value for value in region.captures() if value.owner is not None]:
                yield error(
                    call,
                    f"the graph given to `{callee.label}` as `{region.name}` uses "
                    f"{quoted(captured[0])} from outside: ONNX does not say whether that is "
                    "the caller's value or the callee's",
                )


def _call_problems(call: Op, callee: Symbol, needs: Needs, survey: Survey) -> Iterator[Diagnostic]:
    hints = ""
    for name, given in call.attrs.items():
        if name not in callee.attrs:
            hints += (hint := survey.hint(name, list(callee.attrs)))
            known = f"; it has {listing(f'`{each}`' for each in callee.attrs)}" * bool(callee.attrs)
            yield error(call, f"`{callee.label}` has no attribute `{name}`{hint or known}")
        elif misfit := _misfit(given, needs[callee, name]):
            yield error(call, f"the attribute `{name}` given to `{callee.label}` {misfit}")
    for name, default in callee.attrs.items():
        is_absent = default is None and name not in call.attrs and f"`{name}`" not in hints
        if is_absent and (use := needs[callee, name].get(_A_VALUE)):
            message = f"the call to `{callee.label}` lacks `{name}`, but {use} is required"
            yield error(call, message)


def _misfit(attribute: Attribute, needs: dict[int, _Use]) -> str | None:
    given = attribute.proto.type
    if given == AttributeProto.UNDEFINED:
        return None
    for wanted, use in needs.items():
        if wanted not in (given, _A_VALUE):
            return f"is of type {type_name(given)}, but {use} is of type {type_name(wanted)}"
    return None


def _needs(survey: Survey) -> Needs:
    """Starts at the operators, and passes each need back once along every forwarding call."""
    forwarders: dict[Parameter, list[tuple[Parameter, Attribute]]] = defaultdict(list)
    pending = list(_direct_needs(survey))
    for call, callee in survey.calls:
        for name, attribute in call.attrs.items():
            if attribute.reference:
                source = call.owner, attribute.reference
                forwarders[callee, name].append((source, attribute))

    needs: Needs = defaultdict(dict)
    while pending:
        (function, name), need, use = pending.pop()
        if need in needs[function, name] or (need == _A_VALUE and function.attrs.get(name)):
            continue
        needs[function, name][need] = use
        for source, reference in forwarders[function, name]:
            # A reference of another type is itself the misfit.
            if need == _A_VALUE or reference.proto.type in (need, AttributeProto.UNDEFINED):
                pending.append((source, need, use))
    return needs


def _direct_needs(survey: Survey) -> Iterator[tuple[Parameter, int, _Use]]:
    for uses in survey.uses:
        if not uses.function.attrs:
            continue
        formals = uses.schema.attributes if uses.schema else {}
        for op in uses.nodes:
            for name, attribute in op.attrs.items():
                if not attribute.reference:
                    continue
                parameter, formal = (uses.function, attribute.reference), formals.get(name)
                wanted = type_code(formal) if formal else attribute.proto.type
                if wanted:
                    yield parameter, wanted, _Use(op, name)
                is_the_value = op.name == "onnx.Constant" and len(op.attrs) == 1
                if is_the_value or (formal and formal.required):
                    yield parameter, _A_VALUE, _Use(op, name)
