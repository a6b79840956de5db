"""Fresh names for cloned values and blocks."""

from __future__ import annotations

import functools


class Names:
    """Hands out `t.1`, `t.2`, ... for `t`, and the next free number for a name like `7`.

    A suffix is replaced, not appended to, so names do not grow with the depth of inlining.
    """

    __slots__ = ("_last", "issued", "reserved")

    def __init__(self) -> None:
        self.reserved: set[str] = set()
        self.issued: list[str] = []
        self._last: dict[str, int] = {}

    def fresh(self, like: str) -> str:
        prefix = _prefix(like)
        number = self._last.get(prefix, 0) + 1
        while (name := f"{prefix}{number}") in self.reserved:
            number += 1
        self._last[prefix] = number
        self.issued.append(name)
        return name

    def rewind(self, count: int) -> list[str]:
        """Take back all but the first `count` names, so that a rerun gives the same ones."""
        taken_back = self.issued[count:]
        del self.issued[count:]
        for name in reversed(taken_back):
            self._last[_prefix(name)] = int(name.rpartition(".")[2]) - 1
        return taken_back

    def copy(self) -> Names:
        other = Names()
        other.reserved = set(self.reserved)
        other.issued = list(self.issued)
        other._last = dict(self._last)
        return other


@functools.lru_cache(4096)  # a body's names come again with each of its clones
def _prefix(name: str) -> str:
    stem, dot, suffix = name.rpartition(".")
    return stem + dot if suffix.isdigit() else name + "."
