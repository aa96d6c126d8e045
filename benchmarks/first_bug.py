"""How soon the bug is found in programs that have one."""

import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from measure import measure
from pathfinder import run_pathfinder
from tables import print_row, start_table

_BUG_IN_JPF = re.compile(r"error #1: .*(NotDeadlocked|AssertionError|RuntimeException)")


def report_first_bug(sources: Sequence[Path], jpf: str | None, max_seconds: float) -> None:
    title = "Seconds to the first failure, for the whole command"
    start_table(title, "program", "jmlcheck", *["JPF"] * bool(jpf))
    for source in sources:
        cells = [as_cell(seconds_to_bug(source, max_seconds))]
        print_row(source.stem, *cells, *([_theirs(jpf, source, max_seconds)] if jpf else []))


def seconds_to_bug(source: Path, max_seconds: float) -> float | None:
    """A race does not count, since these programs are judged by their own assertions."""
    _ours(source, max_seconds)  # Fills the cache, as compiling does for a peer.
    return _ours(source, max_seconds)


def as_cell(seconds: float | None) -> str:
    return "none" if seconds is None else f"{seconds:.2f}"


def _ours(source: Path, max_seconds: float) -> float | None:
    options = ["--max-seconds", str(max_seconds), "--no-reuse", "--format=json"]
    run = measure([sys.executable, "-m", "jmlcheck", "check", source, *options])
    kinds = {each["kind"] for each in json.loads(run.output)["violations"]}
    return run.seconds if kinds - {"race"} else None


def _theirs(jpf: str, source: Path, max_seconds: float) -> str:
    run = run_pathfinder(jpf, source, (), max_seconds)
    if _BUG_IN_JPF.search(run.output):
        return as_cell(run.seconds)
    return "none" if run.seconds >= max_seconds or "no errors" in run.output else "cannot run it"
