"""`jmlcheck simulate` and `jmlcheck graph`."""

import json
import re
import subprocess

import pytest

import jmlcheck
from jmlcheck import InputError, Options
from support.command import run
from support.models import CASES, program

COUNTERS = """
    public class Counters {
        static volatile int count;
        public static void main(String[] args) throws Exception {
            Thread other = new Thread(() -> count++, "other");
            other.start();
            other.interrupt();
            count++;
            other.join();
            assert count == 2;
        }
    }"""


def test_a_seed_gives_one_run():
    first, again, other = (
        run("simulate", "turns.bir", "--seed", seed, "--steps", "30", cwd=CASES) for seed in "112"
    )
    assert first.returncode == 0
    assert first.stdout == again.stdout
    assert first.stdout.partition("\n")[2] != other.stdout.partition("\n")[2]
    assert "the run stopped after 30 transitions" in first.stdout


def test_a_run_that_fails_says_how():
    done = run("simulate", "table.bir", cwd=CASES)
    assert done.returncode == 1
    assert "error: deadlock: Diner#1, Diner#2, Diner#3 can never go on" in done.stdout


def test_a_guided_run_can_be_undone():
    done = run("simulate", "greedy.bir", "--guided", input="2\nu\nu\nwhat\n1\n1\np\n", cwd=CASES)
    states = re.findall(r"After (\d) transitions?:\n +held = (\w+)", done.stdout)
    assert states == [("0", "false"), ("1", "true"), ("0", "false"), ("1", "false"), ("2", "true")]
    assert "there is nothing to undo" in done.stdout
    assert "One#1 at enter (waits)" in done.stdout
    assert done.returncode == 0


@pytest.mark.kernel
def test_java_is_steered_into_a_lost_update_and_out_again(write_java):
    def take(thread, event):
        while event not in str((move := simulation.take(index_of(thread))).events):
            assert move.thread == thread

    def index_of(thread):
        return [each.thread for each in simulation.moves].index(thread)

    with jmlcheck.simulate([write_java(COUNTERS)]) as simulation:
        take("main", "read Counters.count = 0")
        take("other", "write Counters.count = 1")
        take("main", "write Counters.count = 1")
        assert simulation.state.globals["Counters.count"] == 1
        while simulation.moves:
            simulation.take(0)
        assert [(each.kind, each.place.line) for each in simulation.violations] == [
            ("assertion", 9)
        ]
        while simulation.state.globals["Counters.count"]:
            simulation.undo()
        assert (simulation.violations, len(simulation.moves)) == ([], 2)


def drawn(dot):
    done = subprocess.run(["dot", "-Tjson"], input=dot, capture_output=True, text=True, check=True)
    return json.loads(done.stdout)


@pytest.mark.kernel
@pytest.mark.parametrize("name", ["turns.bir", "pool.bir"])
@pytest.mark.slow
def test_a_graph_has_the_states_and_transitions_of_a_check(name):
    snapshot, stats = drawn(jmlcheck.graph([CASES / name])), jmlcheck.check([CASES / name]).stats
    assert (len(snapshot["objects"]), len(snapshot["edges"])) == (stats.states, stats.transitions)


@pytest.mark.slow
def test_a_graph_of_java_shows_where_it_fails(write_java):
    done = run("graph", write_java(COUNTERS))
    labels = [each["label"] for each in drawn(done.stdout)["objects"]]
    assert "fails" in labels
    assert any("Counters.count = 2" in each for each in labels)


@pytest.mark.slow
def test_a_programs_text_stays_text_in_a_graph(write_java):
    source = r"""public class Odd { static volatile String text; static volatile int n;
        public static void main(String[] a) {
            text = "\"]; x -> y [\\N &lt; \u001b"; Thread.yield(); n++; } }"""
    snapshot = drawn(jmlcheck.graph([write_java(source)], Options(reduction=False)))
    texts = {each.get("text") for node in snapshot["objects"] for each in node["_ldraw_"]}
    assert r'Odd.text = "]; x -> y [\N &lt; \x1b' in texts


def test_a_thread_that_ends_with_a_lock_is_not_stuck(write_model):
    dot = jmlcheck.graph([write_model(program("lock(l);", "lock l := new lock;"))])
    assert ("T (ended)" in dot, "red" in dot) == (True, False)


def test_a_model_that_fails_as_it_is_set_up_has_no_graph(write_model):
    with pytest.raises(InputError, match="before its first state"):
        jmlcheck.graph([write_model(program("skip;", "int zero; int bad := 1 / zero;"))])


def test_a_large_graph_is_refused(write_model):
    path = write_model(program("while x < 400 do x := x + 1; end", "int x;"))
    with pytest.raises(InputError, match="more than 500 states"):
        jmlcheck.graph([path])
    assert jmlcheck.graph([path], Options(max_states=1000)).count("->") == 801


@pytest.mark.parametrize("command", ["simulate", "graph"])
def test_bad_input_is_exit_2(command):
    done = run(command, "mistyped.bir", cwd=CASES)
    assert (done.returncode, done.stdout) == (2, "")
    assert "mistyped.bir:5:30: error:" in done.stderr
