"""Hard JML. Each `static void test...` in the folders of `semantics/` is a scenario.

Exactly the marked lines fail, and every clause is evaluated. Java's `assert` shows that weaving
did not change what the program does.
"""

import re
from pathlib import Path

import pytest

from support.jml_scenarios import marked, reported, search, unexercised

PROGRAMS = sorted(Path(__file__).parent.glob("semantics/jml/*.java"))
DIALECTS = sorted(Path(__file__).parent.glob("semantics/dialects/*.java"))
PROGRAMS += (pytest.param(each, marks=pytest.mark.slow) for each in DIALECTS)


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_program(program, tmp_path):
    source = program.read_text(encoding="utf-8")
    calls = [f"{program.stem}.{name}()" for name in re.findall(r"static void (test\w+)", source)]
    for reduction in (True, False) if "new Thread" in source else (True,):
        result = search(tmp_path / program.name, source, calls, reduction=reduction)
        assert reported(result) == marked(source), reduction
        assert not result.reasons
        assert not unexercised(result)
