"""Running a workload on Java PathFinder."""

import re
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from measure import BenchmarkError, Search, measure


def run_pathfinder(command: str, source: Path, args: Sequence[str]) -> Search:
    """JPF takes class files, so compiling the program is not part of its time."""
    with tempfile.TemporaryDirectory() as classes:
        subprocess.run(["javac", "--release", "11", "-g", "-d", classes, source], check=True)
        run = measure([*shlex.split(command), f"+classpath={classes}", source.stem, *args])
    counts = re.search(r"states:\s+new=(\d+),visited=\d+,backtracked=(\d+)", run.output)
    # JPF also says "no errors detected" when a constraint, such as low memory, ended the search.
    if not (counts and "no errors detected" in run.output and "constraints=0" in run.output):
        raise BenchmarkError(f"JPF did not verify {source.name}:\n{run.output}")
    return Search(run, states=int(counts[1]), transitions=int(counts[2]))
