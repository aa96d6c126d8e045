"""The reports for CI, where the targets are methods."""

import json
from xml.etree import ElementTree

from jmlcheck.report.github import render_github
from jmlcheck.report.junit import render_junit
from jmlcheck.report.sarif import render_sarif

SOURCE = """
    package shop;
    public class Till {
        //@ ensures \\result != 1234;
        static int same(int cents, String note) { return cents; }

        //@ ensures \\result >= 0;
        static int sign(int cents) { return cents > 0 ? 1 : 0; }
    }
"""
INPUT = 'cents = 1234, note = ""'


def test_they_count_paths_and_give_the_input(check_java):
    result = check_java(SOURCE, symbolic=True)
    same, sign = ElementTree.fromstring(render_junit(result)).iter("testcase")
    assert (same.get("classname"), same.get("name")) == ("shop.Till", "same(int, String)")
    assert same.find("failure").get("message").endswith(f"is false; input: {INPUT}")
    assert sign.findtext("system-out").startswith("verified, 2 paths\n")

    (log,) = json.loads(render_sarif(result))["runs"]
    (found,) = log["results"]
    assert found["message"]["text"].endswith(f"input:\n  {INPUT}")
    assert found["codeFlows"][0]["message"]["text"] == "The path"
    assert log["properties"]["targets"][1]["paths"] == 2

    command, *text = render_github(result).splitlines()
    assert f"%0AInput:%0A  {INPUT}" in command
    assert "states" not in " ".join(text).lower()
