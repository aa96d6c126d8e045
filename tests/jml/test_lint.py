"""`jmlcheck lint`, how errors are shown, and files in other charsets."""

import json

import pytest

import jmlcheck
from jmlcheck import Diagnostic, Options, Place, Result, Verdict
from jmlcheck.report.text import render_text
from support.command import run

GOOD = """class A {
    int größe;
    //@ requires n > 0;
    //@ ensures größe == n + 1;
    //@ ensures (* all is well *);
    void set(int n) { größe = n; }
}
"""


def test_lint_needs_no_main_and_claims_nothing(write_java):
    path = write_java(GOOD)
    done = run("lint", path)
    assert done.returncode == 0
    assert done.stdout.startswith("no errors in 1 file, 3 clauses; nothing was run\n")
    assert "all is well" in " ".join(done.stdout.split())
    answer = json.loads(run("lint", "--format", "json", path).stdout)
    assert (answer["verdict"], answer["files"], answer["errors"]) == ("accepted", 1, [])
    assert [each["line"] for each in answer["listed"]] == [5]


def test_the_contract_of_a_model_method_is_listed(write_java):
    path = write_java("class A {\n//@ ensures false;\n//@ model int one() { return 1; }\n}")
    (listed,) = json.loads(run("lint", "--format", "json", path).stdout)["listed"]
    assert listed["line"] == 2
    assert "model method one is not checked" in listed["message"]


def test_lambdas_and_method_references_must_be_pure(write_java):
    clauses = "".join(
        f"//@ invariant java.util.Optional.of(this).map({function}).isPresent();\n"
        for function in ("A::next", "a -> a.next()")
    )
    errors = jmlcheck.lint(
        [write_java(f"class A {{ int next() {{ return 0; }}\n{clauses}}}")]
    ).errors
    assert [each.place.line for each in errors if "not marked pure" in each.message] == [2, 3]


def test_lint_checks_purity(write_java):
    path = write_java("class A { int n; int next() { return n++; }\n//@ invariant next() > 0;\n}")
    (error,) = jmlcheck.lint([path]).errors
    assert (error.place.line, "pure" in error.message) == (2, True)


def test_error_has_a_column_and_a_caret(write_java):
    path = write_java("class A { int count;\n/*@ pure @*/ int \\u0066() { return cuont; } }")
    done = run("lint", path)
    headline, source, caret = done.stdout.splitlines()
    assert done.returncode == 2
    assert headline.startswith(f"{path}:2:36: error: cannot find symbol")
    assert headline.endswith("did you mean `count`?")
    assert source[caret.index("^") :].startswith("cuont")
    answer = json.loads(run("lint", "--format=json", path).stdout)
    assert (answer["verdict"], answer["errors"][0]["column"]) == ("error", 36)


def test_all_errors_of_a_run_and_none_that_follow(write_java):
    path = write_java(
        """
        class A {
            //@ ghost int lost = 1 +;
            int count;
            //@ ensures lost > 0;
            void f() {}
            //@ requires first > 0 && second > 0;
            void g() {}
            //@ requires m != null;
            void h(Missing m) { int x = ""; }
        }
        """
    )
    errors = jmlcheck.lint([path]).errors
    assert [error.place.line for error in errors] == [2, 6, 6, 9, 9]
    pointed = [error.place.text[error.place.column - 1 :][:5] for error in errors]
    assert pointed == [";", "first", "secon", "Missi", '""; }']


@pytest.mark.parametrize(
    ("before", "shown", "cells"),
    [
        ("\t\ta\tb ", "a   b ", 6),
        ("名前 ", "名前 ", 5),
        ("e\u0301 ", "e\u0301 ", 2),
        ("\x1b[2J\u202e ", r"\x1b[2J\u202e ", 14),
        ("x" * 5000, "..." + "x" * 60, 63),
    ],
    ids=["tabs", "wide", "combining", "control", "long"],
)
def test_caret_lines_up(before, shown, cells):
    place = Place("A.java", 1, len(before) + 1, f"{before}here")
    text = render_text(Result(Verdict.ERROR, errors=(Diagnostic("wrong", place),)))
    assert text.splitlines()[1:] == [f"    {shown}here", " " * (4 + cells) + "^"]


@pytest.mark.parametrize(
    ("name", "codec", "word"),
    [
        ("Cp1252", "cp1252", "größe"),
        ("ISO8859_1", "latin-1", "größe"),
        ("UTF-16", "utf-16", "größe"),
        ("UTF-16", "utf-16-be", "größe"),
        ("GBK", "gbk", "大小"),
        ("windows-31j", "shift_jis", "表"),
    ],
)
def test_encoding(tmp_path, name, codec, word):
    path = tmp_path / "A.java"
    main = "public static void main(String[] args) { new A().set(1); } }"
    path.write_bytes((GOOD.replace("größe", word).removesuffix("}\n") + main).encode(codec))
    (violation,) = jmlcheck.check([path], Options(encoding=name)).violations
    assert (violation.place.line, violation.clause) == (4, f"ensures {word} == n + 1")
    # The answer for one charset is not the cached answer for another.
    message = jmlcheck.check([path]).errors[0].message
    assert "--encoding UTF-16" in message if name == "UTF-16" else "--encoding" in message


@pytest.mark.parametrize("name", ["Klingon", "hex", "unicode_escape", "", "a\0"])
def test_unknown_encoding(write_java, name):
    (error,) = jmlcheck.lint([write_java(GOOD)], Options(encoding=name)).errors
    assert "unknown charset" in error.message
