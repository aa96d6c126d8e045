"""What a report says of a violation: how small it is, why the clause is false, and what helps."""

import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck import Options
from jmlcheck.report.schedule import schedule_lines
from jmlcheck.report.text import render_text
from jmlcheck.result import Place, Step
from support.folders import TESTS

GOLDEN = {
    "contracts/QueueExtractOuter": {},
    "contracts/GuestBook": {},
    "generated/SourceFirstBank": {"classes": ("SourceFirstBank",)},
    "generated/IfBuffer": {"classes": ("IfBuffer",)},
    "threads/LostUpdate": {},
}


def report_of(name, monkeypatch):
    source = TESTS / "cases" / f"{name}.java"
    monkeypatch.chdir(source.parent)
    text = render_text(jmlcheck.check([source.name], Options(reuse=False, **GOLDEN[name])))
    return re.sub(r"(?m)^  [\d,]+ states, .* s$", "  (figures)", text)


@pytest.mark.parametrize("name", GOLDEN)
def test_golden_report(name, monkeypatch, request):
    golden, text = (
        Path(__file__).parent / "golden" / f"{Path(name).name}.txt",
        report_of(name, monkeypatch),
    )
    if request.config.getoption("--refresh-golden"):
        golden.write_text(text, encoding="utf-8")
    assert text == golden.read_text(encoding="utf-8")


def test_the_queues_report_names_the_producers_write_in_40_lines(monkeypatch):
    text = report_of("contracts/QueueExtractOuter", monkeypatch)
    assert "QueueExtractOuter.java:38: note: thread Thread#1 wrote Node#1.next" in text
    assert len(text.splitlines()) <= 40


@pytest.mark.kernel
class TestShrinking:
    def test_the_fewest_preemptions_are_found(self, check_java):
        [violation] = check_java("""
            public class Late {
                static volatile int noise, stage;
                public static void main(String[] args) throws Exception {
                    Thread[] all = {
                        new Thread(() -> { noise++; noise++; assert stage != 1; }),
                        new Thread(() -> { noise++; noise++; }),
                        new Thread(() -> { noise++; stage = 1; stage = 2; noise++; }),
                    };
                    for (Thread each : all) each.start();
                    for (Thread each : all) each.join();
                }
            }
        """).violations
        assert (violation.preemptions, violation.is_smallest) == (1, True)

    def test_calls_and_arguments_that_do_not_matter_are_left_out(self, check_java):
        source = """
            public class Steps {
                private int stage, sum;
                //@ invariant stage < 3;
                synchronized void add(int amount) { sum += amount; }
                synchronized void step(int amount) { if (amount < 1) stage++; }
            }
        """
        [violation] = check_java(source, threads=1, calls=5, prefix=0).violations
        assert violation.scenario[1:] == (("Client#1", ("step(0)",) * 3),)

    def test_past_its_budget_the_first_counterexample_stays(self, check_java):
        [violation] = check_java("""
            public class Wide {
                static volatile int a, b, c;
                public static void main(String[] args) {
                    new Thread(() -> { for (int i = 0; i < 400; i++) a += b; }).start();
                    new Thread(() -> {
                        for (int i = 0; i < 400; i++) b += jmlcheck.Verify.chooseInt(1, 9);
                    }).start();
                    for (int i = 0; i < 400; i++) c++;
                    while (b < 400) {}
                    assert false;
                }
            }
        """).violations
        assert (violation.kind, violation.is_smallest) == ("assertion", False)
        assert violation.trace[-1].events == ("fail (assertion)",)


class TestWhyTheClauseIsFalse:
    @pytest.mark.parametrize(
        ("clause", "false_part", "witness", "values"),
        [
            ("n > 0 && n + 1 == 9 && n < 0", "n + 1 == 9", (), {"n": "2", "n + 1": "3"}),
            ("n > 0 ==> n > 1 && a[0] == 7", "a[0] == 7", (), {"n > 0": "true", "a[0]": "5"}),
            ("0 <= n <= 1", "n <= 1", (), {"n": "2"}),
            ("n == 0 || n == \\old(n)", None, (), {"n == 0": "false", "\\old(n)": "1"}),
            ("!(n > 0 && n < 9)", None, (), {"n < 9": "true"}),
            (
                "(\\forall int i; 0 <= i < 2; a[i] > 0 && a[i] < 6)",
                "a[i] < 6",
                (("i", "1"),),
                {"a[i]": "6"},
            ),
            ("!(\\exists int i; 0 <= i < 2; a[i] == 6)", None, (("i", "1"),), {}),
            ("((Object) a) instanceof int[] b && b.length == 3", "b.length == 3", (), {}),
        ],
    )
    def test_parts(self, check_java, clause, false_part, witness, values):
        [violation] = check_java(f"""
            public class Parts {{
                static int n = 1;
                static int[] a = {{5, 6}};
                //@ ensures {clause};
                static void bump() {{ n++; }}
                public static void main(String[] args) {{ bump(); }}
            }}
        """).violations
        assert (violation.false_part, violation.witness) == (false_part, witness)
        assert values.items() <= dict(violation.values).items()


TALLY = """
    import java.util.concurrent.atomic.AtomicInteger;
    public class Tally {{
        private final Object outer = new Object(), inner = new Object();
        private final AtomicInteger atomic = new AtomicInteger();
        private volatile int count;
        {members}
    }}
"""


class TestCodeOrContract:
    @pytest.mark.parametrize(
        ("kind", "members"),
        [
            ("lock", r"/*@ ensures count == \old(count) + 1; @*/ void add() { count++; }"),
            (
                "region",
                r"""
                //@ ensures count == \old(count) + 1;
                void add() { synchronized (outer) { synchronized (inner) { count++; } } }
                void other() { synchronized (inner) { count++; } }
                public static void main(String[] args) {
                    Tally tally = new Tally();
                    new Thread(tally::other).start();
                    tally.add();
                }
                """,
            ),
        ],
    )
    @pytest.mark.slow
    def test_a_confirmed_repair_verifies_when_it_is_applied(
        self, write_java, monkeypatch, kind, members
    ):
        source = write_java(TALLY.format(members=members))
        monkeypatch.chdir(source.parent)
        [violation] = jmlcheck.check([source.name]).violations
        [repair] = violation.repairs
        assert (violation.fails_serially, repair.kind, repair.is_confirmed) == (False, kind, True)
        patch = ["git", "apply", "-p0", "--unidiff-zero"]
        subprocess.run(patch, input=f"{repair.diff}\n", text=True, check=True)
        assert jmlcheck.check([source.name]).verdict == "verified"

    def test_a_refuted_repair_is_not_offered(self, check_java):
        members = r"""
            //@ ensures count == \old(count) + 1;
            void add() { count++; }
            void start() { new Thread(() -> count = 7).start(); }
        """
        result = check_java(TALLY.format(members=members))
        [violation] = result.violations
        assert violation.interference
        assert violation.repairs == ()
        assert "keep other threads out" in render_text(result)

    def test_a_failure_that_a_longer_serial_run_has_too_is_the_codes(self, check_java):
        source = """
            public class Few {
                private volatile int inside, done;
                void pass() { inside = 1; inside = 0; done++; }
                void look() { assert inside == 0 && done < 1 || done == 1; }
                public static void main(String[] args) {
                    Few few = new Few();
                    new Thread(() -> { few.pass(); few.pass(); }).start();
                    new Thread(few::look).start();
                }
            }
        """
        result = check_java(source)
        assert result.violations[0].fails_serially
        assert "no interleaving is needed" in render_text(result)

    @pytest.mark.parametrize(
        "body",
        [
            "if (count > 99) {\nsynchronized (this) { count++; }\n} else bump();",
            "int seen = count;\nsynchronized (this) { seen++; }\ncount = seen;",
        ],
    )
    def test_a_clause_is_not_moved_away_from_what_went_wrong(self, check_java, body):
        members = rf"""
            private void bump() {{ count++; }}
            //@ ensures count == \old(count) + 1;
            void add() {{ {body} }}
        """
        [violation] = check_java(TALLY.format(members=members)).violations
        assert [each.kind for each in violation.repairs] == ["lock"]

    def test_a_write_that_overtakes_a_read_before_the_lock_is_named(self, check_java):
        members = r"""
            //@ ensures count == \old(count) + 1;
            void add() { int seen = count; synchronized (this) { count = seen + 1; } }
        """
        [violation] = check_java(TALLY.format(members=members)).violations
        assert "after the failing call read it" in violation.notes[-1].message
        assert [(each.kind, each.is_confirmed) for each in violation.repairs] == [("lock", True)]

    def test_no_repairs_are_tried_if_none_are_wanted(self, check_java):
        members = r"/*@ ensures count == \old(count) + 1; @*/ void add() { count++; }"
        [violation] = check_java(TALLY.format(members=members), repairs=False).violations
        assert violation.repairs == ()


def test_many_threads_with_odd_names_fit_the_terminal(check_java):
    result = check_java(r"""
        public class Crowd {
            static volatile int count;
            public static void main(String[] args) throws Exception {
                for (int i = 0; i < 6; i++) {
                    String name = "\u001b[2J::worker " + "long ".repeat(i * 9);
                    Thread t = new Thread(() -> count++, name);
                    t.start();
                    t.join();
                }
                assert count == 0; // \u0007
            }
        }
    """)
    schedule = render_text(result).partition("Schedule")[2].splitlines()
    assert sum("write count" in line for line in schedule) == 6
    assert all(line.isprintable() and len(line) <= 80 for line in schedule)


def test_a_long_step_keeps_its_end_and_a_wait_in_the_jdk_names_the_call(check_java):
    result = check_java(r"""
        import java.util.concurrent.*;
        public class Stuck {
            public static void main(String[] args) throws Exception {
                var never = new CompletableFuture<Integer>();
                never.get();
            }
        }
    """)
    text = " ".join(render_text(result).split())
    assert "note: main waits in CompletableFuture.get" in text
    step = Step("main", Place("A.java", 1), (*(f"write x = {n}" for n in range(99)), "waits"))
    long = replace(result.violations[0], trace=(step,))
    lines = [each.text for each in schedule_lines(long, 40, 80)]
    assert " ".join(" ".join(lines).split()).endswith("; ...; waits]")
