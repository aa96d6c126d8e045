"""Known violations, and the fingerprints that they are known by."""

import json
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck import Diagnostic, Place, Result, Verdict, Violation
from jmlcheck.report.formats import render
from jmlcheck.tools.baseline.fingerprints import with_fingerprints
from support.command import run

SHOP = r"""import jmlcheck.Verify;

public class Shop {
    //@ ensures \result > 0;
    static int first() { return 0; }

    //@ ensures \result > 0;
    static int second() { return 1; }

    static native void unknown();

    public static void main(String[] args) {
        if (Verify.chooseInt(0, 1) == 0) first();
        else if (args.length == 0) second();
        else if (args[0].equals("native")) new Thread(Shop::unknown).start();
        else for (long turn = 0; ; turn++) Other.turn = turn + Verify.chooseInt(0, 1);
    }
}

class Other {
    static volatile long turn;

    public static void main(String[] args) { Shop.second(); }
}
"""
RACES = """public class Shop {
    static int shared;

    public static void main(String[] args) {
        new Thread(() -> shared = 1).start();
        shared = 2;
        if (args.length > 0) shared = 3;
    }
}
"""
DEADLOCKS = """public class Shop {
    public static void main(String[] args) throws Exception {
        var never = new java.util.concurrent.Semaphore(0);
        if (args.length > 0 && jmlcheck.Verify.chooseInt(0, 2) == 1) never.acquire(2);
        never.acquire();
    }
}
"""
FILE = "known.json"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(source, **options):
    Path("Shop.java").write_text(source)
    return jmlcheck.check(["Shop.java"], jmlcheck.Options(**{"baseline": FILE, **options}))


def scopes(violations):
    return [each.scope for each in violations]


@pytest.fixture
def recorded():
    assert check(SHOP, write_baseline=FILE).verdict is Verdict.BASELINED


@pytest.mark.usefixtures("recorded")
class TestGate:
    def test_known_violations_pass_but_are_never_verified(self):
        done = run("check", "Shop.java", "--baseline", FILE, "--format=sarif", "--output=log")
        assert done.returncode == 0
        assert "\nbaselined: 1 known violation, and no new one\n" in done.stdout
        assert "Shop.java:4: postcondition of Shop.first is false" in done.stdout
        (known,) = json.loads(Path("log").read_text())["runs"][0]["results"]
        assert known["baselineState"] == "unchanged"

    def test_an_equal_clause_elsewhere_is_new(self):
        result = check("\n\n" + SHOP.replace("return 1", "return 0"))
        assert result.verdict is Verdict.VIOLATED
        assert scopes(result.known) == ["Shop.first()"]
        assert scopes(result.violations) == ["Shop.second()"]
        log = json.loads(render(result, "sarif"))["runs"][0]
        assert [each["baselineState"] for each in log["results"]] == ["new", "unchanged"]

    def test_a_known_violation_hides_no_error_and_no_limit(self):
        for argument, verdict in (("native", Verdict.ERROR), ("endless", Verdict.INCONCLUSIVE)):
            result = check(SHOP, main="Shop", arguments=(argument,), max_states=500)
            assert (result.verdict, result.targets[0].verdict) == (verdict, verdict)
            assert scopes(result.known) == ["Shop.first()"]
            assert "<error" in render(result, "junit")

    def test_a_mended_violation_is_stale_until_the_baseline_is_written(self):
        mended = SHOP.replace("return 0", "return 1")
        result = check(mended)
        assert (result.verdict, scopes(result.baseline.stale)) == ("verified", ["Shop.first()"])
        assert "Stale in the baseline:\n  postcondition in Shop.first()" in render(result, "text")
        check(mended, write_baseline=FILE)
        assert json.loads(Path(FILE).read_text())["findings"] == []

    def test_a_run_of_other_targets_leaves_an_entry_alone(self):
        before = Path(FILE).read_text()
        use = check(SHOP, main="Other", write_baseline=FILE).baseline
        assert (use.stale, scopes(use.unchecked)) == ((), ["Shop.first()"])
        assert Path(FILE).read_text() == before


def test_a_known_race_hides_no_other_with_the_same_access():
    text = render(check(RACES, write_baseline=FILE), "text")
    assert "Shop.java:5: data race on Shop.shared (with Shop.java:6)" in text
    assert check(RACES, reduction=False).verdict is Verdict.BASELINED
    (new,) = check(RACES, arguments=("more",)).violations
    assert {place.line for place in new.sites} == {5, 7}


def test_a_known_deadlock_hides_no_other():
    assert len(check(DEADLOCKS, write_baseline=FILE).known) == 1
    assert check(DEADLOCKS).verdict == "baselined"
    assert check(DEADLOCKS, arguments=("more",)).verdict == "violated"


def test_a_known_violation_does_not_hide_that_no_jml_was_exercised():
    source = RACES.replace(
        "static int shared;", "static int shared; /*@ requires true; */ void f() {}"
    )
    assert check(source, write_baseline=FILE).verdict is Verdict.INCONCLUSIVE


@pytest.mark.parametrize(
    ("content", "mention"),
    [
        (b"<<<<<<< HEAD", "not JSON"),
        (b"\xff\xff\xff", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "no version"),
        (b'{"jmlcheck-baseline": 2}', "upgrade jmlcheck"),
        (b'{"jmlcheck-baseline": 1}', "no list"),
        (b'{"jmlcheck-baseline": 1, "findings": [{"kind": "race"}]}', "finding 1"),
    ],
    ids=range(7),
)
@pytest.mark.parametrize("option", ["baseline", "write_baseline"])
def test_a_bad_baseline_is_an_error_and_stays_as_it_is(content, mention, option):
    Path(FILE).write_bytes(content)
    (error,) = check(SHOP, **{option: FILE}).errors
    assert mention in error.message
    assert Path(FILE).read_bytes() == content


def test_a_missing_baseline_is_an_error():
    assert "--write-baseline" in check(SHOP).errors[0].message


class TestFingerprints:
    SOURCE = """package shop;
    class Queue {
        //@ invariant size >= 0;
        int size;
        //@ ensures size > 0;
        void put(int item) {
            assert item > 0;
            assert item > 0;
        }
        //@ ensures size > 0;
        void put(String... items) {}
        static class Node {
            //@ ensures size > 0;
            void put(int item) {}
        }
    }"""

    def violations(self, source, folder):
        path = Path(folder, "Queue.java")
        path.parent.mkdir()
        path.write_text(source)
        found = [
            Violation("any", Place(str(path), number), folder, clause[0])
            for number, line in enumerate(source.split("\n"), 1)
            if (clause := line.strip("/*@ ").split(";"))[0].startswith(
                ("inv", "ens", "assert item")
            )
        ]
        return with_fingerprints(Result(Verdict.VIOLATED, tuple(found)), "UTF-8").violations

    def test_they_differ_and_survive_edits_around_them(self):
        before = self.violations(self.SOURCE, "here")
        assert len({each.fingerprint for each in before}) == 6
        assert [each.removeprefix("shop.Queue") for each in scopes(before)] == [
            "",
            *[".put(int)"] * 3,
            ".put(String...)",
            ".Node.put(int)",
        ]
        edited = (
            self.SOURCE.replace("int size;", "void added() {}\n\nint size;")
            .replace("//@ ensures size > 0;", "/** Text. */\n/*@ ensures size>0; @*/")
            .replace("(int item) {\n", "(final int item)\n{\nsize++;\n")
            .replace("\n", "\r\n")
        )
        after = self.violations(edited, "there")
        assert [each.fingerprint for each in after] == [each.fingerprint for each in before]

    def test_a_deadlock_does_not_depend_on_its_threads(self):
        Path("Queue.java").write_text(self.SOURCE)

        def fingerprint(*waits):
            notes = tuple(Diagnostic(name, Place("Queue.java", line)) for name, line in waits)
            found = Violation("deadlock", notes[0].place, waits[0][0], notes=notes)
            return (
                with_fingerprints(Result(Verdict.VIOLATED, (found,)), "UTF-8")
                .violations[0]
                .fingerprint
            )

        assert fingerprint(("a", 7), ("b", 11)) == fingerprint(("c", 11), ("d", 7), ("e", 7))
        assert fingerprint(("a", 7), ("b", 11)) != fingerprint(("a", 7), ("b", 14))


@pytest.mark.slow
class TestCallers:
    SAVED = Path(__file__).parent / "saved"

    def check(self, *arguments, above="", **options):
        Path("Callers.java").write_text(above + (self.SAVED / "Callers.java").read_text())
        chosen = jmlcheck.Options(arguments=arguments, **{"baseline": FILE, **options})
        return jmlcheck.check(["Callers.java"], chosen)

    @pytest.mark.parametrize("reduction", [True, False])
    def test_a_new_caller_is_a_new_violation(self, reduction):
        assert self.check(write_baseline=FILE).verdict == "baselined"
        assert self.check(above="\n\n", reduction=reduction).verdict == "baselined"
        result = self.check("more", reduction=reduction)
        assert sorted(each.caller.line for each in result.known) == [21, 22, 23]
        assert sorted(each.caller.line for each in result.violations) == [27, 28, 29]
        assert all(f"Callers.java:{line}" in render(result, "text") for line in (27, 28, 29))

    def test_writing_adds_callers_and_drops_those_that_were_mended(self):
        assert self.check("more", write_baseline=FILE).verdict == "baselined"
        assert self.check("more").verdict == "baselined"
        self.check(write_baseline=FILE)
        assert self.check("more").verdict == "violated"

    def test_a_finding_with_no_callers_covers_all_until_it_is_written_again(self):
        Path(FILE).write_bytes((self.SAVED / "baseline-version-1.json").read_bytes())
        result = self.check("more")
        assert (result.verdict, len(result.known), result.baseline.stale) == ("baselined", 6, ())
        self.check(write_baseline=FILE)
        assert self.check("more").verdict == "violated"

    @pytest.mark.parametrize("options", [{"symbolic": True}, {"classes": ("Shop",), "calls": 1}])
    def test_with_no_main(self, options):
        source = """public class Shop {
            //@ requires count > 0;
            private void order(int count) {}
            public void buy(int which) {
                if (which == 0) order(0);
                // more
            }
        }"""
        assert check(source, write_baseline=FILE, **options).verdict == "baselined"
        result = check(source.replace("// more", "if (which == 1) order(-1);"), **options)
        assert [each.caller.line for each in (*result.known, *result.violations)] == [5, 6]
        assert result.verdict == "violated"
