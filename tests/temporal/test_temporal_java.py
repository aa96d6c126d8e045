"""Temporal properties of Java: propositions, observables, signals, and the case study."""

import re
import shlex
import textwrap
from collections import defaultdict
from contextlib import ExitStack

import pytest

import jmlcheck
from jmlcheck import Options
from jmlcheck.engines.explicit import search
from support.command import check_json, run
from support.folders import ROOT
from support.system_jars import jars
from support.temporal_java_runs import FAILS, HOLDS, RUNS, options_of

STUDY = ROOT / "casestudies" / "liveness"
SECTIONS = re.findall(
    r"^jmlcheck check (\S+) ([^\n]+)$.*?^```diff\n(.*?)^```",
    (STUDY / "README.md").read_text(encoding="utf-8"),
    re.MULTILINE | re.DOTALL,
)

SHOP = r"""
    package shop;
    import jmlcheck.Verify;
    public class Shop {
        /**
         * Holds things.
         * @observable EXP Full: (count == 2); EXP Empty:
         *     count == 0 && !"; EXP X:".isEmpty();
         *     static EXP Some: \exists Shelf<?> s; s.count > 0
         * @author nobody
         * @observable EXP Broken: cuont > 0; EXP Twice: true; EXP Open: true
         */
        static class Shelf<T> {
            private int count;
            /** @observable INVOKE Putting; EXP Misplaced: true; */
            void put() { count++; }
        }
        /** @observable static EXP Twice: false; EXP Open: this == ON */
        enum Door { ON, OFF }
        static class Till { private static boolean rang; }
        private static final Shelf<String> shelf = new Shelf<>();
        static boolean closed;
        static String label;
        static int next() { return 1; }
        static String nothing(String any) { return null; }
        public static void main(String[] args) {
            Verify.event("begin");
            shelf.put();
            shelf.put();
            Till.rang = true;
            label = nothing(null);
            Verify.event("end");
            closed = true;
        }
    }
"""
SINKS = """
    import java.util.function.Consumer;
    interface Sink<T> { void put(T item); }
    interface Words extends Sink<String> { void put(String word); }
    class Plain { public void put(String word) {} }
    class Adopted extends Plain implements Sink<String> {}
    class Direct implements Words {
        Direct() {}
        public synchronized void put(String word) { if (word == null) throw new Error(); }
    }
    class Heir extends Direct {}
    public class Sinks {
        static void mark() {}
        static void mark(int overload) {}
        public static void main(String[] args) {
            Words words = word -> {};
            Sink<String> direct = new Direct(), adopted = new Adopted(), lambda = item -> {};
            direct.put("");
            adopted.put("");
            lambda.put("");
            ((Sink<String>) words).put("");
            words.put("");
            mark();
            new Plain().put("");
            mark(1);
            try { direct.put(null); } catch (Error expected) {}
        }
    }
"""


def checker_of(folder, name, source):
    """One file for many tests, so that it is compiled once."""
    path = folder.mktemp(name) / f"{name}.java"
    path.write_text(textwrap.dedent(source), encoding="utf-8")
    return lambda **options: jmlcheck.check([path], Options(reuse=False, **options))


@pytest.fixture(scope="module")
def check_shop(tmp_path_factory):
    return checker_of(tmp_path_factory, "Shop", SHOP)


@pytest.fixture(scope="module")
def check_sinks(tmp_path_factory):
    return checker_of(tmp_path_factory, "Sinks", SINKS)


def broken(result):
    assert not result.errors
    assert {each.kind for each in result.violations} <= {"temporal"}
    return {each.clause for each in result.violations}


def only_error(result):
    assert result.verdict == "error"
    [error] = result.errors
    return error


@pytest.mark.slow
@pytest.mark.parametrize("name", RUNS)
def test_nothing_is_missed(name, check_java, monkeypatch):
    monkeypatch.setattr(search, "CLEARS_FROM", 0)
    together = defaultdict(dict)
    for claim, verdict in RUNS[name].claims.items():
        is_fair, option, formula = options_of(claim)
        # A path ends at the first regular expression that it breaks.
        together[is_fair, option == "regex" and formula][option, formula] = verdict
    for (is_fair, is_regex), claims in together.items():
        options = {kind: tuple(e for option, e in claims if option == kind) for kind, _ in claims}
        options |= {"fair": is_fair, "all_violations": True, "reuse": False}
        failing = {formula for (_, formula), verdict in claims.items() if verdict == FAILS}
        # Only a regular expression leaves steps merged.
        for reduction in (True, False) if is_regex or "symmetric" in name else (True,):
            result = check_java(RUNS[name].source, reduction=reduction, **options)
            assert result.verdict == (FAILS if failing else next(iter(claims.values())))
            assert {each.clause for each in result.violations} == failing


def test_names_and_expressions(check_shop):
    true = (
        "!Some U (Empty && (Empty U (Some && !Full && F Full)))",
        "!Till.rang U Full",
        "F G (closed && Door.Open && !Door.Twice)",
        "G (begin -> F end) && F put && F event(end)",
        "G {shelf.count + Integer.MAX_VALUE > 0}",
        r"F {(\num_of Shelf<?> s; s.count == 2) == 1}",
        "G {java.util.stream.Stream.of(1, 2).anyMatch(n -> n >= shelf.count)}",
    )
    false = "G !Shelf.Full", "G !shop.Shop.Till.rang", "!begin U end"
    assert broken(check_shop(ltl=(*true, *false), all_violations=True)) == set(false)


def test_a_proposition_is_no_jml(check_shop):
    plain = check_shop(coverage=True)
    formula = r"F {\exists Shelf<?> s; s.count > 0 ==> closed} && F Full"
    result = check_shop(ltl=(formula,), coverage=True)
    assert result.verdict == HOLDS
    assert (result.unexercised, result.coverage) == ((), plain.coverage)


@pytest.mark.parametrize(
    ("formula", "at", "message"),
    [
        ("G {closed && lable == null}", "lable", "did you mean `label`?"),
        ("F closed && G {shelf.count}", "count", "int cannot be converted to boolean"),
        ("G {closed &&}", "}", "JML syntax error"),
        ("G {closed; false}", "false", "the expression ends before this"),
        ("G {(closed) : false}", ":", "the expression ends before this"),
        ("G {next() > 0}", "next", "not marked pure"),
        (r"G {closed == \old(closed)}", r"\old", "a proposition sees one state"),
        (r"G {\result}", r"\result", "can be used only"),
        ("G {closed || this == null}", "this", "static context"),
        ("G {(* fine *)}", "(*", "needs a value"),
        ("G {Thread.holdsLock(shelf)}", "Thread", "belongs to no thread"),
        ("G {label.isEmpty()}", "label", "needs a value in every state"),
        ("G Ful", "Ful", "did you mean `Full`?"),
        ("G rang", "rang", "did you mean `Till.rang`?"),
        ("G label", "label", "in braces"),
        ("G Twice", "Twice", "shop.Shop.Door.Twice, shop.Shop.Shelf.Twice"),
        ("F call(Shelf.pt)", "Shelf", "did you mean `Shelf.put`?"),
        ("F event(began)", "began", "no event `began`; did you mean `begin`?"),
    ],
)
def test_an_error_is_at_its_column_in_the_formula(formula, at, message, check_shop):
    error = only_error(check_shop(ltl=(formula,)))
    assert message in error.message
    assert (error.place.file, error.place.text) == ("<ltl>", formula)
    assert error.place.column == formula.index(at) + 1


@pytest.mark.parametrize(
    ("name", "at", "message"),
    [
        ("Broken", "cuont", "did you mean `count`?"),
        ("Putting", "INVOKE", "write call(Class.method)"),
        ("Misplaced", "EXP Misplaced", "belongs in the documentation comment of a"),
    ],
)
def test_an_observables_error_is_in_the_source(name, at, message, check_shop):
    error = only_error(check_shop(ltl=(f"G {name}",)))
    assert message in error.message
    assert error.place.file.endswith("Shop.java")
    assert error.place.text[error.place.column - 1 :].startswith(at)


def test_no_published_instance_is_inconclusive(check_java):
    source = SHOP.replace("shelf.put();", "new Shelf<>().put();").replace("new Shelf<>();", "null;")
    assert check_java(source, ltl=("G !Full",)).verdict == "inconclusive"


@pytest.mark.parametrize(
    "calls",
    [
        "Sink.put Sink.put Sink.put Sink.put Sink.put mark mark Sink.put",
        "Words.put Words.put Words.put mark mark Words.put",
        "Plain.put mark Plain.put mark",
        "Direct.new return(Direct.new) return(Direct.put) mark Sinks.mark throw(Direct.put)",
    ],
)
def test_each_call_is_seen_once(calls, check_sinks):
    result = check_sinks(regex=(calls,))
    assert (result.verdict, result.unexercised) == (HOLDS, ())


@pytest.mark.parametrize(
    ("calls", "message"),
    [
        ("put", "write one of Plain.put, Sink.put"),
        ("Sink.put Direct.put", "both call(Sink.put) and call(Direct.put)"),
        ("Heir.put", "only inherits `put`"),
    ],
)
def test_an_unclear_method_is_an_error(calls, message, check_sinks):
    assert message in only_error(check_sinks(regex=(calls,))).message


def test_an_implementation_outside_the_sources_is_refused(check_java):
    source = """
        interface Sized { int size(); }
        public class Bag extends java.util.ArrayList<String> implements Sized {
            public static void main(String[] args) { ((Sized) new Bag()).size(); }
        }
    """
    assert "not in the sources" in only_error(check_java(source, regex=("size*",))).message


@pytest.mark.slow
@pytest.mark.parametrize("rule", [{"regex": ("return(bump)*",)}, {"ltl": ("F return(bump)",)}])
@pytest.mark.parametrize(("step", "kinds"), [(1, []), (2, ["postcondition"])])
def test_signals_leave_a_callers_contract_alone(rule, step, kinds, check_java):
    source = f"""
        import java.util.concurrent.atomic.AtomicInteger;

        class Count {{
            static final AtomicInteger count = new AtomicInteger();

            static int bump() {{ return count.incrementAndGet(); }}

            //@ ensures count.get() == \\old(count.get()) + {step};
            static void add() {{ bump(); }}

            public static void main(String[] args) {{ new Thread(Count::add).start(); add(); }}
        }}
    """
    assert [each.kind for each in check_java(source, **rule).violations] == kinds


def test_signals_leave_a_methods_own_contract_alone(check_java):
    source = """
        public class Counter {
            int n;
            final java.util.concurrent.atomic.AtomicInteger m =
                new java.util.concurrent.atomic.AtomicInteger();
            //@ ensures n == \\old(n) + 1;
            synchronized void locked() { n++; }
            //@ ensures \\result == m.get();
            int free() { return m.incrementAndGet(); }
            void both() { locked(); free(); }
            public static void main(String[] args) {
                Counter counter = new Counter();
                new Thread(counter::both).start();
                counter.both();
            }
        }
    """
    calls = "(call(locked) return(locked))*", "(call(free) | return(free))*"
    assert check_java(source, regex=calls).verdict == HOLDS
    assert broken(check_java(source, regex=("(free return(free))*",)))


@pytest.mark.parametrize(
    "statement",
    [
        'Verify.event(closed ? "a" : "end");',
        'java.util.List.of("end").forEach(Verify::event);',
    ],
)
def test_an_event_must_be_constant_once_events_are_named(statement, check_java):
    source = SHOP.replace('Verify.event("end");', statement)
    error = only_error(check_java(source, regex=("begin",)))
    assert ("constant" in error.message, error.place.line) == (True, 31)
    assert check_java(source, regex=("put put",)).verdict == HOLDS


def test_harnesses(write_java):
    main = "public class {} {{ static int x; public static void main(String[] a) {{ {} }} }}"
    paths = [write_java(main.format("One", "x = 1;")), write_java(main.format("Two", "x = 2;"))]
    [violation] = jmlcheck.check(paths, Options(ltl=("F {x == 1}",))).violations
    assert violation.place.file.endswith("Two.java")
    paths.append(write_java(main.format("Three", "").replace("x", "y")))
    assert "--main" in jmlcheck.check(paths, Options(ltl=("F {x == 1}",))).errors[-1].message
    assert jmlcheck.check(paths, Options(ltl=("F {x == 1}",), main="One")).verdict == HOLDS
    generated = jmlcheck.check(paths, Options(ltl=("F {x == 1}",), classes=("One",)))
    assert "generated harness" in only_error(generated).message


@pytest.mark.slow
def test_each_junit_test_is_a_harness(check_java):
    source = """
        public class DoorTest {
            static boolean open;
            @org.junit.Test public void closes() { open = true; open = false; }
            @org.junit.Test public void forgets() { open = true; }
        }
    """
    junit = jars("junit4", "hamcrest")
    result = check_java(source, tests=True, classpath=junit, ltl=("G (open -> F !open)",))
    assert [each.place.line for each in result.violations] == [4]


def test_an_outcome_is_reused_only_while_its_names_mean_the_same(write_java):
    far = "/** @observable static EXP Fine: Near.x < {}; */ public class Far {{}}"
    near = "public class Near { static int x; public static void main(String[] a) { x = 1; } }"
    paths, options = [write_java(near), write_java(far.format(2))], Options(ltl=("G Fine",))
    results = [jmlcheck.check(paths, options) for _ in range(2)]
    assert [(e.verdict, e.targets[0].is_reused) for e in results] == [(HOLDS, False), (HOLDS, True)]
    write_java(far.format(1))
    assert jmlcheck.check(paths, options).verdict == FAILS


def test_a_saved_lasso_replays(tmp_path):
    words = str(STUDY / "Livelock.java"), "--ltl", "F {transfers == 2}", "--fair"
    saved = tmp_path / "result.json"
    saved.write_text(run("check", *words, "--format", "json").stdout, encoding="utf-8")
    [violation] = jmlcheck.replay(saved).violations
    assert violation.kind == "temporal"
    assert violation.loop < len(violation.trace)


@pytest.mark.slow
def test_on_a_cluster(tmp_path, write_java):
    from test_cluster import Dask

    words = str(write_java(SHOP)), "--ltl", "G (put -> G !Full)"
    with ExitStack() as stack:
        dask = Dask(tmp_path, stack)
        dask.add_worker()
        result = check_json(*words, "--scheduler", dask.address)
    assert [each["kind"] for each in result["violations"]] == ["temporal"]


@pytest.mark.parametrize(("file", "words", "diff"), SECTIONS, ids=[each[0] for each in SECTIONS])
def test_case_study(file, words, diff, tmp_path):
    done = run("check", file, *shlex.split(words), cwd=STUDY)
    lines = done.stdout.splitlines()
    assert (done.returncode, "violated: 1 violation (temporal)" in lines) == (1, True)
    assert max(len(lines), *map(len, lines)) <= 80
    assert ("again and again ===" in done.stdout) == ("--fair" in words)
    assert jmlcheck.check([STUDY / file]).verdict == HOLDS
    old, new = ("".join(re.findall(rf"^\{sign}(.*\n)", diff, re.MULTILINE)) for sign in "-+")
    source = (STUDY / file).read_text(encoding="utf-8")
    (tmp_path / file).write_text(source.replace(old, new), encoding="utf-8")
    flag, formula, *fair = shlex.split(words)
    option = {flag[2:].replace("pattern", "patterns"): (formula,)}
    repaired = jmlcheck.check([tmp_path / file], Options(fair=bool(fair), **option))
    assert (repaired.verdict, repaired.unexercised) == (HOLDS, ())
