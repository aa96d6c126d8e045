"""jmlcheck beside Java PathFinder."""

import re
import shlex
import statistics
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from measure import BenchmarkError, Run, Search, measure, run_jmlcheck
from tables import print_row, start_table
from workloads import Workload, compiled


def report_speed(workloads: Sequence[Workload], jpf: str | None) -> None:
    columns = ["states", "seconds", "peak MB"]
    beside = [*(f"JPF {column}" for column in columns), "times faster"] if jpf else []
    start_table("The whole command, with a warm cache", "workload", *columns, *beside)
    ratios = []
    for workload in workloads:
        searches = [workload.run()]
        if jpf:
            searches.append(_verified(run_pathfinder(jpf, workload.source, workload.args)))
            ratios.append(searches[1].run.seconds / searches[0].run.seconds)
        cells = [
            c for e in searches for c in (f"{e.states:,}", f"{e.run.seconds:.2f}", e.megabytes)
        ]
        print_row(str(workload), *cells, *(f"{each:.1f}" for each in ratios[-1:]))
    if ratios:
        print_row("geometric mean", *[""] * 6, f"{statistics.geometric_mean(ratios):.1f}")


def report_reach(workloads: Sequence[Workload], jpf: str | None, seconds: float) -> None:
    title = f"The largest arguments that finish in {seconds:g} seconds"
    start_table(title, "program", "jmlcheck", "states", *["JPF", "JPF states"] * bool(jpf))
    for each in workloads:
        cells = _climb(each.ladder, partial(_ours_within, each.source, seconds))
        if jpf:
            cells += _climb(each.ladder, partial(_theirs_within, jpf, each.source, seconds))
        print_row(each.program, *cells)


def _climb(ladder: Sequence[str], attempt: Callable[[list[str]], Search | None]) -> list[str]:
    best = ["none", ""]
    for rung in ladder:
        if (search := attempt(rung.split())) is None:
            return best
        best = [rung, f"{search.states:,}"]
    return [f"{best[0]}, the last tried", best[1]]


def _ours_within(source: Path, seconds: float, args: Sequence[str]) -> Search | None:
    search = run_jmlcheck(source, args, max_seconds=seconds)
    return search if search.complete and search.run.seconds < seconds else None


def _theirs_within(jpf: str, source: Path, seconds: float, args: Sequence[str]) -> Search | None:
    run = run_pathfinder(jpf, source, args, seconds)
    return _verified(run) if run.seconds < seconds else None


def run_pathfinder(
    command: str, source: Path, args: Sequence[str], max_seconds: float | None = None
) -> Run:
    """JPF takes class files, so compiling the program is not part of its time."""
    with compiled(source) as (classes, main):
        return measure([*shlex.split(command), f"+classpath={classes}", main, *args], max_seconds)


def _verified(run: Run) -> Search:
    counts = re.search(r"states:\s+new=(\d+),visited=\d+,backtracked=(\d+)", run.output)
    # JPF also says "no errors detected" when a constraint, such as low memory, ended the search.
    if not (counts and "no errors detected" in run.output and "constraints=0" in run.output):
        raise BenchmarkError(f"JPF did not verify the program:\n{run.output}")
    return Search(run, states=int(counts[1]), transitions=int(counts[2]))
