"""From a Babylon module to an ONNX model: its entry is the main graph, the rest are functions."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice
from typing import Any, NamedTuple

from onnx import GraphProto, ModelProto, ValueInfoProto

from explorer.dialects.onnx import ops
from explorer.dialects.onnx.ops import FunctionInfo, GraphInfo, ModelInfo
from explorer.dialects.onnx.types import type_to_proto
from explorer.formats.babylon import data
from explorer.formats.babylon.bodies import DOMAIN, BodyReader, Context
from explorer.formats.babylon.parser import Body, Statement, TypeText, parse
from explorer.formats.babylon.types import field_of, flatten, is_tuple, unwrapped
from explorer.formats.source import Source
from explorer.ir import (
    Block,
    Diagnostic,
    ExplorerError,
    Location,
    Module,
    Op,
    ParseError,
    Region,
    Symbol,
    TensorType,
    Value,
)
from explorer.ir.diagnostics import fault
from explorer.ir.interrupts import collector_paused
from explorer.ir.words import listing

_IR_VERSION = 10
_LAMBDA = "lambda"


@collector_paused()
def read(source: Source) -> Module:
    statements = _function_statements(source)
    entry = _entry(statements)
    bodies = {_name(each): each.bodies[0] for each in reversed(statements)}
    context = Context(source.text, bodies, _name(entry))
    functions = [_function(each, each is entry, context) for each in statements]

    main = functions[statements.index(entry)]
    main.info = FunctionInfo({d: v for f in functions for d, v in f.info.opsets.items()})
    if len(functions) > 1:
        main.info = FunctionInfo({**main.info.opsets, DOMAIN: 1})
    if "main" not in bodies:
        main.aliases = ("main",)
    _feed_parameters(main, entry.bodies[0], source.initializers, context)
    _declare_outputs(main, entry.bodies[0], source.text)

    seen = set()
    for function in functions:
        if function.label in seen:
            message = f"`{function.label}` is defined more than once"
            context.problems.append(fault(function, message))
        seen.add(function.label)
    root = Symbol(
        ops.MODEL,
        "",
        regions=[Region([Block(ops=functions)])],
        info=ModelInfo(_IR_VERSION, ModelProto(producer_name="ir-explorer")),
        location=Location(source.name),
    )
    return Module(root, source.limits, context.problems, source.text)


def _function_statements(source: Source) -> list[Statement]:
    """The functions, which may stand in a `module` or by themselves."""
    statements = parse(source)
    start = statements[0].location if statements else Location(source.name, 1, 1)
    if len(statements) == 1 and statements[0].name == "module" and len(statements[0].bodies) == 1:
        statements = [s for s in statements[0].bodies[0].statements if s.name != "unreachable"]
    for each in statements:
        if each.name != "func" or len(each.bodies) != 1 or each.function_name is None:
            cause = 'expected a function: `func @"name" (parameters)type -> {...};`'
            raise ParseError(cause, each.location, source.text)
    if not statements:
        raise ParseError("there is no function in this text", start, source.text)
    return statements


def _name(function: Statement) -> str:
    """An entry that was a lambda has an empty name."""
    return function.function_name or _LAMBDA


def _entry(functions: list[Statement]) -> Statement:
    """The last function that no other calls. Babylon writes callees first."""
    called = set()
    for function in functions:
        pending = [function]
        while pending:
            statement = pending.pop()
            pending += [inner for body in statement.bodies for inner in body.statements]
            if statement.name == "func.call" and _name(statement) != _name(function):
                called.add(_name(statement))
    return next((f for f in reversed(functions) if _name(f) not in called), functions[-1])


def _function(statement: Statement, is_entry: bool, context: Context) -> Symbol:
    name = _name(statement)
    reader = BodyReader(context, name)
    regions, location = [reader.region(statement.bodies[0])], statement.location
    if is_entry:
        return Symbol(
            ops.GRAPH, name, info=FunctionInfo(reader.opsets), regions=regions, location=location
        )
    return Symbol(
        ops.FUNCTION,
        ops.function_symbol(DOMAIN, name),
        "private",
        aliases=ops.function_aliases(DOMAIN, name),
        label=name,
        info=FunctionInfo(reader.opsets, DOMAIN, name),
        regions=regions,
        location=location,
    )


class _Parameter(NamedTuple):
    type: TypeText
    values: tuple[Value, ...]
    """One, or the members of a tuple."""


def _feed_parameters(main: Symbol, body: Body, given: Mapping[str, Any], context: Context) -> None:
    """Replace each parameter that a field feeds by initializers."""
    block = main.regions[0].entry
    args = iter(block.args)
    parameters = [
        _Parameter(each.type, tuple(islice(args, len(flatten(each.type, context.text)))))
        for each in body.parameters
    ]
    parameters = [each for each in parameters if each.values]
    fields = [(each, field) for each in parameters if (field := field_of(each.type))]
    fields = fields or _plain_fields(main, parameters, given, context)
    distinct = list(dict.fromkeys(field for _, field in fields))
    supplied, names = data.by_field(given, distinct), data.short_names(distinct)

    fed = {arg for parameter, _ in fields for arg in parameter.values}
    first, taken = block.ops.first, {arg.name for arg in block.args if arg not in fed}
    for (type, values), field in fields:
        is_group = is_tuple(unwrapped(type))
        members = [supplied[field]] if field in supplied else []
        if members and is_group:
            members = data.members(field, supplied[field], len(values))
        for index, arg in enumerate(values):
            if not isinstance(arg.type, TensorType):
                raise ExplorerError(f"`%{arg.name}` is no tensor, so `{field}` cannot feed it")
            name = f"{names[field]}.{index}" if is_group else names[field]
            arg.name = name if name not in taken else arg.name
            taken.add(arg.name)
            if members:
                tensor = data.given_tensor(arg.name, arg.type, members[index])
                arg.type = tensor.type
            else:
                tensor = data.missing_tensor(field, arg.type)
            initializer = Op(ops.INITIALIZER, (), [arg], {"value": tensor}, location=type.location)
            block.ops.insert(initializer, first)
    block.args = tuple(arg for arg in block.args if arg not in fed)


def _plain_fields(
    main: Symbol, parameters: list[_Parameter], given: Mapping[str, Any], context: Context
) -> list[tuple[_Parameter, str]]:
    """Later versions of Babylon keep the list of fields apart: they feed the last parameters."""
    names = {str(name).removeprefix("%") for name in given}
    named = []
    for type, values in parameters:
        if any(value.name in names for value in values[1:]):  # a tuple, member by member
            member = type._replace(name="tensor")
            named += [(_Parameter(member, (v,)), v.name) for v in values if v.name in names]
        elif values[0].name in names:
            named.append((_Parameter(type, values), values[0].name))
    if named or not given:
        return named
    if len(given) > len(parameters):
        raise ExplorerError(
            f"{listing(f'`{name}`' for name in given)} cannot all be initializers: "
            f"`{main.label}` has too few parameters"
        )
    fields = list(zip(parameters[-len(given) :], map(str, given)))
    pairs = listing(f"`{field}` feeds `%{each.values[0].name}`" for each, field in fields)
    message = f"the text names no fields, so the data goes to the last parameters: {pairs}"
    context.problems.append(Diagnostic("warning", message, main))
    return fields


def _declare_outputs(main: Symbol, body: Body, text: str) -> None:
    """Fix the names of the outputs, which must outlast the values that passes replace."""
    region = main.regions[0]
    values = region.entry.terminator.operands
    for value, type in zip(values, flatten(body.returns, text)):
        if type is not None and type.has_shape and not (value.type and value.type.has_shape):
            value.type = type
    outputs: dict[str, ValueInfoProto] = {}
    for index, value in enumerate(values):
        name = f"{value.name}_{index}" if value.name in outputs else value.name
        outputs[name] = ValueInfoProto(name=name, type=type_to_proto(value.type))
    region.info = GraphInfo(GraphProto(name=main.label), outputs=tuple(outputs.values()))
