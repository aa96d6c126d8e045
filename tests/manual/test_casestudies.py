"""The commands in the case studies' READMEs do what they say."""

import re
import shlex

import pytest

import jmlcheck
from support.command import check_json
from support.folders import ROOT

QUEUE = ROOT / "casestudies" / "linked-queue"
CLASSICS = QUEUE.parent / "classics"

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


CLASSIC_SECTION = re.compile(
    r"^jmlcheck check (?P<file>\S+) -- (?P<arguments>[^\n]+)$"
    r".*?^```diff\n-(?P<right>[^\n]+)\n\+(?P<wrong>[^\n]+)$"
    r".*?^```text\n(?P<kind>[\w-]+): (?P<clause>[^\n]+)$",
    re.MULTILINE | re.DOTALL,
)
STUDIES = list(CLASSIC_SECTION.finditer((CLASSICS / "README.md").read_text(encoding="utf-8")))
each_study = pytest.mark.parametrize("study", STUDIES, ids=lambda study: study["file"])
each_search = pytest.mark.parametrize("reduction", [True, False], ids=["reduced", "full"])


def check_classic(path, study, reduction):
    arguments = tuple(study["arguments"].split())
    return jmlcheck.check([path], jmlcheck.Options(arguments=arguments, reduction=reduction))


def test_every_classic_is_in_the_readme():
    files = sorted(path.name for path in CLASSICS.glob("*.java"))
    assert sorted(study["file"] for study in STUDIES) == files
    assert len(files) == 5


@each_study
@each_search
def test_classic_verifies(study, reduction):
    result = check_classic(CLASSICS / study["file"], study, reduction)
    assert result.verdict == "verified"
    assert result.unexercised == ()
    assert result.stats.dropped_paths == 0


@pytest.mark.slow
@each_study
@each_search
def test_a_clause_catches_the_seeded_bug(study, reduction, tmp_path):
    lines = (CLASSICS / study["file"]).read_text(encoding="utf-8").splitlines()
    assert lines.count(study["right"]) == 1
    lines[lines.index(study["right"])] = study["wrong"]
    patched = tmp_path / study["file"]
    patched.write_text("\n".join(lines), encoding="utf-8")
    [violation] = check_classic(patched, study, reduction).violations
    assert violation.kind == study["kind"]
    assert lines[violation.place.line - 1].endswith(study["clause"])
