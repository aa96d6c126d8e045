"""For each checked word of JML, a class in which it decides the verdict.

A row is the words, the kind of violation, and the members of a class whose `run` is called. In
them, WORD stands for each word in turn, `[[sound | broken]]` for the two twins, and `// here` for
the place of the broken twin's violation.
"""

from jmlcheck.translator.jml.vocabulary import REDUNDANT


def also_redundantly(words):
    return " ".join(f"{word} {word}{REDUNDANT}" for word in words.split())


def on_run(jml, body=""):
    return f"//@ {jml} // here\nvoid run() {{ {body} }}"


def in_run(jml, before="", after=""):
    return f"void run() {{ {before}\n//@ {jml} // here\n{after} }}"


def holds(words, predicate, kind="postcondition"):
    return words, kind, on_run(f"ensures {predicate};", "x++;")


FIELDS = "int x, y; int[] a = {1, 2, 3}; Object o = 1;"
WRITES = "void run() { x++; } // here"
THROWS = "throw new IllegalStateException();"
CATCHES = "void run() { try { f(); } catch (IllegalStateException e) {} }"
MAX = "Integer.MAX_VALUE"
LOOP = "for (int i = 0; i < 2; i++) x++;"

METHOD_CLAUSES = [
    (also_redundantly("requires pre"), "precondition", on_run("WORD x == [[0 | 1]];")),
    (also_redundantly("ensures post"), "postcondition", on_run("WORD x == [[1 | 0]];", "x++;")),
    (
        also_redundantly("signals exsures"),
        "signals",
        f"//@ WORD (Exception e) x == [[0 | 1]]; // here\nvoid f() {{ {THROWS} }} {CATCHES}",
    ),
    (
        also_redundantly("signals_only"),
        "signals",
        f"//@ WORD [[Runtime | Arithmetic]]Exception; // here\nvoid f() {{ {THROWS} }} {CATCHES}",
    ),
    (
        also_redundantly("assignable assigns modifiable modifies writes"),
        "assignable",
        f"//@ WORD [[x | y]];\n{WRITES}",
    ),
    (
        also_redundantly("accessible reads"),
        "assignable",
        "//@ WORD [[x | y]];\nint run() { return x; } // here",
    ),
    (
        also_redundantly("diverges"),
        "postcondition",
        on_run("WORD x == [[0 | 1]];", "System.exit(0);"),
    ),
    (
        also_redundantly("measured_by"),
        "loop-variant",
        (
            "//@ WORD n [[+ | /]] 2; // here\nvoid f(int n) { if (n > 0) f(n - 1); }"
            "void run() { f(3); }"
        ),
    ),
    (also_redundantly("when"), "postcondition", on_run("WORD x == [[0 | 1]];")),
    ("old", "postcondition", on_run("WORD int b = x; ensures x == b + [[1 | 0]];", "x++;")),
    (
        "forall",
        "postcondition",
        on_run("WORD int k; requires 0 <= k < 3; ensures a[k] > [[0 | 1]];"),
    ),
    ("behavior behaviour", "postcondition", on_run("WORD ensures x == [[0 | 1]];")),
    ("code", "postcondition", on_run("WORD behavior ensures x == [[0 | 1]];")),
    ("also", "postcondition", on_run("ensures true; WORD ensures x == [[0 | 1]];")),
    ("implies_that", "postcondition", on_run("ensures true; WORD ensures x == [[0 | 1]];")),
    ("for_example example", "postcondition", on_run("for_example example ensures x == [[0 | 1]];")),
    (
        "normal_behavior normal_behaviour model_behavior model_behaviour",
        "signals",
        f"//@ WORD requires true; // here\nvoid f() {{ [[x++; | {THROWS}]] }} {CATCHES}",
    ),
    (
        "normal_example",
        "signals",
        f"//@ for_example WORD pre true; // here\nvoid f() {{ [[x++; | {THROWS}]] }} {CATCHES}",
    ),
    (
        "exceptional_behavior exceptional_behaviour",
        "postcondition",
        f"//@ WORD requires true; // here\nvoid f() {{ [[{THROWS} | x++;]] }} {CATCHES}",
    ),
    (
        "exceptional_example",
        "postcondition",
        f"//@ for_example WORD pre true; // here\nvoid f() {{ [[{THROWS} | x++;]] }} {CATCHES}",
    ),
]

CLASS_CLAUSES = [
    (also_redundantly("invariant"), "invariant", on_run("WORD x < [[2 | 1]];", "x++;")),
    (also_redundantly("constraint"), "constraint", on_run(r"WORD x [[>= | ==]] \old(x);", "x++;")),
    ("initially", "initially", on_run("WORD x == [[0 | 1]];")),
    (
        "model represents",
        "invariant",
        "//@ model int m; represents m = x + [[0 | 1]];\n" + on_run("invariant m == 0;"),
    ),
    (
        "represents_redundantly",
        "invariant",
        "//@ model int m; represents m = x;\n" + on_run("WORD m = x + [[0 | 1]];"),
    ),
    (
        also_redundantly("in"),
        "assignable",
        (
            "//@ model int g, h;\nint z; //@ WORD [[g | h]];\n//@ assignable g;\n"
            "void run() { z++; } // here"
        ),
    ),
    (
        also_redundantly("maps"),
        "assignable",
        (
            "//@ model int g;\nint[] z = {0, 0}; //@ WORD z[ [[0 | 1]] ] \\into g;\n"
            "//@ assignable g;\nvoid run() { z[0]++; } // here"
        ),
    ),
    (
        r"\into",
        "assignable",
        (
            "//@ model int g, h;\nint[] z = {0}; //@ maps z[*] WORD [[g | h]];\n//@ assignable g;\n"
            "void run() { z[0]++; } // here"
        ),
    ),
    (
        r"\datagroup JMLDataGroup",
        "assignable",
        "//@ model WORD g;\nint z; //@ in g;\n//@ writes g;\nvoid run() { [[z | x]]++; } // here",
    ),
    (
        "monitors_for",
        "lock-discipline",
        "//@ WORD x <- o;\nvoid run() { synchronized ([[o | a]]) { x++; } } // here",
    ),
    ("readable", "assertion", "//@ WORD x if y == [[0 | 1]];\nint run() { return x; } // here"),
    ("writable", "assertion", "//@ WORD x if y == [[0 | 1]];\nvoid run() { x = 1; } // here"),
]

STATEMENTS = [
    (also_redundantly("assert") + " check", "assertion", in_run("WORD x == [[0 | 1]];")),
    (
        also_redundantly("assume"),
        "assertion",
        in_run("assert b;", "boolean b = jmlcheck.Verify.chooseBoolean(); //@ WORD [[b | !b]];"),
    ),
    ("unreachable", "assertion", in_run("WORD;", "if (x == [[1 | 0]]) {", "}")),
    ("ghost set", "assertion", in_run("ghost int g = 0; set g = [[1 | 2]]; assert g == 1;")),
    (
        also_redundantly("loop_invariant maintaining maintains"),
        "loop-invariant",
        in_run("WORD i < [[3 | 2]];", after=LOOP),
    ),
    (
        also_redundantly("decreases decreasing") + " loop_decreases",
        "loop-variant",
        in_run("WORD 2 [[- | +]] i;", after=LOOP),
    ),
    (
        "loop_writes loop_assigns loop_modifies loop_assignable",
        "assignable",
        f"void run() {{ /*@ WORD [[x | y]]; @*/ {LOOP} }} // here",
    ),
    (r"\count \index", "loop-invariant", in_run("maintaining WORD == [[i | 0]];", after=LOOP)),
    ("refining", "postcondition", in_run("WORD ensures x == [[1 | 2]];", after="x++; x++;")),
    (
        "begin end",
        "postcondition",
        in_run("refining ensures x == [[2 | 3]]; begin", after="x++; x++; /*@ end @*/ x++;"),
    ),
]

MODIFIERS = [
    (
        "pure spec_pure strictly_pure function heap_free no_state",
        "assignable",
        "/*@ WORD @*/ void run() { [[int z = 0; z | x]]++; } // here",
    ),
    (
        "helper",
        "invariant",
        (
            "//@ invariant x == 0; // here\n[[/*@ WORD @*/ | ]] void f() { x++; } "
            "void run() { f(); x--; }"
        ),
    ),
    ("nullable", "non-null", "[[/*@ WORD @*/ | ]] String s; void run() {} // here"),
    ("non_null", "non-null", "void run() { [[ | /*@ WORD @*/]] String s = null; } // here"),
    (
        "nullable_by_default",
        "non-null",
        "[[/*@ WORD @*/ | ]] class In { String s; } void run() { new In(); } // here",
    ),
    (
        "non_null_by_default",
        "non-null",
        (
            "/*@ nullable_by_default @*/ class In { [[ | /*@ WORD @*/]] class Most { String s; } } "
            "void run() { new In().new Most(); } // here"
        ),
    ),
    (
        "static",
        "invariant",
        (
            "static int s; /*@ [[ | WORD]] invariant s == 0; @*/ static void f() { s++; } "
            "void run() { f(); s--; } // here"
        ),
    ),
    (
        "instance",
        "assertion",
        "interface I { /*@ [[WORD | ]] ghost int g; @*/ } class C implements I {}\n"
        + in_run("set c.g = 1; assert d.g == 0;", "C c = new C(), d = new C();"),
    ),
    (
        "monitored",
        "lock-discipline",
        "/*@ WORD @*/ int z; [[synchronized | ]] void run() { z++; } // here",
    ),
    (
        "benign_race",
        "race",
        "/*@ [[WORD | ]] @*/ int z; void run() { new Thread(() -> z = 1).start(); z = 2; } // here",
    ),
    ("public protected private", "invariant", on_run("WORD invariant x == [[0 | 1]];")),
    ("final", "invariant", on_run("WORD ghost int g = [[0 | 1]]; invariant g == 0;")),
    (
        "spec_public spec_protected",
        "postcondition",
        (
            "static int z = 1; static class Base { private [[/*@ WORD @*/ | ]] int z = 2; }\n"
            "class Sub extends Base {\n//@ ensures z == 2; // here\nvoid f() {} } "
            "void run() { new Sub().f(); }"
        ),
    ),
    ("spec_java_math", "postcondition", on_run(f"ensures {MAX} + 1 < x; [[WORD | ]]")),
    ("spec_safe_math", "undefined", on_run(f"ensures {MAX} + 1 > x; [[ | WORD]]")),
    (
        "spec_bigint_math",
        "postcondition",
        (
            f"/*@ spec_java_math @*/ class In {{\n//@ ensures {MAX} + 1 > x; [[WORD | ]] // here\n"
            "void run() {} }"
            " void run() { new In().run(); }"
        ),
    ),
    (
        "code_safe_math",
        "assertion",
        f"[[ | /*@ WORD @*/]] void run() {{ x = {MAX}; x++; }} // here",
    ),
    (
        "code_java_math",
        "assertion",
        (
            "/*@ code_safe_math @*/ class In {\n"
            f"[[/*@ WORD @*/ | ]] void f() {{ x = {MAX}; x++; }} // here\n"
            "} void run() { new In().f(); }"
        ),
    ),
]

EXPRESSIONS = [
    (
        r"\result",
        "postcondition",
        "//@ ensures WORD == [[0 | 1]]; // here\nint run() { return x; }",
    ),
    (
        r"\exception",
        "signals",
        (
            "//@ signals (Exception) WORD [[!= | ==]] null; // here\n"
            f"void f() {{ {THROWS} }} {CATCHES}"
        ),
    ),
    holds(r"\old \pre", "WORD(x) == [[0 | 1]]"),
    holds(r"\reach", "WORD(this).has([[a | new int[0] ]])"),
    (r"\fresh", "postcondition", on_run("ensures WORD([[a | o]]);", "a = new int[0];")),
    holds(r"\forall", "(WORD int i; 0 <= i < 3; a[i] > [[0 | 1]])"),
    holds(r"\exists", "(WORD int i; 0 <= i < 3; a[i] > [[2 | 3]])"),
    holds(r"\sum", "(WORD int i; 0 <= i < 3; a[i] + 1) == [[9 | 24]]"),
    holds(r"\product", "(WORD int i; 0 <= i < 3; a[i] + 1) == [[24 | 9]]"),
    holds(r"\min", "(WORD int i; 0 <= i < 3; a[i]) == [[1 | 3]]"),
    holds(r"\max", "(WORD int i; 0 <= i < 3; a[i]) == [[3 | 1]]"),
    holds(r"\num_of", "(WORD int i; 0 <= i < 3; a[i] > 1) == [[2 | 3]]"),
    holds(r"\let", "(WORD int b = x + 1; b == [[2 | 1]])"),
    holds(r"\lbl \lblpos \lblneg", "(WORD name x == [[1 | 0]])"),
    holds(r"\type \typeof", r"\typeof(o) == \type([[Integer | Number]])"),
    holds(r"\elemtype", r"WORD(\typeof(a)) == \type([[int | long]])"),
    holds(r"\erasure", r"WORD(\typeof(o)) == [[Integer | Number]].class"),
    holds(r"\TYPE", r"(\let WORD t = \typeof(o); t == \type([[Integer | Number]]))"),
    holds(r"\bigint", "([[WORD | long]]) (Long.MAX_VALUE + x) > 0"),
    holds(r"\nonnullelements", "WORD(new Object[] {o, [[a | null]]})"),
    holds(r"\not_modified \not_assigned", "WORD([[y | x]])"),
    holds(r"\only_assigned", "WORD([[x | y]])"),
    holds(r"\java_math", f"WORD({MAX} + x) [[< | >]] 0"),
    holds(r"\safe_math", f"WORD({MAX} [[- | +]] x) > 0", "undefined"),
    holds(r"\bigint_math", rf"\java_math([[WORD | ]]({MAX} + x) > 0)"),
    holds("<: <:=", r"\typeof(o) WORD \type([[Number | String]])"),
    holds("==>", "x == 1 WORD y == [[0 | 1]]"),
    holds("<==", "y == 1 WORD x == [[0 | 1]]"),
    holds("<==>", "y == 1 WORD x == [[0 | 1]]"),
    holds("<=!=>", "y == 0 WORD x == [[0 | 1]]"),
    (
        r"\invariant_for",
        "assertion",
        "//@ invariant x < 2;\n" + in_run("assert WORD(this);", "x = [[1 | 2]];", "x = 0;"),
    ),
    (
        r"\static_invariant_for",
        "assertion",
        "static class In { static int s; /*@ static invariant s < 2; @*/ }\n"
        + in_run("assert WORD(In);", "In.s = [[1 | 2]];"),
    ),
    (r"\nothing \strictly_nothing", "assignable", f"//@ assignable [[x | WORD]];\n{WRITES}"),
    (r"\everything", "assignable", f"//@ assignable y [[, WORD | ]];\n{WRITES}"),
    (r"\fields_of", "assignable", f"//@ assignable WORD([[this | o]]);\n{WRITES}"),
    (r"\lockset", "assertion", in_run("assert WORD.has(a);", "synchronized ([[a | o]]) {", "}")),
    (
        r"\thread_local",
        "assertion",
        "static Object s = 0;\n" + in_run("assert WORD(a);", "s = [[o | a]];"),
    ),
    (
        r"\lock_protected",
        "assertion",
        "static Object s = 0;\n"
        + in_run("assert WORD(a);", "s = a; [[ | a[0]++;]] synchronized (o) { a[0]++;", "}"),
    ),
]

OF_KEY_AND_OPENJML = [
    (
        "behaviors",
        "assertion",
        on_run("requires x == 0; also requires x == 0 [[&& y > 0 | ]]; WORD disjoint;"),
    ),
    (
        r"\same",
        "postcondition",
        on_run("requires x == 0; also requires WORD; ensures x == [[0 | 1]];"),
    ),
    (
        r"\inv",
        "assertion",
        "//@ invariant x == 0;\n" + in_run("assert WORD;", "x = [[0 | 1]];", "x = 0;"),
    ),
    holds(r"\seq \seq_singleton", "WORD(x)[0] == [[1 | 0]]"),
    holds(r"\set", "WORD.of(x).contains([[1 | 0]])"),
    holds(r"\seq_empty", "WORD.length == [[0 | 1]]"),
    holds(r"\seq_get", r"WORD(\seq(1, 2), [[0 | 1]]) == x"),
    holds(r"\seq_concat", r"WORD(\seq(x), \seq(y)) == \seq([[1, 0 | 0, 1]])"),
    holds(r"\seq_sub", r"WORD(\seq(x, y), 0, [[1 | 2]]) == \seq(1)"),
    holds(r"\seq_upd", r"WORD(\seq(x, y), [[1 | 0]], 1) == \seq(1, 1)"),
    holds(r"\seq_reverse", r"WORD(\seq(x, y))[0] == [[y | x]]"),
    holds(r"\seq_indexOf", r"WORD(\seq(x, y), 0) == [[1 | 0]]"),
    holds(r"\dl_seqPerm", r"WORD(\seq(x, y), \seq(0, [[1 | 0]]))"),
    holds(r"\dl_seqNPerm", r"WORD(\seq(x, [[0 | 1]]))"),
    holds(r"\dl_seqSwap", r"WORD(\seq(x, y), 0, [[1 | 2]]) == \seq(0, 1)"),
    holds(r"\dl_array2seq \array2seq", r"WORD(a) == \seq(1, 2, [[3 | 4]])"),
    holds(r"\seq_def", r"(WORD int i; 0; [[2 | 3]]; a[i]) == \seq(1, 2)"),
    holds(r"\bsum", "(WORD int i; 0; [[2 | 3]]; a[i]) == 3"),
    (r"\Pre \Old", "assertion", in_run(r"assert \old(x, WORD) == [[0 | 1]];", "x++;")),
    (r"\Here", "assertion", in_run(r"assert \old(x, WORD) == [[1 | 0]];", "x++;")),
    (
        r"\LoopInit \LoopBody",
        "assertion",
        in_run(r"assert \old(x, WORD) == [[1 | 2]];", "x++; do { x++;", "} while (x < 2);"),
    ),
]

ROWS = [*METHOD_CLAUSES, *CLASS_CLAUSES, *STATEMENTS, *MODIFIERS, *EXPRESSIONS, *OF_KEY_AND_OPENJML]
