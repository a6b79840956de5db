"""Small helpers for the sentences in captions and messages."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice

from explorer.ir.core import Value

_NUMBER = re.compile(r"\d[\d.#]*")  # also a clone, %3.1, and one of several results, %3#1


def quoted(value: Value | str) -> str:
    """A value's name in backticks. A name like 3 keeps its `%`, lest it read as a number."""
    name = str(value.name if isinstance(value, Value) else value)
    return f"`%{name}`" if _NUMBER.fullmatch(name) else f"`{name}`"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def signed_counts(changes: Mapping[str, int], most: int = 12) -> str:
    """ "Erf −6, Tanh +6": the largest changes first, and of equal ones the losses."""
    changed = sorted(filter(changes.get, changes), key=lambda n: (-abs(changes[n]), changes[n], n))
    words = [
        f"{name} {'+' if changes[name] > 0 else '−'}{abs(changes[name]):,}" for name in changed
    ]
    if len(words) > most:
        words[most - 1 :] = [f"and {len(words) - most + 1:,} more"]
    return ", ".join(words)


def listing(items: Iterable[object], most: int = 4, total: int | None = None) -> str:
    """ "a, b and c", ending in "and 7 more" where there are over `most`.

    Given their `total`, the items that are left out are not even looked at.
    """
    words = [str(item) for item in (items if total is None else islice(items, most))]
    if (total := total or len(words)) > most:
        words[most - 1 :] = [f"{total - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
