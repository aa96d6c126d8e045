"""The Java programs in ``programs/``. Each runs the scenario that its argument names."""

import re
import subprocess
from pathlib import Path

import jmlcheck
from jmlcheck.result import Result
from jmlcheck.translator.javac.jdk import find_jdk
from support.folders import TESTS

PROGRAMS = TESTS / "java" / "programs"


def scenarios(source: Path) -> list[str]:
    """The labels of the switch in the program's main."""
    main = source.read_text().partition("public static void main(")[2]
    labels = re.findall(r'case "([\w-]+)" ->', main)
    assert labels, f"{source.name} would go untested, since its main has no case"
    return labels


def line_of(source: Path, text: str) -> int:
    lines = source.read_text().splitlines()
    (number,) = (number for number, line in enumerate(lines, 1) if text in line)
    return number


def comment_on(source: Path, scenario: str) -> str:
    """The comment that ends the scenario's line."""
    line = source.read_text().splitlines()[line_of(source, f'case "{scenario}"') - 1]
    return line.rpartition("// ")[2]


def check(source: Path, *arguments: str, **options) -> Result:
    chosen = jmlcheck.Options(arguments=arguments, collect_output=True, max_seconds=60, **options)
    return jmlcheck.check([source], chosen)


def jdk_tool(name: str, *arguments: str | Path) -> str:
    """Runs a tool of the JDK that the checker uses, and returns its output."""
    command = [find_jdk().home / "bin" / name, *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=False)
    # A scenario may end its main thread with an exception.
    assert done.returncode == 0 or name == "java", done.stderr
    return done.stdout
