"""What a program can learn of its threads and its process, and what runs as its objects or it end.

The comment on a scenario gives all the lines that its paths print, or the kind of its violation.
"""

import re
import subprocess

import pytest

from jmlcheck.result import Verdict
from jmlcheck.translator.javac.jdk import find_jdk
from support.java_programs import PROGRAMS, check, comment_on, jdk_tool, scenarios

FOLDER = PROGRAMS / "process"
SOURCES = sorted(FOLDER.glob("*.java"))
CASES = [(source, scenario) for source in SOURCES for scenario in scenarios(source)]
# A new JVM blocks on locks of its own too, so test_jvm_outcomes.py compares the fleeting states.
ON_THE_JVM = [case for case in CASES if not re.search("!$|RUNNABLE", comment_on(*case))]
LONGER = ("every-wait", "fixed-rate", "attributes", "standard-mbean", "fixed-values", "misuse")
each_case = pytest.mark.parametrize(
    ("source", "scenario"),
    [
        pytest.param(source, name, id=name, marks=[pytest.mark.slow] if name in LONGER else [])
        for source, name in CASES
    ],
)


def assert_as_commented(source, scenario, **options):
    expected = comment_on(source, scenario)
    result = check(source, scenario, spurious_wakeups=False, **options)
    if expected.endswith("!"):
        assert [each.kind for each in result.violations] == [expected[:-1]], result.errors
    else:
        assert result.verdict is Verdict.VERIFIED, (result.violations, result.errors)
        assert set(" ".join(result.output).split()) == set(expected.split())


@each_case
def test_outcomes(source, scenario):
    assert_as_commented(source, scenario)


@pytest.mark.slow
@each_case
def test_outcomes_without_reduction(source, scenario):
    assert_as_commented(source, scenario, reduction=False)


@pytest.mark.slow
def test_the_jvm_prints_only_what_the_comments_say(tmp_path, subtests):
    jdk_tool("javac", "-d", tmp_path, *SOURCES)
    java = [find_jdk().home / "bin" / "java", "-ea", "-XX:TieredStopAtLevel=1", "-cp", tmp_path]
    for source, scenario in ON_THE_JVM:
        with subtests.test(scenario):
            done = subprocess.run(
                [*java, source.stem, scenario],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                timeout=60,
                check=False,
            )
            assert (done.returncode, done.stderr) == (0, "")
            assert set() < set(done.stdout.split()) <= set(comment_on(source, scenario).split())


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["timer-order", "fixed-rate"])
def test_spurious_wake_ups_do_not_upset_a_timer(scenario):
    assert check(FOLDER / "Lifetimes.java", scenario).verdict is Verdict.VERIFIED


@pytest.mark.parametrize("reduction", [True, False])
def test_a_spurious_wake_up_shows_in_the_state_only_if_the_thread_goes_on(reduction):
    source = FOLDER / "ThreadStates.java"
    assert check(source, "stays-waiting", reduction=reduction).verdict is Verdict.VERIFIED
    assert "TERMINATED" in check(source, "notified", reduction=reduction).output


@pytest.mark.slow
def test_hooks_do_not_run_under_a_generated_harness(check_java):
    result = check_java("""
        class Service {
            private final Thread hook = new Thread(() -> { throw new AssertionError(); });

            Service() { Runtime.getRuntime().addShutdownHook(hook); }

            //@ ensures true;
            boolean close() { return Runtime.getRuntime().removeShutdownHook(hook); }
        }
    """)
    assert result.verdict is Verdict.VERIFIED, (result.violations, result.errors)
    assert any("Shutdown hooks do not run" in each.message for each in result.assumptions)


@pytest.mark.skipif(find_jdk().version < 25, reason="ScopedValue is final from JDK 25 on")
def test_a_scoped_value_is_bound_in_its_own_thread_and_scope(check_java):
    result = check_java("""
        class Main {
            static final ScopedValue<String> USER = ScopedValue.newInstance();
            static final ScopedValue<String> ROLE = ScopedValue.newInstance();

            public static void main(String[] args) throws Exception {
                int length = ScopedValue.where(USER, "ann").where(ROLE, null).call(() -> {
                    new Thread(() -> { assert USER.orElse("none").equals("none"); }).start();
                    ScopedValue.where(USER, "bob").run(() -> {
                        assert USER.get().equals("bob") && ROLE.isBound();
                    });
                    return USER.get().length();
                });
                assert length == 3 && !USER.isBound();
            }
        }
    """)
    assert result.verdict is Verdict.VERIFIED, (result.violations, result.errors)
