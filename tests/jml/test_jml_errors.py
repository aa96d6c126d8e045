"""JML that is wrong, misplaced or not built is an error at its line. None of it is skipped."""

import re
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck.result import InputError
from jmlcheck.translator.classes.classpath import ClassPath
from jmlcheck.translator.javac.jdk import find_jdk
from jmlcheck.translator.source.sources import read_sources
from jmlcheck.translator.weave.compile import compile_sources

INTERNAL = r"\$jml\$\w|jmlcheck\.spec|\n"


@pytest.fixture
def errors_of(tmp_path):
    def run(source):
        path = tmp_path / "A.java"
        path.write_text(source, encoding="utf-8")
        with pytest.raises(InputError) as raised:
            compile_sources(
                read_sources([str(path)]), find_jdk(), ClassPath((), 0), nullable_by_default=False
            )
        errors = raised.value.diagnostics
        assert {error.place.file for error in errors} == {str(path)}
        assert not any(re.search(INTERNAL, e.message) for e in errors)
        return [(error.place.line, error.message) for error in errors]

    return run


def assert_one_error(errors, line, mentions):
    assert [at for at, _ in errors] == [line]
    assert mentions in errors[0][1]


def assert_one_error_each(folder, cases):
    """Each source is in a package of its own, so that one run judges them all."""
    for index, (source, _) in enumerate(cases):
        (folder / f"p{index}").mkdir()
        (folder / f"p{index}" / "A.java").write_text(
            f"package p{index}; {source}", encoding="utf-8"
        )
    errors = jmlcheck.lint([folder]).errors
    assert not any(re.search(INTERNAL, each.message) for each in errors)
    wrong = []
    for index, (source, mentions) in enumerate(cases):
        own = [each for each in errors if Path(each.place.file).parent.name == f"p{index}"]
        if [(each.place.line, mentions in each.message) for each in own] != [(2, True)]:
            wrong.append((source[:99], [(each.place.line, each.message) for each in own]))
    assert not wrong, "\n".join(map(str, wrong))


BAD_SPECIFICATIONS = [
    ("ensures n +;", "unexpected `;` after `+`"),
    ("ensure n > 0;", "did you mean `ensures`"),
    ("ensures n > 0 requires n > 0;", "is a `;` missing"),
    ("ensures n > 0 && n = 1;", "side effect"),
    ("ensures n++ > 0;", "side effect"),
    ("ensures (n >>= 1) > 0;", "side effect"),
    ("ensures g(x -> { return x; });", "must be an expression"),
    ("ensures n > 0 -> n > 1;", "`==>`"),
    ("ensures new A() { } != null;", "anonymous class"),
    ("ensures this instanceof R(int x);", "record pattern"),
    ("ensures switch (n) { case 1: yield true; };", "`switch`"),
    (r"ensures (\forall nullable A a; a != null);", "`nullable`"),
    (r"ensures \old(n, label) > 0;", "no label `label`"),
    (r"requires \old(n) > 0;", r"`\old` can be used only"),
    (r"requires \fresh(this);", r"`\fresh` can be used only"),
    (r"invariant \old(n) > 0;", r"`\old` can be used only"),
    (r"assignable a[\old(n)];", r"`\old` can be used only"),
    (r"ensures \old(\fresh(this));", r"inside `\old`"),
    (r"ensures \result > 0;", "returns a value"),
    (r"signals (Exception e) \result > 0;", "only in the `ensures`"),
    ("ensures 0 < n > 1;", "one way"),
    (r"ensures (\forall int i; i > 0; true);", "no upper bound for `i`"),
    (r"ensures (\forall int i; i < 3 || i > 0; true);", "no lower or upper bound"),
    (r"ensures (\forall int i; 0 <= i && i < 3);", "no lower or upper bound"),
    (r"ensures (\exists int i; 0 <= i && i < 3 ==> true);", "no lower or upper bound"),
    (r"ensures (\forall int i; 0 <= i && n - i < 3; true);", "no upper bound"),
    (r"ensures (\forall int i, j; 0 <= i && i < j; true);", "no upper bound"),
    (r"ensures (\forall double d; 0 < d < 1; true);", "`double`"),
    (r"ensures (\forall int i, i; 0 < i < 1; true);", "twice"),
    ("ensures a[*] > 0;", "`a[*]`"),
    ("assignable this;", "a location is"),
    ("assignable n + 1;", "a location is"),
    ("normal_behavior signals_only Exception;", "`signals_only` cannot stand"),
    ("exceptional_behavior ensures true;", "`ensures` cannot stand"),
    ("requires true; normal_behavior", "`also` missing"),
    ("requires true; also", "must follow `also`"),
    ("{| requires true;", "never closed"),
    ("{| pure requires true; |}", "`pure` cannot stand"),
    ("requires true; invariant true;", "`requires` cannot stand"),
    ("helper invariant true;", "`helper` cannot stand"),
    ("static", "`static` cannot stand"),
    ("nullable non_null", "contradicts"),
    ("pure //@ ghost int g;", "on a ghost"),
    ("ensures " + "(" * 500 + "true" + ")" * 500 + ";", "too deeply"),
    ("ensures n" + " + 1" * 500 + " > 0;", "too deeply"),
    ("ensures " + r"\reach(" * 30 + "a" + ")" * 30 + ".isEmpty();", "too large"),
    (r"ensures \fields_of(this) != null;", "whole location"),
    (r"ensures \exception != null;", "only in `signals`"),
    (r"ensures \count > 0;", "only in a loop"),
    (r"requires \not_modified(n);", "can be used only"),
    (r"ensures \type(java.util.List<A>) != null;", "erased"),
    ("assert true;", "in the body of a method"),
    ("constraint true for f;", "some methods only"),
    ("model int m = 1;", "from `represents`"),
    ("ghost int n;", "declared twice"),
]

BAD_STATEMENTS = [
    ("/*@ maintaining true; @*/ n++;", "no loop follows"),
    ("/*@ refining ensures true; @*/", "no statement"),
    ("/*@ refining @*/ n++;", "must follow `refining`"),
    ("/*@ refining ensures true; @*/ int x = 0;", "on a declaration"),
    ("/*@ begin @*/ n++;", "no `end`"),
    ("n++; /*@ end @*/", "no `begin`"),
    ("int x; /*@ set x = 1; @*/", "only ghost variables"),
    ("int x; /*@ ghost int x; @*/", "already declared"),
    ("/*@ ghost var x = 1; @*/", "its type"),
    (r"/*@ assert \old(n, later) == 0; @*/ later: n++;", "no label `later`"),
    (r"Runnable r = () -> { /*@ assert \old(n) == 0; @*/ };", "outside lambdas"),
    ("if (n > 0) n++; /*@ assert true; @*/ else n--;", "`assert` cannot stand"),
    ("Object x = (/*@ non_null @*/ A) null;", "`non_null` cannot stand"),
    ("int x; /*@ loop_writes n; @*/ while (n > 0) { (x) = 1; }", "hide an assignment"),
    ("/*@ refining ensures true; begin @*/ var n = 1; /*@ end @*/ n++;", "used after"),
    ("/*@ refining ensures true; begin @*/ n++; int n = 1; /*@ end @*/ n++;", "used after"),
    (
        "/*@ refining ensures true; @*/ if (!(o instanceof int[] a)) return; a = null;",
        "used after",
    ),
    ("/*@ loop_writes n; @*/ while (!(o instanceof int[] a)) {} a = null;", "used after"),
]

MISPLACED = [
    ("class A { void f() {\n//@ ensures false;\nf(); } }", "`ensures`"),
    ("class A { void f() {\n//@ invariant false;\nclass B {} } }", "`invariant`"),
    ("class A { Runnable r =\n/*@ ensures false; @*/ () -> {}; }", "`ensures`"),
    ("class A { void f() {}\n//@ ensures false;\n}", "`ensures`"),
    ("class A {\n//@ pure\n}", "`pure`"),
    ("class A {\n//@ requires false;\nint x; }", "on a field"),
    ("class A {\n//@ requires false;\nclass B {} }", "on a class"),
    ("class A {\n//@ ensures false;\nstatic {} }", "`ensures`"),
    ("class A {\n/*@ nullable @*/ A() {} }", "on a constructor"),
    ("class A { void f(\n/*@ pure @*/ int x) {} }", "on a parameter"),
    ("class A { int x,\n/*@ nullable @*/ y[]; }", "`nullable`"),
    ("class A { Comparable<\n/*@ non_null @*/ A> x; }", "`non_null`"),
    ("class A { static\n/*@ invariant false; @*/ int x; }", "`invariant`"),
    ("enum A {\n//@ requires false;\nX }", "`requires`"),
    ("@interface A {\n//@ ensures false;\nint x(); }", "`ensures`"),
    ("\n//@ invariant false;\nclass A {}", "`invariant`"),
    ("class A {}\n//@ invariant false;", "`invariant`"),
    ("class A {\n//@Ensures false;\nvoid f() {} }", "did you mean `ensures`"),
    ('class A { @interface GuardedBy { String value(); }\n@GuardedBy("a + b") int n; }', "takes a"),
]


def test_bad_specifications(tmp_path):
    source = "class A {{ int n; int[] a;\n//@ {}\nvoid f() {{}} }}"
    assert_one_error_each(
        tmp_path, [(source.format(jml), text) for jml, text in BAD_SPECIFICATIONS]
    )


def test_bad_statements(tmp_path):
    source = "class A {{ int n; int[] a; void f(Object o) {{\n{}\n}} }}"
    assert_one_error_each(tmp_path, [(source.format(code), text) for code, text in BAD_STATEMENTS])


@pytest.mark.parametrize(
    ("source", "mentions"),
    [
        ("class A { /**\n<jml> ensures false; </jml> */ void f() {} }", "<jml>"),
        ("class A {\n//-@ ensures false;\nvoid f() {} }", "`-@`"),
        ("class A {\nint $jml$x; }", "reserved"),
    ],
)
def test_text_that_stops_the_run(errors_of, source, mentions):
    assert_one_error(errors_of(source), 2, mentions)


def test_jml_that_nothing_would_use(tmp_path):
    assert_one_error_each(tmp_path, MISPLACED)


@pytest.mark.parametrize(
    ("jml", "mentions"),
    [
        ("set n = 1;", "only ghost fields"),
        ("set m = 1;", "model field"),
        ("set a[0] = 1;", "side effect"),
        ("set step();", "side effect"),
        ("assert m == 0;", "has no value"),
        ("assert some() == 0;", "has no body"),
    ],
)
def test_ghost_code_changes_no_java_state_and_invents_no_value(check_java, jml, mentions):
    result = check_java(f"""
        class A {{ static int n; static int[] a = {{0}}; static void step() {{ n++; }}
            //@ static model int m;
            //@ ensures \\result >= 0; static model pure int some();
            public static void main(String[] args) {{ /*@ {jml} @*/ }}
        }}""")
    assert result.verdict == "error"
    assert mentions in result.errors[0].message


def test_type_errors_are_one_each_at_the_offending_token(errors_of):
    clauses = {
        "ensures true\n//@ && total > 0;": "variable total",
        "ensures n;": "int cannot be converted to boolean",
        "ensures n ==> true;": "int cannot be converted to boolean",
        r"ensures true <==> \result;": "String cannot be converted to boolean",
        r"ensures \result.missing();": r"variable \result",
        r"ensures \old(nothing());": "void",
        r"ensures \fresh(n);": "int cannot be dereferenced",
        r"ensures \reach(n).isEmpty();": "int cannot be dereferenced",
        r"ensures (\forall int i; 0 <= i && i < text; true);": "bad operand types",
        r"ensures (\forall A other; other.missing);": "variable other of type A",
        r"ensures (\forall Missing m; true);": "class Missing",
        "ensures text.value != null;": "private access",
        "signals (String e) true;": "String",
        "assignable n[*];": "array required",
        "assignable n.*;": "int cannot be dereferenced",
        "static invariant n > 0;": "non-static",
    }
    source, expected = "class A { int n; String text; void nothing() {}\n", []
    for index, (clause, mentions) in enumerate(clauses.items()):
        expected.append((source.count("\n") + 1 + clause.count("\n"), mentions))
        source += f"//@ {clause}\nString f{index}() {{ return text; }}\n"
    errors = errors_of(source + "}")
    assert [line for line, _ in errors] == [line for line, _ in expected]
    for (_, message), (_, mentions) in zip(errors, expected, strict=True):
        assert mentions in message


def test_java_error_is_not_repeated_for_clauses(errors_of):
    source = "class A { // \U0001f600\n//@ requires m != null;\nvoid f(Missing m) {}\n}"
    assert_one_error(errors_of(source), 3, "class Missing")


def test_javac_judges_java_syntax(errors_of):
    source = "class A {\n//@ ensures true;\nvoid f() { int x = 1 }\n}"
    assert_one_error(errors_of(source), 3, "';' expected")


def test_spec_public_gives_the_code_no_access(errors_of):
    source = """class B { private /*@ spec_public @*/ int x; private int y; }
        class A { //@ ensures b.x == b.y;
            int f(B b) { return b.x; } }"""
    assert_one_error(errors_of(source), 3, "private access")


def test_deeply_nested_java_is_refused(errors_of):
    source = (
        "class A { /*@ pure @*/ int f() { return " + "(" * 200_000 + "1" + ")" * 200_000 + "; } }"
    )
    assert_one_error(errors_of(source), 1, "nested too deeply")
