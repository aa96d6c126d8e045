"""The models add no actions and no state of their own, since either would multiply the search."""

import pytest

from jmlcheck.result import Verdict
from support.java_programs import PROGRAMS, check, comment_on, scenarios

SOURCE = PROGRAMS / "Actions.java"


def transitions(scenario: str) -> int:
    """With one thread and no reduction, each action is one more transition."""
    result = check(SOURCE, scenario, reduction=False)
    assert result.verdict is Verdict.VERIFIED, result
    return result.stats.transitions


@pytest.fixture(scope="module")
def baseline():
    return transitions("nothing")


@pytest.mark.parametrize("scenario", scenarios(SOURCE)[1:])
def test_number_of_actions(baseline, scenario):
    assert transitions(scenario) - baseline == int(comment_on(SOURCE, scenario))


def test_names_and_priorities_break_symmetry_only_once_read(write_java):
    source = write_java("""
        public class Workers {
            static volatile int count;

            public static void main(String[] args) {
                boolean differ = !args[0].equals("alike");
                if (args[0].equals("read")) Thread.currentThread().getName();
                for (int i = 1; i <= 3; i++) {
                    Thread worker = new Thread(() -> count++, differ ? "worker " + i : "worker");
                    worker.setPriority(differ ? i : 1);
                    worker.start();
                }
            }
        }
    """)
    alike, unread, read = (check(source, how).stats.states for how in ("alike", "unread", "read"))
    assert alike == unread < read
