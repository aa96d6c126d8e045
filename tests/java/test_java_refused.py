"""What has no model ends in an error that names it, at the user's line."""

import pytest

from jmlcheck.result import Verdict
from support.java_programs import PROGRAMS, check, comment_on, line_of, scenarios

SOURCE = PROGRAMS / "Refused.java"


@pytest.mark.parametrize("scenario", scenarios(SOURCE))
def test_refusal(scenario):
    result = check(SOURCE, scenario)
    assert result.verdict is Verdict.ERROR
    (error,) = result.errors
    assert comment_on(SOURCE, scenario) in error.message
    assert error.place.line == line_of(SOURCE, f'case "{scenario}"')
