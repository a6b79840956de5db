"""The explorer as one offline HTML file, with its frames computed beforehand."""

from __future__ import annotations

import base64
import gzip
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from explorer.execution.interpreter.custom import CustomOps
from explorer.execution.interpreter.inputs import Dims
from explorer.ir import Timeline
from explorer.ir.copying import copy_timeline
from explorer.ir.interrupts import InterruptGuard, collector_paused
from explorer.screen.offline.recorder import Recorder
from explorer.views import web
from explorer.views.style import markup


def offline_page(
    timeline: Timeline,
    inputs: Any = None,
    entry: str | None = None,
    dims: Dims = None,
    ops: CustomOps = None,
) -> str:
    """Its Run tab has a recorded run of the program at the present position, if that runs."""
    timeline.record_deferred()
    # From here on only a copy moves. An interrupt can do no harm, so one open guard serves all.
    with collector_paused(), InterruptGuard().installed(), ThreadPoolExecutor() as threads:
        packed = threads.map(_packed, _recorded(timeline, inputs, entry, dims, ops))
        return web.page_template().substitute(
            title=markup(timeline.module.root.location.file or "ir-explorer"),
            css=web.stylesheet(),
            script=web.script("offline.js"),
            frames=" ".join(packed),
        )


def _recorded(
    timeline: Timeline, inputs: Any, entry: str | None, dims: Dims, ops: CustomOps
) -> Iterator[bytes]:
    with timeline.lock:
        recorder = Recorder(copy_timeline(timeline), inputs)
    run = recorder.screen.run
    run.chosen_entry, run.dims, run.ops = entry, dims, ops
    return recorder.record()


def _packed(text: bytes) -> str:
    return base64.b64encode(gzip.compress(text, compresslevel=6, mtime=0)).decode()
