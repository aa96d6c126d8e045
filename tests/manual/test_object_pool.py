"""The hang of the case study on Commons Pool."""

import pytest

from support.command import check_json
from support.folders import ROOT
from support.maven_jars import jar


@pytest.mark.slow
@pytest.mark.parametrize("release", ["2.12.1", "2.13.1"])
def test_a_borrower_waits_for_ever_in_an_empty_pool(release):
    library = jar(f"org.apache.commons:commons-pool2:{release}")
    study = ROOT / "casestudies" / "object-pool"
    result = check_json("Invalidate.java", "--classpath", library, "--fixed-environment", cwd=study)
    [violation] = result["violations"]
    lines = (study / "Invalidate.java").read_text(encoding="utf-8").splitlines()
    assert violation["kind"] == "deadlock"
    assert lines[violation["line"] - 1].strip() == "pool.borrowObject();"
