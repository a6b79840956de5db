"""From one graph or function body to a region: names become values, nodes become ops."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import networkx as nx
from google.protobuf.message import Message
from onnx import AttributeProto, FunctionProto, GraphProto, NodeProto, TensorProto, ValueInfoProto

from explorer.dialects.func import CALL
from explorer.dialects.onnx import ops
from explorer.dialects.onnx.attributes import TENSOR_TYPES, Attribute
from explorer.dialects.onnx.call_paths import CALL_PATH_KEY, PathReader
from explorer.dialects.onnx.conversion import scoping
from explorer.dialects.onnx.data_folder import DataFolder
from explorer.dialects.onnx.module_paths import stated_source
from explorer.dialects.onnx.ops import FunctionKey, GraphInfo, NodeInfo, normal_domain
from explorer.dialects.onnx.protos import find_all, without
from explorer.dialects.onnx.tensors import Tensor, external_fields
from explorer.dialects.onnx.types import type_from_proto
from explorer.ir import ABSENT, Block, Diagnostic, LimitError, Limits, Location, Op, Region, Value
from explorer.ir.core import NO_ATTRS
from explorer.ir.diagnostics import fault
from explorer.ir.errors import Hints, reserve_stack
from explorer.ir.ordering import producers, sorted_groups
from explorer.ir.words import listing, quoted

Position = tuple[int, int]
"""A line and a column."""

_CONTENTS = ("node", "initializer", "sparse_initializer", "input", "output", "value_info")


@dataclass
class ImportContext:
    """What all the graphs of one model share."""

    file: str
    folder: DataFolder | None
    limits: Limits
    symbols: Mapping[FunctionKey, str]
    problems: list[Diagnostic] = field(default_factory=list)
    repeats: list[Diagnostic] = field(default_factory=list)
    """Further uses of an undefined value: faults of their ops, but not worth listing."""
    main_names: Collection[str] | None = None
    hint: Hints = field(default_factory=Hints)
    has_alias: bool = False
    paths: PathReader = field(default_factory=PathReader)
    unattached_names: set[str] = field(default_factory=set)
    has_external_data: bool = False


class GraphImporter:
    """Imports the body of one function, or the main graph, with all the graphs inside it."""

    def __init__(
        self, context: ImportContext, function: str, positions: Sequence[Position] = ()
    ) -> None:
        """`positions`, for text, are those of the function and then of each of its nodes."""
        self.context = context
        self.function = function
        self._positions = positions
        self._messages: dict[Value, str] = {}
        self._scopes: list[dict[str, Value]] = []
        self._undefined: dict[str, Value] = {}
        self._early_uses = 0
        self._nodes = 0

    def graph(self, graph: GraphProto, name: str = "") -> Region:
        args = [Value(port.name, type_from_proto(port.type)) for port in graph.input]
        block = Block(args)
        inputs = {arg.name: arg for arg in args}
        constants = [
            self._initializer(Tensor(proto, self.context.folder), inputs)
            for protos in (graph.initializer, graph.sparse_initializer)
            for proto in protos
        ]
        outputs = [port.name for port in graph.output]
        typed = self._fill(block, constants, graph.node, outputs)
        for port in graph.output:
            if (value := typed.pop(port.name, None)) is not None:
                value.type = type_from_proto(port.type)
        info = GraphInfo(
            without(graph, *_CONTENTS),
            tuple(graph.input),
            tuple(graph.output),
            tuple(graph.value_info),
            self._attach_types(graph.value_info, typed),
        )
        return Region([block], name, info)

    def function_body(self, function: FunctionProto) -> Region:
        block = Block(map(Value, function.input))
        typed = self._fill(block, [], function.node, function.output)
        self.context.problems += scoping.function_results(block, self.function)
        typed.update((arg.name, arg) for arg in block.args)
        unattached = self._attach_types(function.value_info, typed)
        return Region(
            [block], "", GraphInfo(value_info=(*function.value_info,), unattached=unattached)
        )

    def attributes(
        self, protos: Iterable[AttributeProto]
    ) -> tuple[dict[str, Attribute], list[Region]]:
        attrs, regions = {}, []
        for proto in protos:
            attribute = Attribute(proto, self.context.folder)
            if attribute.is_graph:
                graphs = [proto.g] if proto.type == AttributeProto.GRAPH else proto.graphs
                regions += [self.graph(graph, proto.name) for graph in graphs]
                attribute = Attribute(without(proto, "g", "graphs"))
            elif proto.type in TENSOR_TYPES:
                self._note_external(proto)
            attrs[proto.name] = attribute
        return attrs, regions

    def _fill(
        self, block: Block, constants: list[Op], nodes: Sequence[NodeProto], outputs: Iterable[str]
    ) -> dict[str, Value]:
        """Give `block` its ops, and return the results of the nodes by name."""
        if len(self._scopes) > (limit := self.context.limits.region_nesting):
            raise LimitError(f"`{self.function}` nests graphs too deeply", "region_nesting", limit)
        reserve_stack(len(self._scopes))
        nodes = nodes[:]  # protobuf's containers are several times quicker to slice than to iterate
        # Every name is known before any node is read, so that a use above its definition is
        # told from an undefined value.
        results = [[Value(name) for name in node.output[:]] for node in nodes]
        made = [value for values in results for value in values if value.name]
        defined = [*block.args, *(value for op in constants for value in op.results), *made]
        scope = {value.name: value for value in reversed(defined)}
        self._scopes.append(scope)

        early_uses = self._early_uses
        body = [self._node(node, values) for node, values in zip(nodes, results)]
        if self._early_uses > early_uses:
            body = _sort_nodes(body, self.function, self.context.problems)
        end = Op(ops.RETURN, map(self._output, outputs), location=self.place())
        self._report_undefined(end)
        for op in (*constants, *body, end):
            block.ops.insert(op)

        if len(scope) < len(defined):
            for value in defined:
                if value.name and scope[value.name] is not value:
                    message = f"{quoted(value)} is defined more than once in `{self.function}`"
                    where = value.owner if isinstance(value.owner, Op) else end
                    self.context.problems.append(fault(where, message))
        self._scopes.pop()
        if self._scopes:
            self.context.problems += scoping.shadowing(block, self._scopes)
            self.context.problems += scoping.outer_results(block, scope)
        elif self.context.main_names is None:  # the main graph is read first
            self.context.main_names = scope
        return {value.name: value for value in made}

    def _node(self, node: NodeProto, results: list[Value]) -> Op:
        location = self.place(self._nodes)
        if metadata := node.metadata_props[:]:
            location = location._replace(source=stated_source(metadata))
        self._nodes += 1
        scope = self._scopes[-1]
        names, given = node.input[:], node.attribute[:]
        operands = [scope.get(name) or self._outer(name) if name else ABSENT for name in names]
        for value in operands:
            self._early_uses += value.owner is None and value is not ABSENT

        attrs, regions = self.attributes(given) if given else (NO_ATTRS, [])
        if (domain := node.domain) == "ai.onnx":
            domain, self.context.has_alias = normal_domain(domain), True
        symbols = self.context.symbols
        callee = symbols.get((domain, node.op_type, node.overload)) if symbols else None
        op = Op(
            CALL if callee else ops.operator(node.op_type, domain),
            operands,
            results,
            attrs,
            regions or (),
            refs=[(callee,)] if callee else (),
            label=node.name,
            info=NodeInfo(without(node, "attribute"), {}) if regions else NodeInfo(node, attrs),
            location=location,
        )
        for entry in metadata:
            if entry.key == CALL_PATH_KEY:
                op.inlined_at = self.context.paths.call(entry.value)
        if self._undefined:
            self._report_undefined(op)
        if len(attrs) < len(given):
            [(name, _)] = Counter(each.name for each in given).most_common(1)
            message = f"`{node.op_type}` has the attribute `{name}` more than once"
            self.context.problems.append(fault(op, message))
        return op

    def _initializer(self, tensor: Tensor, inputs: Mapping[str, Value]) -> Op:
        name, attrs = tensor.values.name, {"value": tensor}
        self._note_external(tensor.proto)
        if name in inputs:
            return Op(ops.DEFAULT, [inputs[name]], (), attrs, location=self.place())
        return Op(ops.INITIALIZER, (), [Value(name, tensor.type)], attrs, location=self.place())

    def _output(self, name: str) -> Value:
        value = self._outer(name)
        self._early_uses += value.owner is None
        return value

    def _outer(self, name: str) -> Value:
        for scope in reversed(self._scopes):
            if name in scope:
                return scope[name]
        return self._undefined.setdefault(name, Value(name))

    def _report_undefined(self, op: Op) -> None:
        for value in dict.fromkeys(op.operands):
            if value in self._messages:
                self.context.repeats.append(fault(op, self._messages[value]))
            elif self._undefined.get(value.name) is value:
                message = f"{quoted(value)} is not defined in `{self.function}`"
                if value.name in (self.context.main_names or ()):
                    message += ": the main graph has it, but a function sees only its own inputs"
                self._messages[value] = message + self._hint(value.name, op)
                self.context.problems.append(fault(op, self._messages[value]))

    def _hint(self, name: str, user: Op) -> str:
        if not self.context.hint:  # spare collecting the names
            return ""
        own = {result.name for result in user.results}
        visible = [each for scope in self._scopes for each in scope if each not in own]
        return self.context.hint(name, visible)

    def _attach_types(
        self, value_info: Iterable[ValueInfoProto], values: Mapping[str, Value]
    ) -> frozenset[str]:
        unattached = set()
        for entry in value_info:
            declared = type_from_proto(entry.type)
            if entry.name in values and declared is not None:
                values[entry.name].type = declared
            else:
                unattached.add(entry.name)
        self.context.unattached_names |= unattached
        return frozenset(unattached)

    def _note_external(self, proto: Message) -> None:
        for tensor in find_all(proto, TensorProto):
            if tensor.data_location == tensor.EXTERNAL:
                self.context.has_external_data = True
                if self.context.folder is not None:
                    self.context.folder.remember(external_fields(tensor).get("location", ""))

    def place(self, node: int = -1) -> Location:
        """That of a node, or else of the function."""
        line, column = self._positions[node + 1] if node + 1 < len(self._positions) else (0, 0)
        return Location(self.context.file, line, column, self.function, node)


def _sort_nodes(ops: Sequence[Op], graph: str, problems: list[Diagnostic]) -> list[Op]:
    """Sort, staying as near the given order as possible. Adds what it finds to `problems`."""
    place = {op: index for index, op in enumerate(ops)}
    needs: nx.DiGraph[Op] = nx.DiGraph()
    needs.add_nodes_from(ops)
    needs.add_edges_from((maker, op) for op, makers in producers(ops).items() for maker in makers)

    ordered = []
    for cycle in sorted_groups(needs, place.__getitem__):
        ordered += cycle
        if len(cycle) > 1 or needs.has_edge(cycle[0], cycle[0]):
            names = listing((quoted(v) for op in cycle for v in op.results if v.name), most=8)
            what = "need each other" if len(cycle) > 1 else "is needed to compute itself"
            problems.append(fault(cycle[0], f"there is a cycle in `{graph}`: {names} {what}"))

    if moved := next((old for old, new in zip(ops, ordered) if old is not new), None):
        message = f"the nodes of `{graph}` were out of order, and have been sorted"
        problems.append(Diagnostic("warning", message, moved))
    return ordered
