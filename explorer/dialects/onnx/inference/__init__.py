"""The inference hooks of ONNX.

Operators' shapes come from `onnx.shape_inference`, one node at a time (`schemas`). Ours are
control flow (`control`), the contents of small tensors (`folding`), the operators whose shape is
such a tensor with symbolic sizes in it (`symbolic`), arithmetic on symbolic sizes (`computed`,
`broadcasting`), other domains (`contrib`, `classical`), and checks that
ONNX leaves out (`fitting`). Where runtimes depart from ONNX, see `tolerance` and `disputes`.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from explorer.dialects.onnx import headers, ops
from explorer.dialects.onnx.inference import (
    broadcasting,
    computed,
    contrib,
    control,
    folding,
    symbolic,
)
from explorer.dialects.onnx.inference.attribute_fit import check_attributes
from explorer.dialects.onnx.inference.classical import classical_types
from explorer.dialects.onnx.inference.counts import COUNTING, with_named_count
from explorer.dialects.onnx.inference.disputes import without_disputed_sizes
from explorer.dialects.onnx.inference.fitting import check_fit
from explorer.dialects.onnx.inference.nodes import (
    Shape,
    TypedNode,
    bound_arguments,
    node_at,
    rule_name,
)
from explorer.dialects.onnx.inference.schemas import (
    SHAPE_OPERANDS,
    check_presence,
    schema_types,
)
from explorer.dialects.onnx.inference.tolerance import as_specified
from explorer.dialects.onnx.ops import Operator
from explorer.hooks.inference import (
    CannotInfer,
    Descent,
    Fact,
    Inference,
    InferenceContext,
    InferenceError,
)
from explorer.ir import Op, Symbol, TensorType, Type, Value
from explorer.shapes import contradict, refine, without_shape

_RULES = broadcasting.RULES | computed.RULES | contrib.RULES | symbolic.RULES


class OnnxInference(Inference):
    def infer(
        self, op: Op, operands: Sequence[Fact], context: InferenceContext
    ) -> Sequence[Fact] | Descent:
        if op.kind is ops.INITIALIZER:
            return [folding.tensor_fact(op.attrs["value"], op.results[0] in context.needed)]
        if not isinstance(op.kind, Operator):
            return ()
        node = node_at(op, operands, context)
        if node.name == "Constant":
            return [folding.constant_fact(node)]
        if node.name in control.RULES:
            check_presence(node)
            return control.RULES[node.name](node)
        if any(argument.regions for argument in node.attributes.values()):
            return _results_without_graphs(node)
        node = as_specified(node)
        if (key := node.key()) not in context.memo:
            context.memo[key] = _plain_results(node)
        results: Sequence[Fact] = context.memo[key]
        if node.name in COUNTING and not context.must_be_certain:  # a name cannot stand for 0
            return with_named_count(op, results, context)
        return results

    def is_repeatable(self, op: Op) -> bool:
        return _name_of(op) not in COUNTING  # those number their sizes in the order of the graph

    def shape_operands(self, op: Op) -> Iterable[Value]:
        name = _name_of(op)
        if name not in SHAPE_OPERANDS and not op.regions:
            return ()
        values = [op.operands[i] for i in SHAPE_OPERANDS.get(name, ()) if i < len(op.operands)]
        if name == "Loop" and op.regions:  # whether it goes on decides how many rounds it makes
            values += op.regions[0].entry.terminator.operands[:1]
        return values

    def constant_sources(self, op: Op) -> Iterable[Value]:
        name = _name_of(op)
        if name == "If":
            return [value for region in op.regions for value in region.entry.terminator.operands]
        return op.operands if name in folding.RULES else ()

    def argument_shapes_are_hints(self, op: Op) -> bool:
        return _name_of(op) == "Loop"  # runtimes let a carried value change its shape

    def is_cast(self, op: Op) -> bool:
        if _name_of(op) not in ("Cast", "CastLike") or len(op.results) != 1:
            return False
        type = op.results[0].type
        saturates = isinstance(type, TensorType) and type.element.startswith("f8")
        # A graph's output must be made by one of its nodes, so the cast would only become a copy.
        return not saturates and not any(user.kind is ops.RETURN for user in op.results[0].users)

    def bind(self, call: Op, callee: Symbol, context: InferenceContext) -> Hashable:
        return bound_arguments(call, callee, context)

    def constant_parameters(self, entry: Symbol, context: InferenceContext) -> Mapping[Value, Fact]:
        # Up to IR 3 every initializer had to be listed as an input, so that did not mean "default".
        if entry.owner.info.ir_version >= headers.PLAIN_INITIALIZERS_SINCE:
            return {}
        return {
            op.operands[0]: folding.tensor_fact(op.attrs["value"], op.operands[0] in context.needed)
            for op in entry.regions[0].entry.ops
            if op.kind is ops.DEFAULT
        }

    def types_are_hints(self, function: Symbol) -> bool:
        return function.kind is ops.FUNCTION

    def certain_type(self, value: Value) -> Type | None:
        """Runtimes check the main graph's element types, and the numbers in its inputs' shapes."""
        assert value.owner is not None
        function, type = value.owner.owner, value.type
        if function.kind is not ops.GRAPH:
            return None
        is_input = value.owner is function.regions[0].entry
        if not (is_input and isinstance(type, TensorType) and type.shape is not None):
            return without_shape(type)
        shape = tuple(
            size if isinstance(size, int) and size >= 0 else _open_size(value, axis)
            for axis, size in enumerate(type.shape)
        )
        return TensorType(type.element, shape, type.sparse)

    def rename(self, copy: Symbol, suffix: str) -> None:
        info = copy.info = dataclasses.replace(copy.info, name=copy.info.name + suffix)
        key = info.domain, info.name, info.overload
        copy.symbol = ops.function_symbol(*key)
        copy.aliases = (*ops.function_aliases(*key), *copy.aliases)
        copy.label += suffix


def _open_size(value: Value, axis: int) -> str:
    """It equals no other, whatever the file calls it. It may be 0, though a symbol is 1 or more."""
    return f"size_{value.key.replace('.', '_')}_{axis} - 1"


def _name_of(op: Op) -> str:
    return rule_name(op.kind) if isinstance(op.kind, Operator) else ""


def _results_without_graphs(node: TypedNode) -> list[Fact]:
    """An operator that we have no rule for may not need its graphs to tell its types."""
    plain = {name: each for name, each in node.attributes.items() if not each.regions}
    try:
        return _plain_results(replace(node, attributes=plain))
    except (CannotInfer, InferenceError) as error:
        raise CannotInfer("there is no shape rule for it and its graphs") from error


def _plain_results(node: TypedNode) -> list[Fact]:
    check_presence(node)
    if node.has_schema and node.schema.domain in ("", "ai.onnx.ml"):
        check_attributes(node)
    types = schema_types(node) if node.has_schema else contrib.contrib_types(node)
    if node.schema.domain == "ai.onnx.ml":
        types = classical_types(node, types)
    types = [without_disputed_sizes(node, t) if isinstance(t, TensorType) else t for t in types]
    if types and isinstance(first := types[0], TensorType):
        if node.name == "Einsum":  # its schema's rule does not broadcast
            types[0] = first = TensorType(first.element)
        if first.shape is not None:
            check_fit(node, first.shape)
        for index, shape in enumerate(_own_shapes(node)[: len(types)]):
            types[index] = _with_shape(types[index], shape)
    return folding.fold(node, types) if node.is_needed else [Fact(type) for type in types]


def _own_shapes(node: TypedNode) -> Sequence[Shape]:
    try:
        return _RULES[node.name](node) if node.name in _RULES else ()
    except (AttributeError, IndexError, TypeError):
        return ()  # an attribute or an axis is wrong, and the schema's rule has let that pass


def _with_shape(type: Type | None, shape: Shape) -> Type | None:
    if shape is None or not isinstance(type, TensorType):
        return type
    own = TensorType(type.element, tuple(shape))
    return type if contradict(own, type) else refine(own, type)


hooks = [OnnxInference()]
