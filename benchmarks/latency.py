"""How long a small program takes, beside javac alone."""

import os
import statistics
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from measure import measure, run_jmlcheck
from tables import print_row, start_table
from workloads import edited, warm_up

_ROOT = Path(__file__).resolve().parent.parent
_SOURCES = (
    _ROOT / "casestudies" / "linked-queue" / "corrected" / "LinkedQueue.java",
    _ROOT / "tests" / "cases" / "java" / "MapMerge.java",
)
_RUNS = 7


def report_latency() -> None:
    columns = ("javac", "after an edit", "unchanged")
    title = f"Seconds for the whole command: the median of {_RUNS} runs, and one with no cache"
    start_table(title, "program", *columns, "empty cache", "after an edit, over javac")
    for source in _SOURCES:
        warm_up(source, ())
        times: dict[str, list[float]] = defaultdict(list)
        for _ in range(_RUNS):
            with edited(source) as copy, TemporaryDirectory() as classes:
                times["javac"].append(measure(["javac", "-d", classes, copy]).seconds)
                for when in columns[1:]:
                    times[when].append(run_jmlcheck(copy, ()).run.seconds)
        with TemporaryDirectory() as empty, patch.dict(os.environ, JMLCHECK_CACHE=empty):
            cold = run_jmlcheck(source, ()).run.seconds
        medians = [statistics.median(times[each]) for each in columns]
        print_row(source.stem, *(f"{e:.2f}" for e in (*medians, cold, medians[1] / medians[0])))
