"""What varies from run to run on a JVM: hashes, orders, the collector, and the rounds of timers."""

import pytest

import jmlcheck
from jmlcheck.result import Verdict
from support.java_programs import PROGRAMS, check, comment_on, scenarios

IDENTITIES, REFERENCES, ENDLESS, VARYING = (
    PROGRAMS / "environment" / f"{name}.java"
    for name in ("Identities", "References", "Endless", "Varying")
)
MOST_STATES = 300_000
"""It only keeps a search that has no end from stalling the run."""


def outcome(result):
    assert result.stats.states < MOST_STATES
    return " ".join(each.kind for each in result.violations) or result.verdict.value


def words_of(result):
    (violation,) = result.violations
    return [phrase for step in violation.trace for phrase in step.gist]


@pytest.mark.slow
@pytest.mark.parametrize("reduction", [True, False], ids=["reduced", "full"])
@pytest.mark.parametrize(
    ("source", "scenario"),
    [
        pytest.param(source, each, id=f"{source.stem}-{each}")
        for source in (IDENTITIES, REFERENCES, ENDLESS)
        for each in scenarios(source)
    ],
)
def test_scenario(source, scenario, reduction):
    result = check(source, scenario, reduction=reduction, max_states=MOST_STATES)
    assert outcome(result) == comment_on(source, scenario), (result.errors, result.reasons)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("EnumKeys", "verified"),
        ("FirstOfASet", "verified"),
        ("WeakCache", "verified"),
        ("WeakCacheReadTwice", "exception"),
        ("CountsItsRounds", "verified"),
        ("CountsItsRoundsSilently", "deadlock"),
    ],
)
def test_under_a_generated_harness(name, expected):
    sizes = {"calls": 2, "prefix": 0, "max_states": MOST_STATES}
    is_atomic = name in ("EnumKeys", "FirstOfASet", "WeakCache")
    options = jmlcheck.Options(classes=(name,), linearizable=is_atomic, **sizes)
    result = jmlcheck.check([VARYING], options)
    assert outcome(result) == expected, (result.errors, result.reasons)


@pytest.mark.parametrize("scenario", ["set-of", "enum-set"])
def test_the_two_orders_are_opposite(scenario):
    result = check(IDENTITIES, scenario)
    one, other = (each.strip("[]").split(", ") for each in set(result.output))
    assert one == other[::-1]
    assert any("forwards and backwards" in bound for bound in result.bounds)


def test_a_program_that_never_iterates_has_one_order():
    assert not any("backwards" in bound for bound in check(IDENTITIES, "churn").bounds)


def test_a_trace_shows_the_collector():
    assert "the garbage collector runs" in words_of(check(REFERENCES, "weak"))


@pytest.mark.parametrize(
    ("condition", "words"),
    [("!= 1", "the clock moves by 1 ms"), ("<= 1", "the clock jumps by 400 days")],
)
def test_a_trace_shows_the_clock_move(check_java, condition, words):
    result = check_java(f"""
        class Main {{
            public static void main(String[] args) {{
                long start = System.currentTimeMillis();
                assert System.currentTimeMillis() - start {condition};
            }}
        }}
    """)
    assert words in words_of(result)


def test_only_endless_rounds_get_a_bound(check_java):
    finite = check_java("""
        class Main {
            public static void main(String[] args) throws Exception {
                long start = System.currentTimeMillis();
                for (int i = 0; i < 1000; i++) Thread.sleep(1);
                assert System.currentTimeMillis() - start >= 1000;
            }
        }
    """)
    assert finite.verdict is Verdict.VERIFIED
    assert not any("rounds" in bound for bound in finite.bounds)
    assert any("rounds of a timer" in bound for bound in check(ENDLESS, "sleep").bounds)
