"""The case studies on Debian's jars find what their README says."""

import pytest

from support.command import check_json
from support.folders import ROOT
from support.system_jars import jars

STUDIES = ROOT / "casestudies" / "libraries"
JARS = {"Channels": "concurrent", "Queues": "jctools-core", "Guava": "guava"}

pytestmark = pytest.mark.slow

# The kinds of all the violations.
FINDINGS = {
    **{
        ("Channels", f"{channel} {scenario}"): []
        for channel in ("LinkedQueue", "BoundedBuffer")
        for scenario in ("exchange", "order", "cancel")
    },
    ("Channels", "BoundedBuffer peek"): [],
    ("Channels", "LinkedQueue peek"): ["assertion", "race", "race"],
    ("Queues", "Mpsc exchange"): [],
    ("Queues", "Mpmc exchange"): [],
    ("Queues", "Spsc exchange"): ["assertion"],
    ("Queues", "Mpmc peek"): ["assertion"],
    ("Guava", "memoize"): [],
    ("Guava", "multiset"): [],
    ("Guava", "future"): [],
}


def study(harness, arguments, *options):
    (jar,) = jars(JARS[harness])
    words = f"{harness}.java", "--classpath", jar, *options, "--", *arguments.split()
    return check_json(*words, cwd=STUDIES)


@pytest.mark.parametrize(("harness", "arguments"), FINDINGS)
def test_finding(harness, arguments):
    assert f"`{arguments}`" in (STUDIES / "README.md").read_text(encoding="utf-8")
    result = study(harness, arguments, "--allow-races" if harness == "Queues" else "--all")
    kinds = FINDINGS[harness, arguments]
    assert result["verdict"] == ("violated" if kinds else "verified"), result["errors"]
    assert sorted(each["kind"] for each in result["violations"]) == kinds


def test_a_jars_weak_mode_makes_a_pass_inconclusive():
    result = study("Queues", "Mpsc exchange")
    assert result["verdict"] == "inconclusive"
    assert any("Unsafe.putOrderedObject" in each["message"] for each in result["reasons"])
