"""Models that are written in BIR."""

import json
import random
import re

import pytest

import jmlcheck
from jmlcheck import Options, SearchOrder, Verdict
from support.command import check_json, run
from support.folders import ROOT
from support.models import CASES, blocks_of, one_step


@pytest.mark.kernel
@pytest.mark.parametrize(("n", "states", "edges"), [(3, 2415, 6019), (4, 137552, 439888)])
def test_the_filter_lock_has_spins_counts_and_one_step_to_set_up(check_model, n, states, edges):
    text = (ROOT / "benchmarks" / "programs" / "filter.bir").read_text(encoding="utf-8")
    text = re.sub(rf"start P\([{n}-9]\);", "", text.replace("N = 5;", f"N = {n};"))
    result = check_model(text, reduction=False, workers=2)
    assert result.verdict is Verdict.VERIFIED
    assert (result.stats.states, result.stats.transitions) == (states + 1, edges + 1)


def test_the_manuals_examples_verify(check_model):
    verdicts = [check_model(each).verdict for each in blocks_of("reference/bir.md", "bir")]
    assert verdicts == [Verdict.VERIFIED] * 2


@pytest.mark.parametrize(("total", "transitions"), [(5, 10), (7, 106)])
def test_the_sums_of_bogors_companion_take_few_transitions(check_model, total, transitions):
    adder = """active thread Thread{}() {{
        loc loc0: when x != (byte) 0 do {{ t1 := x; }} goto loc1;
        loc loc1: do {{ t2 := x; }} goto loc2;
        loc loc2: do {{ x := t1 + t2; }} goto loc0; }}"""
    text = f"""system SumToN {{
        const PARAM {{ N = {total}; }} typealias byte int wrap (0,255);
        byte x := 1; byte t1; byte t2; {adder.format(1)} {adder.format(2)}
        active thread Thread0() {{ loc loc0: do {{ assert (x != (byte) PARAM.N); }} return; }} }}"""
    result = check_model(text, search="bfs", all_violations=True)
    lengths = {each.kind: len(each.trace) for each in result.violations}
    assert lengths["assertion"] == transitions


def test_breadth_first_search_gives_the_fewest_transformations():
    result = jmlcheck.check([CASES / "doubling.bir"], Options(search=SearchOrder.BFS))
    assert len(result.violations[0].trace) == result.violations[0].transitions == 106


@pytest.mark.parametrize(
    "fact",
    [
        "7 / -2 == -3 && -7 % 2 == -1 && 1 + 2 * 3 == 7 && (1 + 2) * 3 == 9 && 5 - 2 - 1 == 2",
        "2147483647 + 1 == -2147483648 && -(x - 1) == 1 && +x == 0",
        "1 < 2 && 2 <= 2 && 3 > 2 && 2 >= 2 && 1 != 2 && !(2 < 2) && !(2 > 2) && !(1 >= 2)",
        "(true || 1 / x == 1) && !(false && 1 / x == 1) && (x == 0 ? 4 : 1 / x) == 4",
        "(1 < 2) == true && (false || false) != true && (x > 0 ? r : null) == null",
        "(ring) 6 == 3 && (ring) (x - 1) == 5 && (int wrap (-2, 1)) (x + 2) == -2",
        "(ring) (x - 2147483647 - 1) == 4 && (ring) (x + 2147483647) == 4",
        "C.B == 8 && C.T && high == 3 && set == 4 && !flag && r == null",
    ],
)
def test_expressions(check_model, fact):
    declarations = (
        "const C { A = 3; B = 2 * C.A + 2; T = true; } typealias ring int wrap (C.A, 5); "
        "record R { int f; } int x; ring high; ring set := 7; boolean flag; R r;"
    )
    assert check_model(one_step(f"assert {fact};", declarations, fact)).verdict is Verdict.VERIFIED
    broken = check_model(one_step(f"assert !({fact});", declarations))
    assert [(each.kind, each.place.line) for each in broken.violations] == [("assertion", 3)]
    blocked = check_model(one_step("", declarations, f"!({fact})"))
    assert [each.kind for each in blocked.violations] == ["deadlock"]


def test_records_arrays_and_locals_begin_with_their_defaults(check_model):
    result = check_model("""
        system S {
          record Node { int (2, 9) size; Node next; int (1, 3)[][] rows; }
          thread Child(Node node, int wrap (0, 3) turn) {
            int seen := 5;
            loc a: do {
              node.rows := new int (1, 3)[2][];
              node.rows[1] := new int (1, 3)[9000];
              assert node.size == 2 && node.next.next == node && turn == 1 && seen == 5;
              assert node.rows[0] == null && node.rows[1][8999] == 1 && node.rows.length == 2;
            } goto b;
            loc b: do { assert false; } return;
          }
          main thread Main() {
            Node node;
            loc a: do {
              node := new Node; node.next := new Node; node.next.next := node; start Child(node, 5);
            } return;
          }
        }
    """)
    assert [each.place.line for each in result.violations] == [11]
    assert result.stats.states < 10


def test_each_enabled_transformation_is_tried(check_model):
    model = """
        system S {
          int x;
          active thread T() {
            loc a: when x > 0 do { x := 7; } goto b;
                   do { x := 1; } goto b;
                   when x == 0 do { x := 2; } goto b;
                   when x < 0 do { x := 8; } goto b;
                   when x < 1 do { x := 3; } goto b;
            loc b: do { assert x != VALUE; } return;
          }
        }
    """
    failing = [e for e in range(9) if check_model(model.replace("VALUE", str(e))).violations]
    assert failing == [1, 2, 3]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("1 / x", "division by zero"),
        ("a[0]", "null is used"),
        ("r.f", "null is used"),
        ("(int (0, 1)) (x + 2)", "outside int (0, 1)"),
    ],
)
def test_run_time_errors_in_actions_and_guards(check_model, fault, message):
    declarations = "record R { int f; } int x; int[] a; R r;"
    for text, line in (
        (one_step(f"x := {fault};", declarations), 3),
        (one_step("", declarations, f"{fault} == 0"), 2),
    ):
        [violation] = check_model(text).violations
        assert (violation.kind, violation.place.line) == ("exception", line)
        assert message in violation.message


@pytest.mark.parametrize("action", ["a[1] := 0;", "x := a[-1];", "a := new int[x - 1];"])
def test_arrays_keep_their_bounds(check_model, action):
    result = check_model(one_step(f"a := new int[1]; {action}", "int x; int[] a;"))
    assert [each.kind for each in result.violations] == ["exception"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (one_step("cuont := 1;", "int count;"), "did you mean `count`?"),
        (one_step("", "int x; int x;"), "`x` is declared twice"),
        (one_step("", "int (0, 1) x := 2;"), "2 is outside int (0, 1)"),
        (one_step("", "int (1, 0) x;"), "this range is empty"),
        (one_step("", "int x := 4294967296;"), "does not fit 32 bits"),
        (one_step("", "int x := 010;"), "leading 0"),
        (one_step("", "int x; int (0, x) y;"), "only literals"),
        (one_step("a := new int (0, 1)[1];", "int[] a;"), "where int[] is needed"),
        (one_step("C.A := 1;", "const C { A = 1; }"), "nothing can be assigned"),
        (one_step("start T(1);"), "has 0 parameters"),
        (one_step("", "", "1"), "where boolean is needed"),
        (one_step("", "record R {}", "new R == null"), "a guard may not make"),
        (one_step("", "", "!" * 5000 + "true"), "nested deeper"),
        (one_step("x := 1", "int x;"), "unexpected `}`"),
        (one_step("").replace("return", "goto b"), "no location `b`"),
        (one_step("").replace("main ", ""), "nothing to check"),
        (one_step("").replace("main", "active [5000]"), "at most 1,000"),
        ("", "unexpected end of the file"),
    ],
    ids=lambda each: each[:30],
)
def test_a_malformed_model_is_an_error_at_its_place(check_model, text, message):
    result = check_model(text)
    assert result.verdict is Verdict.ERROR
    assert message in result.errors[0].message
    assert result.errors[0].place.column


@pytest.mark.kernel
def test_damaged_models_end_in_a_verdict(check_model):
    rng, verdicts = random.Random(7), set()
    texts = [each.read_text(encoding="utf-8") for each in sorted(CASES.glob("*.bir"))]
    texts += blocks_of("reference/bir.md", "bir") * 2
    for _ in range(600):
        words = re.findall(
            r"'?\w+|:=|[=!<>]=|&&|\|\||->|\.+|\S", re.sub("//.*", "", rng.choice(texts))
        )
        at = rng.randrange(len(words))
        alike = [each for each in words if each.isalnum() == words[at].isalnum()]
        words[at : at + rng.randint(0, 1)] = rng.choices(alike, k=rng.randint(0, 1))
        verdicts.add(check_model(" ".join(words), max_states=500, search="bfs").verdict)
    assert verdicts >= {Verdict.ERROR, Verdict.VERIFIED, Verdict.VIOLATED}


def test_a_file_from_windows_gives_the_same_result(tmp_path):
    text = (CASES / "table.bir").read_bytes().replace(b"diners", b"d\xeeners")
    (tmp_path / "table.bir").write_bytes(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"))
    saved, clean = (check_json("table.bir", cwd=folder) for folder in (tmp_path, CASES))
    assert saved["violations"] == clean["violations"] != []


def test_the_settings_of_a_java_project_do_not_count(tmp_path):
    (tmp_path / "jmlcheck.toml").write_text('classes = ["Queue"]\n', encoding="utf-8")
    assert check_json(CASES / "turns.bir", cwd=tmp_path)["verdict"] == "verified"


@pytest.mark.parametrize("name", ["sarif", "junit", "github", "html"])
def test_every_format_reports_a_model(name):
    done = run("check", "table.bir", "--format", name, cwd=CASES)
    assert done.returncode == 1
    assert "can never go on" in done.stdout


@pytest.mark.parametrize(
    "words", [["check", "turns.bir"], ["check", "--class", "A"], ["lint"], ["strength"]]
)
def test_what_is_for_java_is_refused(words):
    done = run(*words, "table.bir", "--format", "json", cwd=CASES)
    assert done.returncode == 2
    assert re.search("for Java|checked alone", json.loads(done.stdout)["errors"][0]["message"])
