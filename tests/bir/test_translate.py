"""`jmlcheck translate`."""

import re

import pytest

import jmlcheck
from jmlcheck.bir.printer import RESERVED
from jmlcheck.translator.listing.text import GRAMMAR
from support.command import run
from support.folders import TESTS

COUNTER = r"""
public class Counter {
    int count;
    //@ invariant count >= 0;

    //@ requires step > 0;
    //@ assignable count;
    //@ ensures count == \old(count) + step;
    synchronized void add(int step) {
        count += step;
    }
}
"""


def test_checks_are_printed_beside_their_clauses(write_java):
    path = write_java(COUNTER)
    done = run("translate", path.name, cwd=path.parent)
    assert done.returncode == 0
    function = done.stdout.partition("function `Counter.add(int)`")[2].partition("\n\n")[0]
    in_order = [
        "entry atomic",
        "// Counter.java:5: requires step > 0",
        "fail precondition",
        "// Counter.java:6: assignable count",
        "restrict",
        "exit atomic",
        r"// Counter.java:7: ensures count == \old(count) + step",
        "fail postcondition",
        "lock(this",
        "enter `Counter.add`(this, step)",
        "this.count := ",
        "unlock(this)",
        "leave `Counter.add`",
    ]
    assert re.search(".*".join(map(re.escape, in_order)), function, re.DOTALL), function
    assert "// Counter.java:3: invariant count >= 0" in done.stdout


def test_the_printer_quotes_every_keyword():
    keywords = set(re.findall(r'"([a-z_]+)"', GRAMMAR.read_text(encoding="utf-8")))
    assert "function" in keywords
    assert keywords <= RESERVED


def test_text_cannot_break_out_of_a_literal(write_java):
    source = 'public class Odd { String text = "a\\n}\\u001b[31m\\ud800"; }'
    text = jmlcheck.translate([write_java(source)])
    assert r'"a\n}\u001b[31m\ud800"' in text


@pytest.mark.parametrize("name", ["java/DataTypes", "java/Streams", "contracts/QueueExtractOuter"])
def test_every_jump_has_its_label(name):
    text = jmlcheck.translate([TESTS / "cases" / f"{name}.java"])
    functions = text.split("\n  function ")[1:]
    assert functions
    for function in functions:
        assert set(re.findall(r"goto (l\d+)", function)) <= set(
            re.findall(r"loc (l\d+):", function)
        )
