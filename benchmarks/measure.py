"""Running one command, with its elapsed time and peak memory."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# macOS reports peak memory in bytes, and Linux in kilobytes.
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class BenchmarkError(Exception):
    """A checker did not give the expected answer, so its figures would mean nothing."""


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    peak_bytes: int
    """Resident memory of the largest process that the command ran."""


@dataclass(frozen=True)
class Search:
    run: Run
    states: int
    transitions: int
    store_bytes: int = 0
    complete: bool = True


def measure(command: Sequence[str | Path]) -> Run:
    started = time.perf_counter()
    # With no terminal to write to, a checker draws no progress line.
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    return Run(output, time.perf_counter() - started, usage.ru_maxrss * _RSS_UNIT)


def run_jmlcheck(
    source: Path, args: Sequence[str], *options: str, max_states: int | None = None
) -> Search:
    """A search that must verify, unless it reaches `max_states` first."""
    limit = ["--max-states", str(max_states)] if max_states else []
    check = [sys.executable, "-m", "jmlcheck", "check", str(source), "--format", "json"]
    run = measure([*check, *options, *limit, "--", *args])
    result = json.loads(run.output)
    stats = result["stats"]
    complete = result["verdict"] == "verified"
    cut_short = result["verdict"] == "inconclusive" and max_states and stats["states"] >= max_states
    if not (complete or cut_short):
        why = (result["errors"] + result["violations"] + result["reasons"])[0]["message"]
        raise BenchmarkError(f"jmlcheck on {source.name}: {result['verdict']}: {why}")
    return Search(run, stats["states"], stats["transitions"], stats["store_bytes"], complete)
