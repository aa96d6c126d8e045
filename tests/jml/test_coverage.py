"""`--coverage`. In the source, `// KIND` marks what is vacuous, and `// missed` a line not run."""

import re

import pytest

from support.command import check_json, run

SOURCE = r"""
    public class Gauge {
        private int level, spare;
        private final int[] marks = new int[2];
        //@ invariant level > 9 ==> spare == 1; // antecedent
        //@ invariant level > 0 ==> spare == 0;
        //@ invariant (\forall int i; 0 <= i < spare; marks[i] == 0); // quantifier
        //@ invariant (\forall int i; 0 <= i < 2; marks[i] > 9 ==> spare == 1); // antecedent
        //@ invariant !(\exists int i; 0 <= i < marks.length; marks[i] == 9);

        //@ requires by == 1;
        //@ assignable level, marks[0];
        //@ also
        //@ requires by == 2;
        //@ assignable level, marks[0], spare; // location
        //@ also
        //@ requires by == 1 && level > 9; // case
        synchronized void raise(int by) {
            if (by < 0) {
                throw new IllegalArgumentException(); // missed
            }
            level += by;
            marks[0] = 1;
        }

        //@ requires level > 9; // precondition
        synchronized void vent() {
            int before = level; // missed
            level = before - 1; // missed
        } // missed

        //@ ensures isLow();
        synchronized void look() {}

        private /*@ pure helper @*/ boolean isLow() {
            return level < 50; // missed
        }
    }
"""


@pytest.fixture
def gauge(write_java):
    return write_java(SOURCE)


def marked(source):
    lines = enumerate(source.read_text(encoding="utf-8").splitlines(), 1)
    return [(number, mark[1]) for number, line in lines if (mark := re.search(r"// (\w+)$", line))]


@pytest.mark.parametrize("mode", [[], ["--no-reduction"]], ids=["reduced", "full"])
def test_lines_and_vacuities(gauge, mode):
    result = check_json(gauge, "--coverage", "--prefix", "0", *mode)
    [lines], vacuities = result["coverage"]["files"], result["coverage"]["vacuities"]
    found = [(each["line"], each["kind"]) for each in vacuities]
    assert sorted([*found, *((line, "missed") for line in lines["missed"])]) == marked(gauge)
    assert [each["text"] for each in vacuities if each["kind"] == "location"] == ["spare"]


def test_lcov_goes_to_the_file_and_the_text_to_the_terminal(gauge, tmp_path):
    done = run("check", gauge, "--prefix", "0", "--format", "lcov", "--output", tmp_path / "lcov")
    records = (tmp_path / "lcov").read_text(encoding="utf-8").splitlines()
    hits = dict(each.removeprefix("DA:").split(",") for each in records if each.startswith("DA:"))
    missed = [line for line, mark in marked(gauge) if mark == "missed"]
    assert [int(line) for line in hits if hits[line] == "0"] == missed
    totals = [f"LF:{len(hits)}", f"LH:{len(hits) - len(missed)}", "end_of_record"]
    assert [records[0], *records[-3:]] == [f"SF:{gauge}", *totals]
    assert "the antecedent was never true: level > 9" in " ".join(done.stdout.split())


def test_it_is_off_by_default_and_survives_reuse(gauge):
    options = [gauge, "--threads", "1"]
    assert check_json(*options)["coverage"] is None
    first, second = (check_json(*options, "--coverage") for _ in range(2))
    assert second["targets"][0]["reused"]
    assert first["coverage"] == second["coverage"]
