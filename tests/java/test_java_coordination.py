"""Synchronizers, pools and futures have exactly the outcomes that Java allows."""

import pytest

from jmlcheck.result import Verdict
from jmlcheck.translator.javac.jdk import find_jdk
from support.java_programs import PROGRAMS, check, comment_on, jdk_tool, scenarios

FOLDER = PROGRAMS / "coordination"
FIRST_WITH_VIRTUAL_THREADS, FIRST_WITHOUT_PINNING = 21, 24

ALONE = (
    "false true 1 false IllegalArgumentException 0 InterruptedException ok"
    " false 1 IllegalMonitorStateException"
    " true 0 false true 0 IllegalMonitorStateException false"
    " false true [a, c]2 false"
)
CANCELLED = "TimeoutException CancellationException false "
FLAG_MAY_LAG = {"saw ", "saw flag true", "saw flag false"}
OUTCOMES = {
    "Synchronizers": {
        "alone": {ALONE},
        "permit-is-kept": {"flag true"},
        "late-interrupt": {"InterruptedException", "passed"},
        "unfair-semaphore": {"am", "ma"},
        "fair-semaphore": {"am"},
        "write-condition": {"ab"},
        "own-synchronizer": {"ab"},
        "stamped": {"true", "wfalse"},
        "phases": {"abc2"},
        "exchange": {"InterruptedException", "ma"},
        "queues": {"bababaab", "babababa"},
        "offer-needs-taker": {"offered", "put"},
        "delays": {"abtrue"},
        "groups": {"NEW own thrown TERMINATED main"},
    },
    "Pools": {
        "fixed": {"ab", "ba"},
        "single": {"ab"},
        "own-pool": {"ab", "ba"},
        "saturated": {"RejectedExecutionException b terminated"},
        "own-scheduler": {"a"},
        "results": {"IllegalStateException inside y z -thread-1 RejectedExecutionException"},
        "completion-order": {"ab", "ba"},
        "reuse": {"same false", "same true"},
        "stop": {"InterruptedException1"},
        "cancel": {CANCELLED, CANCELLED + "InterruptedException"},
        "replaces-worker": {"next"},
        "overtakes": {"ab", "ba"},
        "late-interrupt": FLAG_MAY_LAG,
        "late-stop": FLAG_MAY_LAG,
        "own-late-stop": FLAG_MAY_LAG,
        "own-interrupt": {"ended"},
        "own-child-value": {"a"},
        "inherited-local": {"inherited", "null"},
        "kept-local": {"kept", "null"},
        "copied-exception": {"true true"},
        "reflective-cast": {"true"},
        "cast": {"a 0", "a 1"},
        "scheduled": {"abc", "acb", "cab"},
        "periodic": {"true"},
        "stages": {"a ab", "ba b"},
        "timed-stage": {"TimeoutException TimeoutException inside"},
        "recursion": {"2 IllegalStateException inside"},
        "parallel-stream": {"12 3", "21 3"},
        "quiescence": {"a"},
    },
    "VirtualThreads": {
        "builders": {"v8[] truetruefalsetrue"},
        "per-task": {"ab SUCCESS a", "ba SUCCESS ba"},
    },
}
VIOLATIONS = {
    "Synchronizers": {
        "permit-is-lost": "deadlock",
        "large-request-first": "deadlock",
        "writer-holds-up-readers": "deadlock",
    },
    "Pools": {"failed-assert": "assertion", "fork-races": "race"},
    "VirtualThreads": {"close-waits": "deadlock"},
}


def source_of(program: str):
    if program == "VirtualThreads" and find_jdk().version < FIRST_WITH_VIRTUAL_THREADS:
        pytest.skip("this JDK has no virtual threads")
    return FOLDER / f"{program}.java"


def pairs(table):
    return [(program, scenario) for program in table for scenario in table[program]]


@pytest.mark.parametrize("reduction", [True, False], ids=["reduced", "full"])
@pytest.mark.parametrize(("program", "scenario"), pairs(OUTCOMES))
def test_outcomes(program, scenario, reduction):
    result = check(source_of(program), scenario, reduction=reduction)
    assert result.verdict is Verdict.VERIFIED, result
    assert set(result.output) - {"\n"} == OUTCOMES[program][scenario]


@pytest.mark.parametrize(("program", "scenario"), pairs(VIOLATIONS))
def test_violations(program, scenario):
    result = check(source_of(program), scenario)
    assert [found.kind for found in result.violations] == [VIOLATIONS[program][scenario]], result


@pytest.mark.parametrize("scenario", scenarios(FOLDER / "Guarded.java"))
def test_contracts(scenario):
    result = check(FOLDER / "Guarded.java", scenario)
    broken = {"read-lock": ["postcondition"], "shuts-down": ["assignable"]}.get(scenario, [])
    assert [found.kind for found in result.violations][:1] == broken, result
    assert result.verdict is (Verdict.VIOLATED if broken else Verdict.VERIFIED)


@pytest.mark.slow
@pytest.mark.parametrize("reduction", [True, False], ids=["reduced", "full"])
@pytest.mark.parametrize("scenario", scenarios(FOLDER / "Stalls.java"))
def test_a_pool_has_only_the_threads_that_the_real_one_has(scenario, reduction):
    result = check(FOLDER / "Stalls.java", scenario, reduction=reduction)
    found = [each.kind for each in result.violations] or [result.verdict.value]
    assert found == [comment_on(FOLDER / "Stalls.java", scenario)], result


@pytest.mark.slow
@pytest.mark.parametrize(
    ("threads", "modifier"), [(3, "synchronized"), (2, "synchronized"), (3, "")]
)
def test_no_pass_where_virtual_threads_could_pin_every_carrier(tmp_path, threads, modifier):
    source_of("VirtualThreads")
    source = tmp_path / "Pins.java"
    source.write_text(
        f"class Pins {{ static {modifier} void work() {{}} public static void main(String[] a) {{"
        f" for (int i = 0; i < {threads}; i++) Thread.startVirtualThread(Pins::work); }} }}"
    )
    may_pin = threads > 2 and modifier and find_jdk().version < FIRST_WITHOUT_PINNING
    assert check(source).verdict is (Verdict.INCONCLUSIVE if may_pin else Verdict.VERIFIED)


@pytest.mark.parametrize("program", OUTCOMES)
def test_the_jvm_gives_only_these_outcomes(program):
    runs = list(OUTCOMES[program]) * 20
    lines = jdk_tool("java", "-XX:TieredStopAtLevel=1", source_of(program), *runs).splitlines()
    for scenario, line in zip(runs, lines, strict=True):
        assert line in OUTCOMES[program][scenario], scenario


@pytest.mark.parametrize("program", OUTCOMES)
def test_every_scenario_has_a_case(program):
    assert set(scenarios(FOLDER / f"{program}.java")) == {*OUTCOMES[program], *VIOLATIONS[program]}
