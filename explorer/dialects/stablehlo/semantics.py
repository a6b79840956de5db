"""StableHLO computes on values, so few of its ops have an effect."""

from __future__ import annotations

from typing import Any

from explorer.dialects.opaque.known import short_name
from explorer.dialects.opaque.known_semantics import KnownSemantics
from explorer.dialects.opaque.syntax import opaque
from explorer.dialects.opaque.template import Template
from explorer.dialects.opaque.text import words_of
from explorer.hooks.semantics import Effect
from explorer.ir import Op, TensorType, Type, Value
from explorer.syntax.printer import COLON, SPACE
from explorer.syntax.types import format_type

_PURE = """
    abs add and atan2 batch_norm_grad batch_norm_inference batch_norm_training bitcast_convert
    broadcast broadcast_in_dim case cbrt ceil cholesky clamp compare complex concatenate convert
    convolution cosine count_leading_zeros divide dot dot_general dynamic_broadcast_in_dim
    dynamic_conv dynamic_gather dynamic_iota dynamic_pad dynamic_reshape dynamic_slice
    dynamic_update_slice einsum exponential exponential_minus_one fft floor gather
    get_dimension_size get_tuple_element if imag iota is_finite log log_plus_one logistic map
    maximum minimum multiply negate not or pad popcnt power real real_dynamic_slice reduce
    reduce_precision reduce_window remainder reshape reverse rng_bit_generator round_nearest_afz
    round_nearest_even rsqrt scatter select select_and_scatter shift_left shift_right_arithmetic
    shift_right_logical sign sine slice sort sqrt subtract tan tanh transpose triangular_solve
    tuple while xor
"""
_LONGEST_LITERAL = 1024
"""A constant whose text has more characters than this is a weight."""


class StablehloSemantics(KnownSemantics):
    def effects(self, op: Op) -> Effect:
        if op.name.startswith("chlo."):
            return Effect.NONE
        return Effect.RANDOM if short_name(op) == "rng" else super().effects(op)

    def is_weight(self, op: Op) -> bool:
        words = [*words_of(op), str(op.attrs.get("value", ""))]
        is_resource = any(word.startswith("dense_resource") for word in words)
        return is_resource or sum(map(len, words)) > _LONGEST_LITERAL

    def make_constant(self, value: Any, type: Type | None) -> Op | None:
        plain = super().make_constant(value, type) if isinstance(type, TensorType) else None
        if plain is None:
            return None
        literal, stated = plain.attrs["value"].text, format_type(type)
        text = Template((SPACE, ("literal", literal, None), COLON, ("type", stated, None)))
        return Op(opaque("stablehlo.constant")[0], (), [Value(type=type)], info=text)


hooks = [StablehloSemantics(pure=_PURE.split(), constants=["constant"])]
