"""The programs that are measured, and their edited and compiled copies."""

import re
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import Search, run_jmlcheck

PROGRAMS = Path(__file__).resolve().with_name("programs")


@dataclass(frozen=True)
class Workload:
    program: str
    args: Sequence[str] = ()
    options: Sequence[str] = ()
    name: str = ""
    ladder: Sequence[str] = ()
    """Ever larger arguments."""

    @property
    def source(self) -> Path:
        return PROGRAMS / (self.program if "." in self.program else f"{self.program}.java")

    def __str__(self) -> str:
        return self.name or " ".join([self.program, *self.args, *self.options])

    def run(self, *options: str, max_states: int | None = None) -> Search:
        """With the classes cached no javac runs, so the figures are jmlcheck's own."""
        warm_up(self.source, self.args)
        return run_jmlcheck(self.source, self.args, *self.options, *options, max_states=max_states)


def warm_up(source: Path, args: Sequence[str]) -> None:
    run_jmlcheck(source, args, max_states=1000)


@contextmanager
def compiled(source: Path) -> Iterator[tuple[str, str]]:
    """A folder with its class files, and the full name of its class."""
    package = re.findall(r"(?m)^package ([\w.]+)", source.read_text(encoding="utf-8"))
    with TemporaryDirectory() as classes:
        javac = ["javac", "--release", "11", "-g", "-d", classes, source]
        subprocess.run(javac, check=True, capture_output=True)
        yield classes, ".".join([*package, source.stem])


@contextmanager
def edited(source: Path, members: str = "") -> Iterator[Path]:
    """A copy with one new constant, so that no cache has seen its text or its class file."""
    body, brace, end = source.read_text(encoding="utf-8").rpartition("}")
    with TemporaryDirectory() as folder:
        copy = Path(folder, source.name)
        constant = f"static final long EDITED = {time.time_ns()}L;\n"
        copy.write_text(body + constant + members + brace + end, encoding="utf-8")
        yield copy
