"""Reductions lose nothing under a generated harness: random classes fare alike without them.

JMLCHECK_CLASS_SEEDS=0:2000 runs a longer range of seeds.
With `-s` each batch prints what it compared.
"""

import os
import random
from collections import Counter

import pytest

import jmlcheck
from jmlcheck import Technique
from support.random_shared_classes import random_shared_class

pytestmark = pytest.mark.kernel

FIRST, END = map(int, os.environ.get("JMLCHECK_CLASS_SEEDS", "0:6").split(":"))
BATCH = 20
MOST_STATES = 60_000
LARGER = {(2, 2): (2, 3), (3, 1): (3, 2)}
"""Threads and calls: two sizes that every class gets, and the size that follows each."""
SMALL = {(2, 2): 6_000, (3, 1): 1_500}
"""With fewer states than these, the size that follows is likely to fit with no reduction."""
UNREDUCED = {"reduction": False}
ONLY_MERGED = {"without": tuple(each.value for each in Technique if each is not Technique.MERGING)}
"""The baseline for a search that is too large with no reduction at all."""
PLACELESS = ("race", "deadlock", "linearizability")
"""Each is reported at one of several places, whichever the search meets first."""


def settings_of(seed, size):
    draw = random.Random(f"{seed} {size}")
    return {
        "classes": (f"C{seed}",),
        "threads": size[0],
        "calls": size[1],
        "prefix": draw.choice([0, 0, 1] if size in LARGER else [0]),
        "all_violations": draw.random() < 0.5,
        "allow_races": draw.random() < 0.3,
        "linearizable": draw.random() < 0.1,
        "spurious_wakeups": draw.random() < 0.6,
        "strict_entry": draw.random() < 0.05,
        "coverage": draw.random() < 0.2,
    }


def check(folder, settings, most_states=MOST_STATES):
    fixed = {"repairs": False, "reuse": False, "workers": 1, "max_states": most_states}
    result = jmlcheck.check([folder], jmlcheck.Options(**settings, **fixed))
    assert not result.errors, (settings, result.errors)
    return result


def is_cut(result):
    return any("the search reached" in each.message for each in result.reasons)


def behaviour(result, settings):
    """All of a result that does not depend on the order of the search."""
    seen = {"verdict": result.verdict}
    if result.violations and not settings["all_violations"]:
        return seen
    # Such a failure ends its path. A call that has begun and done nothing can put it off, and so
    # let another failure show, but merging leaves no room for such a call.
    if any(each.kind == "linearizability" or each.harm for each in result.violations):
        return seen
    seen["violations"] = {
        (each.kind, None if each.kind in PLACELESS else each.place.line)
        for each in (*result.violations, *result.allowed_races)
    }
    # Of the calls that can never exit, only the first that is met is named.
    seen["reasons"] = {each.message for each in result.reasons}
    # Of the clauses that make a method be read as `atomic`, only the first to fail is named.
    seen["assumptions"] = {each.message.partition(", since `")[0] for each in result.assumptions}
    # A map asks for the processors only when two updates of its count meet.
    seen["assumptions"] -= {"The machine has 2 processors."}
    # Whether the search for further calls was cut short depends on what the earlier ones spent.
    seen["excused"] = {(text.partition(", ")[0], line) for text, line in listed(result.excused)}
    own = f"{os.sep}{settings['classes'][0]}.java"
    seen["unexercised"] = listed(e for e in result.unexercised if e.place.file.endswith(own))
    if result.coverage:
        seen["lines"] = {e.reached for e in result.coverage.files if e.file.endswith(own)}
        seen["vacuous"] = {e for e in result.coverage.vacuities if e.place.file.endswith(own)}
    return seen


def listed(diagnostics):
    return {(each.message, each.place and each.place.line) for each in diagnostics}


def compare(folder, seed, size, counts, baseline=UNREDUCED):
    """Yields the differences at this size and, if nothing fails there, at the next one."""
    settings = settings_of(seed, size)
    full = check(folder, settings | baseline)
    if is_cut(full) and not full.violations:
        counts["too large"] += 1
        if baseline is UNREDUCED:
            yield from compare(folder, seed, size, counts, ONLY_MERGED)
        return
    reduced = check(folder, settings)
    if is_cut(reduced) and is_cut(full):
        counts["too large"] += 1
        return
    if is_cut(reduced):
        # It tries fewer calls first, so it can come later to a bug that needs many.
        reduced = check(folder, settings, 100 * MOST_STATES)
    # A search that was cut short after a violation has still settled the verdict.
    compared = settings | {"all_violations": False} if is_cut(full) else settings
    expected, actual = behaviour(full, compared), behaviour(reduced, compared)
    counts.update([str(full.verdict), "{}x{}".format(*size)])
    counts["beside merging"] += baseline is ONLY_MERGED
    counts["fewer states"] += reduced.stats.states < full.stats.states
    if keys := [key for key in expected if expected[key] != actual.get(key, expected[key])]:
        lines = (f"  {key}: {actual.get(key)}, and not {expected[key]}" for key in keys)
        yield "\n".join([f"seed {seed}, {settings}, beside {baseline}", *lines])
    elif size in LARGER and baseline is UNREDUCED and not full.violations:
        is_small = full.stats.states < SMALL[size]
        yield from compare(
            folder, seed, LARGER[size], counts, baseline if is_small else ONLY_MERGED
        )


@pytest.mark.parametrize("first", range(FIRST, END, BATCH))
def test_reductions_keep_the_results_of_generated_harnesses(first, tmp_path):
    seeds = range(first, min(first + BATCH, END))
    for seed in seeds:
        (tmp_path / f"C{seed}.java").write_text(random_shared_class(seed), encoding="utf-8")
    counts, differences = Counter(), []
    for seed in seeds:
        if found := [each for size in LARGER for each in compare(tmp_path, seed, size, counts)]:
            differences += [*found, random_shared_class(seed)]
    print(f"seeds from {first}: {dict(sorted(counts.items()))}")
    if differences:
        pytest.fail("\n".join(differences), pytrace=False)
    # Otherwise the comparison would be an empty one.
    if len(seeds) >= 6:
        assert min(counts["verified"], counts["violated"], counts["fewer states"]) > 0
