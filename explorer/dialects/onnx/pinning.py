"""Training graphs and quantization annotations stay protobuf, and refer to values by name."""

from __future__ import annotations

from collections.abc import Iterator

from onnx import GraphProto, ModelProto

from explorer.dialects.onnx import ops
from explorer.dialects.onnx.protos import find_all
from explorer.ir import Region, Symbol


def referenced_names(function: Symbol) -> set[str]:
    """The names of the function's values that the file refers to from outside the IR."""
    regions = (region for op in function.walk() for region in op.regions if region.info)
    names = {name for region in regions for name in _annotated(region)}
    if function.kind is ops.GRAPH:
        names.update(_used_in_training(function.owner.info.proto))
    return names - {""}


def _annotated(region: Region) -> Iterator[str]:
    for annotation in ops.graph_info(region).proto.quantization_annotation:
        yield annotation.tensor_name
        yield from (entry.value for entry in annotation.quant_parameter_tensor_names)


def _used_in_training(model: ModelProto) -> Iterator[str]:
    """An algorithm continues the main graph, and so sees all its values."""
    for training in model.training_info:
        yield from (binding.value for binding in training.update_binding)
        bindings = (*training.initialization_binding, *training.update_binding)
        yield from (binding.key for binding in bindings)
        for graph in find_all(training.algorithm, GraphProto):
            yield from (port.name for port in graph.output)
            yield from (name for node in graph.node for name in node.input)
