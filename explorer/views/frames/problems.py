"""The program's problems, counted and listed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

from explorer.ir import Diagnostic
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
