"""The types of org.jmlspecs.models. `semantics/ModelTypes.java` has them in clauses."""

from jmlcheck.result import Verdict
from support.java_programs import PROGRAMS, check


def test_they_agree_with_the_collections_of_java_util():
    result = check(PROGRAMS / "ModelOracle.java")
    assert result.verdict is Verdict.VERIFIED, (result.errors, result.violations, result.reasons)
    assert "".join(result.output) == "agreed\n"
