"""Types of values. They are immutable and compare by content; an unknown type is `None`."""

from __future__ import annotations

from dataclasses import dataclass

Dim = int | str | None
"""A size, the name of a symbolic size, or an unknown size."""


@dataclass(frozen=True, slots=True)
class Type:
    @property
    def has_shape(self) -> bool:
        """False while shape inference still has a rank to find."""
        return True


@dataclass(frozen=True, slots=True)
class ScalarType(Type):
    """An integer or float outside any tensor: `i32`, `index`, `f64`."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class TensorType(Type):
    """A tensor of `element`s such as "f32". A shape of `None` means that the rank is unknown."""

    element: str
    shape: tuple[Dim, ...] | None = None
    sparse: bool = False

    @property
    def has_shape(self) -> bool:
        return self.shape is not None

    def __str__(self) -> str:
        sizes = ["*"] if self.shape is None else ["?" if d is None else str(d) for d in self.shape]
        return f"{'sparse ' if self.sparse else ''}{self.element}[{','.join(sizes)}]"


@dataclass(frozen=True, slots=True)
class ContainerType(Type):
    """A "sequence", "optional" or "map" of items. Only a map has a `key` element type."""

    container: str
    item: Type | None
    key: str = ""

    @property
    def has_shape(self) -> bool:
        return self.item is not None

    def __str__(self) -> str:
        return f"{self.container}<{self.key + ', ' if self.key else ''}{self.item or '?'}>"


@dataclass(frozen=True, slots=True)
class FunctionType(Type):
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.inputs))}) -> ({', '.join(map(str, self.results))})"


@dataclass(frozen=True, slots=True)
class OpaqueType(Type):
    """A type that we only know by its spelling."""

    text: str

    def __str__(self) -> str:
        return self.text
