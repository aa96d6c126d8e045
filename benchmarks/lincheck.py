"""Seeded bugs and their repairs: what jmlcheck and Lincheck find in each, and how soon."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import BenchmarkError, measure
from tables import print_row, start_table

SEEDED = Path(__file__).resolve().parent / "seeded"
_COLUMNS = (
    *("class", "jmlcheck finds", "seconds", "CPU"),
    *("Lincheck finds", "seconds", "CPU", "times faster"),
)


@dataclass(frozen=True)
class Attempt:
    finding: str | None
    seconds: float
    cpu_seconds: float


_PASS_SECONDS = 20
"""Lincheck's sample of a correct class can take minutes, so it is cut."""


def report_lincheck(name_part: str, lincheck: str) -> None:
    """`lincheck` is the class path of Lincheck and its dependencies."""
    start_table("Seeded bugs, and seconds for the whole command", *_COLUMNS)
    both = []
    for name, ours, theirs in _attempts("classes", name_part, lincheck):
        is_found = bool(ours.finding and theirs.finding)
        _print(name, ours, theirs, has_ratio=is_found)
        both += [(ours, theirs)] * is_found
    if both:
        totals = (_total(attempts) for attempts in zip(*both, strict=True))
        _print("those that both find", *totals, has_ratio=True)

    start_table(
        f"Their repairs: every schedule, beside a sample cut at {_PASS_SECONDS} s", *_COLUMNS
    )
    for name, ours, theirs in _attempts("repaired", name_part, lincheck, _PASS_SECONDS):
        _print(name, ours, theirs, has_ratio=not (ours.finding or theirs.finding))


def _attempts(
    folder: str, name_part: str, lincheck: str, max_seconds: float | None = None
) -> Iterator[tuple[str, Attempt, Attempt]]:
    sources = sorted(SEEDED.glob(f"{folder}/*.java"))
    with TemporaryDirectory() as classes:
        javac = ["javac", "-g", "-cp", lincheck, "-d", classes, *SEEDED.glob("lincheck/*.java")]
        if subprocess.run([*javac, *sources], check=False).returncode:
            raise BenchmarkError("the tests do not compile; is --lincheck Lincheck 3's class path?")
        class_path = os.pathsep.join([lincheck, classes])
        for source in (each for each in sources if name_part in each.stem):
            try_jmlcheck(source)  # Fills the cache, as compiling did for Lincheck.
            yield source.stem, try_jmlcheck(source), try_lincheck(source, class_path, max_seconds)


def try_jmlcheck(source: Path) -> Attempt:
    options = ["--class", source.stem, "--linearizable", "--no-reuse", "--format", "json"]
    run = measure([sys.executable, "-m", "jmlcheck", "check", source, *options])
    result = json.loads(run.output)
    if result["verdict"] not in ("verified", "violated"):
        why = (result["errors"] + result["reasons"])[0]["message"]
        raise BenchmarkError(f"jmlcheck on {source.name}: {why}")
    kinds = ", ".join(each["kind"] for each in result["violations"])
    return Attempt(kinds or None, run.seconds, run.cpu_seconds)


def try_lincheck(source: Path, class_path: str, max_seconds: float | None) -> Attempt:
    run = measure(["java", "-cp", class_path, "RunLincheck", f"{source.stem}Test"], max_seconds)
    if max_seconds and run.seconds >= max_seconds:
        return Attempt(None, run.seconds, run.cpu_seconds)
    _, said, finding = run.output.rpartition("found: ")
    if not said:
        raise BenchmarkError(f"Lincheck on {source.name}:\n{run.output}")
    finding = finding.strip("= \n").lower()
    return Attempt(None if finding == "nothing" else finding, run.seconds, run.cpu_seconds)


def _total(attempts: Sequence[Attempt]) -> Attempt:
    return Attempt(
        str(len(attempts)),
        sum(each.seconds for each in attempts),
        sum(each.cpu_seconds for each in attempts),
    )


def _print(name: str, ours: Attempt, theirs: Attempt, *, has_ratio: bool) -> None:
    cells = [
        cell
        for each in (ours, theirs)
        for cell in (each.finding or "nothing", f"{each.seconds:.2f}", f"{each.cpu_seconds:.2f}")
    ]
    ratio = f"{theirs.seconds / ours.seconds:.1f}" if has_ratio else ""
    print_row(name, *cells, ratio)
