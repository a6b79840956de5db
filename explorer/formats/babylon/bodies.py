"""From the statements of one function to ops. Tuples dissolve into their members on the way."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from onnx import GraphProto, defs

from explorer.dialects.func import CALL
from explorer.dialects.onnx import ops
from explorer.dialects.onnx.attributes import Attribute, attribute, graph_attribute
from explorer.formats.babylon import operators
from explorer.formats.babylon.parser import Body, Definition, Statement, TypeText
from explorer.formats.babylon.types import flatten, is_tuple, unwrapped
from explorer.ir import ABSENT, Block, Diagnostic, Location, Op, OpKind, Region, TensorType, Value
from explorer.ir.diagnostics import fault
from explorer.ir.errors import Hints
from explorer.ir.words import count

DOMAIN = "babylon"
"""The ONNX domain of the functions."""

_LIST_METHOD = re.compile(r"java\.util\.List::(get|of)\(")


@dataclass
class Context:
    """What all the functions of one module share."""

    text: str
    functions: Mapping[str, Body]
    entry: str
    problems: list[Diagnostic] = field(default_factory=list)
    hint: Hints = field(default_factory=Hints)


class _Bound(NamedTuple):
    """What a name in the text stands for: one value, or all those of a tuple."""

    type: TypeText
    values: list[Value]


class BodyReader:
    def __init__(self, context: Context, function: str) -> None:
        self.context = context
        self.function = function
        self.opsets = {"": operators.OPSETS[""]}
        self._visible: ChainMap[str, _Bound] = ChainMap()
        self._constants: dict[str, str | None] = {}
        """Java's own, which become no ops."""
        self._complaints: list[str] = []
        """What is wrong with the statement being read; `_op` pins it on the op."""

    def region(self, body: Body, name: str = "") -> Region:
        outer_complaints, self._complaints = self._complaints, []
        self._visible = self._visible.new_child()
        block = Block(value for each in body.parameters for value in self._define(each))
        end = None
        for statement in body.statements:
            if statement.name not in ("return", "yield"):
                if op := self._statement(statement):
                    block.ops.insert(op)
                continue
            if statement is not body.statements[-1]:
                self._complaints.append(f"`{statement.name}` must be the last op of its body")
            end = self._return(body, self._operands(statement), statement.location, end)
        if end is None:
            self._complaints.append("this body does not end in a `return`")
            end = self._op(ops.RETURN, body.end, [], [])
        block.ops.insert(end)
        self._visible, self._complaints = self._visible.parents, outer_complaints
        return Region([block], name, ops.GraphInfo(GraphProto(name=name)))

    def _return(self, body: Body, values: list[Value], place: Location, earlier: Op | None) -> Op:
        if earlier is not None:  # it has been reported, and stands for this one too
            self._complaints.clear()
            return earlier
        types = flatten(body.returns, self.context.text)
        if len(types) != len(values) and "java.util.List" not in body.returns.name:
            self._complaints.append(
                f"the body's type has {count(len(types), 'value')}, but it returns {len(values)}"
            )
        for value, type in zip(values, types):
            if value.type is None and isinstance(value.owner, Op):
                value.type = type
        return self._op(ops.RETURN, place, values, [])

    def _statement(self, statement: Statement) -> Op | None:
        if statement.name == "constant" and statement.result:
            self._constants[statement.result.name] = statement.default
            return None
        statement = self._as_tuple_op(statement)
        operands = self._operands(statement)
        if statement.name in ("tuple", "tuple.load"):
            return self._tuple(statement, operands)
        if statement.name == "func.call":
            return self._call(statement, operands)
        return self._operator(statement, operands)

    def _as_tuple_op(self, invoke: Statement) -> Statement:
        """Java's `List.of` and `List.get` are `tuple` and `tuple.load`."""
        texts = map(str, (invoke.default, *invoke.attributes.values()))
        method = next(filter(None, map(_LIST_METHOD.search, texts)), None)
        if invoke.name != "invoke" or method is None or invoke.result is None:
            return invoke
        name, declared = invoke.result
        if method[1] == "of":
            members = [self._visible[n].type for n in invoke.operands if n in self._visible]
            result = Definition(name, TypeText("Tuple", members, declared.location))
            return Statement("tuple", invoke.location, result, invoke.operands)
        *whole, index = invoke.operands or [""]
        if index not in self._constants:
            self._complaints.append("the index of `List.get` must be a Java constant")
        position = self._constants.get(index)
        return Statement("tuple.load", invoke.location, invoke.result, whole, position)

    def _tuple(self, statement: Statement, operands: list[Value]) -> Op | None:
        """Only gives names to values, and leaves an op behind only to show a fault on."""
        values = operands if statement.name == "tuple" else self._member(statement)
        result = statement.result
        wanted = len(flatten(result.type, self.context.text)) if result else 0
        if not self._complaints and len(values) != wanted:
            self._complaints.append(
                f"`{statement.name}` gives {count(len(values), 'value')}, "
                f"but the type of its result has {wanted}"
            )
        if result and not self._complaints and result.name not in self._visible:
            self._visible[result.name] = _Bound(result.type, values)
            return None
        kind = ops.operator(statement.name)
        return self._op(kind, statement.location, operands, self._define(result))

    def _member(self, load: Statement) -> list[Value]:
        whole = self._visible.get(load.operands[0]) if len(load.operands) == 1 else None
        if whole is None or not is_tuple(whole.type):
            self._complaints.append("`tuple.load` takes one operand, which must be a tuple")
            return []
        values, wanted = iter(whole.values), load.default or load.attributes.get("index")
        for index, member in enumerate(whole.type.arguments):
            taken = list(islice(values, len(flatten(member, self.context.text))))
            if str(index) == wanted:
                return taken
        members = count(len(whole.type.arguments), "member")
        self._complaints.append(f"`%{load.operands[0]}` has {members}, and none is `{wanted}`")
        return []

    def _call(self, call: Statement, operands: list[Value]) -> Op:
        name, text = call.function_name or "", self.context.text
        results = self._define(call.result)
        if (callee := self.context.functions.get(name)) is None:
            hint = self.context.hint(name, self.context.functions)
            self._complaints.append(f"there is no function `{name}`{hint}")
        elif name == self.context.entry:
            self._complaints.append(f"`{name}` is the entry, and ONNX cannot call its main graph")
        else:
            taken = sum(len(flatten(each.type, text)) for each in callee.parameters)
            if taken != len(operands):
                self._complaints.append(
                    f"`{name}` takes {count(taken, 'input')}, but this call passes {len(operands)}"
                )
            if call.result and (made := len(flatten(callee.returns, text))) != len(results):
                self._complaints.append(
                    f"`{name}` has {count(made, 'output')}, but this call expects {len(results)}"
                )
        if call.bodies:
            self._complaints.append("`func.call` takes no bodies")
        self.opsets[DOMAIN] = 1
        op = self._op(CALL, call.location, operands, results)
        op.refs = [(name if name == self.context.entry else ops.function_symbol(DOMAIN, name),)]
        return op

    def _operator(self, statement: Statement, operands: list[Value]) -> Op:
        kind, schema = operators.find_operator(statement.name)
        if not kind.op_type[:1].isupper():
            self._complaints.append(
                f"`{statement.name}` is not an ONNX operator: is this still a model of Java code?"
            )
        self.opsets.setdefault(kind.domain, operators.OPSETS.get(kind.domain, 1))
        names, bodies = operators.body_names(schema), statement.bodies
        if schema and len(names) != len(bodies):
            wanted = "1 body" if len(names) == 1 else f"{len(names)} bodies"
            self._complaints.append(f"`{statement.name}` takes {wanted}, but has {len(bodies)}")
        names += [f"body{index}" for index in range(len(names), len(bodies))]
        regions = []
        for body, name in zip(bodies, names):
            regions.append(self.region(body, name))
        if kind == ops.operator("Loop") and regions:
            _state_loop_scalars(regions[0])

        results = self._define(statement.result)
        schema = schema or operators.runtime_schema(kind)
        attrs = self._attributes(statement, schema, operands, results)
        attrs |= {region.name: graph_attribute() for region in regions}
        op = Op(kind, operands, results, attrs, regions, location=statement.location)
        return self._blamed(op)

    def _attributes(
        self,
        statement: Statement,
        schema: defs.OpSchema | None,
        operands: list[Value],
        results: list[Value],
    ) -> dict[str, Attribute]:
        """Two are not ONNX's: they say which optional `operands` and `results` are present."""
        attrs, result_type = {}, results[0].type if results else None
        if statement.default is not None:
            self._complaints.append(f'the attribute "{statement.default}" has no key')
        given = dict(statement.attributes)
        if schema and operators.has_only_required(operands, schema):
            given.setdefault("optional_inputs", [])
        for key, text in given.items():
            try:
                if key == "optional_inputs" and schema:
                    operands[:] = operators.in_position(
                        operands, schema.inputs, text, lambda: ABSENT
                    )
                elif key == "optional_outputs" and schema:
                    results[:] = operators.in_position(results, schema.outputs, text, Value)
                elif key in ("optional_inputs", "optional_outputs"):
                    operators.require_runtime(statement.name)
                else:
                    attrs[key] = operators.read_attribute(key, text, schema, result_type)
            except ValueError as error:
                text = text if isinstance(text, str) else f"[{', '.join(map(str, text))}]"
                attrs[key] = attribute(text)
                self._complaints.append(f'`{statement.name}` has @{key}="{text[:40]}": {error}')
        return attrs

    def _operands(self, statement: Statement) -> list[Value]:
        values = []
        for name in statement.operands:
            if name in self._visible:
                values += self._visible[name].values
            elif name in self._constants:
                self._complaints.append(f"`%{name}` is a Java constant, where a tensor is needed")
                values.append(Value(name))
            else:
                hint = "" if name.isdigit() else self.context.hint(name, self._visible)
                self._complaints.append(f"`%{name}` is not defined here in `{self.function}`{hint}")
                values.append(Value(name))
        return values

    def _define(self, definition: Definition | None) -> list[Value]:
        if definition is None:
            return []
        name, type = definition
        if name in self._visible:
            self._complaints.append(f"`%{name}` is defined more than once in `{self.function}`")
        types = enumerate(flatten(type, self.context.text))
        values = [Value(f"{name}.{index}" if index else name, each) for index, each in types]
        self._visible[name] = _Bound(unwrapped(type), values)
        return list(values)

    def _op(self, kind: OpKind, place: Location, operands: list[Value], results: list[Value]) -> Op:
        return self._blamed(Op(kind, operands, results, location=place))

    def _blamed(self, op: Op) -> Op:
        self.context.problems += [fault(op, message) for message in self._complaints]
        self._complaints.clear()
        return op


def _state_loop_scalars(body: Region) -> None:
    """ONNX defines the iteration number and the condition as scalars; onnxruntime must be told."""
    for arg, element in zip(body.entry.args, ("i64", "bool")):
        if arg.type is None or not arg.type.has_shape:
            arg.type = TensorType(getattr(arg.type, "element", element), ())
