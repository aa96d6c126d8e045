"""When contracts are checked, and what a search may conclude. Every answer holds in both modes.

A program in `semantics/` runs the scenario that its argument names. The comment on a scenario's
line is its answer: `verified`, `inconclusive: TEXT`, `error: TEXT`, or a violation's kind. A
violation is at the line whose comment is `at SCENARIO`, with any other scenarios after commas.
"""

import re
from pathlib import Path

import pytest

from support.java_programs import check, comment_on, line_of, scenarios

pytestmark = pytest.mark.kernel

SCENARIOS = [
    pytest.param(source, name, id=f"{source.stem}/{name}")
    for source in sorted(Path(__file__).parent.glob("semantics/*.java"))
    for name in scenarios(source)
]


def marked_lines(source, scenario):
    marks = (re.search(r"// at (.*)", line) for line in source.read_text().splitlines())
    return [n for n, mark in enumerate(marks, 1) if mark and scenario in mark[1].split(", ")]


@pytest.mark.parametrize(("source", "scenario"), SCENARIOS)
def test_scenario(source, scenario):
    answer, _, text = comment_on(source, scenario).partition(": ")
    for reduction in (True, False):
        result = check(source, scenario, reduction=reduction)
        if answer in ("verified", "inconclusive", "error"):
            assert result.verdict == answer, (reduction, result)
            assert text in " ".join(each.message for each in (*result.reasons, *result.errors))
        else:
            assert result.violations, (reduction, result)
            first = result.violations[0]
            assert first.kind == answer, (reduction, first)
            assert first.place.line in marked_lines(source, scenario), (reduction, first)


def test_a_false_precondition_names_the_call():
    source = Path(__file__).parent / "semantics" / "Inheritance.java"
    (violation,) = check(source, "generic").violations
    places = {note.message: note.place.line for note in violation.notes}
    assert places["the call is here"] == line_of(source, 'case "generic" ')
