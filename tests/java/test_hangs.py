"""Hangs, programs that are endless by design, and time-outs, under a main and under a test."""

import re

import pytest

import jmlcheck
from jmlcheck.report.json import render_json
from support.command import run
from support.java_programs import PROGRAMS
from support.system_jars import jars

FOLDER = PROGRAMS / "hangs"
HANGS, TIME_OUTS = FOLDER / "Hangs.java", FOLDER / "TimeOuts.java"
BOUNDS = {"endless": "it never ends", "bounded": "wakes spuriously at most 2 times"}
QUICK = {"LostUpdateSpin", "Peterson", "GuardBesideAPoller"}


def programs():
    for source in (HANGS, TIME_OUTS):
        text = source.read_text(encoding="utf-8")
        for name, expected in re.findall(r"(?m)^class (\w+) \{ // (\w+)$", text):
            marks = () if name in QUICK else pytest.mark.slow
            yield pytest.param(source, name, expected, id=name, marks=marks)


def check(source, **options):
    return jmlcheck.check([source], jmlcheck.Options(max_states=300_000, reuse=False, **options))


def marked_line(source, name):
    lines = source.read_text(encoding="utf-8").splitlines()
    start = next(at for at, line in enumerate(lines) if line.startswith(f"class {name} "))
    return next(at + 1 for at in range(start, len(lines)) if lines[at].endswith("// here"))


@pytest.mark.parametrize("reduction", [True, False], ids=["reduced", "full"])
@pytest.mark.parametrize(("source", "name", "expected"), list(programs()))
def test_outcome(source, name, expected, reduction, tmp_path):
    result = check(source, main=name, reduction=reduction)
    if not result.violations:
        # The other classes of the file have the JML.
        assert [each for each in result.reasons if "exercised none" not in each.message] == []
        assert not result.errors
        listed = [key for key, text in BOUNDS.items() if any(text in e for e in result.bounds)]
        assert (listed or ["verified"]) == [expected]
        return
    [violation] = result.violations
    assert (violation.kind, violation.place.line) == (expected, marked_line(source, name))
    assert len(violation.trace) < 40
    (saved := tmp_path / "result.json").write_text(render_json(result), encoding="utf-8")
    assert [each.kind for each in jmlcheck.replay(saved).violations] == [expected]


@pytest.mark.slow
def test_a_hang_shows_who_spins_and_who_waits():
    [violation] = check(HANGS, main="OnlySpuriously").violations
    spins, waits = (note.message for note in violation.notes)
    assert spins == "main goes round this loop for ever"
    assert "to be notified" in waits


@pytest.mark.slow
def test_a_guard_is_an_assumption_that_can_be_dropped(tmp_path):
    listed = check(TIME_OUTS, main="GuardsHold").assumptions
    assert any("--eager-timeouts" in each.message for each in listed)
    saved = tmp_path / "result.json"
    words = "--main", "GuardsHold", "--eager-timeouts", "--format", "json", "--output", saved
    assert run("check", TIME_OUTS, *words).returncode == 1
    assert jmlcheck.replay(saved).verdict == "violated"
    assert check(TIME_OUTS, main="YearIsNone", eager_timeouts=True).verdict == "verified"


@pytest.mark.slow
def test_wakeups_are_bounded_under_a_generated_harness(check_java):
    result = check_java(
        """
        public class Gate {
            private boolean isOpen;
            private int wakeups;
            //@ invariant wakeups >= 0;
            public synchronized void open() { isOpen = true; notifyAll(); }
            public synchronized void pass() throws InterruptedException {
                while (!isOpen) { wait(); wakeups++; }
            }
        }
        """,
        calls=1,
        max_states=300_000,
    )
    assert result.verdict == "verified"
    assert any(BOUNDS["bounded"] in each for each in result.bounds)


@pytest.mark.slow
def test_a_test_method_must_be_able_to_return():
    libraries = jars("junit-jupiter-api", "junit-platform-commons", "opentest4j", "apiguardian-api")
    result = check(FOLDER / "HangTest.java", tests=True, classpath=libraries)
    found = {
        each.target.name.partition(".")[2]: [v.kind for v in each.violations] or each.verdict
        for each in result.targets
    }
    assert found == {
        "spinsOnALostUpdate": ["deadlock"],
        "neverReturns": ["deadlock"],
        "leavesASpinnerBehind": "verified",
        "guardHolds": "verified",
        "readsAnAssertionError": "verified",
        "guardRunsOutBesideAPoller": ["exception"],
    }
