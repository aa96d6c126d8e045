"""The commands in the case study's README do what it says."""

import re
import shlex
from pathlib import Path

import pytest
from command import check_json

QUEUE = Path(__file__).parent.parent / "casestudies" / "linked-queue"

# Each command, with the kind and the source line of everything that it must report.
LESSONS = {
    "corrected RuntimeCheck.java --main RuntimeCheck --all": {
        ("assertion", "assert oldTail.next == queue.tail;"),
    },
    "broken": {
        (
            "postcondition",
            r"//@ ensures head == \old(head.next) && \result == \old(head.next.item);",
        ),
    },
    "corrected": set(),
    "corrected -- 2": set(),
    "corrected TwoPasts.java --main TwoPasts --all": {
        ("postcondition", r"//@ ensures \old(queue.head.next) == null;"),
        ("postcondition", r"//@ ensures \old(queue.head.next) != null;"),
    },
}


def source_line(violation):
    lines = (QUEUE / violation["file"]).read_text(encoding="utf-8").splitlines()
    return lines[violation["line"] - 1].strip()


def test_these_are_the_commands_of_the_readme():
    readme = (QUEUE / "README.md").read_text(encoding="utf-8")
    assert re.findall(r"^jmlcheck check (.*)$", readme, re.MULTILINE) == list(LESSONS)


@pytest.mark.parametrize("command", LESSONS)
def test_lesson(command):
    result = check_json(*shlex.split(command), cwd=QUEUE)
    assert result["verdict"] == ("violated" if LESSONS[command] else "verified")
    assert {(each["kind"], source_line(each)) for each in result["violations"]} == LESSONS[command]
    if not LESSONS[command]:
        assert result["unexercised"] == []


def test_the_two_queues_differ_only_in_comments():
    def code(version):
        lines = (QUEUE / version / "LinkedQueue.java").read_text(encoding="utf-8").splitlines()
        return [line for line in lines if not line.strip().startswith("//")]

    assert code("broken") == code("corrected")
