"""Each thread, lock, condition and atomic feature has exactly the behaviours that Java allows."""

from dataclasses import dataclass

import pytest

from jmlcheck.result import Verdict
from support.java_programs import PROGRAMS, check, line_of, scenarios

FOLDER = PROGRAMS / "concurrent"


@dataclass(frozen=True)
class Expected:
    outcomes: frozenset[str] = frozenset()
    """Everything that some path prints, if nothing fails."""
    violation: str | None = None
    spurious_wakeups: bool = True


def prints(*outcomes: str, spurious_wakeups: bool = True) -> Expected:
    return Expected(frozenset(outcomes), spurious_wakeups=spurious_wakeups)


def prints_unless_woken_spuriously(*outcomes: str) -> Expected:
    return prints(*outcomes, spurious_wakeups=False)


def fails(kind: str) -> Expected:
    return Expected(violation=kind)


INTERRUPTED = "interrupted, flag false"
CASES = [
    ("Threads", "join-orders", prints("2")),
    ("Threads", "timed-join", prints("0 true", "0 false", "1 true", "1 false")),
    ("Threads", "join-cycle", fails("deadlock")),
    ("Threads", "sleep-orders-nothing", fails("race")),
    ("Threads", "started-twice", prints("1")),
    ("Threads", "interrupt-sleep", prints("slept", INTERRUPTED)),
    ("Threads", "interrupt-wait", prints(INTERRUPTED)),
    ("Threads", "interrupt-join", prints("joined", INTERRUPTED)),
    ("Threads", "daemon-inherited", prints("ended")),
    ("Threads", "left-waiting", fails("deadlock")),
    ("Threads", "default-names", prints("Thread-1", "Thread-2", "Thread-3")),
    ("Threads", "notify-any", prints_unless_woken_spuriously("a", "b")),
    ("Threads", "notify-every", prints_unless_woken_spuriously("ab", "ba")),
    ("Threads", "notify-and-interrupt", prints_unless_woken_spuriously("a", "b", INTERRUPTED)),
    (
        "Threads",
        "interrupt-and-notify",
        prints_unless_woken_spuriously("log a", "log ", INTERRUPTED),
    ),
    ("Threads", "late-interrupt", prints_unless_woken_spuriously("1", "0", INTERRUPTED)),
    ("Threads", "timed-wait", prints_unless_woken_spuriously("woke holding true")),
    ("Threads", "wait-zero", fails("deadlock")),
    ("Threads", "spurious", prints("0", "1")),
    ("Threads", "spurious", prints_unless_woken_spuriously("1")),
    ("Threads", "wait-on-thread", prints("1")),
    ("Threads", "join-releases-monitor", prints("1")),
    ("Threads", "torn-clone", fails("race")),
    ("Threads", "racing-copy", fails("race")),
    ("Threads", "exit-races", fails("exception")),
    ("Threads", "exit-ends-all", prints("leaving")),
    ("Threads", "exit-status", fails("assertion")),
    ("Threads", "root-cause", fails("exception")),
    ("Threads", "own-locals", prints("1")),
    ("Threads", "benign-caches", prints("6 0.5")),
    ("Threads", "shared-list", fails("race")),
    ("Locks", "excludes", prints("ab", "ba")),
    ("Locks", "monitor-is-another-lock", fails("race")),
    ("Locks", "opposite-order", fails("deadlock")),
    ("Locks", "try", prints("true", "false")),
    ("Locks", "try-timed", prints("true", "false")),
    ("Locks", "inspects", prints("true", "false")),
    ("Locks", "interruptible", prints("interrupted, holds 0")),
    ("Locks", "fair-interruptible", prints("interrupted, holds 0")),
    ("Locks", "not-interruptible", fails("deadlock")),
    ("Locks", "order", prints("abm", "amb", "bam", "bma", "mab", "mba")),
    ("Locks", "fair-order", prints("abm")),
    ("Locks", "fair-barges", prints("a", "am", "ma")),
    ("Locks", "signals-oldest", prints_unless_woken_spuriously("a1b")),
    (
        "Locks",
        "signals-all",
        prints_unless_woken_spuriously("abm", "amb", "bam", "bma", "mab", "mba"),
    ),
    ("Locks", "fair-signals-all", prints_unless_woken_spuriously("abm")),
    ("Locks", "other-condition", fails("deadlock")),
    ("Locks", "notify-is-no-signal", fails("deadlock")),
    ("Locks", "interrupts-await", prints("interrupted, holds 2")),
    ("Locks", "signal-then-interrupt", prints_unless_woken_spuriously("signalled, flag true")),
    (
        "Locks",
        "interrupt-then-signal",
        prints_unless_woken_spuriously("signalled, flag true", "interrupted, holds 1"),
    ),
    ("Locks", "fair-interrupted-queues", prints_unless_woken_spuriously("am")),
    ("Locks", "uninterruptible", prints_unless_woken_spuriously("signalled, flag true")),
    (
        "Locks",
        "timed-await",
        prints_unless_woken_spuriously(
            "false", "false with 0 waiting", "false with 1 waiting", "true with 1 waiting"
        ),
    ),
    ("Locks", "time-left", prints("-1", "0", "1")),
    ("Locks", "spurious", prints("woke ", "woke signalled")),
    ("Locks", "spurious", prints_unless_woken_spuriously("woke signalled")),
    ("Locks", "blocking-queue", prints("ab", "ba")),
    ("Atomics", "adds", prints(f"2 {2 << 32} 0 0")),
    ("Atomics", "get-then-set", prints("1 0 0 0", "2 0 0 0")),
    ("Atomics", "spin-lock", prints("0 0 0 2")),
    ("Atomics", "one-winner", prints("0 0 3 1")),
    ("Atomics", "retries", prints("2 0 2 0", "3 0 2 0")),
    ("Atomics", "weak-retried", prints("2 0 0 0")),
    ("Atomics", "weak-fails", prints("true true", "false false")),
    ("Choices", "range", prints("-1 false", "-1 true", "0 false", "0 true")),
    ("Choices", "top", prints(str(2**31 - 2), str(2**31 - 1))),
    ("Choices", "empty-range", fails("exception")),
    ("Choices", "assumed", prints("0", "3")),
    ("Choices", "jpf-ints", prints("20", "21", "30", "31")),
    ("Choices", "jpf-booleans", prints("false false", "false true", "true false", "true true")),
    ("Choices", "jpf-lists", prints("1.5", "1.25", "5.5", "5.25")),
    ("Choices", "jpf-assert", fails("assertion")),
    ("Choices", "jpf-atomic", prints("2")),
]


@pytest.mark.parametrize("reduction", [True, False], ids=["reduced", "full"])
@pytest.mark.parametrize(
    ("program", "scenario", "expected"), CASES, ids=[f"{case[0]}-{case[1]}" for case in CASES]
)
def test_behaviours(program, scenario, expected, reduction):
    result = check(
        FOLDER / f"{program}.java",
        scenario,
        reduction=reduction,
        spurious_wakeups=expected.spurious_wakeups,
    )
    if expected.violation:
        assert [found.kind for found in result.violations] == [expected.violation], result
    else:
        assert result.verdict is Verdict.VERIFIED, result
        assert set(result.output) == expected.outcomes


def test_every_scenario_has_a_case():
    written = {(source.stem, name) for source in FOLDER.iterdir() for name in scenarios(source)}
    assert written == {case[:2] for case in CASES} | {("Atomics", "weak-modes")}


def test_weak_modes_make_a_pass_inconclusive():
    result = check(FOLDER / "Atomics.java", "weak-modes")
    assert result.verdict is Verdict.INCONCLUSIVE
    assert set(result.output) == {"x2"}
    reasons = " ".join(reason.message for reason in result.reasons)
    for method in ("lazySet", "setRelease", "getAcquire", "setOpaque", "getPlain"):
        assert method in reasons
    allowed = check(FOLDER / "Atomics.java", "weak-modes", allow_races=True)
    assert allowed.verdict is Verdict.VERIFIED


def test_an_uncaught_exception_is_reported_at_its_root_cause():
    source = FOLDER / "Threads.java"
    (violation,) = check(source, "root-cause").violations
    assert violation.place.line == line_of(source, "// the root cause")
    assert "RuntimeException: outer, caused by java.lang.IllegalStateException: root" in (
        violation.message
    )


@pytest.mark.parametrize(
    ("program", "scenario", "topic"),
    [("Threads", "benign-caches", "Identity hashes"), ("Locks", "time-left", "awaitNanos")],
)
def test_assumptions_are_listed(program, scenario, topic):
    result = check(FOLDER / f"{program}.java", scenario)
    assert any(topic in assumption.message for assumption in result.assumptions)
