"""The error along a model: a line for what has built up, and a stem for what each op adds."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import groupby

from explorer.ir.words import count
from explorer.views import style
from explorer.views.comparison.findings import Findings, figure
from explorer.views.style import markup, shortened

_WIDTH, _HEIGHT = 860, 270
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 846, 46, 244
_MOST_DECADES = 9
_CHARACTER = 6.2
_RING = f'r="5" fill="none" stroke="{style.INK}" stroke-width="1.5"'


def plot(found: Findings) -> str:
    """SVG; "" if there is no error to draw. Each mark has the index of its value in `data-id`."""
    errors = [e for value in found.values for e in (value.relative_error, value.added_error) if e]
    if not errors:
        return ""
    # Sizes and masks stay exact, and would make a comb of the line.
    first = next(
        i for i, value in enumerate(found.values) if value.relative_error or value.added_error
    )
    shown = [i for i, value in enumerate(found.values) if i <= first or value.relative_error]
    axes = _Axes(shown, errors)
    parts = [*_bands(found, axes), *_grid(axes), *_marks(found, axes), *_legend(found, axes)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'width="{_WIDTH}" height="{_HEIGHT}" font-family="{style.FONT}" font-size="11" '
        f'fill="{style.MUTED}"><rect width="100%" height="100%" fill="white"/>'
        f"{''.join(parts)}</svg>"
    )


class _Axes:
    def __init__(self, shown: list[int], errors: list[float]) -> None:
        self.places = {index: place for place, index in enumerate(shown)}
        values = len(shown)
        finite = [error for error in errors if math.isfinite(error)] or [1.0]
        self.pitch = (_RIGHT - _LEFT) / values
        self.high = math.floor(math.log10(max(finite))) + 1
        lowest = math.floor(math.log10(min(finite)))
        # Rounding errors would take most of the room, where there are real ones.
        is_large = [error for error in finite if error > 1e-5]
        floor = math.floor(math.log10(min(is_large))) if len(is_large) > values / 2 else lowest
        self.low = min(max(floor, self.high - _MOST_DECADES), self.high - 2)

    def x(self, index: int) -> float:
        return _LEFT + (self.places[index] + 0.5) * self.pitch

    def y(self, error: float) -> float:
        power = min(max(math.log10(error), self.low), self.high) if error else self.low
        return _BOTTOM - (power - self.low) / (self.high - self.low) * (_BOTTOM - _TOP)


def _bands(found: Findings, axes: _Axes) -> Iterator[str]:
    start = 0
    for number, (path, members) in enumerate(groupby(found.bands[i] for i in axes.places)):
        length = len(list(members))
        left, width = _LEFT + start * axes.pitch, length * axes.pitch
        start += length
        if number % 2 == 0 and path:
            size = f'width="{width:.1f}" height="{_BOTTOM - _TOP + 16}"'
            yield f'<rect x="{left:.1f}" y="{_TOP - 16}" {size} fill="#F3F5F7"/>'
        if path and (room := int(width / _CHARACTER)) >= 4:
            name = path.rpartition("/")[2]
            label = name if len(name) <= room else name[: room - 1] + "…"
            yield _text(left + width / 2, _TOP - 5, label, "middle")


def _grid(axes: _Axes) -> Iterator[str]:
    for power in range(axes.low, axes.high + 1):
        y = axes.y(10.0**power)
        yield f'<path d="M{_LEFT} {y:.1f}H{_RIGHT}" stroke="#DDE1E6" stroke-width="0.7"/>'
        label = f"{10.0**power:g}" if -4 < power < 4 else f"1e{power}".replace("-", "−")
        yield _text(_LEFT - 6, y + 4, f"≤ {label}" if power == axes.low else label, "end")


def _marks(found: Findings, axes: _Axes) -> Iterator[str]:
    shown = [(index, found.values[index]) for index in axes.places]
    width = min(max(axes.pitch * 0.7, 1.2), 8)
    stems = "".join(
        f"M{axes.x(index):.1f} {_BOTTOM}V{axes.y(value.added_error):.1f}"
        for index, value in shown
        if value.added_error
    )
    yield f'<path d="{stems}" stroke="{style.VERMILION}" stroke-width="{width:.1f}"/>'
    points = " ".join(f"{axes.x(i):.1f},{axes.y(value.relative_error):.1f}" for i, value in shown)
    line = f'stroke="{style.BLUE}" stroke-width="1.5" stroke-linejoin="round"'
    yield f'<polyline points="{points}" fill="none" {line}/>'
    if axes.pitch > 8:
        for index, value in shown:
            centre = f'cx="{axes.x(index):.1f}" cy="{axes.y(value.relative_error):.1f}"'
            yield f'<circle {centre} r="2.5" fill="{style.BLUE}"/>'
    if (culprit := found.culprit_value) is not None and culprit in axes.places:
        x, y = axes.x(culprit), axes.y(found.values[culprit].added_error)
        yield f'<circle cx="{x:.1f}" cy="{y:.1f}" {_RING}/>'
    if axes.pitch <= 0.5:
        return
    for index, value in shown:
        errors = f"error {figure(value.relative_error)}, adds {figure(value.added_error)}"
        left = axes.x(index) - axes.pitch / 2
        size = f'width="{axes.pitch:.2f}" height="{_BOTTOM - _TOP}"'
        yield (
            f'<rect data-id="{index}" x="{left:.1f}" y="{_TOP}" {size} opacity="0">'
            f"<title>{markup(shortened(value.name, 90))}: {errors}</title></rect>"
        )


def _legend(found: Findings, axes: _Axes) -> Iterator[str]:
    yield f'<path d="M{_LEFT} 12h18" stroke="{style.BLUE}" stroke-width="1.5"/>'
    yield _text(_LEFT + 24, 16, "relative error of each value")
    yield f'<path d="M{_LEFT + 200} 6v12" stroke="{style.VERMILION}" stroke-width="3"/>'
    yield _text(_LEFT + 208, 16, "what its op adds, given the original's operands")
    if found.culprit_value is not None:
        yield f'<circle cx="{_LEFT + 480}" cy="12" {_RING}/>'
        yield _text(_LEFT + 491, 16, "culprit")
    label = f"{count(len(axes.places), 'value')}, in the order of the run"
    if exact := len(found.values) - len(axes.places):
        label += f"; {exact:,} more among them are exact, and not drawn"
    yield _text((_LEFT + _RIGHT) / 2, _HEIGHT - 8, label, "middle")


def _text(x: float, y: float, text: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{markup(text)}</text>'
