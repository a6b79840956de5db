"""The program's problems, counted and listed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

from explorer.ir import Diagnostic, InlinedCall, Module, Op
from explorer.views.style import shortened

_MOST_PROBLEMS = 100


class Health(TypedDict):
    errors: int
    warnings: int


class ProblemItem(TypedDict):
    index: int
    severity: str
    message: str
    path: str
    place: str


class Problems(TypedDict):
    count: int
    items: list[ProblemItem]


def health(problems: Sequence[Diagnostic]) -> Health:
    errors = sum(problem.severity == "error" for problem in problems)
    return Health(errors=errors, warnings=len(problems) - errors)


def problem_list(problems: Sequence[Diagnostic]) -> Problems:
    items = [
        ProblemItem(
            index=index,
            severity=problem.severity,
            message=shortened(problem.message, 400),
            path=shortened(" › ".join(problem.call_path), 200),
            place=str(problem.location),
        )
        for index, problem in enumerate(problems[:_MOST_PROBLEMS])
    ]
    return Problems(count=len(problems), items=items)


def calls_to(problem: Diagnostic, module: Module) -> list[Op]:
    """The calls on a problem's call path, or none if its names fit more than one way."""
    calls: list[Op] = []
    roots = (f for f in module.functions if (f.label,) == problem.call_path[:1])
    function = next(roots, module.root)
    for entry in problem.call_path[1:]:
        fitting = [
            (op, callee)
            for op in function.walk()
            if op.kind.call
            and (callee := module.callee(op))
            and str(InlinedCall(callee.label, op.label)) == entry
        ]
        if len(fitting) != 1:
            return []
        [(call, function)] = fitting
        calls.append(call)
    return calls
