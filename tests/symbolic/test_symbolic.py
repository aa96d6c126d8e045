"""Methods that are checked for all inputs.

In `symbolic/`, the comment on a method's first line is its answer: a verdict or a violation's kind,
and after a colon a part of the reason, the error or the input.
"""

import re
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck import Options
from jmlcheck.bir.ops import Op
from jmlcheck.engines.symbolic import arithmetic, interpreter, paths
from jmlcheck.report.examples import input_lines
from support.command import check_json, run
from support.folders import ROOT, TESTS
from support.models import blocks_of

ANSWER = re.compile(r"(\w+)\([^()]*\)[\w ]*\{.* // ([\w-]+)(?:: (.*))?$", re.MULTILINE)
STRUCTURES = ROOT / "casestudies" / "structures"
ORDINARY = TESTS / "cases" / "all-inputs" / "ordinary"
PROGRAMS = sorted(Path(__file__).parent.glob("programs/*.java"))
SLOW = ("Changes", "Containers", "Heaps", "Histories", "Loops")


def answer_of(target):
    said = [each.message for each in (*target.errors, *target.reasons)]
    if not target.violations:
        return str(target.verdict), " ".join(said)
    return target.violations[0].kind, "\n".join(input_lines(target.violations[0].example))


@pytest.mark.parametrize(
    "program",
    [pytest.param(each, marks=[pytest.mark.slow] * (each.stem in SLOW)) for each in PROGRAMS],
    ids=lambda path: path.stem,
)
def test_each_method_gets_its_answer(program, monkeypatch):
    monkeypatch.setattr("jmlcheck.run.plans.symbolic.harness_findings", lambda *_: ())
    answers = {
        f"{name}.new" if name[0].isupper() else name: answer
        for name, *answer in ANSWER.findall(program.read_text(encoding="utf-8"))
    }
    result = jmlcheck.check([program], Options(symbolic=True, checked_methods=tuple(answers)))
    assert len(result.targets) >= len(answers), result.errors
    wrong = {}
    for name, (kind, text) in answers.items():
        target = next(e for e in result.targets if re.search(rf"\b{name}\(", e.target.name))
        found, said = answer_of(target)
        if found != kind or text not in said:
            wrong[name] = found, said
    assert wrong == {}


@pytest.mark.slow
def test_paths_are_as_few_as_the_case_study_says():
    readme = (STRUCTURES / "README.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([\w.]+)` \| (\d+) \| (\d+) \| (\d+) \|", readme, re.MULTILINE)
    assert len(rows) == 7
    for bound in (1, 2, 3):
        names = tuple(row[0] for row in rows)
        options = Options(symbolic=True, checked_methods=names, bound=bound)
        result = jmlcheck.check([STRUCTURES], options)
        assert result.verdict == "verified"
        assert [each.stats.paths for each in result.targets] == [int(row[bound]) for row in rows]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "kind"),
    [
        ("SearchTree", "node.key = last.key;", "", "postcondition"),
        ("AvlTree", "if (lean(node.left) < 0)", "if (false)", "invariant"),
        ("RedBlackTree", "root.isRed = false;", "", "invariant"),
        ("InsertionSort", "numbers[gap] = number;", "", "postcondition"),
        ("SortedList", "if (last != null) last.next = mine;", "", "postcondition"),
    ],
)
def test_a_seeded_bug_is_found(check_java, name, old, new, kind):
    source = (STRUCTURES / f"{name}.java").read_text(encoding="utf-8")
    assert [e.kind for e in check_java(source.replace(old, new), symbolic=True).violations] == [
        kind
    ]


CALLER = """
    class Meter {{
        int level, other;

        //@ requires level < 100;
        //@ {}
        void raise() {{ level++; }}

        //@ requires level < {};
        //@ ensures level == \\old(level) + 2 && other == \\old(other);
        void twice() {{ raise(); raise(); }}
    }}"""
EXACT = "assignable level; ensures level == \\old(level) + 1;"


@pytest.mark.parametrize(
    ("contract", "most", "answer", "text"),
    [
        (EXACT, 99, "verified", ""),
        (EXACT, 100, "precondition", "level = 99"),
        (
            "assignable level; ensures level > \\old(level);",
            99,
            "inconclusive",
            "raise() is too weak",
        ),
        ("ensures level == \\old(level) + 1;", 99, "inconclusive", "raise() is too weak"),
    ],
)
def test_a_contract_stands_in_for_a_callee(check_java, contract, most, answer, text):
    options = {"symbolic": True, "modular": True, "checked_methods": ("twice",)}
    result = check_java(CALLER.format(contract, most), **options)
    found, said = answer_of(result.targets[0])
    assert (found, text in said) == (answer, True), said
    assert any("keeps its contract" in e.message for e in result.assumptions) == (not text)


def test_a_callee_may_do_all_that_its_contract_allows(check_java):
    source = """class Callers {
        //@ requires n >= 0; assignable \\nothing; ensures \\result.length == n;
        static int[] make(int n) { return new int[n]; }
        //@ assignable \\nothing;
        static void test(int n) { if (n == 7) throw new IllegalArgumentException(); }
        //@ requires n >= 0; ensures \\result < 100;
        static int length(int n) { return make(n).length; }
        //@ normal_behavior requires true;
        static void calm(int n) { test(n); } }"""
    result = check_java(source, symbolic=True, modular=True)
    assert [each.kind for each in result.violations] == ["postcondition", "signals"]


@pytest.mark.parametrize(
    ("callee", "call"),
    [
        ("/*@ requires a.length > 0; @*/ static void lower(int[] a) { a[0] = -1; }", "g.marks"),
        (
            "/*@ assignable g.level; helper @*/ private static void lower(G g) { g.level = -1; }",
            "g",
        ),
    ],
)
def test_a_replaced_callee_may_break_another_objects_invariant(check_java, callee, call):
    source = f"""class G {{
        int level; final int[] marks = new int[1];
        //@ invariant level >= 0 && marks.length == 1 && marks[0] >= 0;
        {callee}
        static void calls(G g) {{ lower({call}); }} }}"""
    result = check_java(source, symbolic=True, modular=True, checked_methods=("calls",))
    assert [each.kind for each in result.violations] == ["invariant"]


@pytest.mark.parametrize(
    ("deed", "sign"),
    [
        ("lock.lock()", "lock.isHeldByCurrentThread()"),
        ("Thread.currentThread().interrupt()", "Thread.interrupted()"),
    ],
)
def test_a_callee_may_change_what_no_frame_lists(check_java, deed, sign):
    source = f"""import java.util.concurrent.locks.*;
    class Doer {{
        final ReentrantLock lock = new ReentrantLock();
        //@ assignable \\nothing;
        void act() {{ {deed}; }}
        //@ ensures !\\result;
        boolean shows() {{ act(); return {sign}; }} }}"""
    result = check_java(source, symbolic=True, modular=True, checked_methods=("shows",))
    assert [each.kind for each in result.violations] == ["postcondition"]


def test_a_replaced_callee_throws_all_that_its_body_can(check_java):
    source = """class Throwing {
        //@ signals (IllegalStateException e) e.getMessage() != null;
        static void worded(int n) { if (n > 0) throw new IllegalStateException("no"); }
        //@ normal_behavior requires true;
        static void calm(int n) { worded(n); }
        //@ assignable \\nothing;
        static int at(int[] a, int i) throws IndexOutOfBoundsException,
                ArrayIndexOutOfBoundsException { return a[i]; }
        static int first(int[] a) { return at(a, 0); }
        static final Error STOP = new Error();
        //@ signals (Error e) e == STOP;
        static void step(int n) { if (n > 0) throw STOP; }
        static void old(int n) { try { step(n); } catch (Error e) { assert false; } }
        //@ requires true;
        Object copy() throws Exception { return clone(); }
        void narrow() throws Exception {
            try { copy(); } catch (CloneNotSupportedException e) { assert false; } } }"""
    methods = "calm", "first", "old", "narrow"
    result = check_java(source, symbolic=True, modular=True, checked_methods=methods)
    assert [e.kind for e in result.violations] == ["signals", "exception", "assertion", "assertion"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Agenda", "Cart", "Leaderboard", "Lru", "Slug"])
def test_an_everyday_class_is_verified(name):
    result = jmlcheck.check([ORDINARY / f"{name}.java"], Options(symbolic=True))
    assert (result.verdict, result.unexercised) == ("verified", ())


def test_a_harness_finds_what_lies_past_the_earlier_calls(check_java, monkeypatch):
    monkeypatch.setattr("jmlcheck.run.plans.symbolic._SPARE_WORK", 0)
    source = """class Pile {
        private final java.util.List<Integer> items = new java.util.ArrayList<>();
        void push() { items.add(0); }
        //@ ensures \\result < 3;
        int size() { return items.size(); } }"""
    result = check_java(source, symbolic=True)
    assert [e.target.name for e in result.targets if e.violations] == ["Pile.size()"]
    assert result.violations[0].scenario
    assert check_java(source, symbolic=True, checked_methods=("push",)).verdict == "verified"


def test_lines_that_no_input_reaches_are_listed_and_not_covered(check_java):
    source = """class Long4 { static int f(int[] a) {
        if (a != null && a.length > 3)
            return 1;
        return 0; } }"""
    result = check_java(source, symbolic=True, coverage=True, checked_methods=("f",))
    assert (result.verdict, [e.place.line for e in result.unexercised]) == ("verified", [3])
    assert [3 in each.missed for each in result.coverage.files] == [True]
    assert check_java(source, symbolic=True, bound=4).unexercised == ()


def test_each_instruction_is_run_or_known_to_be_refused():
    run = {name.removeprefix("op_").upper() for each in paths.RUNNERS.values() for name in each}
    left = {each.name for each in {*Op} - {*interpreter.SORTS, *arithmetic.OPS}} - run
    of_threads = "START JOIN IS_ALIVE IS_CONFINED IS_PROTECTED IS_LAST_TO_MOVE MAY_STAY END_THREAD"
    of_threads += " POSTURE AWAITED FRAME_OF"
    of_harnesses = "CHOOSE_CALL RECORD REJECT TRIAL PRIVATE_TRIAL BEGIN_PREMISE END_PREMISE"
    of_harnesses += " ALLOW_CALLS CALLS_MADE"
    of_tasks = "KEEP_FAILURE READ_FAILURE"
    of_models = "LOCATION CHOOSE_ENABLED TRANSFORM SPAWN GO_ON LOCK_IS_FREE IS_AT OPERATE"
    assert left == {*f"{of_threads} {of_harnesses} {of_tasks} {of_models}".split()}


def test_with_no_jml_a_field_that_always_gets_an_object_is_not_null(check_java):
    source = """class Plain {
        private final int[] fixed = new int[1];
        private Object set = new Object(), late, dropped = new Object();
        Plain(boolean is) { if (is) late = new Object(); }
        void drop() { dropped = null; }
        int a() { return fixed.length; }
        void b() { set.getClass(); }
        void c() { late.getClass(); }
        void d() { dropped.getClass(); }
        static class Trying { private int[] a;
            Trying(int n) { try { a = new int[n]; } catch (RuntimeException e) {} }
            int e() { return a.length; } }
        static class Giving { private int[] a;
            Giving() { a = new int[1]; }
            Giving(Giving other) { other.a = new int[1]; }
            int f() { return a.length; } } }"""
    result = check_java(source, symbolic=True, checked_methods=tuple("abcdef"))
    passed = [each.target.name for each in result.targets if each.verdict != "violated"]
    assert (passed, len(result.targets)) == (["Plain.a()", "Plain.b()"], 6)


def test_all_that_others_can_call_in_a_file_with_jml_is_checked(write_java):
    sources = (
        "class Base { int n; void lower() { n--; } }",
        "class Apart { int f(int n) { return 1 / n; } }",
        """class Sub extends Base { //@ invariant n >= 0;
            //@ requires n > 0;
            private static void half(int n) {}
            private void hidden() { n = -1; }
            static void client() { half(0); }
            void twin(java.util.Date d) {}
            void twin(Date d) { n = -1; }
            static class Date {} }""",
    )
    result = jmlcheck.check([*map(write_java, sources)], Options(symbolic=True))
    assert {each.target.name: str(each.verdict) for each in result.targets} == {
        "Base.lower()": "violated",
        "Sub.new()": "verified",
        "Sub.half(int)": "verified",
        "Sub.client()": "violated",
        "Sub.twin(java.util.Date)": "verified",
        "Sub.twin(Sub$Date)": "violated",
    }


def test_only_check_is_symbolic():
    given = [STRUCTURES], Options(symbolic=True)
    assert "not symbolically" in jmlcheck.strength(*given).errors[0].message
    with pytest.raises(jmlcheck.InputError, match="are for `check`"):
        jmlcheck.graph(*given)


def test_the_guides_example(write_java, tmp_path):
    page = "guide/all-inputs.md"
    write_java(blocks_of(page, 'java title="Search.java"')[0])
    done = run("check", "Search.java", "--symbolic", cwd=tmp_path)
    assert done.returncode == 1
    assert done.stdout.startswith(blocks_of(page, "console")[0].splitlines()[1])
    low, high = map(int, re.search(r"Input:\n  low = (\d+), high = (\d+)", done.stdout).groups())
    assert low + high >= 2**31


@pytest.mark.parametrize(
    ("method", "words"),
    [
        ("void m(Runnable r) { r.hashCode(); }", "has only the type that was asked for"),
        ("void m(Runnable r) { r.run(); }", "has no cause"),
        ("void m(Number[] a) { if (a.length > 0) a[0] = 1; }", "is of String, Integer or"),
        (
            "int m(java.util.concurrent.Semaphore s) { return s.drainPermits(); }",
            "new Semaphore(int)",
        ),
        ("boolean m(Integer a, Integer b) { return a == b; }", "comes from `valueOf`"),
    ],
)
def test_a_pass_on_a_sample_of_the_inputs_says_which(check_java, method, words):
    result = check_java(f"class A {{ /*@ ensures true; @*/ static {method} }}", symbolic=True)
    assert result.verdict == "verified"
    assert words in " ".join((*result.bounds, *(each.message for each in result.assumptions)))


def test_a_pass_names_its_bounds_and_counts_its_paths():
    result = check_json("InsertionSort.java", "--symbolic", "--bound", "2", cwd=STRUCTURES)
    assert (result["verdict"], result["stats"]["paths"]) == ("verified", 3)
    assert re.match("one thread.*up to 2 long", result["bounds"][0])


@pytest.mark.parametrize("limit", [{"max_states": 20}, {"max_seconds": 0.2}])
def test_a_limit_is_inconclusive(limit):
    options = Options(symbolic=True, checked_methods=("insert",), bound=5, **limit)
    result = jmlcheck.check([STRUCTURES / "SearchTree.java"], options)
    assert (result.verdict, "limit" in result.reasons[0].message) == ("inconclusive", True)


def test_a_search_that_is_interrupted_again_and_again_loses_no_path():
    options = Options(symbolic=True, bound=2, max_states=1000)
    result = jmlcheck.check([STRUCTURES / "RedBlackTree.java"], options)
    assert (result.verdict, result.stats.paths) == ("verified", 2 + 28 + 28)


def test_a_small_counterexample_comes_before_the_large_inputs(check_java):
    source = """class Tree { /*@ nullable @*/ Tree left, right;
        //@ invariant size(this) > 0;
        static /*@ pure helper @*/ int size(/*@ nullable @*/ Tree t) {
            return t == null ? 0 : 1 + size(t.left) + size(t.right); }
        void f() { assert left == null || right == null; } }"""
    options = {"symbolic": True, "checked_methods": ("f",), "bound": 5, "max_states": 2000}
    [violation] = check_java(source, **options).violations
    assert len(violation.example.before.items) <= 3


def test_a_question_that_the_solver_gives_up_on_is_inconclusive(check_java, monkeypatch):
    monkeypatch.setattr("jmlcheck.engines.symbolic.solver.SECONDS_FOR_A_QUESTION", 0.05)
    source = """class Factors { static void f(int a, int b) {
        assert (long) a * b != 1_000_000_007L * 998_244_353L; } }"""
    result = check_java(source, symbolic=True)
    assert (result.verdict, "could not tell" in result.reasons[0].message) == ("inconclusive", True)


def test_an_initialiser_that_throws_is_a_violation(check_java):
    source = "class Bad { static int zero, one = 1 / zero; int f(int a) { return a; } }"
    assert {each.kind for each in check_java(source, symbolic=True).violations} == {"exception"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"checked_methods": ("Meter.twise",)}, "did you mean Meter.twice?"),
        ({"classes": ("Metre",)}, "no class of the sources"),
        ({"threads": 2}, "--threads does not go with --symbolic"),
    ],
)
def test_a_wrong_option_is_an_error(check_java, options, message):
    [error] = check_java(CALLER.format(EXACT, 99), symbolic=True, **options).errors
    assert message in error.message
