"""What KeY and OpenJML add to JML. `semantics/dialects/` has the meaning of each construct."""

import pytest

import jmlcheck
from support.jml_scenarios import marked, reported, search

pytestmark = pytest.mark.slow


def written(folder, **sources):
    for name, text in sources.items():
        (folder / f"{name}.java").write_text(text, encoding="utf-8")
    return [folder]


def errors(folder, **sources):
    return [(e.place.line, e.message) for e in jmlcheck.lint(written(folder, **sources)).errors]


@pytest.mark.parametrize(
    "members",
    [
        r"""//@ ghost \locset part;
            //@ model \locset whole;
            //@ represents whole = this.*, part;
            //@ invariant \subset(\singleton(x), part) && whole != null;
            //@ assignable part;
            void f() { /*@ set part = \set_union(part, this.*); */ }""",
        r"""//@ ghost \real r;
            //@ ensures r > 0 && (\real) x == r;
            void f() { /*@ ghost \real s = r; set r = s + 1; */ }""",
        r"""//@ model static \real half(\real r) { return r / 2; }
            //@ invariant half(x) >= 0;""",
        "//@ public static model two_state int g();\npublic void f() {}",
    ],
    ids=["locset", "real", "in a model method", "a modifier"],
)
def test_a_refused_type_or_modifier_is_one_error(members, tmp_path):
    ((line, message),) = errors(tmp_path, A=f"class A {{ int x;\n{members}\n}}")
    assert line == 2
    assert "is not supported" in message


def test_what_cannot_be_checked_is_an_error_at_its_line(tmp_path):
    clauses = {
        r"ensures (\forall int i; i < 0 || 5 < i < 9; true);": "gives no lower or upper bound",
        r"ensures (\forall int i; (\forall int j; 0 <= j < i; true));": "bound for `i`",
        r"ensures (\forall int i; (\exists int j; 0 <= i < j < 3; true));": "bound for `i`",
        r"ensures (\forall int i; (\forall int i; 0 <= i < 3; true));": "bound for `i`",
        r"ensures (\exists \seq t; t.length == 1);": r"cannot range over `\seq`",
        r"assignable s[0];": "is no location",
        r"ensures a[0 .. 1] == null;": r"int[]",
        r"ensures \same;": "as a whole `requires` clause",
        r"requires true; also requires \same; behaviors disjoint;": "overlaps the others",
        r"behaviors nice;": "takes one of",
        r"ensures \seq_concat(s) == s;": "takes exactly two arguments",
        r'ensures """a""" != null;': "starts on the line after",
        r"measured_by 1, 2;": "takes one value",
    }
    methods = "".join(f"/*@ {each} */ void f{n}() {{}}\n" for n, each in enumerate(clauses))
    found = errors(tmp_path, A=f"class A {{ int[] a; /*@ ghost \\seq s; */\n{methods}}}")
    assert [line for line, _ in found] == list(range(2, len(clauses) + 2)), found
    for (_, message), expected in zip(found, clauses.values(), strict=True):
        assert expected in message


def test_what_only_a_prover_can_use_is_listed(tmp_path):
    source = r"""class A { int x;
        //@ accessible \inv: x;
        //@ requires true; behaviors implementable;
        void f() { x++; }
        //@ ensures \result == 1; behaviors complete;
        //@ model int one();
    }"""
    result = search(tmp_path / "A.java", source, ["new A().f()"])
    assert result.verdict == "verified"
    notes = (*result.assumptions, *result.unexercised)
    assert {each.place.line for each in notes if each.place} == {2, 3, 5}


@pytest.mark.parametrize(("least", "verdict"), [(0, "verified"), (1, "violated")])
def test_a_harness_does_not_assume_that_cases_are_complete(least, verdict, tmp_path):
    source = f"""class A {{
        //@ requires n < 0; also requires n >= {least};
        //@ behaviors complete;
        static void f(int n) {{}}
    }}"""
    assert jmlcheck.check(written(tmp_path, A=source)).verdict == verdict


def test_a_clause_may_call_a_generated_getter(tmp_path):
    written(
        tmp_path,
        Generated="package lombok; public @interface Generated {}",
        Data="class Data { int n; @lombok.Generated int getN() { return n; } }",
    )
    source = """class A { static void f(Data d) {
        //@ assert d.getN() == 0;
        //@ assert d.getN() == 1; // fails: assertion
    } public static void main(String[] args) { f(new Data()); } }"""
    assert reported(jmlcheck.check(written(tmp_path, A=source))) == marked(source)
    data = "class Data { int n; @lombok.Generated int getN() { return n++; } }"
    assert all(
        "not marked pure" in message for _, message in errors(tmp_path, Data=data) or [(0, "")]
    )
