"""An unchecked exception that ends a task is a violation if nothing reads its future."""

import re

import pytest

import jmlcheck
from jmlcheck.result import Verdict
from support.java_programs import PROGRAMS, check, comment_on, line_of, scenarios

UNREAD = PROGRAMS / "coordination" / "Unread.java"
SERVICES = PROGRAMS / "coordination" / "Services.java"
QUICK = ("dropped", "got")


def judge(result, fate, line):
    found = [(each.kind, each.place.line) for each in result.violations]
    assert found == ([("exception", line)] if fate == "lost" else []), result
    assert result.verdict is (Verdict.VIOLATED if found else Verdict.VERIFIED), result


@pytest.mark.parametrize("reduction", [True, False], ids=["reduced", "full"])
@pytest.mark.parametrize(
    "scenario",
    [
        pytest.param(each, marks=[] if each in QUICK else pytest.mark.slow)
        for each in scenarios(UNREAD)
    ],
)
def test_under_a_main(scenario, reduction):
    result = check(UNREAD, scenario, reduction=reduction)
    judge(result, comment_on(UNREAD, scenario), line_of(UNREAD, '"lost"'))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "fate"), re.findall(r"class (\w+) { // (\w+)", SERVICES.read_text())
)
def test_under_a_generated_harness(name, fate):
    result = jmlcheck.check([SERVICES], jmlcheck.Options(classes=(name,), threads=1, calls=3))
    judge(result, fate, line_of(SERVICES, "IllegalStateException"))


def test_the_report_names_the_exception():
    (found,) = check(UNREAD, "passed-on").violations
    assert found.message.endswith("nothing reads its future: java.lang.IllegalStateException: lost")
