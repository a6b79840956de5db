"""Which lines of a dump differ from those of the one before, if values are only numbered anew.

Most passes touch a few lines of a long dump. Finding those is ten times quicker than parsing it.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from explorer.syntax.lexer import STRING

_NAME = re.compile(r"%([\w$.-]+)")
_DEFINITIONS = re.compile(r" *%(?::\d+)?(?:, %(?::\d+)?)* = | *\^.*")
_STRING = re.compile(STRING)
_LONGEST_HUNK = 24
_LINES_TO_AGREE = 3


class Lines:
    """A dump, with the names of values taken out of each line."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.texts = text.split("\n")
        self.shapes = _NAME.sub("%", text).split("\n")
        heads = {shape: _DEFINITIONS.match(shape) for shape in set(self.shapes)}
        results = {shape: head[0].count("%") if head else 0 for shape, head in heads.items()}
        names = list(zip(map(_NAME.findall, self.texts), map(results.__getitem__, self.shapes)))
        self.defined: list[list[str]] = [found[:count] for found, count in names]
        self.used: list[list[str]] = [found[count:] for found, count in names]
        """The arguments in an op's header are here too, as they keep their names."""


class Hunk(NamedTuple):
    old: range
    new: range


def hunks_between(old: Lines, new: Lines) -> list[Hunk] | None:
    """`None` if so much differs that the dump had better be parsed."""
    if any("%" in string for string in _STRING.findall(new.text)):
        return None
    alignment = _Alignment(old, new)
    hunks: list[Hunk] = []
    i = j = changed = 0
    while i < len(old.shapes) or j < len(new.shapes):
        if alignment.accept(i, j, alignment.names):
            i, j = i + 1, j + 1
            continue
        hunk = alignment.shortest_hunk(i, j)
        if hunk is None or (changed := changed + len(hunk.new) + 1) > len(new.shapes) / 4:
            return None
        hunks.append(hunk)
        i, j = hunk.old.stop, hunk.new.stop
    return hunks


_OPEN = ""
"""Stands for a name that a hunk defines, until a later line shows what it replaces."""


class _Alignment:
    def __init__(self, old: Lines, new: Lines) -> None:
        self.old, self.new = old, new
        of_ops = (names for names, shape in zip(old.defined, old.shapes) if " = " in shape)
        results = {name for names in of_ops for name in names}
        self.names = {name: name for names in old.used for name in names if name not in results}
        """The old name for each new one."""
        self.dropped: set[str] = set()
        """The old names that a hunk defines."""

    def accept(self, i: int, j: int, names: dict[str, str]) -> bool:
        """Are the two lines the same op? If so, `names` learn from them."""
        old, new = self.old, self.new
        if i >= len(old.shapes) or j >= len(new.shapes) or old.shapes[i] != new.shapes[j]:
            return False
        learnt: dict[str, str] = {}
        for was, now in zip(old.used[i], new.used[j]):
            meant = names[now] if now in names else self.names.get(now)
            if meant == _OPEN and was in self.dropped:
                meant = learnt.setdefault(now, was)
            if meant != was:
                return False
        if learnt:
            names.update(learnt)
        for was, now in zip(old.defined[i], new.defined[j]):
            names[now] = was
        return True

    def shortest_hunk(self, i: int, j: int) -> Hunk | None:
        for length in range(1, _LONGEST_HUNK):
            for removed in range(length + 1):
                hunk = Hunk(range(i, i + removed), range(j, j + length - removed))
                if self._ends_well(hunk):
                    return hunk
        return None

    def _ends_well(self, hunk: Hunk) -> bool:
        """Do the next lines agree? If so, the hunk is taken."""
        old, new = self.old, self.new
        i, j = hunk.old.stop, hunk.new.stop
        if i >= len(old.shapes) or j >= len(new.shapes) or old.shapes[i] != new.shapes[j]:
            return False
        opened = {name: _OPEN for line in hunk.new for name in new.defined[line]}
        dropped = {name for line in hunk.old for name in old.defined[line]} - self.dropped
        self.dropped |= dropped
        trial = dict(opened)
        ahead = range(min(_LINES_TO_AGREE, len(old.shapes) - i, len(new.shapes) - j))
        if all(self.accept(i + step, j + step, trial) for step in ahead):
            self.names.update(opened)
            return True
        self.dropped -= dropped
        return False
