"""What the names of values mean at each point of the text."""

from __future__ import annotations

from explorer.ir import Value


class ValueTable:
    """The values of one function, by their tokens: "%x", "%pair#1"."""

    def __init__(self) -> None:
        self.visible: dict[str, Value] = {}
        self.awaited: dict[str, Value] = {}
        """Stand-ins for the names that were used and are not yet defined."""
        self._hidden: list[tuple[str, Value | None]] = []

    def use(self, token: str) -> Value:
        token = _canonical(token)
        value = self.visible.get(token) or self.awaited.get(token)
        if value is None:
            value = self.awaited[token] = Value(token[1:])
        return value

    def knows(self, token: str) -> bool:
        token = _canonical(token)
        return token in self.visible or token in self.awaited

    def define(self, value: Value) -> Value | None:
        """Make the value visible. Returns what had its name before, or stood in for it."""
        token = _canonical("%" + value.name)
        before = self.visible.get(token)
        self._hidden.append((token, before))
        self.visible[token] = value
        return before or self.awaited.pop(token, None)

    def mark(self) -> int:
        return len(self._hidden)

    def forget_since(self, mark: int) -> None:
        """At the end of a region, its names go out of sight."""
        while len(self._hidden) > mark:
            token, before = self._hidden.pop()
            if before is None:
                del self.visible[token]
            else:
                self.visible[token] = before


def _canonical(token: str) -> str:
    return token.removesuffix("#0")  # `%x` and `%x#0` are the same value
