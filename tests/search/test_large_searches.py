"""A bound on pre-emptions, and what a search says of a program that never settles."""

import pytest

import jmlcheck
from support.command import run
from support.folders import TESTS

pytestmark = pytest.mark.kernel

PROGRAM = TESTS / "search" / "programs" / "Turns.java"


def check(scenario, **settings):
    return jmlcheck.check([PROGRAM], jmlcheck.Options(arguments=(scenario,), **settings))


@pytest.mark.parametrize("reduction", [True, False])
@pytest.mark.parametrize(
    ("scenario", "needed"),
    [
        ("lostUpdate", 1),
        ("seenHalfWay", 1),
        ("pingPong", 2),
        ("blocked", 1),
        ("asleep", 0),
        ("yielding", 0),
        ("timedWait", 0),
        ("spinning", 0),
        ("spinningForEver", 0),
    ],
)
def test_a_failure_is_found_with_the_preemptions_that_it_needs(scenario, needed, reduction):
    assert check(scenario, preemptions=needed, reduction=reduction).verdict == "violated"
    if needed:
        assert check(scenario, preemptions=needed - 1, reduction=reduction).verdict == "verified"


def test_a_search_that_is_too_large_names_the_bound_with_which_it_passes():
    cut = check("many", max_states=20_000)
    assert cut.verdict == "inconclusive"
    assert "too many schedules; --preemptions 2" in cut.reasons[-1].message
    done = run("check", PROGRAM, "--preemptions", "1", "--", "many")
    assert done.returncode == 0
    assert done.stdout.splitlines()[0].endswith("the harness with up to 1 pre-emption")


def test_a_bound_on_preemptions_is_not_for_temporal_properties():
    result = check("many", preemptions=1, ltl=("G {x == 0}",))
    assert "--preemptions is not for temporal properties" in result.errors[0].message


@pytest.mark.parametrize(
    ("scenario", "named"),
    [("counting", "Turns.x (now "), ("collecting", "the object in Turns.lines keeps changing")],
)
def test_a_limit_names_what_keeps_growing(scenario, named):
    result = check(scenario, max_states=12_000)
    assert result.verdict == "inconclusive"
    assert result.reasons[-1].message.startswith(named)


def test_the_counted_wakeups_of_a_timed_wait_get_a_bound():
    result = check("countedWakeups")
    assert result.verdict == "verified"
    assert any("wakes spuriously at most 2 times" in bound for bound in result.bounds)
