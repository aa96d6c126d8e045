"""What each construct means, from source to verdict.

A comment `// fails: KIND` marks each line that must be reported. Every other clause must be
evaluated and hold. Each call of a harness runs on a path of its own.
"""

import re

import pytest

import jmlcheck

HARNESS = """
class Harness {{
    public static void main(String[] args) throws Throwable {{
        switch (jmlcheck.Verify.chooseInt(0, {last})) {{ {arms} }}
    }}
}}
"""


@pytest.fixture
def check(tmp_path):
    def run(source, calls, **options):
        arms = " ".join(f"case {index} -> {{ {call}; }}" for index, call in enumerate(calls))
        program = source + HARNESS.format(last=len(calls) - 1, arms=arms)
        (tmp_path / "A.java").write_text(program, encoding="utf-8")
        result = jmlcheck.check([str(tmp_path)], jmlcheck.Options(all_violations=True, **options))
        assert result.errors == ()
        expected = {
            (number, marker[1])
            for number, line in enumerate(source.split("\n"), 1)
            if (marker := re.search(r"// fails: ([\w-]+)", line))
        }
        assert {(found.place.line, found.kind) for found in result.violations} == expected
        assert {clause.message for clause in result.unexercised} <= {"pure"}
        return result

    return run


@pytest.fixture
def judge(check):
    """Puts each predicate, as a postcondition, on its own copy of a method of the class A."""

    def run(members, method, arguments, *, true=(), false=(), undefined=()):
        outcomes = [
            *((predicate, "") for predicate in true),
            *((predicate, "// fails: postcondition") for predicate in false),
            *((predicate, "// fails: undefined") for predicate in undefined),
        ]
        methods = "".join(
            f"//@ ensures {predicate}; {marker}\n{method.replace('METHOD', f'm{index}')}\n"
            for index, (predicate, marker) in enumerate(outcomes)
        )
        source = (
            f"import java.util.*; /*@ nullable_by_default @*/ class A {{ {members}\n{methods}}}"
        )
        return check(source, [f"new A().m{index}({arguments})" for index in range(len(outcomes))])

    return run


def test_operators(judge):
    judge(
        "static final int MAX = Integer.MAX_VALUE; A none; Boolean yes = true; enum E { X, Y }"
        "/*@ pure @*/ <T> T any() { return null; } class In { /*@ pure @*/ In() {} }",
        "int METHOD(int n, Object o) { return n++; }",
        '2, "ab"',
        true=[
            r"\result == n",
            "false ==> none.yes",
            "false ==> false ==> false",
            "true <== none.yes",
            "yes <==> n > 0",
            "yes <=!=> n < 0",
            "false && true <==> false",
            "1 < n <= 2 < 3 && 3 > n >= 2",
            "MAX + 1 > MAX && MAX * n > MAX && 2147483647 + 1 == 2147483648L",
            "-Integer.MIN_VALUE > 0 && -2147483648 / -1 > 0 && -(-2147483648) > 0",
            "(int) (MAX + 1) == Integer.MIN_VALUE && (byte) (127 + n) == -127 && (n) - 1 == 1",
            "o instanceof String s && s.length() == n ==> s.charAt(0) == 'a'",
            '((Comparable<?>) o).getClass() == String.class && !o.equals("a//b")',
            "new int[] {1, n}[1] == 2 && new int[n][].length == 2 && this.new In() != null",
            "switch (n) { case 1, 2 -> true; default -> false; }",
            "any() == null && this.<String>any() == null",
            "(n << 2 >> 1 | 1) == 5 && ~n == -3 && 0x1p1 == n && .5e1f == 5",
        ],
        false=[
            r"\result == n + 1",
            "true ==> false",
            "false <== true",
            "yes <==> n < 0",
            "yes <=!=> n > 0",
            "1 < n < 2",
            "MAX + 1 == Integer.MIN_VALUE",
            "(int) (MAX + n) > 0",
            "o instanceof String s ==> s.isEmpty()",
            "switch (n) { case 2 -> false; default -> true; }",
        ],
        undefined=["none.yes", "1 / (n - 2) == 0"],
    )


def test_integer_quantifiers(judge):
    judge(
        "int[] none; int[][] rows = {{1}, {}, null}; Set<Integer> set = new HashSet<>();"
        "A() { set.add(3); set.add(900); }",
        "void METHOD(int[] a, int pre) {}",
        "new int[] {1, 2, 4}, 0",
        true=[
            r"(\forall int i; 0 <= i && i < a.length; a[i] > 0)",
            r"\forall int i; a.length > i >= 0; a[i] > 0",
            r"\forall int i; 0 <= i < a.length ==> a[i] > 0",
            r"\forall int i; 0 < i < 3; pre < i",
            r"(\exists int i; ; 0 <= i && i < a.length && a[i] == 4)",
            r"(\forall int i, j; 0 <= i && i < j && j < a.length; a[i] < a[j])",
            r"(\forall int i; 0 <= i - 1 && 1 + i <= a.length; a[i - 1] < a[i])",
            r"(\forall int i; 0 <= i && none != null && i < none.length; false)",
            r"(\forall int i; 0 <= i && i < pre && i < none.length; false)",
            r"(\forall int j, i; 0 <= i < 3 && rows[i] != null && 0 <= j < rows[i].length; i == j)",
            r"(\forall int i; 0 <= i < 3 && i != i && i < none.length; false)",
            r"(\forall int i; (Object) a instanceof int[] b && 0 <= i < b.length; b[i] == a[i])",
            r"(\forall byte b; 120 <= b && b < 1000; b > 0)",
            r"(\exists long k; Long.MAX_VALUE - 1 <= k <= Long.MAX_VALUE; k % 2 == 1)",
            r"(\forall long k; Long.MAX_VALUE - 1 <= k <= Long.MAX_VALUE; k > 0)",
            r"(\forall int i; set.contains(i); i % 3 == 0)",
            r"(\forall boolean p, q; (p ==> q) <==> (!q ==> !p))",
            r"(\forall int i; 0 <= i < 3; (\exists int pre; pre == i; a[pre] == a[i]))",
        ],
        false=[
            r"(\forall int i; 0 <= i && i < a.length; a[i] < 4)",
            r"(\forall int i; -1 < i && i <= 2; a[i] > 1)",
            r"(\forall int i; 0 <= i < 3; a[i] > 1 ==> a[i] > 2)",
            r"(\exists int i; 0 <= i < a.length; a[i] == 3)",
            r"(\exists int i; 0 < i < 1; true)",
            r"(\forall int i, j; 0 <= i && i + 1 < j && j < 3; false)",
            r"(\forall int i, j; i < j + 1 && j < 3 && 2 <= i; false)",
            r"(\forall int i; 0 <= i && i < 2.5; i < 2)",
            r"(\forall char c; 'a' <= c <= 'z'; c != 'z')",
            r"(\forall Integer i; 0 <= i && i < 2; i == 0)",
            r"(\forall int i; set.contains(i); i < 900)",
            r"(\forall boolean p; p)",
            r"(\forall boolean p; !p)",
        ],
        undefined=[r"(\forall int i; 0 <= i <= 3; a[i] > 0)"],
    )


def test_old_fresh_and_object_quantifiers(judge):
    judge(
        """static class Node { int value; Node next; Node(int v, Node n) { value = v; next = n; } }
        Node head = new Node(1, new Node(2, null)), none; int[] a = {1, 2}; Integer boxed = 7;
        char letter = 'a'; double real = 0.5; List<Integer> list = new ArrayList<>();
        A() { list.add(5); }""",
        "Node METHOD() { head = head.next; head.value = 3; a[0] = 2; a[1] = 1; letter++; real++;"
        "list.set(0, 6); return new Node(4, null); }",
        "",
        true=[
            r"\old(head).next == head && \old(head.next.value) == 2 && \old(head.next).value == 3",
            r"\pre(letter) == 'a' && \old(real) == 0.5 && \old(\old(a[0]) + 1) == 2",
            r"(a[0] > 0 ? \old(boxed) : 0.5) / 2 == 3.5",
            r"none != null ==> \old(none.value) == 0",
            r"(\forall int i; 0 <= i < 2; a[i] == \old(a[1 - i]))",
            r"\old((\forall int i; 0 <= i < 2; a[i] == i + 1))",
            r"\old(a[\result == null ? 1 : 0]) == 1",
            r"(Object) head instanceof Node n && \old(n.value) == 2",
            r"\fresh(\result) && !\fresh(head) && !\fresh(none)",
            r"\reach(head).size() == 1 && \old(\reach(head)).size() == 2 && \reach(null).isEmpty()",
            r"\reach(head).equals(\reach(\old(head).next))",
            r"(\forall Node n; \reach(this).has(n); n == head)",
            r"(\exists Node n; \old(\reach(head)).has(n); !\reach(head).has(n))",
            r"(\exists Node n; n.value == 1) && (\exists Node n; n.value == 4)",
            r"(\forall Node m, n; m != n; m.value != n.value)",
            r"(\forall Node n; !\fresh(n); \old((\exists Node m; \reach(head).has(m); m == n)))",
            r"(\exists int i; \old(list.contains(i)); i == 5)",
        ],
        false=[
            r"a[0] == \old(a[0])",
            r"(\forall int i; 0 <= i < 2; a[i] == \old(a[i]))",
            r"\fresh(\result, head)",
            r"\reach(head).has(\old(head))",
            r"(\forall Node n; \old(\reach(head).has(n)); n == head)",
            r"(\forall Node n; n.value < 4)",
            r"(\exists Node n; n == null)",
            r"(\forall int[] b; b != a)",
        ],
        undefined=[r"\old(none.value) == 0", r"\old(\result.value) == 4"],
    )


def test_report_shows_the_operands_that_decided(judge):
    clause = r"(\forall int i; 0 <= i < 3; a[i] > limit || (a[i] > 0 && \result > i))"
    result = judge(
        "int limit = 5;", "int METHOD(int[] a) { return 1; }", "new int[] {1, 0, 9}", false=[clause]
    )
    (violation,) = result.violations
    assert violation.clause == f"ensures {clause}"
    assert {("i", "1"), ("a[i]", "0"), ("limit", "5")} <= set(violation.values)
    assert ("a[i]", "1") not in violation.values


def test_cases_and_exceptions(check):
    source = r"""class A { static int count;
    /*@ public behaviour
      @   requires n >= 0;   // fails: precondition
      @   {| requires n < 2; ensures \result == n;
      @   also requires n > 0;
      @      {| pre n == 1; post \result == 1; also pre n == 2;
      @         post \result == 0;   // fails: postcondition
      @      |}
      @   |}
      @*/
    static int nested(int n) { return n; }
    /*@ normal_behavior   // fails: signals
      @   requires n < 2;
      @ also private exceptional_behavior   // fails: postcondition
      @   requires n >= 2;
      @   signals_only IllegalStateException, java.io.IOException;   // fails: signals
      @   signals (IllegalStateException e) count == \old(count) && e.getMessage() != null;
      @   signals (java.io.IOException) false;   // fails: signals
      @*/
    static void raise(int n) throws Exception {
        if (n == 1 || n == 2) throw new IllegalStateException("no");
        if (n == 3) throw new ArithmeticException();
        if (n == 4) throw new java.io.IOException();
    }
    //@ signals_only \nothing;   // fails: signals
    static void quiet() { throw new IllegalStateException(); }
    }"""
    raises = [f"try {{ A.raise({n}); }} catch (Exception e) {{}}" for n in range(6)]
    check(source, [*(f"A.nested({n})" for n in range(-1, 3)), *raises, "A.quiet()"])


def test_frames(check):
    source = r"""/*@ nullable_by_default @*/ class A {
    static long total; int x, y; A next, none; int[] a = new int[4];
    static A make() { A made = new A(); made.next = new A(); return made; }
    //@ assignable x, A.total, none.x, none.a[*], none.*; modifies next.*, a[0], a[2 ..];
    void allowed() { x++; total++; next.y++; a[0]++; a[3]++; new A().x++; }
    //@ assigns x, \everything;
    void anything() { y++; }
    //@ assignable a[*];
    void elements() { a[1]++;
        a = null; }   // fails: assignable
    //@ assignable a[low .. low + 1], low;
    void range(int low) { a[1]++; a[2]++;
        a[3]++; }   // fails: assignable
    //@ assignable next.x;
    void other() { next.x++;
        x++; }   // fails: assignable
    //@ assignable this.*;
    void own() { y++;
        next.y++; }   // fails: assignable
    //@ assignable \nothing;
    void nothing() { total++; }   // fails: assignable
    /*@ spec_pure; @*/ void query() { x++; }   // fails: assignable
    /*@ pure @*/ static class Value {
        long number = total++;   // fails: assignable
    }
    /*@ pure @*/ static class Counter { int n;
        void step() { n++; }   // fails: assignable
        static void count() { total++; }
    } }"""
    calls = ["allowed()", "anything()", "elements()", "range(1)", "other()", "own()", "nothing()"]
    nested = ["new A.Value()", "new A.Counter().step()", "A.Counter.count()"]
    check(source, [*(f"A.make().{call}" for call in [*calls, "query()"]), *nested])


def test_nullness(check):
    source = """class A {
    @interface Nullable {}
    @interface CheckForNull {}
    /*@ nullable @*/ String a, b; @Nullable String c; int /*@ nullable @*/ [] d;
    String[] elements = {null};
    String field = "";   // fails: non-null
    void forget() { field = null; }
    /*@ nullable @*/ <T> T pass(@A.CheckForNull T t, /*@ nullable @*/ int... more) { return t; }
    void take(int n,
        String s) {}   // fails: non-null
    String give() { return null; }   // fails: non-null
    //@ nullable_by_default
    static class Lax { String s;
        static class Inner { String s; }
        void take(/*@ non_null @*/ String s) {}   // fails: non-null
        /*@ non_null_by_default @*/ static class Strict {
            String s; }   // fails: non-null
    }
    record Pair(/*@ nullable @*/ String left,
        String right) {}   // fails: non-null
    }"""
    calls = ["forget()", "pass(null, (int[]) null)", "take(0, null)", "give()"]
    nested = ["Lax().take(null)", "Lax.Inner()", "Lax.Strict()", 'Pair(null, "")', 'Pair("", null)']
    check(source, [*(f"new A().{call}" for call in calls), *(f"new A.{call}" for call in nested)])


def test_nullable_by_default_option(check):
    source = """class A { String s;
        void take(/*@ non_null @*/ String t) {} }   // fails: non-null"""
    check(source, ["new A().take(null)"], nullable_by_default=True)


def test_every_kind_of_class_and_method(check):
    source = r"""class A<E extends Comparable<E>> {
    static int open; int size;
    //@ public static invariant open < 2;   // fails: invariant
    static void open() { open++; }
    void grow(int n) { size += n; repair(); }
    private /*@ helper @*/ void repair() { if (size == -1) size = 0; }
    class Node { /*@ nullable @*/ E value;
        //@ requires size == 0;   // fails: precondition
        //@ ensures (\forall Node n; \reach(this).has(n); n.value == \old(value));
        Node(E value) { this.value = value; }
    }
    //@ requires (\exists T t; t == all[0]);
    //@ ensures \result[0].compareTo(all[all.length - 1]) == 0;   // fails: postcondition
    @SafeVarargs final <T extends E> T same(T... all)[] { return all; }
    interface Shape {
        //@ instance invariant sides() > 2;   // fails: invariant
        //@ ensures \result < 5;   // fails: postcondition
        /*@ pure helper @*/ int sides();
    }
    enum Kind implements Shape {
        LINE(2) { //@ also ensures \result == 4;
            public int sides() { return 4; } };
        //@ requires n > 1; ensures ordinal() == 0;
        Kind(int n) {}
    }
    record Polygon(int sides) implements Shape {
        //@ requires sides >= 0;   // fails: precondition
        Polygon {}
        public /*@ helper @*/ int sides() { return sides; }
    }
    static void local(int limit) {
        class Local { //@ requires n < limit;   // fails: precondition
            Local(int n) {} }
        new Local(1);
        new Comparable<>() { //@ ensures \result < limit;   // fails: postcondition
            public int compareTo(Object o) { return 2; } }.compareTo("");
    }
    //@ invariant size >= 0;   // fails: invariant
    }"""
    new = "new A<String>()"
    check(
        source,
        [
            *("A.open(); A.open()", f"{new}.grow(-1)", f"{new}.grow(-2)", f'{new}.new Node("")'),
            f'var a = {new}; a.grow(1); a.new Node("")',
            *(f'{new}.same("a")', f'{new}.same("a", "b")', "A.Kind.LINE.sides()"),
            *(f"new A.Polygon({sides}).sides()" for sides in (-1, 2, 3, 5)),
            *(f"A.local({limit})" for limit in (1, 2, 3)),
        ],
    )


def test_clauses_see_private_members_and_code_does_not(check, tmp_path):
    (tmp_path / "Base.java").write_text("""package base;
    public class Base {
        private /*@ spec_public @*/ int count = 1;
        protected int level = 2;
        private static class Cell { private int value = 3; }
        private java.util.List<Cell> cells = java.util.List.of(new Cell());
        private /*@ spec_public pure @*/ int id() { return 4; }
        public int step() { count++; return id(); }
    }""")
    source = r"""class A { static int count = 10;
    static /*@ pure @*/ int id() { return 40; }
    static class Sub extends base.Base {
        //@ assignable count;
        //@ ensures count == \old(count) + 1 && id() == 4 && \result == 54;
        int run() { return count + id() + step(); }
    }
    static class Rival extends base.Base { public int id() { return 5; } }
    //@ ensures b.level == 2 && b.cells.get(0).value == 3 && \result == 4;
    //@ ensures b.count == 1;   // fails: postcondition
    static int peek(base.Base b) { return b.step(); }
    }"""
    check(source, ["new A.Sub().run()", "A.peek(new A.Rival())"])


def test_comment_shapes(check):
    source = r"""class A { static boolean NO;
    /** @see A */
    //+ESC@ requires false;
    //-RAC@ ghost int g;
    //-JMLCHECK@ requires false;
    //@formatter:off
    //@SuppressWarnings("requires;")
    //@Override
    /*@@@ requires true; // requires false;
          requires (* it's // informal *);
      @@@*/
    static void off() { String s = "//@ assert false;"; }
    //+ESC+RAC@ requires false;   // fails: precondition
    static void positive() {}
    //-ESC+JMLCHECK@ requires false;   // fails: precondition
    static void negative() {}
    //@requires true &&   // fails: precondition
    // a plain comment between
    //@NO
    //@ ;
    static void continued() {}
    @Deprecated /*@ requires false */ static void amid() {}   // fails: precondition
    static void late() /*@ requires false; @*/ {}   // fails: precondition
    //@ requires true; //@ requires false;   // fails: precondition
    static void twice() {}
    }"""
    methods = ["off", "positive", "negative", "continued", "amid", "late", "twice"]
    result = check(source, [f"A.{method}()" for method in methods])
    assert any("it's // informal" in listed.message for listed in result.assumptions)
