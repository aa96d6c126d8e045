"""Under a generated harness, loops that sleep or time out end the search and hide no deadlock."""

import re

import pytest

import jmlcheck
from support.java_programs import PROGRAMS

TIMERS = PROGRAMS / "environment" / "Timers.java"
EXPECTED = dict(re.findall(r"(?m)^class (\w+) .*// (\w+)$", TIMERS.read_text(encoding="utf-8")))


def check(name, **options):
    # The limit only keeps a search that has no end from stalling the run.
    bounds = {"calls": 1, "prefix": 0, "max_states": 1_000_000}
    return jmlcheck.check([TIMERS], jmlcheck.Options(classes=(name,), **bounds, **options))


@pytest.mark.parametrize(
    "reduction", [True, pytest.param(False, marks=pytest.mark.slow)], ids=["reduced", "full"]
)
@pytest.mark.parametrize("name", EXPECTED)
def test_outcome(name, reduction):
    result = check(name, reduction=reduction)
    found = [each.kind for each in result.violations] or [result.verdict.value]
    assert found == [EXPECTED[name]], (result.errors, result.reasons)
    assert result.stats.states < 1_000_000


@pytest.mark.parametrize(
    ("name", "bound"),
    [
        ("SleepingDaemon", "own threads advance the clock at most 2 times"),
        ("PollsUntilADeadline", "in one call, 3 sleeps or time-outs advance the clock"),
    ],
)
def test_the_bound_is_listed(name, bound):
    assert any(bound in each for each in check(name).bounds)


def test_a_fixed_clock_is_enough_to_find_a_deadlock_beside_a_timer():
    [violation] = check("SilentGate", fixed_environment=True).violations
    assert violation.kind == "deadlock"
