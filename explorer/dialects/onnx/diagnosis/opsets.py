"""Opset imports that are missing, unknown or in conflict."""

from __future__ import annotations

from collections.abc import Iterator

from explorer.dialects.onnx.diagnosis.survey import Survey, Uses, error, warning
from explorer.dialects.onnx.ops import normal_domain
from explorer.dialects.onnx.opsets import domain_label, means_the_same
from explorer.ir import Diagnostic, Op, Symbol
from explorer.ir.words import listing


def opset_problems(survey: Survey) -> Iterator[Diagnostic]:
    yield from _missing(survey)
    yield from _unknown_versions(survey)
    yield from _imported_twice(survey)
    yield from _conflicts(survey)


def _missing(survey: Survey) -> Iterator[Diagnostic]:
    users = [(uses.nodes[0], uses.operator.domain, uses.operator.op_type) for uses in survey.uses]
    users += [(call, callee.info.domain, callee.label) for call, callee in survey.calls]
    implied = 0 < survey.module.root.info.ir_version < 3  # there were no imports yet
    first: dict[tuple[Symbol, str], tuple[Op, str]] = {}
    if not implied:
        for op, domain, name in users:
            if domain not in op.owner.info.opsets:
                first.setdefault((op.owner, domain), (op, name))
    for (function, domain), (op, name) in first.items():
        hint = survey.hint(domain, list(function.info.opsets)) if domain else ""
        yield error(
            op,
            f"`{function.label}` uses `{name}`, but imports no opset of "
            f"its domain `{domain_label(domain)}`{hint}",
        )


def _unknown_versions(survey: Survey) -> Iterator[Diagnostic]:
    first: dict[tuple[str, int], Symbol] = {}
    for function in survey.functions:
        for opset in function.info.opsets.items():
            first.setdefault(opset, function)
    for (domain, version), function in first.items():
        imports = f"`{function.label}` imports opset {version} of `{domain_label(domain)}`"
        if version < 1 and domain in survey.newest:
            yield error(function, f"{imports}, but versions start at 1")
        elif survey.is_too_new(domain, version):
            newest = survey.newest.get(domain, 0)
            yield warning(function, f"{imports}; this onnx knows {newest}, and cannot check it")


def _imported_twice(survey: Survey) -> Iterator[Diagnostic]:
    """The last import of a domain is in force. The others matter if an operator differs."""
    overridden: dict[tuple[Symbol, str], int] = {}
    for function in survey.functions:
        holder = survey.module.root if function is survey.main else function
        for entry in holder.info.proto.opset_import:
            domain = normal_domain(entry.domain)
            if entry.version != function.info.opsets.get(domain, entry.version):
                overridden[function, domain] = entry.version
    differing = {
        key: uses.operator.op_type
        for uses in survey.uses
        if (key := (uses.function, uses.operator.domain)) in overridden
        and _differs(uses, overridden[key])
    }
    for (function, domain), other in overridden.items():
        message = (
            f"`{function.label}` imports both opset {other} and opset "
            f"{function.info.opsets[domain]} of `{domain_label(domain)}`"
        )
        if op_type := differing.get((function, domain)):
            yield error(function, f"{message}, which differ on `{op_type}`")
        else:
            yield warning(function, f"{message}; the last one counts")


def _conflicts(survey: Survey) -> Iterator[Diagnostic]:
    """A model has one version of a domain: its own, else that of the first function with one."""
    deciders: dict[str, Symbol] = {}
    for function in (survey.main, *survey.functions):
        for domain in function.info.opsets:
            deciders.setdefault(domain, function)
    conflicts: dict[tuple[Symbol, str], list[Uses]] = {}
    for uses in survey.uses:
        if uses.version is not None:
            domain = uses.operator.domain
            version = deciders[domain].info.opsets[domain]
            if version >= 1 and _differs(uses, version):
                conflicts.setdefault((uses.function, domain), []).append(uses)
    for (function, domain), differing in conflicts.items():
        decider = deciders[domain]
        other = "the model" if decider is survey.main else f"`{decider.label}`"
        operators = listing((f"`{uses.operator.op_type}`" for uses in differing), most=8)
        yield error(
            differing[0].nodes[0],
            f"`{function.label}` imports opset {function.info.opsets[domain]} of "
            f"`{domain_label(domain)}` and {other} opset {decider.info.opsets[domain]}, "
            f"which differ on {operators}",
        )


def _differs(uses: Uses, version: int) -> bool:
    if uses.schema is None or uses.version is None:
        return False
    return not means_the_same(uses.operator.op_type, uses.operator.domain, uses.version, version)
