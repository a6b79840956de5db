"""Making tensors, and taking them apart. A tensor never changes: `insert` makes a new one."""

from explorer.dialects.opaque import known
from explorer.dialects.opaque.known_semantics import KnownSemantics

_CONVERSIONS = ["cast", "extract_slice", "insert_slice", "collapse_shape", "expand_shape", "pad"]

_results: dict[str, known.TypeRule] = {
    **dict.fromkeys(["empty", "from_elements", "splat", "insert", "generate"], known.after_colon),
    **dict.fromkeys(["dim", "rank"], known.index),
    **dict.fromkeys(["reshape", "concat"], known.after_arrow),
    **dict.fromkeys(_CONVERSIONS, known.converted),
    "extract": known.element,
}
hooks = [
    known.Reading(_results, terminators=["yield"], control_flow={"generate": "", "pad": ""}),
    KnownSemantics(pure=_results),
]
