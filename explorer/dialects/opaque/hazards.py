"""The calls of other dialects that a plain copy of the callee's body cannot replace."""

from __future__ import annotations

from explorer.dialects.opaque.keywords import keywords_of
from explorer.hooks.inlining import CallSite
from explorer.ir import Op
from explorer.ir.words import listing

_NO_INLINE = {"no_inline", "noinline", "DontInline", "util.inline.never"}
_REPLACEABLE = "linkage, so the linker may replace its body"
_LLVM_FUNCTIONS = {
    "llvm.byval": "takes an argument byval, which the call copies",
    "llvm.inalloca": "takes an argument inalloca, which lives in the call's own frame",
    "llvm.preallocated": "takes a preallocated argument, which lives in the call's own frame",
    "...": "takes varargs, which only a real call can pass",
    "personality": "handles exceptions, and its landing pads would have to be merged",
    "weak": f"has weak {_REPLACEABLE}",
    "linkonce": f"has linkonce {_REPLACEABLE}",
    "garbageCollector": "has a garbage collector of its own",
    **{
        word: f"is marked {word}"
        for word in ("naked", "noduplicate", "presplitcoroutine", "returns_twice", "strictfp")
    },
}
_LLVM_OPS = {
    "musttail": "holds a musttail call, which must stay just before a return",
    "noalias_scopes": "has alias scopes, of which each copy would need its own",
}


def of_any_dialect(site: CallSite) -> str | None:
    for op, subject in ((site.callee, f"`{site.callee.label}`"), (site.op, "the call")):
        if marks := keywords_of(op) & _NO_INLINE:
            return f"{subject} is marked {min(marks)}"
    return None


def of_llvm(site: CallSite) -> str | None:
    if site.op.name == "llvm.invoke":
        return "`llvm.invoke` catches exceptions, so each call in the body would have to as well"
    callee, words = f"`{site.callee.label}`", keywords_of(site.callee)
    for word, hazard in _LLVM_FUNCTIONS.items():
        if word in words:
            return f"{callee} {hazard}"

    features = {word for word in words if word.startswith("+")}
    if features and (lacking := sorted(features - keywords_of(site.caller))):
        return f"{callee} uses target features that `{site.caller.label}` lacks: {listing(lacking)}"

    for op in site.callee.regions[0].walk():
        if hazard := _of_llvm_op(op, site):
            return f"{callee} {hazard}"
    return None


def _of_llvm_op(op: Op, site: CallSite) -> str:
    if op.name == "llvm.blocktag":
        return "holds a block whose address is taken"
    words = keywords_of(op)
    for word, hazard in _LLVM_OPS.items():
        if word in words:
            return hazard
    called = site.callee.owner.members.get(op.refs[0][0]) if op.kind.call else None
    if called is not None and "returns_twice" in keywords_of(called):
        return f"calls `{called.label}`, which returns twice"
    return ""


def of_emitc(site: CallSite) -> str | None:
    if site.op.block.region.op.name == "emitc.expression":
        return "the call stands in an `emitc.expression`, which has no room for statements"
    if any(op.name == "emitc.verbatim" for op in site.callee.walk()):
        return f"`{site.callee.label}` holds verbatim C, which may return or declare names"
    return None


def of_spirv(site: CallSite) -> str | None:
    if any(op.name == "spirv.Variable" and op.operands for op in site.callee.walk()):
        return f"`{site.callee.label}` has a variable that is initialised on entry to its function"
    return None


def of_fir(site: CallSite) -> str | None:
    """Fortran lets a call pass other types than the callee takes."""
    for argument, parameter in zip(site.op.operands, site.callee.regions[0].entry.args):
        if argument.type != parameter.type:
            return (
                f"{argument!r} is {argument.type}, and `{site.callee.label}` takes {parameter.type}"
            )
    if {"weak", "linkonce"} & keywords_of(site.callee):
        return f"`{site.callee.label}` has weak {_REPLACEABLE}"
    return None
