"""The doubly linked list that holds a block's ops and a region's blocks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Generic, Self, TypeVar


class Link:
    """A member of a chain. It knows its neighbours, so inserting and removing cost O(1)."""

    __slots__ = ("chain", "next", "prev")

    chain: Chain[Any, Any] | None
    prev: Self | None
    next: Self | None


Item = TypeVar("Item", bound=Link)
Owner = TypeVar("Owner")


class Chain(Generic[Item, Owner]):
    __slots__ = ("first", "last", "owner")

    def __init__(self, owner: Owner, items: Iterable[Item] = ()) -> None:
        self.owner = owner
        self.first: Item | None = None
        self.last: Item | None = None
        for item in items:
            self.insert(item)

    def __iter__(self) -> Iterator[Item]:
        """Take a `list` of the chain first if the loop moves or removes its items."""
        item = self.first
        while item is not None:
            yield item
            item = item.next

    def __bool__(self) -> bool:
        return self.first is not None

    def insert(self, item: Item, before: Item | None = None) -> None:
        """Put `item` ahead of `before`, or at the end."""
        after = self.last if before is None else before.prev
        item.chain, item.prev, item.next = self, after, before
        if after is None:
            self.first = item
        else:
            after.next = item
        if before is None:
            self.last = item
        else:
            before.prev = item

    def remove(self, item: Item) -> None:
        if item.prev is None:
            self.first = item.next
        else:
            item.prev.next = item.next
        if item.next is None:
            self.last = item.prev
        else:
            item.next.prev = item.prev
        item.chain = item.prev = item.next = None

    def split_after(self, item: Item) -> tuple[Chain[Item, Owner], Chain[Item, Owner]]:
        """Cut in two. Only the shorter half is moved, so that repeated cuts stay cheap."""
        other: Chain[Item, Owner] = Chain(self.owner)
        rest = item.next
        if _head_is_shorter(item, rest):
            while self.first is not None and self.first is not rest:
                self._give(self.first, other, None)
            return other, self
        while self.last is not None and self.last is not item:
            self._give(self.last, other, other.first)
        return self, other

    def join(self, tail: Chain[Item, Owner]) -> Chain[Item, Owner]:
        """Undo `split_after`, again moving only the shorter half."""
        if _head_is_shorter(self.last, tail.first):
            while self.last is not None:
                self._give(self.last, tail, tail.first)
            return tail
        while tail.first is not None:
            tail._give(tail.first, self, None)
        return self

    def _give(self, item: Item, other: Chain[Item, Owner], before: Item | None) -> None:
        self.remove(item)
        other.insert(item, before)


def _head_is_shorter(head_last: Link | None, tail_first: Link | None) -> bool:
    while head_last is not None and tail_first is not None:
        head_last, tail_first = head_last.prev, tail_first.next
    return tail_first is not None
