"""How soon the bug is found in programs that have one, beside each of Fray's schedulers."""

import math
import shlex
import statistics
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from first_bug import as_cell, seconds_to_bug
from measure import BenchmarkError, measure
from tables import print_row, start_table
from workloads import compiled

_SCHEDULERS = "random", "pos", "pct", "surw", "fest"
"""The first is Fray's default. Its other schedulers replay, or try a single schedule."""
_RUNS = 3
"""Each scheduler draws at random, so the table has its median."""


def report_fray(sources: Sequence[Path], fray: str, max_seconds: float) -> None:
    title = f"Seconds to the first failure, for the whole command, within {max_seconds:g}"
    start_table(title, "program", "jmlcheck", *_SCHEDULERS, "best for the program")
    rows = []
    for source in sources:
        ours = seconds_to_bug(source, max_seconds)
        with compiled(source) as (classes, main):
            target = ["--clazz", main, "--method", "main", "--classpath", classes]
            command = [*shlex.split(fray), "--run-config", "cli", *target]
            theirs = [_median([*command, "--scheduler", e], max_seconds) for e in _SCHEDULERS]
        rows.append([ours, *theirs, min(filter(None, theirs), default=None)])
        print_row(source.stem, *map(as_cell, rows[-1]))
    columns = [*zip(*rows, strict=True)]
    print_row("bugs found", *(str(sum(map(bool, column))) for column in columns))
    ratios = (_mean_ratio(columns[0], column) for column in columns[1:])
    print_row("times sooner where both find it, geometric mean", "", *ratios)


def _median(command: Sequence[str], max_seconds: float) -> float | None:
    times: list[float] = []
    while len(times) < _RUNS and times.count(math.inf) <= _RUNS // 2:
        times.append(_seconds_to_error(command, max_seconds))
    median = statistics.median(times)
    return None if median == math.inf else median


def _seconds_to_error(command: Sequence[str], max_seconds: float) -> float:
    with TemporaryDirectory() as report:
        run = measure([*command, "--iter", "-1", "--output", report], max_seconds)
    if "Error found at iter" in run.output and "FrayInternalError" not in run.output:
        return run.seconds
    if run.seconds < max_seconds:
        raise BenchmarkError(f"Fray ended without a finding:\n{run.output}")
    return math.inf


def _mean_ratio(ours: Sequence[float | None], theirs: Sequence[float | None]) -> str:
    ratios = [other / own for own, other in zip(ours, theirs, strict=True) if own and other]
    return f"{statistics.geometric_mean(ratios):.1f}" if ratios else ""
