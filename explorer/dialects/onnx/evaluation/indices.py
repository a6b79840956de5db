"""What a made-up integer input may hold: only zeros, ones as well, or any number."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from explorer.dialects.onnx import ops
from explorer.ir import Block, Module, Op, Symbol, TensorType, Value

_ALONG_AXIS = {"onnx.Gather", "onnx.GatherElements", "onnx.Scatter", "onnx.ScatterElements"}
_ALONG_ANY = {"onnx.GatherND", "onnx.ScatterND", "onnx.SequenceAt", "onnx.SequenceErase"}
_ALONG_ANY |= {"onnx.NegativeLogLikelihoodLoss", "onnx.SoftmaxCrossEntropyLoss"}
_INDEXING = _ALONG_AXIS | _ALONG_ANY
_ARITHMETIC = """
    Abs Add And BitShift BitwiseAnd BitwiseNot BitwiseOr BitwiseXor Cast Clip Div Equal Greater
    GreaterOrEqual Identity If Less LessOrEqual MatMul Max Min Mod Mul Neg Not Or Relu Sign Sub Sum
    Where Xor
"""
_TAKING_ANY_NUMBER = {f"onnx.{name}" for name in _ARITHMETIC.split()}


def is_only_computed_with(parameter: Value, module: Module) -> bool:
    """Does the input flow into arithmetic alone, so that it is no index, size or mask?"""
    flow = _Flow(module)
    reached, pending = {parameter}, [parameter]
    while pending:
        value = pending.pop()
        for user in value.users:
            if not (user.name in _TAKING_ANY_NUMBER or user.kind.call or user.kind is ops.RETURN):
                return False
            onward = set(flow.onward(value, user)) - reached
            reached |= onward
            pending += onward
    return True


def may_index_one_element(parameter: Value, module: Module) -> bool:
    """Could the input flow into an index along an axis that is not known to be longer than 1?"""
    flow = _Flow(module)
    reached, pending = {parameter}, [parameter]
    while pending:
        value = pending.pop()
        for user in value.users:
            if user.name in _INDEXING and value in user.operands[1:2]:
                if not all(_is_long(data, user) for data in flow.types(user.operands[0])):
                    return True
                continue  # what is looked up is the table's content, not the input's
            onward = set(flow.onward(value, user)) - reached
            reached |= onward
            pending += onward
    return False


def _is_long(data: TensorType | None, op: Op) -> bool:
    axis = op.attrs["axis"].value if "axis" in op.attrs else 0
    if data is None or not data.shape or not isinstance(axis, int):
        return False
    sizes = data.shape if op.name in _ALONG_ANY else [data.shape[axis % len(data.shape)]]
    return all(isinstance(size, int) and size > 1 for size in sizes)


class _Flow:
    """How values pass in and out of functions, with all calls of one taken together."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._calls: dict[str, list[Op]] = defaultdict(list)
        for caller in module.functions:
            for (ref, _), calls in caller.mentions.items():
                self._calls[ref[-1]] += calls

    def onward(self, value: Value, user: Op) -> Iterator[Value]:
        if user.kind is ops.RETURN and isinstance(holder := user.parent, Symbol):
            for call in self._calls[holder.symbol]:
                yield from (out for out, own in zip(call.results, user.operands) if own is value)
        elif user.kind is ops.RETURN:
            yield from (*user.block.region.op.results, *user.block.args)
        elif user.kind.call and (callee := self._module.callee(user)):
            args = callee.regions[0].entry.args
            yield from (arg for arg, operand in zip(args, user.operands) if operand is value)
        elif user.name not in ("onnx.Shape", "onnx.Size"):
            yield from user.results
            yield from (arg for region in user.regions for arg in region.entry.args)

    def types(self, value: Value) -> Iterator[TensorType | None]:
        """The value's type or, for a function's parameter, those of all that is passed for it."""
        reached, pending = {value}, [value]
        while pending:
            value = pending.pop()
            block = value.owner
            function = block.region.op if isinstance(block, Block) else None
            if (
                isinstance(block, Block)
                and isinstance(function, Symbol)
                and not function.kind.entry
            ):
                at = block.args.index(value)
                calls = self._calls[function.symbol]
                passed = {each for call in calls for each in call.operands[at : at + 1]} - reached
                reached |= passed
                pending += passed
            else:
                yield value.type if isinstance(value.type, TensorType) else None
