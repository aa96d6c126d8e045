"""Reductions, orders of search and workers lose nothing: random programs behave alike with each.

JMLCHECK_SEEDS=0:20000 runs a longer range of seeds.
"""

import os
from collections import Counter

import pytest

from jmlcheck import Options, SearchOrder, Technique
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.explicit.search import Request, search, search_loaded
from jmlcheck.engines.findings import FindingKind
from support.random_bir import random_program

pytestmark = pytest.mark.kernel

FIRST, END = map(int, os.environ.get("JMLCHECK_SEEDS", "0:600").split(":"))
BATCH = 100


def behaviour(seed, *, collect_output=True, **settings):
    options = Options(
        **settings,
        all_violations=True,
        allow_races=True,
        collect_output=collect_output,
        spurious_wakeups=seed % 3 != 0,
        strict_entry=seed % 7 == 0,
    )
    found = search(random_program(seed), options)
    assert found.limit is None
    assert found.refusal is None
    return {
        "violations": set(map(identity, found.violations)),
        "outcomes": set(found.output),
        "gaps": {gap for gap, _ in found.gaps},
    }, found.stats.states


def identity(finding):
    if finding.kind is FindingKind.RACE:
        return "race", frozenset(event.place for event in finding.trace[-2:])
    return (finding.claim.kind, finding.place) if finding.claim else ("deadlock", None)


@pytest.fixture(autouse=True)
def _spare_no_small_program(monkeypatch):
    monkeypatch.setattr("jmlcheck.engines.explicit.search.PARKS_FROM", 0)
    monkeypatch.setattr("jmlcheck.engines.explicit.search.CLEARS_FROM", 12)


@pytest.mark.parametrize("first", range(FIRST, END, BATCH))
def test_reductions_keep_violations_and_outcomes(first):
    kinds, gains, techniques = Counter(), 0, list(Technique)
    for seed in range(first, first + BATCH):
        full, full_states = behaviour(seed, reduction=False, without=(Technique.PARKING,))
        reduced, reduced_states = behaviour(seed)
        assert reduced == full, f"seed {seed}"
        if (left_out := techniques[seed % len(techniques)]) is not Technique.MERGING:
            assert behaviour(seed, without=(left_out,))[0] == full, f"seed {seed}, {left_out}"
        kinds.update({kind for kind, _ in full["violations"]} or {"none"})
        gains += reduced_states < full_states
    # Otherwise the comparison would be an empty one.
    assert gains > BATCH * 0.8
    assert {"none", "race", "postcondition"} <= kinds.keys()


@pytest.mark.parametrize("first", range(FIRST, END, 2 * BATCH))
def test_a_bound_on_preemptions_loses_only_the_schedules_past_it(first):
    def failures(seed, **settings):
        found = behaviour(seed, collect_output=False, **settings)[0]["violations"]
        return {each for each in found if each[0] != "race"}

    cut = 0
    for seed in range(first, first + BATCH):
        whole, most = failures(seed), seed % 3
        stepwise = failures(seed, preemptions=most, reduction=False)
        assert stepwise <= failures(seed, preemptions=most) <= whole, f"seed {seed}"
        assert failures(seed, preemptions=100) == whole, f"seed {seed}"
        cut += stepwise < whole
    assert cut > 0


def test_a_call_answers_only_for_the_checks_that_its_path_skipped():
    """In this program a call excuses an invariant on some paths, and deadlocks only on others."""
    assert behaviour(3761)[0] == behaviour(3761, reduction=False)[0]


@pytest.mark.parametrize("first", range(FIRST, END, 2 * BATCH))
def test_sleep_sets_and_parking_keep_every_state(first):
    transitions, doubled = Counter(), 0
    for seed in range(first, first + BATCH):
        plain = (Technique.DEAD_FIELDS, Technique.SYMMETRY)
        # The later searches know all that the first has learnt.
        loader, counts = Loader(random_program(seed)), []
        for without in ((Technique.SLEEP_SETS,), (), (Technique.SLEEP_SETS, Technique.PARKING)):
            options = Options(all_violations=True, allow_races=True, without=plain + without)
            stats = search_loaded(loader, Request(options, shrinks=False)).stats
            counts.append(stats.states)
            transitions[without] += stats.transitions
        assert counts[0] == counts[1] >= counts[2], f"seed {seed}"
        # Parcels that are made again on different paths can give one state two forms.
        doubled += counts[1] > counts[2]
    assert doubled <= 2
    assert transitions[()] < transitions[Technique.SLEEP_SETS,]


@pytest.mark.slow
@pytest.mark.parametrize("first", range(FIRST, END, 2 * BATCH))
def test_orders_and_workers_come_to_the_same_states(first, monkeypatch):
    orders = [SearchOrder.BFS, SearchOrder.BOUNDED, SearchOrder.DFS, SearchOrder.RANDOM]
    for seed in range(first, first + BATCH):
        # Gathering output keeps the workers out.
        common = {"collect_output": False, "reduction": seed % 3 != 0}
        plain, states = behaviour(seed, search=SearchOrder.DFS, **common)
        with monkeypatch.context() as patch:
            patch.setattr("jmlcheck.engines.explicit.search.BATCHES_FROM", 0)
            other, its_states = behaviour(seed, search=orders[seed % 4], workers=3, **common)
        assert other == plain, f"seed {seed}"
        # With reduction, what the search learns depends on the order in which it meets things.
        assert common["reduction"] or its_states == states, f"seed {seed}"
