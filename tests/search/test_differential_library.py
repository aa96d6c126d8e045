"""Reductions lose no outcome of a program on the locks, collections and futures of the JDK.

JMLCHECK_LIBRARY_SEEDS=0:2000 runs a longer range of seeds.
"""

import os

import pytest

import jmlcheck
from support.folders import TESTS
from support.random_concurrent import SUBJECTS, WATCHED, program, source

pytestmark = pytest.mark.kernel

FIRST, END = map(int, os.environ.get("JMLCHECK_LIBRARY_SEEDS", "0:6").split(":"))
BATCH = 50
MOST_STATES = 100_000
FOLDER = TESTS / "java" / "outcomes"
_MERGED = "hashMap", "unfairReadWrite", "stage", "linkedQueue", "fairReadWrite", "futureTask"
_FIRST = [*WATCHED, *(each for each in SUBJECTS if each.name in _MERGED)]
"""These have the most to gain from a reduction, so they come first and most often."""
TURNS = _FIRST * 6 + SUBJECTS


def check(path, seed, *, reduction):
    options = jmlcheck.Options(
        main="Programs",
        arguments=(f"p{seed}",),
        collect_output=True,
        max_states=MOST_STATES,
        reduction=reduction,
    )
    return jmlcheck.check([path, FOLDER / "Lanes.java", FOLDER / "checker"], options)


@pytest.mark.parametrize("first", range(FIRST, END, BATCH))
def test_reductions_keep_the_outcomes_of_the_library(first, tmp_path):
    seeds = range(first, min(first + BATCH, END))
    bodies = {seed: program(TURNS[seed % len(TURNS)], seed) for seed in seeds}
    path = tmp_path / "Programs.java"
    path.write_text(source({f"p{seed}": body for seed, body in bodies.items()}), encoding="utf-8")
    whole, differences = 0, []
    for seed, body in bodies.items():
        reduced, full = check(path, seed, reduction=True), check(path, seed, reduction=False)
        for each in (reduced, full):
            assert each.errors + each.violations == (), (seed, body)
        # What a search printed before it was cut short are outcomes all the same.
        lost = set() if reduced.reasons else set(full.output) - set(reduced.output)
        added = set() if full.reasons else set(reduced.output) - set(full.output)
        whole += bool(full.output) and not (full.reasons or reduced.reasons)
        if lost or added:
            differences.append(f"seed {seed} loses {lost} and adds {added}:\n{body}")
    if differences:
        pytest.fail("\n".join(differences), pytrace=False)
    # Otherwise the comparison would be an empty one.
    assert whole >= len(seeds) // 2
