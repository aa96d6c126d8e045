"""Random sequential programs print the same here as on the real JVM.

For a longer run, set a range of seeds: `JMLCHECK_JAVA_SEEDS=0:2000`.
"""

import os

import pytest

import jmlcheck
from jmlcheck.result import Verdict
from support.java_programs import jdk_tool
from support.random_java import batch

SEEDS = range(*map(int, os.environ.get("JMLCHECK_JAVA_SEEDS", "0:20").split(":")))
BATCH_SIZE = 50
BATCHES = [SEEDS[start : start + BATCH_SIZE] for start in range(0, len(SEEDS), BATCH_SIZE)]


def by_program(output: str) -> list[list[str]]:
    return [part.splitlines() for part in f"\n{output}".split("\nseed ")[1:]]


@pytest.mark.parametrize("seeds", BATCHES, ids=lambda seeds: f"{seeds.start}:{seeds.stop}")
def test_output_equals_the_jvms(tmp_path, seeds):
    source = tmp_path / "Batch.java"
    source.write_text(batch(seeds))
    result = jmlcheck.check([source], jmlcheck.Options(collect_output=True, max_seconds=300))
    assert result.verdict is Verdict.VERIFIED, (result.errors, result.violations, result.reasons)
    options = "-XX:TieredStopAtLevel=1", "-Duser.language=en", "-Duser.country=US"
    expected = by_program(jdk_tool("java", *options, source))
    assert len(expected) == len(seeds)
    # Each order of identity hashes that is tried prints all at once.
    assert result.output
    for output in result.output:
        for ours, theirs in zip(by_program(output), expected, strict=True):
            assert ours == theirs, f"seed {theirs[0]}"
