"""Pairing the nodes of two dataflow graphs, surest evidence first, in time near linear.

Nodes whose whole past or whole future is equal are paired first, then those with equal names or
weights. From each pair the matching spreads to its neighbours, and last across short gaps, such as
an inserted cast or a fused op.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

_GAP = 24
"""How many unpaired nodes are searched for the far side of a gap."""


class Node:
    """Only nodes of one `kind` are paired. They do the same if their `key` is equal too."""

    __slots__ = ("future", "inputs", "key", "kind", "names", "partner", "past", "users")

    def __init__(self, kind: Hashable, key: Hashable, names: Sequence[str] = ()) -> None:
        self.kind = kind
        self.key = hash((kind, key))
        self.names = names
        self.inputs: list[Node] = []
        self.users: list[Node] = []
        self.partner: Node | None = None
        self.past = self.future = 0
        """Hashes of all that the node is computed from, and of all that is computed from it."""

    def read(self, source: Node) -> None:
        self.inputs.append(source)
        source.users.append(self)


Fingerprint = Callable[[Node], Hashable]
"""`None` for a node that has none."""


def pair_nodes(old: list[Node], new: list[Node], seeds: Iterable[tuple[Node, Node]]) -> None:
    """Give nodes their `partner`. Each list has a node's inputs ahead of it, but for cycles."""
    pairing = _Pairing(old, new)
    for number, (left, right) in enumerate(seeds):
        left.key = right.key = hash(("seed", number))
        pairing.pair(left, right)
    for nodes in old, new:
        _hash_surroundings(nodes)
    for fingerprint in _past, _future, _first_name, _last_name, _with_constants:
        pairing.pair_unique(fingerprint)
    pairing.spread()
    pairing.pair_in_order(_past)
    pairing.pair_in_order(_with_paired_inputs)


def _hash_surroundings(nodes: list[Node]) -> None:
    for node in nodes:
        node.past = hash((node.key, *[source.past for source in node.inputs]))
    for node in reversed(nodes):
        node.future = hash((node.key, node.future))
        for place, source in enumerate(node.inputs):
            source.future += hash((node.future, place))


def _past(node: Node) -> Hashable:
    return node.past


def _future(node: Node) -> Hashable:
    return node.future if node.users else None


def _first_name(node: Node) -> Hashable:
    return (node.kind, node.names[0]) if node.names else None


def _last_name(node: Node) -> Hashable:
    return (node.kind, node.names[-1]) if node.names else None


def _with_constants(node: Node) -> Hashable:
    constants = [source.key for source in node.inputs if not source.inputs]
    return (node.key, *constants) if constants else None


def _key(node: Node) -> Hashable:
    return node.key


def _kind(node: Node) -> Hashable:
    return node.kind


def _with_paired_inputs(node: Node) -> Hashable:
    """Equal on both sides for nodes that do the same to the same values."""
    pairs = [id(source) ^ id(source.partner) if source.partner else 0 for source in node.inputs]
    return (node.key, *pairs) if any(pairs) else None


def _with_constant_kinds(node: Node) -> Hashable:
    return node.kind, *[bool(source.inputs) for source in node.inputs]


class _Pairing:
    def __init__(self, old: list[Node], new: list[Node]) -> None:
        self.old, self.new = old, new
        self._rules = [self._equal_neighbours, self._similar_neighbours, self._across_gaps]
        self._waiting: list[deque[Node]] = [deque() for _ in self._rules]
        """For each rule, the paired old nodes that it has not looked around yet."""
        self._unpaired = min(len(old), len(new))

    def pair(self, old: Node, new: Node) -> None:
        old.partner, new.partner = new, old
        self._unpaired -= 1
        self._waiting[0].append(old)

    def pair_unique(self, fingerprint: Fingerprint) -> None:
        self.old, self.new = _unpaired(self.old), _unpaired(self.new)
        self._pair_unique(self.old, self.new, fingerprint)

    def pair_in_order(self, fingerprint: Fingerprint) -> None:
        """For twins, which nothing tells apart. Each pair may settle others, so it spreads."""
        twins = _grouped(reversed(_unpaired(self.old)), fingerprint)
        for node in _unpaired(self.new):
            candidates = twins.get(fingerprint(node), [])
            while candidates and node.partner is None:
                if (twin := candidates.pop()).partner is None:
                    self.pair(twin, node)
                    self.spread()

    def spread(self) -> None:
        """A weaker rule gets its turn only when the stronger ones have nothing left to do."""
        level = 0
        while level < len(self._rules) and self._unpaired:
            if not self._waiting[level]:
                level += 1
                continue
            node = self._waiting[level].popleft()
            if all(neighbour.partner for neighbour in (*node.inputs, *node.users)):
                continue
            assert node.partner is not None
            self._rules[level](node, node.partner)
            if level + 1 < len(self._rules):
                self._waiting[level + 1].append(node)
            level = 0

    def _equal_neighbours(self, old: Node, new: Node) -> None:
        for left, right in zip(old.inputs, new.inputs):
            self._pair_unique([left], [right], _key)
        self._pair_unique(old.inputs, new.inputs, _key)
        for fingerprint in _with_paired_inputs, _key:
            self._pair_unique(old.users, new.users, fingerprint)

    def _similar_neighbours(self, old: Node, new: Node) -> None:
        for left, right in zip(old.inputs, new.inputs):
            self._pair_unique([left], [right], _kind)
        self._pair_unique(old.users, new.users, _with_constant_kinds)

    def _across_gaps(self, old: Node, new: Node) -> None:
        for direction in "inputs", "users":
            left = list(_nearest_unpaired(old, direction))
            distance = {node.key: place for place, node in reversed(list(enumerate(left)))}
            found = [
                (place + distance[node.key], place, node)
                for place, node in enumerate(_nearest_unpaired(new, direction))
                if node.key in distance
            ]
            if found:
                nearest = min(found)[2]
                self.pair(left[distance[nearest.key]], nearest)

    def _pair_unique(self, old: list[Node], new: list[Node], fingerprint: Fingerprint) -> None:
        if lefts := _grouped(_unpaired(old), fingerprint):
            for mark, rights in _grouped(_unpaired(new), fingerprint).items():
                if len(rights) == 1 and len(lefts.get(mark, ())) == 1:
                    self.pair(lefts[mark][0], rights[0])


def _unpaired(nodes: list[Node]) -> list[Node]:
    return [node for node in dict.fromkeys(nodes) if node.partner is None]


def _grouped(nodes: Iterable[Node], fingerprint: Fingerprint) -> dict[Hashable, list[Node]]:
    groups: dict[Hashable, list[Node]] = {}
    for node in nodes:
        if (mark := fingerprint(node)) is not None:
            groups.setdefault(mark, []).append(node)
    return groups


def _nearest_unpaired(start: Node, direction: str) -> Iterator[Node]:
    reached = [start]
    for node in reached:  # grows as neighbours are found
        for neighbour in getattr(node, direction):
            if neighbour.partner is None and neighbour.inputs and neighbour not in reached:
                yield neighbour
                reached.append(neighbour)
                if len(reached) > _GAP:
                    return
