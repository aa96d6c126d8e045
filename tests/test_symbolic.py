"""Methods that are checked for all inputs.

In `symbolic/`, the comment on a method's first line is its answer: a verdict or a violation's kind,
and after a colon a part of the reason, the error or the input.
"""

import re
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck import Options
from jmlcheck.report.examples import input_lines

ANSWER = re.compile(r"(\w+)\([^()]*\)[\w ]*\{.* // ([\w-]+)(?:: (.*))?$", re.MULTILINE)
PROGRAMS = sorted(Path(__file__).parent.glob("symbolic/*.java"))


def answer_of(target):
    said = [each.message for each in (*target.errors, *target.reasons)]
    if not target.violations:
        return str(target.verdict), " ".join(said)
    return target.violations[0].kind, "\n".join(input_lines(target.violations[0].example))


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_each_method_gets_its_answer(program):
    answers = {
        f"{name}.new" if name[0].isupper() else name: answer
        for name, *answer in ANSWER.findall(program.read_text(encoding="utf-8"))
    }
    result = jmlcheck.check([program], Options(symbolic=True, checked_methods=tuple(answers)))
    assert len(result.targets) >= len(answers), result.errors
    wrong = {}
    for name, (kind, text) in answers.items():
        target = next(e for e in result.targets if re.search(rf"\b{name}\(", e.target.name))
        found, said = answer_of(target)
        if found != kind or text not in said:
            wrong[name] = found, said
    assert wrong == {}
