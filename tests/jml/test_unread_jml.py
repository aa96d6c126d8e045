"""JML that a run does not check keeps it from passing, and is named."""

import os

import pytest

import jmlcheck
from jmlcheck.report.text import render_text
from support.projects import touch, write

MAIN = "public static void main(String[] args) {}"
BROKEN_BY_A_FORMATTER = (
    "// @ ensures x > 0;",
    "// @ensures x > 0;",
    "//\t@ public invariant x > 0; // why",
    "/* @ pure @ */",
    "/* @ requires x > 0 @*/",
    "// +RAC@ requires x > 0;",
    "// @ requires x > 0 &&\n// @     x < 9;",
    "// @ ensures x > 0 ||\n// x < -9;",
    "/*\n * @ requires x > 0; @ ensures x > 1; @\n */",
    "/* @ normal_behavior\n   @   assignable \\nothing;\n   @*/",
    "// @ ghost int g;",
    "// @ model import java.util.List;",
)
ORDINARY = (
    *("// @Override", "// @formatter:off", "// @author someone", "/* @param x the size; */"),
    *("// @ in progress", "// @requires a sorted list;", "// @private", "// @ -> at sign"),
    *("/** @ensures x > 0; */", "// +ESC@ requires x > 0;", "// mail me @ ensures x > 0;"),
    *('String s = "// @ ensures x > 0;";', "// @ model of the queue", "// @"),
)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def class_with(comments):
    """Each starts on a line whose number ends in 1."""
    members = (f"{each}\nvoid m{at}(int x) {{}}" for at, each in enumerate(comments))
    padded = "".join(each + "\n" * (10 - each.count("\n")) for each in members)
    write({"A.java": f"class A {{ {MAIN} {padded}}}"})
    return jmlcheck.check(["A.java"])


def test_a_space_before_the_at_sign():
    result = class_with(BROKEN_BY_A_FORMATTER)
    assert result.verdict == "inconclusive"
    lines = [each.place.line for each in result.reasons]
    assert lines == list(range(1, 10 * len(BROKEN_BY_A_FORMATTER), 10))
    assert render_text(result).count("A.java:1: not checked") == 1
    assert jmlcheck.lint(["A.java"]).listed == result.reasons
    assert jmlcheck.check(["A.java"]).reasons == result.reasons
    with pytest.raises(jmlcheck.InputError, match="a space before"):
        jmlcheck.translate(["A.java"])


def test_other_comments_with_an_at_sign():
    result = class_with(ORDINARY)
    assert (result.verdict, result.assumptions) == ("verified", ())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("own", "verdict"),
    [
        ("/*@ ensures false; @*/", "inconclusive"),
        ("/*@ requires x > 0; @*/", "verified"),
        ("/*@ spec_public @*/", "verified"),
    ],
)
def test_jml_that_a_specification_file_overrides(own, verdict):
    main = "public static void main(String[] args) { f(1); }"
    write({"A.java": f"class A {{ {main}\n{own} static void f(int x) {{}} }}"})
    write({"A.jml": "class A { /*@ requires x > 0; @*/ static void f(int x); }"})
    result = jmlcheck.check(["A.java"])
    assert result.verdict == verdict
    assert [str(each.place) for each in result.reasons] == ["A.java:2"] * (verdict != "verified")


@pytest.mark.slow
def test_the_root_of_a_build_names_all_that_it_leaves_out():
    touch("pom.xml")
    write({"src/main/java/A.java": f"class A {{ {MAIN} }}", "specs/A.jml": "class A {}"})
    write({"src/it/B.java": "class B { // @ invariant false;\n}", "src/C.java": "class C {}"})
    errors = jmlcheck.check(["."]).errors
    assert [each.place.file for each in errors] == ["./specs/A.jml", "./src/it/B.java"]
    assert jmlcheck.check(["src/main/java"]).verdict == "verified"


@pytest.mark.slow
def test_editors_litter_is_ignored():
    source = f"class A {{ {MAIN} }}"
    write({"A.java": source, ".history/A_1.java": source, "._A.java": b"\0\5\x16\7\xff"})
    write({"._A.jml": b"\0"})
    os.symlink("somebody@somewhere.1", ".#A.java")
    assert jmlcheck.check(["."]).verdict == "verified"
