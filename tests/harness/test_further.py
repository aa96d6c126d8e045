"""What a generated harness adds to a pass while that is cheap. harnesses/Clients.java has more."""

import json
import subprocess
import sys

import pytest

import jmlcheck
from jmlcheck import ClassOptions, Options
from support.command import check_json, run

GATE = """
    class Gate {
        private boolean isOpen;
        //@ ensures isOpen;
        synchronized void open() { isOpen = true; notify(); }
        synchronized void pass() throws InterruptedException { while (!isOpen) wait(); }
    }
"""
TALLY = """
    class Tally {
        private int count;
        //@ ensures count == \\old(count) + 1;
        void add() { count++; }
    }
"""
METER = """
    class Meter {
        private int count;
        //@ invariant count >= 0;
        synchronized void add() {
            if (++count < 0) {
                count = 0;
                notifyAll();
            }
        }
    }
"""


def further(result):
    return [each for each in result.bounds if each.startswith("further")]


def test_a_given_size_is_not_exceeded(check_java):
    assert check_java(GATE).violations[0].kind == "deadlock"
    assert check_java(GATE, threads=2).verdict == "verified"


def test_a_pass_says_how_far_it_came_and_which_lines_never_ran(check_java):
    result = check_java(METER)
    assert result.verdict == "verified"
    assert "3x3" in further(result)[0]
    [missed] = result.unexercised
    assert (missed.place.line, missed.message) == (6, "lines 6-7 never ran")


def test_a_limit_in_the_further_stages_leaves_a_pass_that_is_not_reused(check_java):
    usual = check_java(METER, threads=2).stats.states
    for _ in range(2):
        cut = check_java(METER, max_states=usual)
        assert cut.verdict == "verified"
        assert "the limits of this run ended the further stages" in cut.bounds
        assert not cut.targets[0].is_reused


@pytest.mark.slow
def test_the_answer_does_not_depend_on_the_workers(check_java):
    source = """
        import java.util.concurrent.*;
        class Index {
            private final ConcurrentMap<Integer, Integer> counts = new ConcurrentHashMap<>();
            //@ invariant counts.size() >= 0;
            void add(int key) { counts.merge(key, 1, Integer::sum); }
            int count(int key) { return counts.getOrDefault(key, 0); }
        }
    """
    one, two = (check_java(source, workers=each, reuse=False) for each in (1, 2))
    assert one.bounds == two.bounds
    assert "3x3" not in further(one)[0]


@pytest.mark.slow
def test_a_refusal_in_a_further_stage_is_named_and_leaves_the_pass(check_java):
    result = check_java("""
        class Launcher {
            //@ ensures true;
            void run(String name) { if (name.length() > 1) start(); }
            private native void start();
        }
    """)
    assert result.verdict == "verified"
    assert any("left out" in each and "Launcher.start" in each for each in result.bounds)


@pytest.mark.slow
def test_the_solver_is_loaded_only_for_a_branch_that_an_argument_decides(write_java):
    script = "import sys, jmlcheck; jmlcheck.check(sys.argv[1:]); print('z3' in sys.modules)"
    with_argument = METER.replace("add()", "add(int n)")
    sources = with_argument, with_argument.replace("++count < 0", "n * 3 == 711")
    command = sys.executable, "-c", script
    loaded = [subprocess.check_output([*command, write_java(each)]).strip() for each in sources]
    assert loaded == [b"False", b"True"]


@pytest.mark.slow
def test_a_violation_with_the_solvers_values_replays(write_java, tmp_path):
    source = write_java("""
        class Lottery {
            private int wins;
            //@ ensures true;
            void draw(int ticket) { if (ticket * 3 == 711) wins++; }
        }
    """)
    saved = tmp_path / "result.json"
    saved.write_text(json.dumps(check_json(source)))
    replayed = run("replay", saved)
    assert (replayed.returncode, "draw(237)" in replayed.stdout) == (1, True)


@pytest.mark.slow
def test_a_setting_lets_callbacks_call_back(write_java):
    source = write_java("""
        class Vault {
            private int coins = 1;
            //@ ensures coins >= 0;
            synchronized void pay(Runnable payee) {
                if (coins > 0) { try { payee.run(); } finally { coins--; } }
            }
        }
    """)
    assert jmlcheck.check([source]).verdict == "verified"
    options = Options(class_options={"Vault": ClassOptions(reentrant_callbacks=True)})
    [violation] = jmlcheck.check([source], options).violations
    assert any("the callback calls pay(" in each for e in violation.trace for each in e.events)


def test_a_method_with_no_shared_state_runs_once_for_each_tuple(check_java):
    result = check_java("""
        class Sums {
            //@ ensures \\result == a + b;
            static long sum(int a, int b) { return a + b; }
        }
    """)
    assert (result.verdict, result.targets[0].covered) == ("verified", ("each call alone",))


class TestSequentialClasses:
    def test_the_report_opens_with_both_ways_out(self, write_java):
        lines = run("check", write_java(TALLY), "--no-repairs").stdout.split("\n\n")[0].splitlines()
        assert lines[0].startswith("note: Tally has no synchronisation, and fails only because")
        assert "--threads 1" in " ".join(" ".join(lines).split())
        assert lines[-1].strip() == "//+JMLCHECK@ single_threaded"

    def test_a_bug_of_one_thread_gets_no_such_note(self, check_java):
        [violation] = check_java(TALLY.replace("count++", "count--")).violations
        assert violation.opening == ""

    @pytest.mark.parametrize("mark", ["//+JMLCHECK@ single_threaded", "@NotThreadSafe"])
    def test_a_mark_gives_one_thread_even_to_a_named_class(self, check_java, mark):
        source = TALLY.replace("class", f"{mark}\n    class") + "    @interface NotThreadSafe {}\n"
        result = check_java(source, classes=("Tally",))
        assert result.verdict == "verified"
        assert "1 thread" in result.bounds[0]
