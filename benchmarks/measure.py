"""Running one command, with its elapsed time, CPU time and peak memory."""

import json
import math
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import TIMEOUT_MAX, Timer

# macOS reports peak memory in bytes, and Linux in kilobytes.
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_TIMED_CHECK = Path(__file__).with_name("timed_check.py")


class BenchmarkError(Exception):
    """A checker did not give the expected answer, so its figures would mean nothing."""


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    """Resident memory of the largest process that the command ran."""


@dataclass(frozen=True)
class Search:
    run: Run
    states: int
    transitions: int
    store_bytes: int = 0
    complete: bool = True
    cpu_seconds: float = math.nan
    """Of the search alone, if it was timed."""

    @property
    def megabytes(self) -> str:
        return f"{self.run.peak_bytes / 2**20:.0f}"


def measure(
    command: Sequence[str | Path], max_seconds: float | None = None, cwd: str | None = None
) -> Run:
    started = time.perf_counter()
    # With no terminal to write to, a checker draws no progress line.
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, cwd=cwd
    ) as process:
        assert process.stdout is not None
        timer = Timer(max_seconds or TIMEOUT_MAX, process.kill)
        timer.daemon = True
        timer.start()
        output = process.stdout.read()
        timer.cancel()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    elapsed = time.perf_counter() - started
    return Run(output, elapsed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _RSS_UNIT)


def run_jmlcheck(
    source: Path,
    args: Sequence[str],
    *options: str,
    max_states: int | None = None,
    max_seconds: float | None = None,
    time_search: bool = False,
    command: Sequence[str] = (),
) -> Search:
    """A search that must verify, unless it reaches a given limit first.

    `command` starts another version of jmlcheck.
    """
    limits = ["--max-states", str(max_states)] if max_states else []
    limits += ["--max-seconds", str(max_seconds)] if max_seconds else []
    words = ["--format", "json", "--no-reuse", *options, *limits, "--", *args]
    check = ["check", str(source), *words]
    with NamedTemporaryFile() as record:
        program = [str(_TIMED_CHECK), record.name] if time_search else ["-m", "jmlcheck"]
        run = measure([*(command or [sys.executable, *program]), *check])
        cpu_seconds = float(record.read() or math.nan)
    result = json.loads(run.output)
    stats = result["stats"]
    complete = result["verdict"] == "verified"
    cut_short = result["verdict"] == "inconclusive" and (
        stats["states"] >= (max_states or math.inf) or stats["seconds"] >= (max_seconds or math.inf)
    )
    if not (complete or cut_short):
        why = (result["errors"] + result["violations"] + result["reasons"])[0]["message"]
        name = " ".join(command) or "jmlcheck"
        raise BenchmarkError(f"{name} on {source.name}: {result['verdict']}: {why}")
    counts = (stats["states"], stats["transitions"], stats["store_bytes"])
    return Search(run, *counts, complete=complete, cpu_seconds=cpu_seconds)
