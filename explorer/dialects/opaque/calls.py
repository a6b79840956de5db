"""The table of the ops with which other dialects define functions, call them and return.

These ops stay opaque, and are written back as they came. The table adds what the call graph and
the inliner need to know.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from explorer.dialects.opaque import hazards
from explorer.hooks.inlining import CallSite
from explorer.ir import ExplorerError


@dataclass(frozen=True)
class CallOps:
    """One row. The arguments of `register_calls` say what the fields mean."""

    function: str | None
    calls: tuple[str, ...]
    returns: tuple[str, ...]
    branch: str | None
    refuse: Callable[[CallSite], str | None] | None


BY_FUNCTION: dict[str, CallOps] = {}
BY_CALL: dict[str, CallOps] = {}
BY_RETURN: dict[str, CallOps] = {}


def register_calls(
    *,
    call: str | Sequence[str],
    function: str | None = None,
    returns: str | Sequence[str] = (),
    branch: str | None = None,
    refuse: Callable[[CallSite], str | None] | None = None,
) -> None:
    """Name the function, call and return ops of a dialect, for the files that are loaded later.

    Without `function`, the calls go to `func.func`. `branch` is an op that is written like
    `cf.br`; without one, a callee of several blocks is not inlined. `refuse` may give a reason
    to leave a call alone.
    """
    row = CallOps(function, _names(call), _names(returns), branch, refuse)
    for name in (*row.calls, *row.returns, *filter(None, (function, branch))):
        if not isinstance(name, str) or "." not in name:
            raise ExplorerError(f'{name!r} is not the full name of an op, such as "tt.call"')
    if function:
        BY_FUNCTION[function] = row
    BY_CALL.update(dict.fromkeys(row.calls, row))
    BY_RETURN.update(dict.fromkeys(row.returns, row))


def _names(given: str | Sequence[str]) -> tuple[str, ...]:
    return tuple(given) if isinstance(given, list | tuple) else (given,)  # type: ignore[return-value]


register_calls(
    function="llvm.func",
    call=("llvm.call", "llvm.invoke"),
    returns="llvm.return",
    branch="llvm.br",
    refuse=hazards.of_llvm,
)
register_calls(function="tt.func", call="tt.call", returns="tt.return", branch="cf.br")
register_calls(function="util.func", call="util.call", returns="util.return", branch="cf.br")
register_calls(
    function="emitc.func",
    call="emitc.call",
    returns="emitc.return",
    branch="cf.br",
    refuse=hazards.of_emitc,
)
# SPIR-V has no branch here, as its control flow must stay structured.
register_calls(
    function="spirv.func",
    call="spirv.FunctionCall",
    returns=("spirv.Return", "spirv.ReturnValue"),
    refuse=hazards.of_spirv,
)
register_calls(call="fir.call", refuse=hazards.of_fir)
