"""Functions, records, locks, exceptions and the high-level statements of BIR."""

import pytest

from support.models import kinds, one_step, only_error, program

pytestmark = pytest.mark.kernel

ANIMALS = """
    record Animal { int legs; } record Pet {} record Dog extends Animal, Pet { int tricks; }
    record Puppy extends Dog {} record Bird extends Animal {} enum Mood { CALM, WILD }
    function any(Animal a) returns int { return 1; }
    function dog(Dog d) returns int { return 2 + d.tricks; }
    function calm(Mood m, int n) returns int { return n; }
    function wild(Mood m, int n) returns int { return -n; }
    virtual score { Dog -> dog Animal -> any }
    virtual react on Mood { CALM -> calm, WILD -> wild }
    function factorial(int n) returns int { if n < 2 do return 1; end return n * factorial(n - 1); }
    fun even(int n) returns boolean = n == 0 || !even(n - 1);
    Animal pup := new Puppy; Animal bird := new Bird; Mood mood; Mood[] moods := new Mood[2];
""".replace("\n", " ")


@pytest.mark.parametrize(
    "fact",
    [
        "pup instanceof Pet && !(bird instanceof Dog) && ((Dog) pup).tricks == 0",
        "score(pup) == 2 && score(bird) == 1 && react(mood, 3) == 3 && react(Mood.WILD, 3) == -3",
        "factorial(5) + factorial(3) == 126 && even(10) && !even(7)",
        "mood == Mood.CALM && moods[1] == Mood.CALM && (true ? new Dog : new Bird) != pup",
        '"a" == "a" && "a" != "b" && (false => 1 / 0 == 1) && !(true => false)',
        "(6 & 3) == 2 && (6 | 3) == 7 && (6 ^ 3) == 5 && 1 shl 4 == 16 && -8 shr 1 == -4",
        "0xff == 255 && -0X10 == -16",
    ],
)
def test_expressions(check_model, fact):
    assert check_model(program(f"assert {fact};", ANIMALS)).verdict == "verified"
    assert kinds(check_model(program(f"assert !({fact});", ANIMALS))) == ["assertion"]


def outcomes(check_model, text, most=12):
    """The values that the global `x` can have in the end."""
    return [n for n in range(most) if check_model(text, ltl=(f"F G {{x != {n}}}",)).violations]


@pytest.mark.parametrize(
    ("statements", "values"),
    [
        ("while x < 5 do x := x + 2; end", [6]),
        ("if x == 1 do x := 7; elseif x == 0 do x := 8; else do x := 9; end", [8]),
        ("if x == 1 do x := 7; else x := 9; end", [9]),
        (
            "choose do x := 1; when <x == 0> do x := 2; when x > 0 do x := 3; else do x := 4; end",
            [1, 2],
        ),
        ("choose when x > 0 do x := 3; else do <x := 4;> end", [4]),
        ("choose do x := 1; do x := 2; end assume x > 1;", [2]),
        ("x := 1; exit; x := 2;", [1]),
        ("int i := 3; while i > 0 do int twice := 2 * i; x := twice; i := i - 1; end skip;", [2]),
        (
            "try x := 1; fail(); x := 2; catch (Other e) x := 3; catch (Fault e) x := e.code; end",
            [5],
        ),
        ("try try fail(); catch (Fault e) throw new Other; end catch (Other e) x := 4; end", [4]),
    ],
)
def test_statements(check_model, statements, values):
    declarations = (
        "int x; throwable record Fault { int code; } record Worse extends Fault {} "
        "throwable record Other {} function fail() { Worse w := new Worse; w.code := 5; throw w; }"
    )
    assert outcomes(check_model, program(statements, declarations)) == values


ADDERS = """system S {{ int x; lock l := new lock; throwable record E {{}}
    function add() {{ int t := x; x := t + 1; }}
    function addAndThrow() {{ add(); throw new E; }}
    function atomically() {{ atomic skip; return; end }}
    active [2] thread T() {{ int t; {} }} }}"""


@pytest.mark.parametrize(
    ("body", "is_atomic"),
    [
        ("t := x; x := t + 1;", False),
        ("x := x + 1;", True),
        ("atomic t := x; x := t + 1; end", True),
        ("atomic t := x; end x := t + 1;", False),
        ("atomic t := x; end atomic x := t + 1; end", False),
        ("atomic atomic t := x; end x := t + 1; end", True),
        ("add();", False),
        ("atomic add(); end", True),
        ("atomic t := x; atomically(); x := t + 1; end", True),
        ("atomic skip; end add();", False),
        ("atomically(); t := x; x := t + 1;", False),
        ("try atomic addAndThrow(); end catch (E e) skip; end", True),
        ("try atomic t := x; throw new E; end catch (E e) x := t + 1; end", False),
        ("atomic try t := x; throw new E; catch (E e) x := t + 1; end end", True),
        ("lock(l); add(); unlock(l);", True),
        ("loc a: do { t := x; } goto b; loc b: do { x := t + 1; } return;", False),
        ("loc a: do invisible { t := x; } goto b; loc b: do { x := t + 1; } return;", True),
        ("loc a: invisible invoke add() return;", False),
        (
            """loc a: do { lock(l); } goto b; loc b: invoke add() goto c;
            loc c: do { unlock(l); } return;""",
            True,
        ),
    ],
)
def test_what_is_one_transition(check_model, body, is_atomic):
    assert outcomes(check_model, ADDERS.format(body), 4) == ([2] if is_atomic else [1, 2])


def test_an_invisible_transformation_stores_no_state_unless_the_next_must_wait(check_model):
    text = """system S {{ int x; boolean go;
        active thread A() {{
          loc a: do invisible {{ x := 1; }} goto b;
          loc b: when {} do {{ x := 0; }} return; }}
        active thread B() {{ loc a: do {{ assert x == 0; go := true; }} return; }} }}"""
    assert check_model(text.format("true")).stats.states == 4
    assert kinds(check_model(text.format("go"))) == ["assertion"]


def test_low_level_calls_results_and_handlers(check_model):
    text = """system S { int x; throwable record E { int n; }
        function half(int n) returns int {
          E e;
          loc a: live {n} when n % 2 == 0 do {} return n / 2;
                 when n % 2 == 1 do { e := new E; e.n := n; throw e; } goto a;
        }
        main thread T() {
          int n := 20; E caught;
          loc a: live {n} n := invoke half(n) goto a;
          loc b: live {caught} do { x := caught.n; } return;
          catch E caught at a goto b;
        } }"""
    assert outcomes(check_model, text) == [5]


def test_a_thread_can_wait_for_another_to_end(check_model):
    declarations = "int x; thread Child() { x := 1; x := 2; }"
    waits = "tid t := start Child(); choose when threadTerminated(t) do x := x + 5; end"
    assert outcomes(check_model, program(waits, declarations)) == [7]


SLEEPERS = """system S {{ lock l := new lock; int asleep;
    active [2] thread Sleeper() {{
      lock(l); asleep := asleep + 1; wait(l); assert hasLock(l); unlock(l); }}
    active thread Waker() {{ choose when asleep == 2 do lock(l); {}(l); unlock(l); end }} }}"""


def test_notify_wakes_one_and_nothing_wakes_by_itself(check_model):
    assert check_model(SLEEPERS.format("notifyAll")).verdict == "verified"
    [deadlock] = check_model(SLEEPERS.format("notify")).violations
    assert [each.message[9:] for each in deadlock.notes] == [" waits on l to be notified"]


def test_a_cycle_of_locks_is_a_deadlock_while_others_move(check_model):
    [violation] = check_model("""system S { lock a := new lock; lock b := new lock;
        active thread One() { lock(a); lock(a); lock(b); unlock(b); unlock(a); unlock(a); }
        active thread Two() { lock(b); lock(a); unlock(a); unlock(b); }
        active thread Busy() { while true do skip; end } }""").violations
    assert "waits for the lock of b, while Two#1 holds" in violation.notes[0].message


@pytest.mark.parametrize("guard", ["true", "lockAvailable({0})", "lockAvailable({0}) && !stop"])
def test_a_guard_does_not_hide_a_cycle_of_locks(check_model, guard):
    thread = f"""active thread T{{0}}() {{{{ loc one: do {{{{ lock({{1}}); }}}} goto two;
        loc two: when {guard} do {{{{ lock({{0}}); unlock(a); unlock(b); }}}} goto one; }}}}"""
    result = check_model(f"""system S {{ lock a := new lock; lock b := new lock; boolean stop;
        {thread.format("a", "b")} {thread.format("b", "a")}
        active thread Busy() {{ while true do skip; end }} }}""")
    assert kinds(result) == ["deadlock"]


@pytest.mark.parametrize(("change", "found"), [("next := c", []), ("spare := c", ["deadlock"])])
def test_a_wait_that_another_thread_can_redirect_is_in_no_cycle(check_model, change, found):
    result = check_model(f"""system S {{ lock a := new lock; lock b := new lock; lock c := new lock;
        lock next := b; lock spare;
        active thread One() {{ lock(a); choose when lockAvailable(next) do unlock(a); end }}
        active thread Two() {{ lock(b); lock(a); unlock(a); unlock(b); }}
        active thread Other() {{ {change}; while true do skip; end }} }}""")
    assert kinds(result) == found
    assert result.verdict == ("violated" if found else "inconclusive")


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ("next := b;", "", "violated"),
        ("", "next := c;", "inconclusive"),
        ("", "f();", "inconclusive"),
    ],
)
def test_main_can_redirect_a_wait_once_it_has_started_threads(check_model, before, after, verdict):
    function = "function f() { next := c; }" * (after == "f();")
    result = check_model(f"""system S {{ lock a := new lock; lock b := new lock; lock c := new lock;
        lock next := b; {function}
        thread One() {{ lock(a); choose when lockAvailable(next) do unlock(a); end }}
        thread Two() {{ lock(b); lock(a); unlock(a); unlock(b); }}
        main thread Main() {{ {before} start One(); start Two(); {after}
            while true do skip; end }} }}""")
    assert result.verdict == verdict


@pytest.mark.parametrize(
    ("after", "verdict"), [("while true do skip; end", "inconclusive"), ("", "violated")]
)
def test_a_cycle_that_no_thread_redirects_never_passes(check_model, after, verdict):
    result = check_model(f"""system S {{ lock a := new lock; lock b := new lock; lock next := b;
        active thread One() {{ lock(a); lock(next); unlock(next); unlock(a); }}
        active thread Two() {{ lock(b); lock(a); unlock(a); unlock(b); }}
        active thread Other() {{ next := b; {after} }} }}""")
    assert result.verdict == verdict


def test_a_guard_reuses_no_value_that_another_has_skipped(check_model):
    choice = "choose when (true ? x : y) == 1 do skip; when y == 7 do assert false; end"
    assert kinds(check_model(program(choice, "int x := 1; int y := 7;"))) == ["assertion"]


def test_the_first_guard_can_fail(check_model):
    result = check_model(one_step("", "fun f(int n) returns boolean = f(n);", "f(1)"))
    assert kinds(result) == ["exception"]


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        ("unlock(l);", "does not hold this lock"),
        ("notify(l);", "does not hold this lock"),
        ("wait(l);", "does not hold this lock"),
        ("l := null; lock(l);", "null is used"),
        ("Dog d := (Dog) bird;", "cast to a type"),
        ("throw new E;", "uncaught exception: E"),
        ("pup := null; skip; int n := score(pup);", "null is used"),
        ("Pet p := new Pet; int n := score(p);", "score has no entry"),
        ("assert even(-1);", "nested more than"),
    ],
)
def test_run_time_errors(check_model, statements, message):
    declarations = f"lock l := new lock; throwable record E {{}} {ANIMALS}"
    [violation] = check_model(program(statements, declarations)).violations
    assert (violation.kind, violation.place.line) == ("exception", 1 if "even" in statements else 2)
    assert message in violation.message


def test_the_keywords_of_statements_are_names_elsewhere(check_model):
    result = check_model("""system S { boolean lock; int end; int[] try;
        record R { int if; } R live;
        main thread T() {
          int at;
          loc wait: when !lock do { lock := true; end := at + 1; try := new int[end]; } goto while;
          loc while: do { live := new R; live.if := try[0]; assert end == 1; } return; } }""")
    assert result.verdict == "verified"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (program("", "record A extends B {} record B extends A {}"), "extends itself"),
        (
            program("", "record A { int a; } record B { int b; } record C extends A, B {}"),
            "only the first",
        ),
        (program("", "record A { int a; } record B extends A { int a; }"), "declared twice"),
        (program("", "function f() returns int { skip; }"), "can end without a `return`"),
        (program("return 1;"), "returns no value"),
        (program("int x := f();", "function f() {}"), "gives no value"),
        (program("throw new R;", "record R {}"), "no `throwable record`"),
        (program("m := null;", "enum M { A } M m;"), "where M is needed"),
        (program("x == 1;", "int x;"), "unexpected `==`"),
        (program("x;", "int x;"), "does nothing"),
        (program("x := 1; if false do int x; end", "int x;"), "would hide the global"),
        (program("", "int a := b / 1; int b := 4 / 2;"), "initialised only later"),
        (program("skip; loc a: do {} return;"), "statements or locations"),
        (program("while true do skip;"), "unexpected `}`"),
        (
            program(
                "choose when f() do skip; end", "function f() returns boolean { return true; }"
            ),
            "as a `fun`",
        ),
        (program("", "fun f() returns R = new R; record R {}"), "a `fun` may not make"),
        (program("assert T@a;"), "only a temporal property"),
        (
            program("", "record A {} function f(int a) {} virtual v { A -> f }"),
            "where int is needed",
        ),
        (program("", "long x;"), "no type `long`"),
        (program("atomic while true do skip; end end"), "loop for ever inside an atomic block"),
        (one_step("f();", "function f() {}"), "a transformation of its own"),
        (
            program("int n; loc a: live {} do {} goto b; loc b: do { n := n + 1; } return;"),
            "`n` is live",
        ),
    ],
    ids=lambda each: each[-30:],
)
def test_a_mistake_is_an_error_at_its_place(check_model, text, message):
    error = only_error(check_model(text))
    assert message in error.message
    assert error.place.column or "for ever" in message
