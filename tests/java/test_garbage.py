"""Garbage does not count against the memory limit, and collecting it changes nothing."""

import pytest

from jmlcheck.result import Verdict

SOURCE = """
    class Scratch {
        record Link(int[] cells, /*@ nullable @*/ Link next) {}

        static /*@ nullable @*/ Link kept;

        //@ pure
        static int churn(int rounds, int size) {
            Link recent = null;
            for (int round = 0; round < rounds; round++) {
                int[] cells = new int[size];
                cells[0] = round;
                recent = new Link(cells, round % 3 == 0 ? null : recent);
            }
            return recent.cells[0] + recent.next.cells[0];
        }

        //@ ensures CLAUSE;
        static void work() { BODY }

        public static void main(String[] args) { work(); }
    }
"""
LIMIT = 32 << 20


@pytest.fixture
def check_work(check_java):
    def check(body, clause="true"):
        source = SOURCE.replace("BODY", body).replace("CLAUSE", clause)
        return check_java(source, max_memory=LIMIT, max_seconds=60)

    return check


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "clause"),
    [
        ("assert churn(3000, 10_000) == 5997;", "true"),
        ("assert churn(300_000, 1) == 599_997;", "true"),
        ("", "churn(3000, 10_000) == 5997"),
    ],
    ids=["large", "many", "in-a-clause"],
)
def test_garbage_is_free(body, clause, check_work):
    assert check_work(body, clause).verdict is Verdict.VERIFIED


@pytest.mark.slow
def test_what_is_alive_survives_and_a_failure_replays(check_work):
    body = "kept = new Link(new int[] {7}, null); kept.cells[0] += churn(300, 10_000);"
    assert check_work(body, "kept.cells[0] == 604").verdict is Verdict.VERIFIED
    [violation] = check_work(body, "kept.cells[0] == 7").violations
    assert violation.kind == "postcondition"


@pytest.mark.slow
def test_what_is_alive_counts(check_work):
    result = check_work("for (int i = 0; i < 3000; i++) kept = new Link(new int[10_000], kept);")
    [reason] = result.reasons
    assert "memory" in reason.message
