"""`check` and `lint` beside javac, on generated Maven projects of two sizes."""

import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from measure import BenchmarkError, Run, measure
from tables import print_row, start_table

SIZES = (200, 2000)
FILES_PER_PACKAGE = 10
"""One has JML. It calls through the others, which also refer to the next package."""

_COUNTER = """
public class Annotated {
    private /*@ spec_public @*/ int count;
    //@ public invariant 0 <= count && count <= 3;

    //@ assignable count;
    //@ ensures \\result == (\\old(count) < 3);
    //@ ensures count == \\old(count) + (\\result ? 1 : 0);
    public synchronized boolean acquire() {
        if (count == Step9.limit(3)) return false;
        count++;
        return true;
    }

    //@ requires count > 0;
    //@ assignable count;
    //@ ensures count == \\old(count) - 1;
    public synchronized void release() { count--; }

    //@ ensures \\result == count;
    public synchronized /*@ pure @*/ int count() { return count; }
}
"""
_STACK = """
public class Annotated {
    private final /*@ spec_public @*/ int[] items = new int[Step9.limit(2)];
    private /*@ spec_public @*/ int size;
    //@ public invariant 0 <= size && size <= items.length;

    //@ requires size < items.length;
    //@ ensures size == \\old(size) + 1 && items[size - 1] == item;
    //@ ensures (\\forall int i; 0 <= i && i < size - 1; items[i] == \\old(items[i]));
    public synchronized void push(int item) { items[size++] = item; }

    //@ requires size > 0;
    //@ ensures size == \\old(size) - 1 && \\result == \\old(items[size - 1]);
    public synchronized int pop() { return items[--size]; }

    //@ ensures \\result == (size == 0);
    public synchronized /*@ pure @*/ boolean isEmpty() { return size == 0; }
}
"""
_LATCH = """
import java.util.concurrent.locks.ReentrantLock;

public class Annotated {
    private final ReentrantLock lock = new ReentrantLock();
    private /*@ spec_public @*/ int highest;
    //@ public invariant highest >= 0;
    //@ public constraint highest >= \\old(highest);

    //@ assignable highest;
    //@ ensures highest >= seen && \\result == \\old(highest);
    public int raise(int seen) {
        lock.lock();
        try {
            int before = highest;
            highest = Math.max(before, Step9.limit(seen));
            return before;
        } finally {
            lock.unlock();
        }
    }
}
"""
_ANNOTATED = (_COUNTER, _STACK, _LATCH)
_PLAIN = """
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

public class Step{number} {{
    private final List<String> names = new ArrayList<>();

    static int limit(int wanted) {{ return {limit}; }}

    public static Object next() {{ return new part{following}.Annotated(); }}

    public void add(String name) {{
        if (name.isBlank()) throw new IllegalArgumentException("a name is needed");
        names.add(name);
    }}

    public String describe(int width) {{
        return names.stream()
                .filter(name -> name.length() <= width)
                .map(name -> name + ":" + width)
                .collect(Collectors.joining(", "));
    }}
}}
"""


def write_project(root: Path, files: int) -> None:
    (root / "pom.xml").write_text("<project/>\n", encoding="utf-8")
    packages = files // FILES_PER_PACKAGE
    for index in range(packages):
        following = (index + 1) % packages
        texts = {"Annotated": _ANNOTATED[index % len(_ANNOTATED)]}
        for number in range(1, FILES_PER_PACKAGE):
            limit = f"Step{number - 1}.limit(wanted)" if number > 1 else "wanted"
            texts[f"Step{number}"] = _PLAIN.format(number=number, limit=limit, following=following)
        folder = root / "src" / "main" / "java" / f"part{index}"
        folder.mkdir(parents=True)
        for name, text in texts.items():
            (folder / f"{name}.java").write_text(f"package part{index};\n{text}", encoding="utf-8")


@contextmanager
def in_project(files: int) -> Iterator[None]:
    with TemporaryDirectory() as root, chdir(root):
        write_project(Path(root), files)
        yield


_EDITS = {
    "a method body edited": ("part0/Step1", "a name is needed", "a name is needed for {mark}"),
    "a contract edited": (
        "part0/Annotated",
        "//@ public invariant",
        "//@ invariant count != -{number};\n//@ public invariant",
    ),
    "a method added": ("part0/Step1", "public void add", "void {mark}() {{}}\npublic void add"),
}
"""Each is a file, a text in it, and what replaces that."""


def report_project() -> None:
    columns = ("command", "when", "targets searched", "seconds", "over javac", "CPU seconds")
    start_table("Commands in a project", "files", *columns, "over javac", "peak MB")
    # The cache must hold the models of JDK classes, and nothing from an earlier measurement.
    with TemporaryDirectory() as cache, patch.dict(os.environ, JMLCHECK_CACHE=cache):
        with in_project(len(_ANNOTATED) * FILES_PER_PACKAGE):
            _check()
        for files in SIZES:
            with in_project(files):
                _report_size(files)


def _report_size(files: int) -> None:
    with TemporaryDirectory() as classes:
        javac = measure(["javac", "-d", classes, *Path("src").rglob("*.java")])
    if javac.output:
        raise BenchmarkError(f"javac on {files} files: {javac.output}")

    def report(command: str, when: str, searched: str, run: Run) -> None:
        pairs = (run.seconds, javac.seconds), (run.cpu_seconds, javac.cpu_seconds)
        times = (cell for ours, its in pairs for cell in (f"{ours:.1f}", f"{ours / its:.2f}"))
        print_row(f"{files:,}", command, when, searched, *times, f"{run.peak_bytes / 2**20:.0f}")

    report("javac", "", "", javac)
    for when in ("first run", "unchanged"):
        report("check", when, *_check())
    for command, run in (("check", _check), ("lint", _lint)):
        for when, edit in _EDITS.items():
            _edit(*edit)
            report(command, when, *run())


def _edit(name: str, old: str, new: str) -> None:
    file, now = Path(f"src/main/java/{name}.java"), time.time_ns()
    new = new.format(mark=f"edit{now}", number=1 + now % 10**9)
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def _check() -> tuple[str, Run]:
    command = ["-m", "jmlcheck", "check", "--format", "json", "--max-seconds", "3600"]
    run = measure([sys.executable, *command])
    result = json.loads(run.output)
    if result["verdict"] != "verified":
        raise BenchmarkError(f"jmlcheck check: {result['verdict']}")
    searched = sum(not target["reused"] for target in result["targets"])
    return f"{searched} of {len(result['targets'])}", run


def _lint() -> tuple[str, Run]:
    run = measure([sys.executable, "-m", "jmlcheck", "lint"])
    if not run.output.startswith("no errors"):
        raise BenchmarkError(f"jmlcheck lint: {run.output}")
    return "", run
