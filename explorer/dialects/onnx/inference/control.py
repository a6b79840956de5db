"""Inference through If, Loop, Scan and SequenceMap."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from explorer.dialects.onnx.inference.nodes import Node
from explorer.ir import ContainerType, Region, TensorType, Type
from explorer.ir.hooks.inference import CannotInfer, Descent, Enter, Fact, InferenceError
from explorer.ir.shapes import common, contradict, without_shape
from explorer.ir.types import Dim
from explorer.ir.words import count

_TRUE = (True,)


def infer(node: Node) -> Descent:
    if node.standard not in RULES:
        raise CannotInfer("it has no shape rule")
    return RULES[node.standard](node)


def _if(node: Node) -> Descent:
    _require_element(node.operand(0), "bool", "condition")
    condition = node.operand(0).constant
    taken = bool(condition[0]) if condition and isinstance(condition[0], int) else None
    branches = [_graph(node, name, 0, len(node.outputs)) for name in ("then_branch", "else_branch")]
    then = yield Enter(branches[0], runs=taken is not False)
    otherwise = yield Enter(branches[1], runs=taken is not True)
    for one, other in zip(then, otherwise):
        if contradict(without_shape(one.type), without_shape(other.type)):
            raise InferenceError(f"one branch gives {one.type} and the other {other.type}")
    if taken is not None:
        return then if taken else otherwise
    return [one.either(other) for one, other in zip(then, otherwise)]


def _loop(node: Node) -> Descent:
    limit, start = node.operand(0), node.operand(1)
    _require_element(limit, "i64", "trip count")
    _require_element(start, "bool", "condition")
    carried = [Fact(fact.type) for fact in node.operands[2:]]
    body = _graph(node, "body", 2 + len(carried), 1 + max(len(node.outputs), len(carried)))
    counter = Fact(_scalar(body, 0, "i64"))
    # Inside the body, the condition held. Without a condition operand, that is not promised.
    going = Fact(_scalar(body, 1, "bool"), _TRUE)

    # A carried value may change its shape in each round: widen it until the body keeps it.
    while True:
        goes_on, *results = yield Enter(body, [counter, going, *carried])
        widened = [_next_round(old, new) for old, new in zip(carried, results)]
        if widened == carried:
            break
        carried = widened

    rounds: Dim = None
    if goes_on.constant == _TRUE and (start.absent or start.constant == _TRUE) and limit.constant:
        most = limit.constant[0]
        rounds = max(most, 0) if isinstance(most, int) else most if isinstance(most, str) else None
    return [*carried, *(_stacked(fact, 0, rounds) for fact in results[len(carried) :])]


def _scan(node: Node) -> Descent:
    scanned = node.attribute("num_scan_inputs")
    if node.version < 9:
        raise CannotInfer("there is no shape rule for the batched Scan of opset 8")
    if not isinstance(scanned, int) or not 0 < scanned <= len(node.operands):
        raise CannotInfer("`num_scan_inputs` does not fit its operands")
    states = [Fact(fact.type) for fact in node.operands[:-scanned]]
    body = _graph(node, "body", len(node.operands), max(len(node.outputs), len(states)))

    items, lengths = [], []
    for fact, axis in zip(node.operands[-scanned:], _axes(node, "scan_input_axes", scanned)):
        type = fact.type
        if isinstance(type, TensorType) and type.shape is not None:
            shape = list(type.shape)
            lengths.append(shape.pop(_axis(axis, len(shape))))
            type = TensorType(type.element, tuple(shape))
        items.append(Fact(type))
    numbers = {length for length in lengths if isinstance(length, int)}
    if len(numbers) > 1:
        raise InferenceError(f"the scanned inputs differ in length: {sorted(numbers)}")
    length = numbers.pop() if numbers else next(filter(None, lengths), None)

    results = yield Enter(body, [*states, *items])
    for state, result in zip(states, results):
        if contradict(state.type, result.type):
            raise InferenceError(f"its body turns a state of {state.type} into {result.type}")
    emitted = results[len(states) :]
    axes = _axes(node, "scan_output_axes", len(emitted))
    return [*states, *(_stacked(fact, axis, length) for fact, axis in zip(emitted, axes))]


def _sequence_map(node: Node) -> Descent:
    types = [fact.type for fact in node.operands]
    items = [Fact(type.item if isinstance(type, ContainerType) else type) for type in types]
    results = yield Enter(_graph(node, "body", len(items), len(node.outputs)), items)
    return [Fact(fact.type and ContainerType("sequence", fact.type)) for fact in results]


def _graph(node: Node, name: str, inputs: int, outputs: int) -> Region:
    regions = node.attributes[name].regions if name in node.attributes else ()
    if len(regions) != 1:
        raise CannotInfer(f"it lacks the graph `{name}`")
    block = regions[0].entry
    if len(block.args) != inputs:
        raise InferenceError(f"`{name}` takes {count(len(block.args), 'input')}, not {inputs}")
    if (made := len(block.terminator.operands)) != outputs:
        raise InferenceError(f"`{name}` has {count(made, 'output')}, not {outputs}")
    return regions[0]


def _require_element(fact: Fact, element: str, role: str) -> None:
    if contradict(without_shape(fact.type), TensorType(element)):
        raise InferenceError(f"its {role} must be {element}, not {fact.type}")


def _scalar(body: Region, index: int, element: str) -> Type:
    """Runtimes pass a one-element vector to a body that declares one."""
    declared = body.entry.args[index].type
    is_vector = isinstance(declared, TensorType) and declared.shape
    return TensorType(element, (1,) if is_vector else ())


def _next_round(old: Fact, new: Fact) -> Fact:
    before, after = old.type, new.type
    if isinstance(before, ContainerType) and before.container == "optional":
        # A body may return the content of an optional, which is wrapped again for the next round.
        is_bare = getattr(after, "container", "") != "optional"
        after = ContainerType("optional", after) if is_bare else after
    if contradict(without_shape(before), without_shape(after)):
        raise InferenceError(f"its body turns a carried {before} into {after}")
    return Fact(common(before, after or without_shape(before)))


def _axes(node: Node, name: str, number: int) -> Sequence[int]:
    axes = node.attribute(name, [0] * number)
    if not isinstance(axes, list) or not all(isinstance(axis, int) for axis in axes):
        raise CannotInfer(f"`{name}` is not a list of integers")
    if len(axes) != number:
        raise InferenceError(f"`{name}` has {count(len(axes), 'item')}, not {number}")
    return axes


def _axis(axis: int, rank: int) -> int:
    if not -rank <= axis < rank:
        raise InferenceError(f"a tensor of rank {rank} has no axis {axis}")
    return axis % rank


def _stacked(fact: Fact, axis: int, length: Dim) -> Fact:
    type = fact.type
    if not isinstance(type, TensorType) or type.shape is None:
        return Fact(type)
    axis = _axis(axis, len(type.shape) + 1)
    return Fact(TensorType(type.element, (*type.shape[:axis], length, *type.shape[axis:])))


RULES: dict[str, Callable[[Node], Descent]] = {
    "If": _if,
    "Loop": _loop,
    "Scan": _scan,
    "SequenceMap": _sequence_map,
}
