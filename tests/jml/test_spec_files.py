"""Specifications in files of their own, and in Java annotations."""

import re
import textwrap
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck.translator.jml import vocabulary
from jmlcheck.translator.weave.java_annotations import MODIFIERS


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, text in files.items():
            Path(name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")

    return write


def expected(pattern):
    """What the comments of the files promise, such as `// fails: invariant`, with its place."""
    return sorted(
        (path.name, number, found[1])
        for path in Path().iterdir()
        for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1)
        if (found := re.search(rf"// {pattern}: (.*)", line))
    )


def assert_fails_as_marked(path):
    result = jmlcheck.check([path], jmlcheck.Options(all_violations=True))
    assert result.errors == ()
    found = [(Path(each.place.file).name, each.place.line, each.kind) for each in result.violations]
    assert sorted(found) == expected("fails")
    return result


def assert_errors_as_marked():
    errors = jmlcheck.lint(["."]).errors
    found = sorted((Path(each.place.file).name, each.place.line, each.message) for each in errors)
    assert [each[:2] for each in found] == [each[:2] for each in expected("error")]
    for (*_, message), (*_, mentions) in zip(found, expected("error"), strict=True):
        assert mentions in message


BOX = {
    "Box.java": r"""
        package p;
        public class Box<T> {
            //@ invariant false;
            int s\u0069ze;
            String label = "", note;
            Object spare;
            Box(int size) { this.size = size; }
            //@ requires false;
            void grow(int by) { size += by; }
            void grow(java.lang.String... words) { size = -1; }
            int half() { return size / 2; }
            void keep(T item, Object other) {} // fails: non-null
            static class Lid { static int turn() { return 1; } }
            public static void main(String[] args) {
                Box<String> box = new Box<>(2);
                box.keep(null, "");
                switch (jmlcheck.Verify.chooseInt(0, 6)) {
                    case 0 -> box.grow(0);
                    case 1 -> box.grow(3);
                    case 2 -> box.grow("a");
                    case 3 -> Lid.turn();
                    case 4 -> new Box<>(9);
                    case 5 -> box.keep("", null);
                    default -> { assert false; } // fails: assertion
                }
            }
        }
        """,
    "Box.jml": r"""
        package p;
        import java.util.Objects;
        import org.jmlspecs.annotation.*;
        public class Box<T> {
            static class Lid {
                //@ ensures \result == 2; // fails: postcondition
                static int turn();
            }
            @Pure int half();
            /*@ model pure int twice(int n) {
              @     return 2 * n;
              @ } @*/
            //@ requires by > 0; // fails: precondition
            @Deprecated
            //@ ensures size == twice(half()); // fails: postcondition
            void grow(int by);
            void grow(String[] words);
            void keep(/*@ nullable @*/ T item,
                      Object other);
            /*@ nullable @*/ String label, note;
            @Nullable Object spare;
            //@ requires size < 5 && Objects.equals(size, size); // fails: precondition
            Box(int size) throws Error;
            //@ invariant size >= 0; // fails: invariant
        }
        """,
}


def test_jml_file_gives_the_specification(save):
    save(BOX)
    result = assert_fails_as_marked("Box.java")
    overridden = [each for each in result.assumptions if "Box.jml gives" in each.message]
    assert [str(each.place) for each in overridden] == ["Box.java:3", "Box.java:8"]
    assert jmlcheck.lint(["Box.jml"]) == jmlcheck.lint(["Box.java", "Box.jml"])
    assert jmlcheck.lint(["Box.jml"]).files == 2

    Path("Box.jml").write_text("package p; class Box { int gone; }")
    assert "gone matches nothing" in jmlcheck.lint(["Box.java"]).errors[0].message


def test_all_files_of_a_refinement_chain_count(save):
    save(
        {
            "A.java": r"""
                //@ refine "A.jml";
                class A {
                    //@ static model pure int one() { return 1; }
                    //@ requires n == one();
                    //@ ensures \result == 0; // fails: postcondition
                    static int f(int n) { return n; }
                    public static void main(String[] args) { f(jmlcheck.Verify.chooseInt(1, 3)); }
                }
                """,
            "A.jml": r"""
                //@ refines "A.jml-refined";
                class A {
                    //@ also requires n == 2;
                    //@ ensures \result == 0 // fails: postcondition
                    static /*@ pure @*/ int f(int n);
                }
                """,
            "A.jml-refined": r"""
                class A {
                    //@ static invariant one() == 1;
                    /*@ public normal_behavior requires n == 3;
                      @ ensures \result == 0; // fails: postcondition
                      @ pure @*/
                    static int f(int n);
                }
                """,
        }
    )
    assert_fails_as_marked(".")


def test_errors_in_a_specification_file(save):
    save(
        {
            "A.java": """
                //@ refine "B.jml"; // error: cannot refine B.jml
                class A {
                    int count, other;
                    java.util.List<A> all;
                    void f(int n) {}
                    void g() {}
                    int h() { return 0; }
                    void i() {}
                    void j() {}
                    void k() {}
                }
                """,
            "A.jml": """
                class A {
                    int count; // error: which has field count, other
                    void f(int m); // error: `m` is named `n`
                    void f(long n); // error: which has method f(int)
                    static void g(); // error: is not static
                    long h(); // error: returns int
                    void i() { count++; } // error: in the place of its body
                    class B { int x; } // error: class B matches nothing
                    //@ ensures cuont > 0; // error: did you mean `count`
                    void j();
                    //@ ensures count +; // error: syntax error
                    void k();
                    void k(); // error: declared twice
                    java.util.List</*@ non_null @*/ A> all; // error: describes no declaration
                    //@ requires false; // error: describes no declaration
                }
                """,
        }
    )
    assert_errors_as_marked()


def test_specification_file_that_does_not_parse(save):
    save({"A.java": "class A {}", "A.jml": "class A {\nvoid f(int); // error: syntax error\n}"})
    assert_errors_as_marked()


def test_java_annotations_are_modifiers(save):
    save(
        {
            "A.java": """
                import org.jmlspecs.annotation.*;
                @NullableByDefault
                class A {
                    @interface Helper {}
                    static int count;
                    @Pure static void bump() { count++; } // fails: assignable
                    static void take(String any, @NonNull String text) {} // fails: non-null
                    @Helper static void own() { B.give(); }
                    public static void main(String[] args) {
                        take(null, "");
                        switch (jmlcheck.Verify.chooseInt(0, 3)) {
                            case 0 -> bump();
                            case 1 -> take("", null);
                            case 2 -> own();
                            default -> C.bump();
                        }
                    }
                }
                """,
            "B.java": """
                class B {
                    @org.jmlspecs.annotation.SpecPure
                    static String give() { return null; } // fails: non-null
                }
                """,
            "C.java": """
                import org.jmlspecs.annotation.*;
                class C {
                    @interface Pure {}
                    @Pure static String bump() { A.count++; return null; }
                }
                """,
        }
    )
    assert_fails_as_marked(".")


def test_other_java_annotations_are_refused_by_name(save):
    save(
        {
            "A.java": """
                import org.jmlspecs.annotation.*;
                class A {
                    @Requires("false") void f() {} // error: `@org.jmlspecs.annotation.Requires`
                    @org.jmlspecs.annotation.Novel void g() {} // error: annotation.Novel` is not
                }
                """
        }
    )
    assert_errors_as_marked()


def test_each_supplied_annotation_has_a_meaning():
    folder = Path(jmlcheck.__file__).parent / "runtime/org/jmlspecs/annotation"
    assert {path.stem for path in folder.iterdir()} == MODIFIERS.keys()
    assert set(MODIFIERS.values()) <= vocabulary.MODIFIERS
