"""Symbolic runs of the case study's structures."""

import json
import sys
from pathlib import Path

from measure import BenchmarkError, measure
from tables import print_row, start_table

_FOLDER = Path(__file__).resolve().parent.parent / "casestudies" / "structures"
_RUNS = (
    ("SearchTree.insert", 3),
    ("SearchTree.insert", 4),
    ("AvlTree.insert", 3),
    ("RedBlackTree.contains", 3),
    ("InsertionSort.sort", 6),
    ("SortedList.merge", 5),
)


def _row(method: str, bound: int) -> tuple[str, ...]:
    words = ("--symbolic", "--method", method, "--bound", str(bound), "--format", "json")
    run = measure([sys.executable, "-m", "jmlcheck", "check", _FOLDER, *words])
    result = json.loads(run.output)
    if result["verdict"] != "verified":
        raise BenchmarkError(f"jmlcheck on {method}: {result['verdict']}")
    paths, megabytes = result["stats"]["paths"], run.peak_bytes / 2**20
    return method, str(bound), f"{paths:,}", f"{run.seconds:.1f}", f"{megabytes:.0f}"


def report_symbolic() -> None:
    _row(_RUNS[0][0], 1)  # It fills the cache.
    start_table("Symbolic runs", "method", "bound", "paths", "seconds", "peak MB")
    for method, bound in _RUNS:
        print_row(*_row(method, bound))
