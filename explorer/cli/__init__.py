"""The `ir-explorer` command. It exits with 0 when done, 1 for faulty input, 2 for wrong usage."""

from __future__ import annotations

import io
import os
import sys
import time
import warnings
from collections.abc import Callable, Sequence

from explorer.cli.arguments import build_parser
from explorer.ir import ExplorerError
from explorer.ir.advice import advising_flags
from explorer.ir.interrupts import listening

_INTERRUPTED = 130
_PROGRESS_INTERVAL = 5


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console may lack a model's characters
            stream.reconfigure(errors="backslashreplace")
    options = build_parser().parse_args(arguments)
    try:
        with warnings.catch_warnings(), listening(_progress_printer()), advising_flags():
            warnings.showwarning = lambda message, *_: print(f"warning: {message}", file=sys.stderr)
            return int(options.command(options) or 0)
    except ExplorerError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _progress_printer() -> Callable[[str], None]:
    """Quick work stays silent; long work says every few seconds how far it is."""
    last = time.monotonic()

    def say(amount: str) -> None:
        nonlocal last
        if time.monotonic() - last > _PROGRESS_INTERVAL:
            print(f"working: {amount}", file=sys.stderr)
            last = time.monotonic()

    return say
