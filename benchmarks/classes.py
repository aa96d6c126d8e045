"""Annotated classes under a generated harness, beside an earlier jmlcheck and beside javac."""

import shlex
import statistics
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import BenchmarkError, Search, measure, run_jmlcheck
from tables import print_row, start_table
from workloads import edited

CLASSES = Path(__file__).resolve().with_name("classes")
_SIZES = (3, 2), (2, 3)
_CUT_SECONDS = 100
_LIMIT_SECONDS = 300
_RUNS = 3


def annotated_classes(name_part: str) -> list[Path]:
    return sorted(each for each in CLASSES.glob("*.java") if name_part in each.stem)


def report_larger_sizes(sources: Sequence[Path], released: str) -> None:
    """A search that is cut counts as if it had ended then. The earlier version is cut sooner."""
    ratios, verified = [], 0
    for threads, calls in _SIZES:
        title = f"{threads} threads of {calls} calls on one worker"
        columns = "states", "seconds", "released states", "released seconds", "times faster"
        start_table(title, "class", *columns)
        first = len(ratios)
        for source in sources:
            try:
                ours = _warm_run(source, threads, calls, ())
                verified += ours.complete
                theirs = _warm_run(source, threads, calls, shlex.split(released))
            except BenchmarkError as error:
                # The table takes too long to give up for one row.
                print_row(source.stem, str(error), *[""] * 4)
                continue
            ratios.append(min(_seconds(theirs), _CUT_SECONDS) / _seconds(ours))
            print_row(source.stem, *_cells(ours), *_cells(theirs), _mean(ratios[-1:]))
        print_row("geometric mean", *[""] * 4, _mean(ratios[first:]))
    runs = len(sources) * len(_SIZES)
    print(f"\nBoth sizes: {_mean(ratios)} times faster, and {verified} of {runs} verify.")


def report_default_size(sources: Sequence[Path]) -> None:
    title = f"With no option, after an edit: seconds, as the median of {_RUNS} runs"
    start_table(title, "class", "states", "javac", "jmlcheck", "over javac")
    for source in sources:
        run_jmlcheck(source, ())  # The cache gets the library code that it uses.
        compilations, searches = [], []
        for _ in range(_RUNS):
            with edited(source) as copy, TemporaryDirectory() as classes:
                compilations.append(measure(["javac", "-d", classes, copy]).seconds)
                searches.append(run_jmlcheck(copy, ()))
        javac, ours = statistics.median(compilations), sorted(searches, key=_seconds)[_RUNS // 2]
        states, seconds = _cells(ours)
        print_row(source.stem, states, f"{javac:.2f}", seconds, f"{_seconds(ours) / javac:.1f}")


def _warm_run(source: Path, threads: int, calls: int, command: Sequence[str]) -> Search:
    run_jmlcheck(source, (), *_size(threads, calls), max_states=20_000, command=command)
    return _run(source, threads, calls, "--workers=1", command=command)


def _run(
    source: Path, threads: int, calls: int, *options: str, command: Sequence[str] = ()
) -> Search:
    size = _size(threads, calls)
    limit = _CUT_SECONDS if command else _LIMIT_SECONDS
    return run_jmlcheck(source, (), *size, *options, max_seconds=limit, command=command)


def _size(threads: int, calls: int) -> list[str]:
    return [f"--threads={threads}", f"--calls={calls}"]


def _seconds(search: Search) -> float:
    return search.run.seconds


def _cells(search: Search) -> list[str]:
    bound = "" if search.complete else "over "
    return [f"{bound}{search.states:,}", f"{bound}{_seconds(search):.2f}"]


def _mean(ratios: Sequence[float]) -> str:
    return f"{statistics.geometric_mean(ratios):.1f}" if ratios else "unknown"
