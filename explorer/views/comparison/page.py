"""A comparison as one page, to attach to a bug report."""

from __future__ import annotations

from explorer.execution.drift import Drift
from explorer.views.comparison.findings import Findings
from explorer.views.comparison.report import title, to_html
from explorer.views.style import markup


def report_page(found: Findings, drift: Drift) -> str:
    return f'<!doctype html><meta charset="utf-8"><title>{markup(title(found))}</title>{to_html(found, inline_plot=True)}'
