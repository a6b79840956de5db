"""A node as its protobuf has it, and where each of its attributes gets its value."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator

from explorer.dialects.onnx.attributes import Attribute
from explorer.dialects.onnx.ops import schema_at
from explorer.ir import Module, Op, Symbol
from explorer.ir.words import count
from explorer.views.importing.sources import Bound, Sources


class OnnxSources(Sources):
    def is_node(self, op: Op) -> bool:
        return not isinstance(op, Symbol) and not op.kind.bookkeeping

    def node_text(self, op: Op) -> str:
        """In ONNX's text syntax, but with graphs and large tensors summarised."""
        if op.info is None:
            return op.name
        node = op.info.proto
        name = f"[{_names([node.name])}] " if node.name else ""
        operator = ".".join(filter(None, [node.domain, node.op_type]))
        operator += f":{node.overload}" if node.overload else ""
        values = (f"{key} = {_value(op, key)}" for key in op.attrs)
        attributes = f" <{', '.join(values)}>" if op.attrs else ""
        return f"{name}{_names(node.output)} = {operator}{attributes} ({_names(node.input)})"

    def bindings(self, op: Op, module: Module) -> Iterator[Bound]:
        for name, attribute in op.attrs.items():
            if attribute.reference:
                yield Bound(name, "reference", _value(op, name), _reference(attribute, op.owner))
            else:
                yield Bound(name, "graph" if attribute.is_graph else "literal", _value(op, name))
        for name, default, whose in _declared(op, module):
            if name in op.attrs:
                continue
            if default is None:
                yield Bound(name, "absent", note=f"not given, and {whose} has no default")
            else:
                yield Bound(name, "default", repr(default), f"the default in {whose}")


def _declared(op: Op, module: Module) -> Iterator[tuple[str, Attribute | None, str]]:
    """The attributes that the node could have: name, default, and who declares them."""
    if schema := schema_at(op):
        for name, formal in sorted(schema.attributes.items()):
            default = formal.default_value
            yield name, Attribute(default) if default.type else None, "the schema"
    elif op.kind.call and (callee := module.callee(op)):
        for name, attribute in callee.attrs.items():
            yield name, attribute, f"`{callee.label}`"


def _reference(attribute: Attribute, function: Symbol) -> str:
    if attribute.reference not in function.attrs:
        return f"`{function.label}` has no such parameter"
    default = function.attrs[attribute.reference]
    otherwise = "it is left out" if default is None else repr(default)
    return f"what each call gives to `{function.label}`; failing that, {otherwise}"


def _value(op: Op, name: str) -> str:
    if not op.attrs[name].is_graph:
        return repr(op.attrs[name])
    blocks = (region.entry for region in op.regions if region.name == name)
    sizes = (sum(not inner.kind.bookkeeping for inner in block.ops) for block in blocks)
    return ", ".join(f"{{ {count(size, 'node')} }}" for size in sizes)


def _names(names: Iterable[str]) -> str:
    return ", ".join(
        name if re.fullmatch(r"[A-Za-z_]\w*", name) else json.dumps(name, ensure_ascii=False)
        for name in names
    )
