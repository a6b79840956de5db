"""A program in numbers: its ops, parameters, bytes and multiply-adds. No weight is decoded.

A function counts once for each call to it, and a weight once however many ops read it.
"""

from explorer.analysis.summary.census import Census
from explorer.analysis.summary.headline import Headline, headline
from explorer.analysis.summary.tree import GroupSummary, group_summaries

__all__ = ["Census", "GroupSummary", "Headline", "group_summaries", "headline"]
