"""Each command besides `check` and `strength`, on a small and a large input."""

import gc
import random
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import jmlcheck
from jmlcheck import Options
from measure import BenchmarkError, measure
from project import in_project
from tables import print_row, start_table
from workloads import PROGRAMS

_ROOT = Path(__file__).resolve().parent.parent
_STRUCTURES = _ROOT / "casestudies" / "structures"
_FAILING = {
    "the broken queue": _ROOT / "casestudies" / "linked-queue" / "broken",
    "100,002 steps": _ROOT / "tests" / "reports" / "pages" / "Marathon.java",
}
_JMLCHECK = (sys.executable, "-m", "jmlcheck")


def report_commands() -> None:
    title = "Seconds for each command, with the sources already compiled"
    start_table(title, "command", "input", "command line", "API")
    for files in (10, 2000):
        with in_project(files):
            _in_project(f"{files:,} files")
    with TemporaryDirectory() as folder, chdir(folder):
        for steps in (100, 20_000):
            _simulate(steps)
        _graph("Bank", ("2", "2", "1"))
        _graph("TreiberStack", ("2", "4"))
        for label, path in _FAILING.items():
            _replay(label, path)
        _tests("1 class", _STRUCTURES / "SortedList.java")
        _tests("5 classes", _STRUCTURES)
        for words in (["jar", "verify.jar"], ["cache"], ["--help"]):
            _report("", words, "")


def _in_project(label: str) -> None:
    jmlcheck.lint(jmlcheck.load_project().paths)
    _report(label, ["lint"], "no errors", lambda: jmlcheck.lint(jmlcheck.load_project().paths))
    _report(
        label, ["translate"], "system", lambda: jmlcheck.translate(jmlcheck.load_project().paths)
    )
    _report(label, ["init"], "wrote")


def _simulate(steps: int) -> None:
    model = PROGRAMS / "filter.bir"

    def call() -> object:
        with jmlcheck.simulate([model]) as simulation:
            return list(simulation.wander(steps, random.Random(0)))

    jmlcheck.simulate([model]).close()
    words = ["simulate", model, "--steps", str(steps)]
    _report(f"{steps:,} transitions of `{model.name}`", words, "nothing failed", call)


def _graph(program: str, arguments: tuple[str, ...]) -> None:
    source = PROGRAMS / f"{program}.java"
    options = Options(arguments=arguments, max_states=100_000)
    jmlcheck.lint([source])
    words = ["graph", source, "--max-states", "100000", "--", *arguments]
    label = f"`{' '.join([program, *arguments])}`"
    _report(label, words, "digraph", lambda: jmlcheck.graph([source], options))


def _replay(label: str, path: Path) -> None:
    saving = [*_JMLCHECK, "check", path, "--format", "json", "--output", "saved.json"]
    subprocess.run(saving, stdout=subprocess.DEVNULL, check=False)
    _report(label, ["replay", "saved.json"], "violated", lambda: jmlcheck.replay("saved.json"))


def _tests(label: str, path: Path) -> None:
    jmlcheck.lint([path])
    with TemporaryDirectory() as one, TemporaryDirectory() as other:
        words = ["tests", path, "--output", one]
        _report(label, words, "wrote", lambda: jmlcheck.generate_tests([path], other))


def _report(
    label: str,
    words: Sequence[str | Path],
    expected: str,
    call: Callable[[], object] | None = None,
) -> None:
    """The API is called in this process, which has jmlcheck loaded."""
    run = measure([*_JMLCHECK, *words])
    if expected not in run.output or "jmlcheck: error" in run.output:
        raise BenchmarkError(f"jmlcheck {words[0]} on {label}: {run.output[-500:]}")
    gc.collect()  # The garbage of an earlier row is not this one's cost.
    started = time.perf_counter()
    if call:
        call()
    in_process = f"{time.perf_counter() - started:.2f}" if call else ""
    print_row(f"`{words[0]}`", label, f"{run.seconds:.2f}", in_process)
