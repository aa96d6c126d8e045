"""A proposition sees of a thread-safe collection all that a thread could, and no more."""

import pytest

from support.java_programs import PROGRAMS, check, comment_on, scenarios

SOURCE = PROGRAMS / "races" / "Watched.java"


@pytest.mark.slow
@pytest.mark.parametrize("scenario", scenarios(SOURCE))
def test_formula(scenario):
    verdict, _, formula = comment_on(SOURCE, scenario).partition(": ")
    result = check(SOURCE, scenario, ltl=(formula,))
    assert (result.errors, result.reasons) == ((), ())
    assert [each.kind for each in result.violations] == ["temporal"] * (verdict == "fails")
