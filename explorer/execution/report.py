"""What `check` found."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from explorer.ir import Op
from explorer.ir.words import listing, quoted


@dataclass(frozen=True, repr=False)
class Report:
    verdict: Literal["same", "differs", "cannot judge"]
    message: str
    step: int | None = None
    """The first step that caused a difference, as an index into `Program.steps`."""
    value: str | None = None
    """The name of the first value that differs."""
    op: Op | None = None
    """The op that computes or uses that value, or that cannot be judged. It is a copy's."""
    made_up: tuple[str, ...] = ()
    """The names of the inputs that were made up."""

    @property
    def ok(self) -> bool:
        """True only if something was compared, and all of it agreed."""
        return self.verdict == "same"

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        names = listing(map(quoted, self.made_up))
        inputs = f"\nMade-up inputs: {names}." if names else ""
        return f"{self.verdict.capitalize()}: {self.message}{inputs}"

    __repr__ = __str__
