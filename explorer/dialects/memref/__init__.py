"""Memory. A memref is a reference to a buffer, and the buffers belong to the run."""

from explorer.dialects.opaque import known
from explorer.dialects.opaque.known_semantics import KnownSemantics

_results: dict[str, known.TypeRule] = {
    **dict.fromkeys(["alloc", "alloca", "get_global"], known.after_colon),
    **dict.fromkeys(["dim", "rank"], known.index),
    **dict.fromkeys(["cast", "subview", "collapse_shape", "expand_shape"], known.converted),
    "load": known.element,
    "alloca_scope": known.after_arrow,
}
hooks = [
    known.Reading(
        _results,
        terminators=["alloca_scope.return"],
        control_flow={"alloca_scope": "alloca_scope.return"},
    ),
    KnownSemantics(pure=["dim", "rank", "cast", "alloca_scope"], reads=["load", "get_global"]),
]
