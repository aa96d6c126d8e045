"""Temporal properties of models, as a user meets them."""

import json
import random
import re
import shutil

import pytest

import jmlcheck
from jmlcheck import Options
from support.command import check_json, run
from support.folders import TESTS
from support.models import CASES, kinds, only_error, program

STARVES = "G ({want0} -> F {in0})"


def check_case(name, **options):
    return jmlcheck.check([CASES / name], Options(**options))


def test_a_liveness_counterexample_is_a_stem_and_a_loop():
    [violation] = check_json("greedy.bir", "--ltl", STARVES, "--fair", cwd=CASES)["violations"]
    threads = [step["thread"] for step in violation["trace"]]
    assert (violation["loop"], threads) == (1, ["Zero#1", "One#1", "One#1"])
    assert "{want0} stays true, {in0} stays false" in violation["notes"][-1]["message"]
    text = run("check", "greedy.bir", "--ltl", STARVES, "--fair", cwd=CASES).stdout
    assert re.search("at ask.*again and again.*at enter.*at leave", text, re.DOTALL)


@pytest.mark.kernel
def test_a_loop_under_symmetry_brings_each_thread_back(check_model):
    [violation] = check_model(
        """system S { int turn; active [3] thread T() {
            loc out: when turn == 0 do { turn := 1; } goto in;
            loc in: when turn == 2 do { turn := 1; } goto out;
                    when turn == 1 do { turn := 0; } goto in;
                    when turn == 0 do { turn := 2; } goto in; } }""",
        ltl=("F G {turn != 2} || F G {!T@out} || G F {turn == 7}",),
        all_violations=True,
    ).violations[-1:]
    places = {}
    for step in violation.trace[violation.loop :]:
        places.setdefault(step.thread, []).append(step.place.line)
    assert all(lines.count(2) == lines.count(3) for lines in places.values())


def test_a_safety_formula_is_broken_in_a_model_with_no_end_to_its_states(check_model):
    result = check_model(program("while true do x := x + 1; end", "int x;"), ltl=("G {x < 5}",))
    assert (result.violations[0].loop, result.violations[0].transitions) == (None, 10)


def test_a_run_that_ends_stays_in_its_last_state(check_model):
    text = program('x := 1; event("done");', "int x;")
    assert check_model(text, ltl=("F G {x == 1}", "F done", "F G !done")).verdict == "verified"
    [violation] = check_model(text, ltl=("G F done",)).violations
    assert violation.loop == len(violation.trace) == 2


@pytest.mark.kernel
def test_fairness_follows_threads_that_come_and_go(check_model):
    text = """system S { boolean done;
        main thread Main() { start Relay(); start Late(); }
        thread Relay() { start Relay(); }
        thread Late() { done := true; } }"""
    assert kinds(check_model(text, ltl=("F done",))) == ["temporal"]
    text = text.replace("start Relay(); start Late();", "atomic start Relay(); start Late(); end")
    assert check_model(text, ltl=("F done",), ctl=("AF done",), fair=True).verdict == "verified"


def test_a_path_that_an_assumption_drops_is_no_run(check_model):
    text = program("choose do x := 1; assume false; do x := 2; end", "int x;")
    options = {"ltl": ("F {x == 2}",), "ctl": ("AG EF {x == 2}", "!EF {x == 1}")}
    assert check_model(text, **options).verdict == "verified"
    assert check_model(program("assume false;", "int x;"), **options).verdict == "inconclusive"


FILES = """system S {{ lock l := new lock; throwable record E {{}}
    function open() {{}} function read() {{}} function close() {{}}
    function fail() {{ throw new E; }}
    active [2] thread T() {{ {} }} }}"""


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("lock(l); open(); read(); close(); unlock(l);", None),
        ("open(); read(); close();", "call(open) happens where call(read) or call(close) may come"),
        ("lock(l); open(); close(); open(); exit;", "can never go on"),
        ("atomic open(); close(); read(); end", "call(read) happens where call(open) may come"),
    ],
)
def test_a_regular_expression_orders_the_calls_of_all_threads(check_model, body, message):
    result = check_model(FILES.format(body), regex=("(open read* close)*",))
    assert [message in each.message for each in result.violations] == [True] * bool(message)
    assert result.verdict == ("violated" if message else "verified")


def test_returns_and_throws_are_signals_and_each_one_counts(check_model):
    text = FILES.format("try read(); fail(); catch (E e) skip; end")
    holding = ("call(fail) leads to throw(fail)", "never return(fail)", "read at most 2 times")
    assert check_model(text, patterns=holding).verdict == "verified"
    assert kinds(check_model(text, patterns=("read at most 1 time",))) == ["temporal"]


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("body", "pattern", "holds"),
    [
        ("read(); read();", "read at most 3 times", False),
        ("read(); read();", "read at most 4 times", True),
        ("read(); open();", "open precedes read", False),
        ("open(); read();", "open precedes read", True),
        ("close(); open();", "open leads to close", False),
        (
            "choose do open(); do skip; end choose do skip; do skip; end close();",
            "never open",
            False,
        ),
        (
            "choose do open(); do read(); end close(); choose do skip; do skip; end",
            "open precedes close",
            False,
        ),
    ],
)
def test_the_signals_of_one_transition_come_in_their_order(check_model, body, pattern, holds):
    result = check_model(FILES.format(f"atomic {body} end"), patterns=(pattern,), fair=True)
    assert kinds(result) == ([] if holds else ["temporal"])


def test_a_thread_is_at_a_location_while_it_waits_or_calls_there(check_model):
    text = """system S { lock l := new lock; boolean asleep;
        function f() { loc a: do { lock(l); } goto b;
          loc b: do { asleep := true; wait(l); asleep := false; unlock(l); } return; }
        active thread T() { loc c: invoke f() return; }
        active thread U() { loc a: when asleep do { lock(l); notify(l); unlock(l); } return; } }"""
    assert check_model(text, ltl=("G (asleep -> {f@b && T@c && !f@a})",)).verdict == "verified"
    assert kinds(check_model(text, ltl=("G !{asleep && f@b}",))) == ["temporal"]


def test_what_never_came_into_play_is_listed():
    result = check_case(
        "turns.bir", ltl=("G ({turn > 1} -> F in0)", "G !{Zero@leave && One@leave}")
    )
    assert result.verdict == "verified"
    assert [each.message for each in result.unexercised] == [
        "{turn > 1} is never true",
        "{Zero@leave && One@leave} is never true",
    ]


def test_symmetry_stays_on_unless_fairness_tells_threads_apart():
    plain, linear, fair = (
        check_case("pool.bir", **options).stats.states
        for options in ({}, {"ltl": ("G true",)}, {"ltl": ("G true",), "fair": True})
    )
    assert plain == linear < fair


@pytest.mark.parametrize(
    ("option", "text", "column", "message"),
    [
        ("ltl", "G ({in0} ->", 12, "ends too soon"),
        ("ltl", "G {in0", 3, "not closed"),
        ("ltl", "G turn == 0", 8, "goes in braces"),
        ("ltl", "G {in0 && inn1}", 11, "did you mean `in1`?"),
        ("ltl", "G {turn}", 4, "where boolean is needed"),
        ("ltl", "G {in0 &&}", 8, "end of the expression"),
        ("ltl", "F wnt0", 3, "did you mean `want0`?"),
        ("ltl", "F {Zero@lave}", 9, "did you mean `leave`?"),
        ("ltl", "F call(f)", 8, "no function `f`"),
        ("ltl", "AG in0", 1, "give this to --ctl"),
        ("ltl", "!" * 200 + "in0", 61, "nested deeper"),
        ("ltl", "G {1 / turn == 1}", 4, "a value in every state"),
        ("ltl", " || ".join(f"G {{turn == {n}}}" for n in range(40)), 569, "at most 32"),
        ("ctl", "G in0", 1, "write AG or EG"),
        ("ctl", "in0 U in1", 5, "write A[P U Q]"),
        ("patterns", "sometimes in0", 11, "`eventually P`"),
        ("patterns", "in0 at most 99 times", 13, "limit"),
        ("regex", "{in0}*", 1, "not over states"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_bad_property_is_an_error_at_its_column(option, text, column, message):
    error = only_error(check_case("turns.bir", **{option: (text,)}))
    assert message in error.message
    assert (error.place.text, error.place.column) == (text, column)


def test_fairness_needs_a_property():
    assert "--fair is for" in only_error(check_case("turns.bir", fair=True)).message


def test_damaged_properties_end_in_a_verdict():
    samples = {
        "ltl": "G ( { want0 } -> F ( in0 U ! { turn == 1 } ) ) && X true",
        "ctl": "AG ( in0 -> E [ { want1 } U AF in1 ] ) || EX false",
        "patterns": "{ want0 } leads to in0 between in1 and { Zero@ask }",
        "regex": "( call(a) | event(b) * ) + c ?",
    }
    words, rng, verdicts = (
        [*" ".join(samples.values()).split(), *"\\\"'é\0\udc80"],
        random.Random(5),
        set(),
    )
    for _ in range(400):
        option = rng.choice([*samples])
        parts = samples[option].split()
        at = rng.randrange(len(parts))
        parts[at : at + rng.randint(0, 1)] = rng.choices(words, k=rng.randint(0, 1))
        result = check_case("turns.bir", **{option: (" ".join(parts),)})
        assert all(each.place.column for each in result.errors)
        verdicts.add(result.verdict)
    assert verdicts == {"error", "verified", "violated"}


@pytest.mark.parametrize("name", ["sarif", "junit", "github", "html"])
def test_every_format_reports_a_loop(name):
    done = run("check", "greedy.bir", "--ltl", STARVES, "--format", name, cwd=CASES)
    assert done.returncode == 1
    assert "a run breaks the LTL property" in done.stdout


def test_properties_can_stand_in_the_settings(tmp_path):
    (tmp_path / "live.toml").write_text('ltl = ["G F {in0}"]\nfair = true\n', encoding="utf-8")
    result = check_json(CASES / "turns.bir", "--config", "live.toml", cwd=tmp_path)
    assert (result["verdict"], result["bounds"][-1]) == ("verified", "the property: G F {in0}")


def test_a_models_result_of_version_1_replays(tmp_path, monkeypatch):
    shutil.copytree(TESTS / "tools" / "saved", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    saved = json.loads((tmp_path / "model-version-1.json").read_text(encoding="utf-8"))
    [violation] = jmlcheck.replay("model-version-1.json").violations
    assert violation.fingerprint == saved["violations"][0]["fingerprint"]
