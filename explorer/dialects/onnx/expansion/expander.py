"""Planning the call that replaces an operator, and making the function that it calls."""

from __future__ import annotations

import dataclasses
import functools
import hashlib
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence

from onnx import FunctionProto

from explorer.dialects.func import CALL
from explorer.dialects.onnx import headers, ops
from explorer.dialects.onnx.attributes import Attribute
from explorer.dialects.onnx.binding import has_references
from explorer.dialects.onnx.conversion.graph_importer import ImportContext
from explorer.dialects.onnx.conversion.importer import import_function
from explorer.dialects.onnx.expansion import ExpansionError, Plan
from explorer.dialects.onnx.expansion.bodies import Bodies, Body, operator_names
from explorer.dialects.onnx.ops import EXPANDED_DOMAIN, FunctionInfo, NodeInfo, Operator, main_graph
from explorer.dialects.onnx.protos import without
from explorer.dialects.onnx.verification import OnnxVerification
from explorer.ir import Module, Op, Region, Rewriter, Symbol, Type, Value
from explorer.ir.clone import Cloner
from explorer.ir.words import quoted

_RELIED_ON = {
    "onnx.LogSoftmax": "the body that it came from needs more precision than its own body has",
    "onnx.Range": "the body that it came from would get a loop with a turn for each element",
}
"""Operators that other operators' bodies use, and that are better left whole there."""


@dataclasses.dataclass(frozen=True)
class ExpandedInfo(FunctionInfo):
    operator: Operator | None = None
    digest: bytes = b""
    """Equal for equal bodies."""
    arity: int = 0


class Expander:
    """Serves one run of the pass over one module."""

    def __init__(self, module: Module, bodies: Sequence[object]) -> None:
        """`bodies` are the user's own definitions of operators."""
        self.module = module
        self.bodies = Bodies(module, bodies)
        functions = [f for f in module.functions if f.kind is ops.FUNCTION]
        self._symbols = {(f.info.domain, f.info.name, f.info.overload): f.symbol for f in functions}
        self._labels = {name for f in module.functions for name in (f.label, f.info.name)}
        self._numbers: dict[str, int] = {}
        self._made = {f.info.digest: f for f in functions if _is_reusable(f)}

    def names(self, op: Op) -> Sequence[str]:
        """What users may call the op's operator, the shortest name first; none for other ops."""
        kind = op.kind
        return operator_names(kind.domain, kind.op_type) if isinstance(kind, Operator) else ()

    def has_body(self, op: Op) -> bool:
        return isinstance(op.kind, Operator) and self.bodies.exists(op, op.kind)

    def was_given(self, op: Op) -> bool:
        """Did the user give a body for this op's operator?"""
        return isinstance(op.kind, Operator) and self.bodies.given(op, op.kind) is not None

    def caution(self, op: Op) -> str | None:
        """Why the op should be expanded only if the user names it."""
        home = op.inlined_at.function if op.inlined_at else op.owner.symbol
        return _RELIED_ON.get(op.name) if home.startswith(f"{EXPANDED_DOMAIN}::") else None

    def check_name(self, name: str) -> None:
        """Raise an `ExplorerError` if no op of that name can ever be expanded."""
        self.bodies.check_name(name)

    def plan(
        self, op: Op, type_of: Callable[[Value], Type | None], left_out: Container[Value]
    ) -> Plan:
        """Changes nothing. It raises `ExpansionError` where there can be no plan.

        `left_out` are the parameters that some call of the op's function does not give.
        """
        assert isinstance(op.kind, Operator)
        if self.was_given(op) and self._came_from_itself(op):
            raise ExpansionError("it came out of its own body, so expanding it would never end")
        body = self.bodies.build(op, op.kind, type_of)
        if body.is_tailored and (absent := [v for v in op.operands if v in left_out]):
            raise ExpansionError(
                f"its body depends on whether {quoted(absent[0])} is given, and a call to "
                f"`{op.owner.label}` leaves it out"
            )
        attrs = {name: op.attrs[name] for name in body.parameters if name in op.attrs}
        proto = body.proto
        # An older model is not raised to have defaults, where the call can simply give them.
        if self.module.root.info.ir_version < headers.DEFAULTS_SINCE and not has_references(op):
            attrs = {each.name: Attribute(each) for each in proto.attribute_proto} | attrs
            proto = without(proto, "attribute", "attribute_proto")
            proto.attribute.extend(body.parameters)
        function = self._function(proto, op.kind)
        return Plan(_call(op, function, body, attrs), function, body.source)

    def _came_from_itself(self, op: Op) -> bool:
        calls = op.inlined_at.path() if op.inlined_at else []
        functions = [op.owner, *(self.module.root.members.get(call.function) for call in calls)]
        return any(f and getattr(f.info, "operator", None) == op.kind for f in functions)

    def _function(self, body: FunctionProto, operator: Operator) -> Symbol:
        digest = hashlib.sha256(operator.name.encode() + body.SerializeToString()).digest()
        if digest in self._made:
            return self._made[digest]
        proto = without(body, "name", "domain", "overload")
        proto.name, proto.domain = self._free_name(operator.op_type), EXPANDED_DOMAIN
        self._symbols[EXPANDED_DOMAIN, proto.name, ""] = ops.function_symbol(
            EXPANDED_DOMAIN, proto.name
        )
        context = ImportContext("", self.module.root.info.data, self.module.limits, self._symbols)
        function = import_function(proto, proto.name, context)
        flaws = [problem.message for problem in context.problems if problem.structural]
        for call in function.walk():
            if call.kind.call:
                callee = self.module.root.members[call.refs[0][0]]
                flaws += OnnxVerification().verify_call(call, callee)
        if flaws:
            raise ExpansionError(f"its body is malformed: {flaws[0]}")
        function.info = ExpandedInfo(
            **vars(function.info), operator=operator, digest=digest, arity=len(proto.input)
        )
        self._labels.add(proto.name)
        self._made[digest] = function
        return function

    def _free_name(self, op_type: str) -> str:
        name = op_type
        while name in self._labels:
            self._numbers[op_type] = self._numbers.get(op_type, 0) + 1
            name = f"{op_type}.{self._numbers[op_type]}"
        return name

    def prepare(self, plan: Plan, op: Op, rewriter: Rewriter) -> None:
        """Make any edits that the module needs before the call arrives."""
        has_defaults = any(default is not None for default in plan.function.attrs.values())
        version = headers.DEFAULTS_SINCE if has_defaults else headers.FUNCTIONS_SINCE
        headers.require_ir_version(rewriter, version, "for the function")
        for user in (main_graph(self.module), op.owner):
            headers.require_opsets(rewriter, user, {EXPANDED_DOMAIN: 1})

    def finish(self, plan: Plan, op: Op, rewriter: Rewriter) -> None:
        """Before `op` goes: if it is the last of its domain, drop the imports of that."""
        assert isinstance(op.kind, Operator)
        domain = op.kind.domain
        if not domain:
            return
        self._nodes_by_domain[domain] -= 1
        definers = (plan.function, *self._made.values())
        if self._nodes_by_domain[domain] or any(domain in f.info.opsets for f in definers):
            return
        if all(function.info.domain != domain for function in self.module.functions):
            for function in self.module.functions:
                headers.drop_opset(rewriter, function, domain)

    @functools.cached_property
    def _nodes_by_domain(self) -> Counter[str]:
        kinds = (op.kind for op in self.module.walk())
        return Counter(kind.domain for kind in kinds if isinstance(kind, Operator))


def _call(op: Op, function: Symbol, body: Body, attrs: Mapping[str, Attribute]) -> Op:
    regions = [_copy(region) for region in op.regions if region.name in attrs]
    return Op(
        CALL,
        [*op.operands[: body.inputs], *body.captures],
        [Value(op.results[index].name, op.results[index].type) for index in body.outputs],
        attrs,
        regions or (),
        refs=[(function.symbol,)],
        info=NodeInfo(without(op.info.proto, "attribute"), {}) if op.info else None,
    )


def _copy(region: Region) -> Region:
    return Cloner(region).region(region)


def _is_reusable(function: Symbol) -> bool:
    """Not once a pass has fitted it to the calls that it had then."""
    if not isinstance(function.info, ExpandedInfo):
        return False
    block = function.regions[0].entry
    is_untyped = all(value.type is None for value in block.values)
    return is_untyped and function.info.arity == len(block.args)
