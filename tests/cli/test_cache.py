"""The cache changes how long a check takes, and nothing else."""

import os
import pickle
import shutil
import subprocess
import zlib

import pytest

from support.command import JMLCHECK, PATIENCE, check_json, run
from support.folders import TESTS

CASE = str(TESTS / "cases" / "threads" / "ConditionWhile.java")


@pytest.fixture
def entries(tmp_path, monkeypatch):
    """A copy of the warm cache."""
    check_json(CASE)
    shutil.copytree(os.environ["JMLCHECK_CACHE"], tmp_path / "cache", copy_function=_copy_if_there)
    monkeypatch.setenv("JMLCHECK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "jmlcheck-entries"


def _copy_if_there(source, target):
    """Other tests replace entries meanwhile."""
    try:
        shutil.copy2(source, target)
    except FileNotFoundError:
        return


def answer():
    result = check_json(CASE, "--no-reuse")
    return result["verdict"], result["stats"]["states"]


def translations(entries):
    return [entry for entry in entries.iterdir() if b"GET_FIELD" in entry.read_bytes()]


def test_translated_code_is_kept_and_gives_the_same_search(entries):
    for entry in translations(entries):
        entry.unlink()
    translated_now = answer()
    (entry,) = translations(entries)
    written = entry.stat().st_mtime_ns
    assert answer() == translated_now
    assert entry.stat().st_mtime_ns == written


def test_damaged_and_half_written_entries_are_misses(entries):
    expected = answer()
    for entry in translations(entries):
        data = entry.read_bytes()
        (entries / "tmp_of_a_killed_run").write_bytes(data[: len(data) // 2])
        entry.write_bytes(data[:100] + bytes(50) + data[150:])
    assert answer() == expected


def test_two_runs_at_once(entries):
    for entry in translations(entries):
        entry.unlink()
    command = [*JMLCHECK, "check", CASE, "--no-reuse"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    assert [b"verified" in each.communicate(timeout=PATIENCE)[0] for each in runs] == [True, True]
    assert answer()[0] == "verified"


@pytest.mark.slow
def test_a_cache_that_cannot_be_written(tmp_path, monkeypatch):
    # A file stands in the folder's way, which stops even root.
    (tmp_path / "home").touch()
    monkeypatch.setenv("JMLCHECK_CACHE", str(tmp_path / "home" / "cache"))
    assert answer()[0] == "verified"
    assert "0 entries" in run("cache").stdout


def test_show_and_clear(entries):
    (entries.parent / "not ours").touch()
    count = len(list(entries.iterdir()))
    assert run("cache").stdout.startswith(f"{entries}\n{count} entries")
    assert "0 entries, 0.0 MB" in run("cache", "clear").stdout
    assert not list(entries.iterdir())
    assert (entries.parent / "not ours").exists()
    assert run("cache", "purge").returncode == 2


def replace_content(entry, data):
    """With the name that anyone can compute for it."""
    entry.unlink()
    key = entry.name.partition("-")[0]
    entry.with_name(f"{key}-{len(data):x}-{zlib.crc32(data):08x}").write_bytes(data)


class MakesAFolder:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


@pytest.mark.slow
def test_no_entry_is_unpickled(entries, tmp_path):
    for entry in list(entries.iterdir()):
        replace_content(entry, pickle.dumps(MakesAFolder(tmp_path / "ran")))
    assert check_json(CASE)["verdict"] == "verified"
    assert not (tmp_path / "ran").exists()


@pytest.mark.slow
def test_a_replaced_jar_is_not_run(entries, write_java):
    jars = [entry for entry in entries.iterdir() if entry.read_bytes().startswith(b"PK")]
    assert jars
    for jar in jars:
        # Running this would be an error.
        replace_content(jar, b"PK, but no driver")
        jar.write_bytes(b"PK, but no driver")
    source = write_java("class Fresh { public static void main(String[] a) { assert false; } }")
    assert check_json(source)["verdict"] == "violated"


@pytest.mark.slow
@pytest.mark.parametrize("state", ["another folder", "a file"])
def test_another_user_gets_the_outcomes_and_no_code(entries, tmp_path, monkeypatch, state):
    theirs = {entry: entry.stat().st_atime_ns for entry in translations(entries)}
    (tmp_path / "a file").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / state))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    assert check_json(CASE)["targets"][0]["reused"]
    assert answer()[0] == "verified"
    assert {entry: entry.stat().st_atime_ns for entry in theirs} == theirs
    assert len(translations(entries)) == len(theirs) + 1


def test_python_m_imports_nothing_from_the_current_folder(tmp_path):
    for name in ("dataclasses", "click", "msgspec", "hashlib", "json"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('imported')")
    assert check_json(CASE, cwd=tmp_path)["verdict"] == "verified"
