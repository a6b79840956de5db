"""Taking a measurement in a fresh process, and judging it against a target.

A child starts with its parent's peak memory, so the parent imports nothing heavy and has even
the workloads built by children.
"""

import multiprocessing
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

_MAXRSS_PER_MB = 1e6 if sys.platform == "darwin" else 1e6 / 1024


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    """The peak of the whole process."""


class Figure(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s"


class Result(NamedTuple):
    text: str
    is_met: bool | None = None

    def __str__(self) -> str:
        return f"{ {True: 'met', False: 'MISSED', None: ''}[self.is_met]:8}{self.text}"


NO_MINILM = Result("MiniLM is skipped: set MINILM to the onnx folder of Xenova/all-MiniLM-L6-v2")


def minilm(file: str = "model.onnx") -> Path | None:
    folder = os.environ.get("MINILM")
    return Path(folder, file) if folder else None


def at_most(target: float, value: float, unit: str, how: str) -> Result:
    return Result(f"{value:.3g}{unit}, target at most {target:g}: {how}", value <= target)


def at_least(target: float, value: float, unit: str, how: str) -> Result:
    return Result(f"{value:.3g}{unit}, target at least {target:g}: {how}", value >= target)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _MAXRSS_PER_MB


def timed(work: Callable[[], object]) -> Cost:
    wall, cpu = time.perf_counter(), time.process_time()
    _result = work()  # freeing it is not part of the work
    return Cost(time.perf_counter() - wall, time.process_time() - cpu, peak_megabytes())


def in_fresh_process(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


@dataclass
class Bench:
    """What a row measures with. `folder` is removed at the end of the run."""

    folder: Path
    repeat: int
    use_cpu_time: bool
    _workloads: dict[tuple[str, int], Path] = field(default_factory=dict)

    def workload(self, name: str, size: int) -> Path:
        """A file that holds what the function `name` of `workloads` makes."""
        if (name, size) not in self._workloads:
            self._workloads[name, size] = in_fresh_process(_write_workload, name, size, self.folder)
        return self._workloads[name, size]

    def call(self, function: Callable[..., Cost], *arguments: Any, once: bool = False) -> Figure:
        """`function` sets up what it needs, and returns what `timed` says of the work itself."""
        times = 1 if once else self.repeat
        return self._best([in_fresh_process(function, *arguments) for _ in range(times)])

    def command(self, *words: str | Path) -> Figure:
        """A whole process, from its start to its end."""
        return self._best([_run(words) for _ in range(self.repeat)])

    def seconds(self, cost: Cost) -> float:
        return cost.cpu if self.use_cpu_time else cost.wall

    def _best(self, costs: list[Cost]) -> Figure:
        return Figure(min(map(self.seconds, costs)), min(cost.megabytes for cost in costs))


def _write_workload(name: str, size: int, folder: Path) -> Path:
    from benchmarks import workloads

    return workloads.write(name, size, folder)


def _run(words: tuple[str | Path, ...]) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, words)
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - start, cpu, usage.ru_maxrss / _MAXRSS_PER_MB)
