"""Modules that steer a search or listen to it."""

import pytest

import jmlcheck
from jmlcheck import Options
from support.command import check_json
from support.folders import ROOT
from support.models import CASES, blocks_of, kinds, only_error, program

pytestmark = pytest.mark.kernel

COUNTING = program(
    "while true do x := x + 1; rounds := rounds + 1; end", "int wrap (0, 3) x; int rounds;"
)
RACERS = """
    public class Racers {
        static volatile int count;
        public static void main(String[] args) throws Exception {
            Thread other = new Thread(() -> count++);
            other.start();
            count++;
            other.join();
            assert count == 2;
        }
    }"""


def check_case(name, *modules, **options):
    return jmlcheck.check([CASES / name], Options(modules=modules, **options))


class Recorder:
    def on_start(self):
        self.states, self.transitions = {}, []

    def on_state(self, number, state):
        self.states[number] = state

    def on_transition(self, transition):
        assert {transition.source, transition.target} <= {*self.states, None}
        self.transitions.append(transition)


class Oldest:
    def select(self, state, ready):
        return ready[:1]


class Newest:
    def select(self, state, ready):
        return ready[-1:]


def test_a_listener_hears_of_every_state_and_transition():
    recorder = Recorder()
    result, plain = check_case("turns.bir", recorder), check_case("turns.bir")
    assert (result.verdict, result.assumptions) == ("verified", ())
    assert len(recorder.states) == result.stats.states == plain.stats.states
    assert len(recorder.transitions) == plain.stats.transitions
    first = recorder.states[1]
    assert first.globals == {"want0": False, "want1": False, "in0": False, "in1": False, "turn": 0}
    assert {(each.name, each.location) for each in first.threads} == {
        ("Zero", "ask"),
        ("One", "ask"),
    }


def test_a_state_shows_objects_and_an_extensions_data():
    recorder = Recorder()
    check_case("pool.bir", recorder)
    tools = recorder.states[2].globals["idle"].contents
    assert [(each.type, each["busy"]) for each in tools] == [("Tool", False)] * 2


def test_an_order_decides_what_is_found_first_and_loses_nothing(check_model):
    class Towards:
        def __init__(self, sign):
            self.rank = lambda state: -sign * state.globals["x"]

    text = program(
        "loc a: when x < 50 do { x := x + 1; } goto a; when x > -50 do { x := x - 1; } goto a;\n"
        "do { assert x < 50; } goto a;\n do { assert x > -50; } goto a;",
        "int x;",
    )
    up, down = (check_model(text, modules=(Towards(sign),)) for sign in (1, -1))
    assert [each.violations[0].place.line for each in (up, down)] == [3, 4]
    assert up.stats.states < 55
    assert len(check_model(text, modules=(Towards(1),), all_violations=True).violations) == 2


def test_a_scheduler_that_leaves_schedules_out_never_verifies_by_itself():
    result = check_case("table.bir", Oldest)
    assert result.verdict == "inconclusive"
    assert result.reasons[0].message == "the module Oldest left out schedules"

    class Everyone:
        def select(self, state, ready):
            return ready

    assert check_case("ordered-table.bir", Everyone).verdict == "verified"
    assert kinds(check_case("table.bir", Everyone)) == ["deadlock"]


def test_modules_work_on_java(check_java):
    recorder = Recorder()
    assert check_java(RACERS, modules=(Newest, recorder)).verdict == "inconclusive"
    assert {each.globals.get("Racers.count", 0) for each in recorder.states.values()} == {0, 1, 2}
    assert kinds(check_java(RACERS, modules=(recorder,))) == ["assertion"]
    assert any(each.fails for each in recorder.transitions)


def test_the_guides_modules(tmp_path):
    (tmp_path / "mine.py").write_text(
        blocks_of("reference/plugins.md", "python")[1], encoding="utf-8"
    )
    (tmp_path / "m.bir").write_text(COUNTING, encoding="utf-8")
    words = ("m.bir", "--plugin", "mine.py", "--module", "ForgetRounds", "--module", "Progress")
    result = check_json(*words, cwd=tmp_path)
    assert (result["verdict"], result["stats"]["states"]) == ("verified", 13)
    assert "ForgetRounds merged states, assuming that" in result["assumptions"][0]["message"]


def test_merged_states_make_a_pass_inconclusive_and_rule_out_properties(check_model):
    class Coarse:
        def key(self, state):
            return state.key(ignoring=["rounds"])

    assert check_model(COUNTING, modules=(Coarse,)).verdict == "inconclusive"
    result = check_model(COUNTING, modules=(Coarse,), ltl=("G F {x == 0}",))
    assert "temporal properties cannot allow" in only_error(result).message


def test_the_components_need_their_priorities():
    folder = ROOT / "casestudies" / "components"
    words = ("navigation.bir", "--plugin", "middleware.py")
    assert check_json(*words, cwd=folder)["violations"][0]["kind"] == "assertion"
    properties = (
        "--pattern",
        "readGps leads to show",
        "--regex",
        "(readGps readInertial updateAirframe)*",
    )
    result = check_json(*words, "--module", "FixedPriorities", *properties, cwd=folder)
    assert (result["verdict"], result["stats"]["states"]) == ("verified", 324)
    assert "the highest priority runs" in result["assumptions"][0]["message"]


class Nobody:
    def select(self, state, ready):
        return []


class Fickle:
    turn = 0

    def select(self, state, ready):
        self.turn += 1
        return [ready[self.turn % len(ready)]]


class HalfDeaf(Oldest):
    def on_state(self, number, state):
        pass


def test_runs_that_a_scheduler_left_out_refute_nothing():
    result = check_case("turns.bir", Oldest, ctl=("EF in1",))
    assert "give it an `assumption`" in only_error(result).message


class Clumsy:
    def rank(self, state):
        return state.globals["missing"]


@pytest.mark.parametrize(
    ("modules", "message"),
    [
        ((Nobody,), "Nobody must select some"),
        ((Fickle,), "may depend only on the state"),
        ((HalfDeaf,), "has no method on_start"),
        ((Clumsy,), "the module Clumsy raised KeyError: 'missing'"),
        ((Oldest, Newest), "both have a method select"),
        ((object(),), "has no method rank"),
        (("Absent",), "no module Absent"),
    ],
)
def test_a_modules_fault_is_an_error_that_names_it(modules, message):
    assert message in only_error(check_case("turns.bir", *modules)).message
