"""The passes that `explore()` and the offline page record when the user has chosen none."""

from __future__ import annotations

import warnings

from explorer.ir import ExplorerError
from explorer.program.arguments import Names
from explorer.program.program import Program


def run_usual_passes(program: Program, keep: Names = ()) -> None:
    program.inline(keep=keep).flatten_regions()
    if _has_unranked_signatures(program):
        program.infer_shapes()
    program.remove_dead_functions()


def record_usual_passes(program: Program) -> str:
    """Record them, and go back to position 0. Returns why they stopped early, if they did."""
    try:
        run_usual_passes(program)
    except ExplorerError as error:
        return str(error)
    finally:
        program.seek(0)
    return ""


def with_steps(program: Program) -> Program:
    """The program if it has steps, and else a copy with the usual passes recorded."""
    if program.steps:
        return program
    copy = program.copy()
    if failure := record_usual_passes(copy):
        warnings.warn(f"the usual passes ended early: {failure}", stacklevel=3)
    return copy


def _has_unranked_signatures(program: Program) -> bool:
    """Where functions have signatures, as Toy's do, unknown shapes are the next thing to settle."""
    typed = [function for function in program.module.functions if function.signature is not None]
    values = (value for function in typed for op in function.walk() for value in op.results)
    return any(value.type is not None and not value.type.has_shape for value in values)
