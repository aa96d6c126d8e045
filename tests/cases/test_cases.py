"""Whole programs with known answers, through the command line.

Each folder of `cases/` has a `cases.toml`. A case gives its `files`, `args` and `verdict`, and the
`basis` for that answer. Its class path is `jars` from the system, or `maven` from Maven Central.
`kind`, `line` and `mentions` are about the first violation or error; a list allows any of its
members. A violation must also fit 80 lines of 80 columns, and replay. A case with `maven` is not
searched again without reduction, which takes too long in a library's code.
"""

import json
import os
import tomllib
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck.cli import commands
from jmlcheck.report.json import render_json
from support.command import EXIT_CODES, run
from support.maven_jars import class_path
from support.system_jars import jars

SLOW = (
    "all-inputs",
    "clients",
    "generated",
    "java",
    "jml",
    "libraries",
    "platform",
    "reductions",
    "symbolic",
    "threads",
    "verdicts",
)


def is_for_the_sanitizers(folder, case):
    """A harness that passes runs the same code as one that fails, but for much longer."""
    is_short = folder in ("generated", "verdicts") and case["verdict"] != "verified"
    return is_short or folder in ("threads", "contracts")


CASES = [
    pytest.param(
        manifest.parent,
        case,
        id=f"{manifest.parent.name}/{case['name']}",
        marks=[pytest.mark.kernel] * is_for_the_sanitizers(manifest.parent.name, case)
        + [pytest.mark.slow] * (manifest.parent.name in SLOW),
    )
    for manifest in sorted(Path(__file__).parent.glob("*/cases.toml"))
    for case in tomllib.loads(manifest.read_text(encoding="utf-8"))["case"]
]


def unreduced(files, args, monkeypatch):
    monkeypatch.setattr("jmlcheck.engines.explicit.search.BATCHES_FROM", 0)
    monkeypatch.setattr("jmlcheck.engines.explicit.search.PARKS_FROM", 0)
    dashes = args.index("--") if "--" in args else len(args)
    words = ["check", *files, "--no-reduction", "--no-repairs", "--workers=2", *args[:dashes]]
    return json.loads(render_json(commands.run(words, tuple(args[dashes + 1 :]))))


@pytest.mark.parametrize(("folder", "case"), CASES)
def test_case_with_and_without_reduction(folder, case, tmp_path, monkeypatch):
    saved, files, args = tmp_path / "result.json", case["files"], case.get("args", [])
    if "jars" in case:
        args = ["--classpath", os.pathsep.join(jars(*case["jars"])), *args]
    if "maven" in case:
        args = ["--classpath", class_path(*case["maven"]), *args]
    done = run("check", *files, "--format", "json", "--output", saved, *args, cwd=folder)
    reduced = json.loads(saved.read_text(encoding="utf-8"))
    assert done.returncode == EXIT_CODES[reduced["verdict"]]
    monkeypatch.chdir(folder)
    results = [reduced] if "maven" in case else [reduced, unreduced(files, args, monkeypatch)]
    for result in results:
        assert result["verdict"] == case["verdict"], result
        first = (result["errors"] or result["violations"] or [{}])[0]
        for key in case.keys() & {"kind", "line"}:
            allowed = case[key] if isinstance(case[key], list) else [case[key]]
            assert first[key] in allowed, first
        assert case.get("mentions", "") in first.get("message", "")
    if case["verdict"] == "violated":
        lines = done.stdout.splitlines()
        assert len(lines) <= 80, done.stdout
        assert [each for each in lines if len(each) > 80 and ": error: " not in each] == []
        again = jmlcheck.replay(saved)
        assert (again.errors, again.reasons) == ((), ())
        assert {each.fingerprint for each in again.violations} == {
            each["fingerprint"] for each in reduced["violations"]
        }
