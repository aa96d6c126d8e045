"""The symbolic engine verifies no class that a generated harness breaks in three calls.

`JMLCHECK_CLASS_SEEDS=0:50` runs more seeds.
"""

import os
import random

import pytest

import jmlcheck
from support.random_classes import random_class

pytestmark = pytest.mark.slow

SEEDS = range(*map(int, os.environ.get("JMLCHECK_CLASS_SEEDS", "0:1").split(":")))
CLASSES = 30
ENOUGH = 4
"""Of each verdict. It is far below the usual count, so that no seed misses it by chance."""
RUNS = 9000
"""For the symbolic run, in which a costly method would take all the time that there is."""


def targets_by_class(paths, **options):
    """A harness has one target for a class, and a symbolic run has one for each method."""
    found = {path.stem: [] for path in paths}
    result = jmlcheck.check(paths, jmlcheck.Options(classes=tuple(found), **options))
    assert result.targets, [f"{each.place}: {each.message}" for each in result.errors]
    for each in result.targets:
        found[each.target.name.partition(".")[0]].append(each)
    assert all(found.values())
    return found


def described(violation):
    calls = "; ".join(call for _, calls in violation.scenario for call in calls)
    return f"line {violation.place.line}: {violation.message}, in {calls}"


@pytest.mark.parametrize("seed", SEEDS)
def test_no_class_that_a_harness_breaks_is_verified(write_java, monkeypatch, seed):
    # With its own harness as a safety net, a symbolic run would agree whatever the engine did.
    monkeypatch.setattr("jmlcheck.run.plans.symbolic.harness_findings", lambda *_: ())
    monkeypatch.setattr("jmlcheck.run.plans.symbolic._SPARE_WORK", 0)
    rng = random.Random(seed)
    sources = {f"C{at}": random_class(rng, f"C{at}") for at in range(CLASSES)}
    paths = [*map(write_java, sources.values())]
    concrete = targets_by_class(paths, threads=1, calls=3, prefix=0)
    symbolic = targets_by_class(paths, symbolic=True, max_states=RUNS)

    violated, verified, wrong, errors = 0, 0, [], []
    for name, source in sources.items():
        [harness], methods = concrete[name], symbolic[name]
        is_verified = all(each.verdict == "verified" for each in methods)
        violated += harness.verdict == "violated"
        verified += is_verified
        if is_verified and harness.violations:
            wrong.append(f"{name} is verified, but {described(harness.violations[0])}\n{source}")
        failed = [f"{it.target.name}: {e.message}" for it in (harness, *methods) for e in it.errors]
        if failed:
            errors.append("\n".join([*failed, source]))
    if wrong or errors:
        summary = f"{len(wrong)} classes are wrongly verified, and {len(errors)} have errors"
        pytest.fail("\n".join([summary, *wrong, *errors]), pytrace=False)
    assert violated >= ENOUGH
    assert verified >= ENOUGH
