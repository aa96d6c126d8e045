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


def test_code_that_needs_the_jdk_opened_is_no_violation(check_java):
    result = check_java("""
        public class Opener {
            public static void main(String[] args) throws Exception {
                java.util.ArrayList.class.getDeclaredField("size").setAccessible(true);
            }
        }
    """)
    assert result.verdict is Verdict.ERROR
    assert "--add-opens" in result.errors[0].message
