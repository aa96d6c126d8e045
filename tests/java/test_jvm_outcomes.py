"""Every outcome of many real runs of a concurrent program is among those that the checker finds.

JMLCHECK_OUTCOME_SEEDS=0:20 draws more programs, and JMLCHECK_OUTCOME_RUNS=5000 runs each longer.
"""

import os
import re
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck.result import Verdict
from jmlcheck.translator.javac.jdk import find_jdk
from jmlcheck.translator.weave.compile import runtime_classes
from support.java_programs import jdk_tool
from support.random_concurrent import SUBJECTS, program, source

FOLDER = Path(__file__).parent / "outcomes"
SHARED = [FOLDER / "Lanes.java", FOLDER / "Written.java"]
SEEDS = range(*map(int, os.environ.get("JMLCHECK_OUTCOME_SEEDS", "0:1").split(":")))
RUNS = os.environ.get("JMLCHECK_OUTCOME_RUNS", "300")

WRITTEN = re.findall(r"static String (\w+)\(\)", (FOLDER / "Written.java").read_text())
PROGRAMS = {
    **{name: f"return Written.{name}();" for name in WRITTEN},
    **{f"{each.name}{seed}": program(each, seed) for each in SUBJECTS for seed in SEEDS},
}


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    path = tmp_path_factory.mktemp("outcomes") / "Programs.java"
    path.write_text(source(PROGRAMS))
    return path


@pytest.fixture(scope="module")
def on_the_jvm(generated):
    """The outcomes of all programs, from one JVM."""
    classes = generated.parent / "classes"
    jdk_tool("javac", "-d", classes, generated, *SHARED, *(FOLDER / "jvm").glob("*.java"))
    # The common pool is as large as the model's, whatever the machine.
    options = "-XX:TieredStopAtLevel=1", "-Djava.util.concurrent.ForkJoinPool.common.parallelism=2"
    command = [find_jdk().home / "bin" / "java", *options, "-cp", classes, "Repeat", RUNS]
    done = subprocess.run([*command, *PROGRAMS], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    outcomes = defaultdict(set)
    for line in done.stdout.splitlines():
        name, _, outcome = line.partition("\t")
        outcomes[name].add(outcome)
    return outcomes


def outcomes_of(name, generated):
    chosen = jmlcheck.Options(
        main="Programs", arguments=(name,), collect_output=True, max_seconds=60
    )
    result = jmlcheck.check([generated, *SHARED, FOLDER / "checker"], chosen)
    assert result.verdict is Verdict.VERIFIED, (PROGRAMS[name], result)
    return set(result.output)


def missed(name, generated, on_the_jvm):
    assert on_the_jvm[name]
    return on_the_jvm[name] - outcomes_of(name, generated)


@pytest.mark.slow
def test_real_outcomes_are_among_ours(generated, on_the_jvm, subtests):
    # One test, so that parallel workers do not each run the JVM.
    for name, body in PROGRAMS.items():
        with subtests.test(name):
            assert not missed(name, generated, on_the_jvm), body


def test_a_terminated_pools_text_may_count_a_leaving_worker(generated):
    """The JVM shows this too seldom for the comparison to rely on."""
    assert any("[Terminated, pool size = 1," in each for each in outcomes_of("poolText", generated))


def test_every_model_has_a_program():
    classes = (e for e in runtime_classes(find_jdk()) if e.startswith("java/util/concurrent/"))
    names = {re.sub(r"\$.*|_Patch", "", each) for each in classes}
    of_the_jdk = set(jdk_tool("jimage", "list", find_jdk().home / "lib" / "modules").split())
    modelled = {Path(name).name for name in names if f"{name}.class" in of_the_jdk}
    code = [(FOLDER / "Written.java").read_text()]
    code += (text for each in SUBJECTS for text in (each.set_up, *each.operations))
    assert {"ForkJoinPool", "AtomicLong"} <= modelled
    assert not modelled - set(re.findall(r"\w+", " ".join(code)))
