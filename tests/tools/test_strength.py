"""`jmlcheck strength`: the mutants, their fates, and the clauses that are suggested."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck import Fate, Options
from jmlcheck.tools.strength.candidates import candidates
from jmlcheck.tools.strength.subjects import subjects_of
from jmlcheck.translator.java import JavaSources
from support.command import run
from support.folders import TESTS

pytestmark = pytest.mark.slow

STACKS = TESTS / "cases" / "strength"
SHAPES = Path(__file__).parent / "strength" / "Shelf.java"
WITHOUT_A_CONTRACT = {"race", "deadlock", "exception"}


def strength_json(*words):
    done = run("strength", *words, "--format", "json")
    return done.returncode, json.loads(done.stdout)


def paste(source, suggestions):
    lines = source.read_text(encoding="utf-8").split("\n")
    for line, clause in reversed(suggestions):
        lines.insert(line - 1, f"//@ {clause}")
    source.write_text("\n".join(lines), encoding="utf-8")


@pytest.mark.kernel
def test_a_weak_stack_gets_stronger_with_its_suggestions(tmp_path):
    source = Path(shutil.copy(STACKS / "WeakStack.java", tmp_path))
    status, result = strength_json(source)
    found = {(each["line"], each["change"]): each for each in result["survivors"]}
    assert status == 1
    assert found[14, "drop the write to items[size]"]["file"] == str(source)
    assert found[22, "add 1 to the result"]["detail"] == (
        "pop(), with items = {1, 0}, size = 1, returns 2, but the original returns 1"
    )
    assert "\n+        return items[size] + 1;" in found[22, "add 1 to the result"]["diff"]
    paste(source, [(each["line"], each["clause"]) for each in result["suggestions"]])
    assert jmlcheck.check([source]).verdict == "verified"
    assert jmlcheck.strength([source]).survivors == ()


def test_a_strong_stack_has_no_survivor():
    status, result = strength_json(STACKS / "StrongStack.java")
    assert (status, result["survivors"]) == (0, [])
    assert result["counts"]["killed"] == len(result["mutants"]) > 10


@pytest.mark.parametrize(
    ("name", "endless", "fates"),
    [
        (
            "Mailbox",
            [],
            {
                ("drop the lock", Fate.KILLED),
                ("split the critical section", Fate.KILLED),
                ("replace while with if", Fate.KILLED),
                ("drop the call of notifyAll", Fate.CAUGHT),
                ("replace notifyAll with notify", Fate.SAME),
            },
        ),
        (
            "Tickets",
            ["negate the condition"],
            {
                ("drop the lock", Fate.KILLED),
                ("split the critical section", Fate.KILLED),
                ("replace compareAndSet with set", Fate.KILLED),
                ("drop volatile from isClosed", Fate.CAUGHT),
            },
        ),
    ],
)
def test_concurrency_faults(name, endless, fates):
    result = jmlcheck.strength([SHAPES], Options(classes=(name,)))
    assert fates <= {(each.change, each.fate) for each in result.mutants}
    assert [each.change for each in result.mutants if each.fate is Fate.UNDECIDED] == endless
    assert result.exit_code == (3 if endless else 0)


@pytest.mark.parametrize(("name", "calls"), [("Shelf", 3), ("Shapes", 1)])
def test_each_diff_is_the_mutant_that_was_checked(tmp_path, monkeypatch, name, calls):
    """The diffs are applied to copies of the class, which javac then compiles."""
    monkeypatch.chdir(tmp_path)
    original = SHAPES.with_stem(name).read_text(encoding="utf-8").partition("\nclass Mailbox")[0]
    source = Path(f"{name}.java")
    source.write_text(original, encoding="utf-8")
    bounds = {"threads": 1, "calls": calls, "prefix": 0}
    result = jmlcheck.strength([source], Options(**bounds), suggests=False)
    spelled = [each for each in result.mutants if "/*" not in each.diff]
    assert len(spelled) > 25
    Path("copies").mkdir()
    for index, mutant in enumerate(spelled):
        source.write_text(original, encoding="utf-8")
        patch = ["git", "apply", "-p0", "--unidiff-zero"]
        subprocess.run(patch, input=f"{mutant.diff}\n", text=True, check=True)
        copy = source.read_text(encoding="utf-8").replace(name, f"{name}{index}")
        Path(f"copies/{name}{index}.java").write_text(copy, encoding="utf-8")
    checked = jmlcheck.check(["copies"], Options(**bounds, all_violations=True))
    kinds = {each.target.name: {v.kind for v in each.violations} for each in checked.targets}
    for index, mutant in enumerate(spelled):
        found = kinds[f"{name}{index}"]
        fate = Fate.KILLED if found - WITHOUT_A_CONTRACT else Fate.CAUGHT if found else None
        assert fate == (mutant.fate if mutant.fate in (Fate.KILLED, Fate.CAUGHT) else None), mutant


def test_a_main_is_a_harness_and_code_that_it_never_runs_is_counted_apart(write_java):
    source = write_java(r"""
        public class Sign {
            //@ ensures \result >= 0;
            static int size(int x) {
                if (x < 0) {
                    return -x;
                }
                return x * 1;
            }
            public static void main(String[] args) { size(3); }
        }
    """)
    fates = {(e.place.line, e.change): e.fate for e in jmlcheck.strength([source]).mutants}
    assert fates[5, "drop the minus"] is Fate.UNREACHED
    assert fates[7, "replace * with /"] is Fate.SAME
    assert fates[7, "replace 1 with 2"] is Fate.SURVIVED


def test_a_mutant_that_runs_on_is_undecided(write_java):
    source = write_java(r"""
        public class Sum {
            //@ ensures \result == 2;
            static int two() {
                for (long i = 0; i < 2; i++) {}
                return 2;
            }
            public static void main(String[] args) { two(); }
        }
    """)
    status, result = strength_json(source)
    assert status == 3
    assert [e["change"] for e in result["mutants"] if e["fate"] == "undecided"] == [
        "replace ++ with --"
    ]


def test_clauses_beside_several_cases_hold_for_them_all_and_frames_are_suggested(write_java):
    source = write_java(r"""
        public class Cells {
            private final int[] cells = new int[3];
            private boolean isFull;

            //@ requires at == 0;
            //@ also
            //@ requires at == 1;
            synchronized void mark(int at) {
                cells[at] = 1;
                if (at > 5) isFull = true;
            }
        }
    """)
    before = jmlcheck.strength([source], Options(threads=1))
    clauses = [each.clause for each in before.suggestions]
    assert clauses == ["implies_that assignable cells[at];", "ensures cells[at] == 1;"]
    paste(source, [(each.place.line, each.clause) for each in before.suggestions])
    after = jmlcheck.strength([source], Options(threads=1), suggests=False)
    assert after.violations == ()
    assert len(after.survivors) < len(before.survivors)


def test_contradictory_and_redundant_clauses(write_java):
    source = write_java(r"""
        public class Logic {
            private int size;
            private double ratio;
            //@ invariant size >= 0;

            //@ requires size > -1;
            //@ requires ratio > 0 || ratio <= 0;
            //@ ensures size == \old(size) + 1;
            //@ ensures size > 0;
            //@ ensures_redundantly size != \old(size);
            void grow() { size++; }

            //@ requires x > 0;
            //@ requires x + size < 0;
            void never(int x) { size = x; }

            //@ ensures \result > 0;
            //@ ensures \result < 1;
            int wrong() { return 1; }
        }
    """)
    result = jmlcheck.strength([source], Options(threads=1))
    assert [(each.place.line, each.kind) for each in result.clause_findings] == [
        (6, "redundant"),
        (9, "redundant"),
        (14, "contradictory"),
        (18, "contradictory"),
    ]
    assert (result.exit_code, result.mutants) == (2, ())
    assert [each.place.line for each in result.violations] == [18]


@pytest.mark.parametrize(
    ("members", "words"),
    [("/*@ invariant true; @*/ void f() {}", "nothing to mutate"), ("int f( {}", "error")],
)
def test_bad_input_is_exit_2(write_java, members, words):
    done = run("strength", write_java(f"class Bare {{ {members} }}"))
    assert done.returncode == 2
    assert words in done.stdout


def test_no_shape_of_expression_hides_a_mutant():
    source = SHAPES.with_name("Shapes.java")
    result = jmlcheck.strength([source], Options(threads=1, calls=1, prefix=0), suggests=False)
    lines = enumerate(source.read_text(encoding="utf-8").split("\n"), 1)
    wanted = {(number, line.partition("// ")[2]) for number, line in lines if "// " in line}
    assert wanted <= {(each.place.line, each.change) for each in result.mutants}
    assert len({each.diff for each in result.mutants}) == len(result.mutants)
    assert result.unchanged == ()


def test_what_gets_no_mutants_is_listed(write_java):
    source = write_java(r"""
        public class Deep {
            int n;
            //@ ensures n > \old(n);
            void grow() {
                step();
                Runnable idle = () -> {};
                java.util.Arrays.asList(1, 2);
            }
            private void step() { n++; }
        }
    """)
    _, result = strength_json(source, "--threads", "1", "--no-suggestions")
    assert [each["line"] for each in result["unchanged"]] == [6, 7, 9]


def test_mutants_that_nothing_reaches_prove_no_strength(write_java):
    source = write_java(r"""
        public class Idle {
            //@ ensures \result == 1;
            static int one() { return 1; }
            //@ ensures true;
            static void rest() {}
            public static void main(String[] args) { rest(); }
        }
    """)
    result = jmlcheck.strength([source])
    assert result.verdict == "inconclusive"
    assert "the harness reaches none of the mutants" in [e.message for e in result.reasons]


def test_suggestions_are_plain_and_one_odd_method_does_not_cost_the_others_theirs(write_java):
    source = write_java(r"""
        import java.util.*;
        public class Plain {
            static final int STEP = 2;
            private final List<Integer> items = new ArrayList<>();
            private final List<String> names = new ArrayList<>();
            private int size;

            //@ requires size > 0;
            public Plain(int size) { this.size = size; }
            /*@ normal_behavior ensures true; @*/ void shrink() { size--; }
            //@ ensures true;
            void grow() { size += STEP; }
            //@ ensures true;
            static int max(int a, int b) { return a > b ? a : b; }
            //@ ensures items.size() == \old(items.size()) + 1;
            void add(int x) { items.add(x); size = 1; }
        }
    """)
    result = jmlcheck.strength([source], Options(threads=1, calls=1, prefix=0))
    clauses = {each.clause for each in result.suggestions}
    assert "ensures size == \\old(size) + STEP;" in clauses
    assert "ensures \\result == (a > b ? a : b);" in clauses
    assert result.survivors[0].detail == (
        "new Plain(1) leaves this.size = 0, but the original leaves this.size = 1"
    )
    subject = subjects_of(JavaSources([str(source)], Options()))[-1]
    guesses = candidates(subject, wants_frames=False)
    assert "ensures items.get(items.size() - 1) == x" in guesses
    assert not any("items.get" in each and "names.get" in each for each in guesses)


def test_a_clause_is_not_redundant_by_a_name_it_hides_or_by_one_nested_case(write_java):
    source = write_java(r"""
        public class Needed {
            private int n, high = 5;
            //@ old int high = n + 1;
            //@ requires high > 0;
            //@ requires this.high > 0;
            void grow() { n++; }

            /*@ requires x > 0;
              @ {| requires x > 1; ensures \result == 1;
              @ also requires x <= 1; ensures \result == 0; |}
              @*/
            int sort(int x) { return x > 1 ? 1 : 0; }
        }
    """)
    result = jmlcheck.strength([source], Options(threads=1, calls=1), suggests=False)
    assert (result.errors, result.clause_findings) == ((), ())
