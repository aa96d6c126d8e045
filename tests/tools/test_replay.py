"""`jmlcheck replay`. Each violated case of `test_cases.py` is replayed there too.

`saved/` has a result in each released version of the format. Those files never change.
"""

import json
import shutil
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck import Options
from jmlcheck.report.json import render_json
from support.command import run
from support.folders import TESTS

SAVED = Path(__file__).parent / "saved"
pytestmark = pytest.mark.kernel


@pytest.fixture
def saved(tmp_path, monkeypatch):
    shutil.copytree(SAVED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return Path("version-1.json")


def edit(old, new):
    source = Path("Ledger.java")
    assert old in source.read_text(encoding="utf-8")
    source.write_text(source.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def rewrite(saved, change):
    document = json.loads(saved.read_text(encoding="utf-8"))
    change(document)
    saved.write_text(json.dumps(document), encoding="utf-8")


@pytest.mark.parametrize("name", sorted(each.name for each in SAVED.glob("version-*.json")))
def test_a_released_version_recurs(saved, name):
    done = run("replay", name)
    assert done.returncode == 1
    assert done.stdout.startswith("Ledger.java:5: error: postcondition of Ledger.deposit")
    assert "no longer match" not in done.stdout


def test_what_replay_prints_can_be_replayed(saved):
    assert run("replay", saved, "--format", "json", "--output", "again.json").returncode == 1
    assert jmlcheck.replay("again.json").verdict == "violated"


def test_other_line_ends_and_a_wide_encoding_of_the_result_are_no_change(saved):
    Path("Ledger.java").write_bytes(
        b"\xef\xbb\xbf" + (SAVED / "Ledger.java").read_bytes().replace(b"\n", b"\r\n")
    )
    saved.write_bytes(saved.read_text(encoding="utf-8").encode("utf-16"))
    [violation] = jmlcheck.replay(saved).violations
    assert not any("no longer match" in note.message for note in violation.notes)


def test_it_recurs_in_code_that_has_moved_and_says_so(saved):
    edit("public class", "// A note.\npublic class")
    [violation] = jmlcheck.replay(saved).violations
    assert violation.place.line == 6
    assert violation.notes[-1].message.endswith("saved result: Ledger.java has changed")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("public void", "public synchronized void", "Ledger.java has changed"),
        ("deposit", "add", "Ledger.java has changed"),
        ("+= amount", "+= amont", "do not compile"),
    ],
)
def test_changed_sources_that_no_longer_fail_are_an_error_and_no_pass(saved, old, new, words):
    edit(old, new)
    result = jmlcheck.replay(saved)
    assert result.verdict == "error"
    assert "the sources no longer match" in result.errors[0].message
    assert words in result.errors[0].message


def test_missing_sources_are_named(saved):
    Path("Ledger.java").unlink()
    assert "Ledger.java is not here" in jmlcheck.replay(saved).errors[0].message


def test_only_the_saved_schedule_is_followed(saved):
    def serialise(document):
        document["violations"][0]["replay"]["schedule"].sort(key=lambda cue: cue[0])

    rewrite(saved, serialise)
    assert run("replay", saved).returncode == 3


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda each: each["replay"].update(version=4), "a newer jmlcheck"),
        (lambda each: each.update(schema=2), "a newer jmlcheck"),
        (lambda each: each.update(verdict="verified"), "nothing to replay"),
        (lambda each: each.pop("replay"), "holds no saved schedule"),
        (lambda each: each.update(violations=[]), "lists no violation"),
        (
            lambda each: each["violations"][0]["replay"].update(schedule=[[-1, "", ""]]),
            "schedule[0]",
        ),
        (lambda each: each["replay"]["options"].update(threads="two"), "options.threads"),
        (lambda each: each["replay"]["options"].update(jdk="/tmp"), "unknown field `jdk`"),
        (lambda each: each["replay"].update(used_processors=True), "give --processor-path"),
    ],
)
def test_a_damaged_or_newer_result_is_an_error_with_its_cause(saved, change, words):
    rewrite(saved, change)
    result = jmlcheck.replay(saved)
    assert result.verdict == "error"
    assert words in result.errors[0].message


@pytest.mark.parametrize(
    "content", [b"", b'{"schema": 1, "verd', b"\xff\x00\x01", b"[" * 10**6, b"[]"]
)
def test_what_is_no_result_is_an_error(saved, content):
    saved.write_bytes(content)
    assert str(saved) in jmlcheck.replay(saved).errors[0].message


def test_the_output_may_not_be_the_saved_result(saved):
    assert run("replay", saved, "--output", saved).returncode == 2
    assert saved.read_bytes() == (SAVED / saved).read_bytes()


@pytest.mark.parametrize("name", ["SilentGate", "PollsForALostTurn", "FailsAfterItsRetries"])
def test_timers_and_calls_that_poll_for_ever_recur(tmp_path, name):
    source = TESTS / "java" / "programs" / "environment" / "Timers.java"
    found = jmlcheck.check([source], Options(classes=(name,), calls=1, prefix=0))
    (tmp_path / "r.json").write_text(render_json(found), encoding="utf-8")
    again = jmlcheck.replay(tmp_path / "r.json")
    assert [each.kind for each in again.violations] == [found.violations[0].kind]


def test_a_replay_tells_the_same_of_interleaving(write_java, tmp_path):
    source = write_java(r"""
        public class Pair {
            private final Object a = new Object(), b = new Object();
            void one() { synchronized (a) { synchronized (b) {} } }
            void two() { synchronized (b) { synchronized (a) {} } }
        }
    """)
    result = jmlcheck.check([source], Options(classes=("Pair",)))
    (tmp_path / "result.json").write_text(render_json(result), encoding="utf-8")
    [again] = jmlcheck.replay(tmp_path / "result.json").violations
    assert again.preemptions == result.violations[0].preemptions == 1


def test_a_saved_schedule_through_the_stages_of_a_future_recurs(monkeypatch):
    monkeypatch.chdir(SAVED)
    [violation] = jmlcheck.replay("stages-version-2.json").violations
    assert violation.kind == "assertion"


def test_a_saved_schedule_recurs_if_its_stage_is_no_longer_searched_by_itself(monkeypatch):
    monkeypatch.chdir(SAVED)
    [violation] = jmlcheck.replay("odometer-version-2.json").violations
    assert violation.kind == "linearizability"
