"""From a region to a graph or function body: values get names, ops become nodes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from onnx import (
    AttributeProto,
    FunctionProto,
    GraphProto,
    NodeProto,
    SparseTensorProto,
    TensorProto,
    ValueInfoProto,
    helper,
)

from explorer.dialects.onnx import ops
from explorer.dialects.onnx.call_paths import CALL_PATH_KEY, PathWriter
from explorer.dialects.onnx.headers import DEVICES_SINCE, FUNCTION_TYPES_SINCE
from explorer.dialects.onnx.ops import GraphInfo, NodeInfo, Operator, graph_info
from explorer.dialects.onnx.protos import set_changed
from explorer.dialects.onnx.tensors import Tensor
from explorer.dialects.onnx.types import type_from_proto, type_to_proto
from explorer.ir import ABSENT, ExplorerError, Module, Op, Region, Symbol, Type, Value
from explorer.ir.names import Names

Body = GraphProto | FunctionProto


@dataclass
class ExportContext:
    """What all the graphs of one model share."""

    module: Module
    fresh: Names
    weights: list[TensorProto] | None = None
    """If a list, it takes the main graph's dense initializers, which are then not copied."""
    paths: PathWriter = field(default_factory=PathWriter)


class GraphExporter:
    """Exports the body of one function, or the main graph, with all the graphs inside it."""

    def __init__(self, context: ExportContext, function: Symbol) -> None:
        self.context = context
        self.function = function
        self.added_standard_ops = False
        self.deepest_nesting = 0
        self._names: dict[Value, str] = {ABSENT: ""}
        self._visible: dict[str, Value | None] = {}
        self._labels: set[str] | None = None
        self._label_numbers: dict[str, int] = {}
        self._nesting = 0
        info = context.module.root.info
        self._has_devices = info.ir_version >= DEVICES_SINCE or bool(info.proto.configuration)

    def main_graph(self, region: Region, graph: GraphProto) -> None:
        """Unlike other graphs, it must keep the names of its outputs, and may return an input."""
        info, values = graph_info(region), region.entry.terminator.operands
        self._begin(region, graph)
        if region.info is None:
            graph.name = self.function.label
        wanted = [port.name for port in info.outputs] or _distinct_names(values, self.context.fresh)
        self._visible.update({name: None for v, name in zip(values, wanted) if v.name != name})
        self._body(region, graph)
        named = {name for value, name in zip(values, wanted) if self._names[value] == name}
        for value, name in zip(values, wanted):
            if name not in named:
                named.add(self._identity(value, name, graph))
        self._outputs(region, graph, wanted)

    def function_body(self, region: Region, function: FunctionProto) -> None:
        function.input.extend([self._define(arg) for arg in region.entry.args])
        self._body(region, function)
        function.output.extend(self._results(region, function))
        self._value_info(region, function, [*region.entry.args, *_node_results(region)])

    def attributes(self, op: Op, protos: Any) -> None:
        for name, attribute in op.attrs.items():
            if attribute is None:
                continue
            proto = protos.add()
            proto.CopyFrom(attribute.proto)
            proto.name = name
            if not attribute.is_graph:
                continue
            for region in op.regions:
                if region.name == name:
                    is_single = proto.type == AttributeProto.GRAPH
                    self._subgraph(region, proto.g if is_single else proto.graphs.add())

    def _subgraph(self, region: Region, graph: GraphProto) -> None:
        outer_count = len(self._visible)
        own = [
            *region.entry.args,
            *(op.results[0] for op in region.entry.ops if op.kind is ops.INITIALIZER),
        ]
        hidden = {v.name: self._visible[v.name] for v in own if v.name in self._visible}
        self._begin(region, graph)
        if region.info is None:
            graph.name = region.name
        self._nesting += 1
        self.deepest_nesting = max(self.deepest_nesting, self._nesting)
        self._body(region, graph)
        self._nesting -= 1
        self._outputs(region, graph, self._results(region, graph))
        while len(self._visible) > outer_count:
            self._visible.popitem()
        self._visible.update(hidden)

    def _begin(self, region: Region, graph: GraphProto) -> None:
        info = graph_info(region)
        graph.CopyFrom(info.proto)
        for index, arg in enumerate(region.entry.args):
            declared = info.inputs[index] if index < len(info.inputs) else None
            graph.input.append(_describe(self._define(arg, region), arg.type, declared))

    def _outputs(self, region: Region, graph: GraphProto, names: Sequence[str]) -> None:
        info = graph_info(region)
        for index, (value, name) in enumerate(zip(region.entry.terminator.operands, names)):
            declared = info.outputs[index] if index < len(info.outputs) else None
            graph.output.append(_describe(name, _output_type(value, name, declared), declared))
        outputs = set(names)
        self._value_info(
            region, graph, [v for v in _node_results(region) if self._names[v] not in outputs]
        )

    def _body(self, region: Region, body: Body) -> None:
        add_node = body.node.add
        for op in region.entry.ops:
            if not op.kind.bookkeeping:
                self._node(op, add_node())
            elif op.kind is ops.INITIALIZER:
                self._initializer(op, self._define(op.results[0], region), body)
            elif op.kind is ops.DEFAULT:
                self._initializer(op, self._names[op.operands[0]], body)

    def _node(self, op: Op, node: NodeProto) -> None:
        info: NodeInfo | None = op.info
        if info is not None:
            node.CopyFrom(info.proto)
        if info is None or op.attrs is not info.attrs:
            del node.attribute[:]
            self.attributes(op, node.attribute)
        node.input[:] = [self._names[value] for value in op.operands]
        node.output[:] = [self._define(value) for value in op.results]
        if self._has_devices and info is not None:
            _rename_sharded_tensors(info.proto, node)

        if isinstance(op.kind, Operator):
            if info is None or op.kind.domain != node.domain or op.kind.op_type != node.op_type:
                set_changed(node, op_type=op.kind.op_type, domain=op.kind.domain)
        else:
            self._call(op, node)
        if op.label:
            node.name = op.label if op.inlined_at is None else self._unique_label(op.label)
        if op.inlined_at is not None:
            _set_metadata(node, CALL_PATH_KEY, self.context.paths.text(op.inlined_at))

    def _call(self, call: Op, node: NodeProto) -> None:
        callee = self.context.module.callee(call) if call.kind.call else None
        if callee is None:
            raise inexpressible(call)
        info = callee.info
        set_changed(node, op_type=info.name, domain=info.domain, overload=info.overload)
        # The specification lets trailing outputs be left off, but checkers and runtimes do not.
        outputs = len(callee.regions[0].entry.terminator.operands)
        node.output.extend([""] * (outputs - len(node.output)))

    def _initializer(self, op: Op, name: str, body: Body) -> None:
        tensor: Tensor = op.attrs["value"]
        proto, weights = tensor.proto, self.context.weights
        if isinstance(body, FunctionProto):  # it has no initializers
            key = "sparse_value" if isinstance(proto, SparseTensorProto) else "value"
            body.node.append(helper.make_node("Constant", [], [name], **{key: proto}))  # type: ignore[arg-type]
            self.added_standard_ops = True
        elif isinstance(proto, SparseTensorProto):
            body.sparse_initializer.append(proto)
            body.sparse_initializer[-1].values.name = name
        elif weights is not None and op.parent is self.function and proto.name == name:
            weights.append(proto)
        else:
            body.initializer.add().CopyFrom(proto)
            body.initializer[-1].name = name

    def _results(self, region: Region, body: Body) -> list[str]:
        """Runtimes want each output to be made inside, once; an Identity makes the others so."""
        names: dict[str, None] = {}
        for value in region.entry.terminator.operands:
            name = self._names[value]
            if name in names or not (isinstance(value.owner, Op) and region.defines(value)):
                name = self._identity(value, self.context.fresh.fresh(name), body)
            names[name] = None
        return list(names)

    def _identity(self, value: Value, name: str, body: Body) -> str:
        body.node.add(op_type="Identity", input=[self._names[value]], output=[name])
        self.added_standard_ops = True
        return name

    def _value_info(self, region: Region, body: Body, values: Iterable[Value]) -> None:
        info: GraphInfo = graph_info(region)
        types = {self._names[v]: v.type for v in values if v.type is not None and v.name}
        for entry in info.value_info:
            if entry.name in types:
                body.value_info.append(_describe(entry.name, types.pop(entry.name), entry))
            elif entry.name in info.unattached:
                body.value_info.append(entry)
        if self._takes_new_types(body):
            body.value_info.extend([_describe(name, type, None) for name, type in types.items()])

    def _takes_new_types(self, body: Body) -> bool:
        if isinstance(body, FunctionProto):
            return bool(self.context.module.root.info.ir_version >= FUNCTION_TYPES_SINCE)
        # When onnxruntime inlines a function, it renames the values of its subgraphs but not their
        # value_info, which it then takes to describe the main graph's values of those names.
        return self.function.kind is ops.GRAPH

    def _define(self, value: Value, may_shadow_in: Region | None = None) -> str:
        """Name a value: as in the IR, unless that would hide another one."""
        name = value.name
        if name:
            if name in self._visible and not _harmless(self._visible[name], may_shadow_in):
                name = self.context.fresh.fresh(name)
            self._visible[name] = value
        self._names[value] = name
        return name

    def _unique_label(self, label: str) -> str:
        """onnxruntime rejects two nodes of one name, which clones of a body would be."""
        if self._labels is None:
            self._labels = {op.label for op in self.function.walk() if op.inlined_at is None}
        name = label
        while name in self._labels:
            number = self._label_numbers[label] = self._label_numbers.get(label, 0) + 1
            name = f"{label}_{number}"
        self._labels.add(name)
        return name


def inexpressible(op: Op) -> ExplorerError:
    return ExplorerError(f"{op.location}: ONNX cannot express `{op.name}`")


def _harmless(hidden: Value | None, region: Region | None) -> bool:
    """A subgraph's input or initializer may hide an outer value that the subgraph never uses."""
    if hidden is None or region is None or region.defines(hidden):
        return False
    return not any(region.op in user.ancestors() for user in hidden.users)


def _node_results(region: Region) -> list[Value]:
    return [
        value
        for op in region.entry.ops
        for value in op.results
        if value.type is not None and op.kind is not ops.INITIALIZER
    ]


def _distinct_names(values: Sequence[Value], fresh: Names) -> list[str]:
    names: dict[str, None] = {}
    for value in values:
        names[fresh.fresh(value.name) if value.name in names else value.name] = None
    return list(names)


def _output_type(value: Value, name: str, declared: ValueInfoProto | None) -> Type | None:
    stated = type_from_proto(declared.type) if declared is not None else None
    made_here = isinstance(value.owner, Op) and value.owner.kind is not ops.INITIALIZER
    if declared is not None and not (made_here and value.name == name):
        return stated
    return value.type or stated


def _describe(name: str, type: Type | None, declared: ValueInfoProto | None) -> ValueInfoProto:
    """Starts from what the file declared, to keep its doc string, denotations and metadata."""
    entry = ValueInfoProto()
    if declared is not None:
        entry.CopyFrom(declared)
    entry.name = name
    if type is not None and (declared is None or type != type_from_proto(declared.type)):
        entry.type.CopyFrom(type_to_proto(type))
    return entry


def _rename_sharded_tensors(source: NodeProto, node: NodeProto) -> None:
    """A sharding names one of its node's inputs or outputs, which passes rename or leave out."""
    names = dict(zip(source.input, [*node.input, *[""] * len(source.input)]))
    names |= zip(source.output, node.output)
    for configuration in node.device_configurations:
        for sharding in list(configuration.sharding_spec):
            name = names.get(sharding.tensor_name, sharding.tensor_name)
            if sharding.tensor_name and not name:
                configuration.sharding_spec.remove(sharding)
            else:
                set_changed(sharding, tensor_name=name)


def _set_metadata(node: NodeProto, key: str, value: str) -> None:
    entries = node.metadata_props
    for entry in entries or ():  # even an empty container is slow to iterate
        if entry.key == key:
            entry.value = value
            return
    entries.add(key=key, value=value)
