"""The program in numbers, beside its graph."""

from __future__ import annotations

import functools
from typing import TypedDict

from explorer.analysis.summary import Census, headline
from explorer.ir.words import count, listing
from explorer.views.graph.stage import Stage
from explorer.views.numbers import compact, macs_text
from explorer.views.style import shortened

_MOST_PORTS = 12


class Section(TypedDict):
    title: str
    facts: list[tuple[str, str]]
    more: int
    """How many facts are left out."""


class Overview(TypedDict):
    figures: list[tuple[str, str]]
    inputs: Section
    outputs: Section
    operators: Section
    notes: list[str]


@functools.lru_cache(2)
def overview(stage: Stage) -> Overview:
    whole = headline(Census(stage.inferred))
    figures = [("Ops", f"{sum(whole['op_counts'].values()):,}")]
    if whole["parameters"]:
        figures.append(
            ("Parameters", f"{compact(whole['parameters'])}, {compact(whole['bytes'], 'B')}")
        )
    notes = []
    if whole["macs"]:
        figures.append(("Multiply-adds", macs_text(whole["macs"], whole["macs_are_partial"])))
    if whole["open_sizes"]:
        notes.append("Multiply-adds depend on the input sizes: see summary(dims=…).")
    elif whole["uncounted"]:
        notes.append(
            f"summary() has {count(len(whole['uncounted']), 'note')} on what is not counted."
        )
    if whole["opsets"]:
        opsets = (f"{domain} {version}" for domain, version in whole["opsets"].items())
        figures.append(("Opsets", listing(opsets, most=3)))
    operators = [(name, f"{number:,}") for name, number in whole["op_counts"].items()]
    return Overview(
        figures=figures,
        inputs=_section("Inputs", [(port["name"], port["type"]) for port in whole["inputs"]]),
        outputs=_section("Outputs", [(port["name"], port["type"]) for port in whole["outputs"]]),
        operators=_section("Operators", operators, most=100),
        notes=notes,
    )


def _section(title: str, facts: list[tuple[str, str]], most: int = _MOST_PORTS) -> Section:
    shown = [(shortened(name, 80), shortened(text, 120)) for name, text in facts[:most]]
    return Section(title=title, facts=shown, more=len(facts) - len(shown))
